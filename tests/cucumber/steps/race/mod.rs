//! Steps for Emerson's car race.

mod original;

use cucumber::{gherkin::Step, given, then, when};
use rulebook::{
    Die,
    console::Chance,
    race::{self, Car, Driver, DriverId, Outcome, Race, Refusal, Track},
};

use super::{
    World,
    parameters::{Choice, Face, Name, Names, Number, Order},
    tables::{assert_is, assert_rows, assert_same, parse, rows},
};

#[derive(Debug, Default)]
pub struct State {
    game: Race,
    /// Everybody who ever joined, so that a step can still name a removed driver.
    joined: Vec<(String, DriverId)>,
}

impl World {
    fn race(&self) -> &Race {
        self.last.assert_no_surprise();
        &self.race.game
    }

    fn in_race<T>(&mut self, action: impl FnOnce(&mut Race) -> Result<T, Refusal>) -> Option<T> {
        self.last.attempt(&mut self.race.game, action)
    }

    fn driver_id(&self, name: &str) -> DriverId {
        let known = self.race.joined.iter().rfind(|(joined, _)| joined == name);
        known.unwrap_or_else(|| panic!("{name} has not joined the race")).1
    }

    fn driver(&self, name: &str) -> &Driver {
        self.race().driver(self.driver_id(name)).expect("that driver was removed")
    }

    fn join_race(&mut self, name: &str, join: impl FnOnce(&mut Race) -> Result<DriverId, Refusal>) {
        if let Some(id) = self.in_race(join) {
            self.race.joined.push((name.to_owned(), id));
        }
    }

    fn drive(&mut self, name: &str, choice: race::Choice, die: Die) {
        let id = self.driver_id(name);
        if let Some(made) = self.in_race(|race| race.choose(id, choice, || die)) {
            assert!(made.die == die, "{name} had already rolled {}", made.die);
        }
    }

    fn winners(&self) -> Vec<&str> {
        let Some(Outcome::Won(ids)) = self.race().outcome() else { return Vec::new() };
        ids.iter().filter_map(|id| self.race().driver(*id)).map(Driver::name).collect()
    }
}

#[given("a new race")]
fn new_race(world: &mut World) {
    *world.race = State::default();
}

#[given(expr = "a race on a track of {number} steps")]
#[when(expr = "the organizer lays out a track of {number} steps")]
fn race_on_track(world: &mut World, steps: Number) {
    world.in_race(|race| Track::new(*steps).map(|track| *race = Race::new(track)));
}

#[given(expr = "the drivers are {names}")]
fn drivers_are(world: &mut World, names: Names) {
    names.0.into_iter().for_each(|name| joins(world, Name(name)));
}

#[given(expr = "{name} joins the race")]
#[when(expr = "{name} joins the race")]
fn joins(world: &mut World, name: Name) {
    world.join_race(&name, |race| race.join(&name));
}

#[when(expr = "somebody joins the race as {name} followed by a zero-width space")]
fn joins_invisibly(world: &mut World, name: Name) {
    joins(world, Name(format!("{}\u{200b}", *name)));
}

#[when(expr = "{number} drivers join the race")]
fn crowd_joins(world: &mut World, drivers: Number) {
    world.in_race(|race| (1..=*drivers).try_for_each(|n| race.join(&format!("Driver {n}")).map(drop)));
}

#[given(expr = "{name}'s car is on step {number} with {number} damage")]
#[when(expr = "{name} joins the race on step {number} with {number} damage")]
fn joins_half_way(world: &mut World, name: Name, position: Number, damage: Number) {
    world.join_race(&name, |race| race.join_with(&name, Car { position: *position, damage: *damage }));
}

#[given("the organizer starts a new tick")]
#[when("the organizer starts a new tick")]
fn starts_tick(world: &mut World) {
    starts_tick_in_order(world, Order(race::Order::default()));
}

#[given(expr = "the organizer starts a new {order} tick")]
#[when(expr = "the organizer starts a new {order} tick")]
fn starts_tick_in_order(world: &mut World, order: Order) {
    world.last.attempt(&mut world.race.game, |race| race.start_tick(*order, || world.chance.die()));
}

#[given("the organizer closes the tick")]
#[when("the organizer closes the tick")]
fn closes_tick(world: &mut World) {
    world.in_race(Race::close_tick);
}

#[when("the organizer ends the race")]
fn ends_race(world: &mut World) {
    world.in_race(Race::call_off);
}

#[given(expr = "the organizer removes {name}")]
#[when(expr = "the organizer removes {name}")]
fn removes(world: &mut World, name: Name) {
    let id = world.driver_id(&name);
    world.in_race(|race| race.remove(id));
}

#[given(expr = "{name} goes {choice} and rolls {die}")]
#[when(expr = "{name} goes {choice} and rolls {die}")]
fn goes_and_rolls(world: &mut World, name: Name, choice: Choice, die: Face) {
    world.drive(&name, *choice, *die);
}

#[when(expr = "{name} goes {choice}")]
fn goes(world: &mut World, name: Name, choice: Choice) {
    let id = world.driver_id(&name);
    world.last.attempt(&mut world.race.game, |race| race.choose(id, *choice, || world.chance.die()));
}

#[when(expr = "{name} drives these ticks:")]
fn drives_ticks(world: &mut World, name: Name, step: &Step) {
    for [choice, die] in rows(step, ["choice", "die"]) {
        starts_tick(world);
        world.drive(&name, *parse::<Choice>(choice), parse(die));
    }
}

#[then(expr = "{name}'s car is on step {number} with {number} damage")]
fn car_is(world: &mut World, name: Name, position: Number, damage: Number) {
    assert_is(Car { position: *position, damage: *damage }, world.driver(&name).car());
}

#[then(expr = "there is/are {number} car(s) on the start line")]
fn cars_on_line(world: &mut World, cars: Number) {
    assert_is(cars.count(), world.race().drivers().filter(|(_, driver)| driver.car().position == 0).count());
}

#[then(expr = "damage has cost {name} {number} step(s)")]
fn damage_cost(world: &mut World, name: Name, steps: Number) {
    assert_is(*steps, world.driver(&name).steps_lost());
}

#[then(expr = "{name} is asked to choose")]
fn is_asked(world: &mut World, name: Name) {
    assert!(world.driver(&name).is_asked(), "{} is not being asked", *name);
}

#[then(expr = "{name} is not asked to choose")]
fn is_not_asked(world: &mut World, name: Name) {
    assert!(!world.driver(&name).is_asked(), "{} is being asked", *name);
}

#[then(expr = "{name} sees a {die}")]
fn sees_die(world: &mut World, name: Name, die: Face) {
    assert_is(Some(*die), world.driver(&name).die());
}

#[then(expr = "{name} sees no die")]
fn sees_no_die(world: &mut World, name: Name) {
    assert_is(None, world.driver(&name).die());
}

#[then(expr = "tick {number} is waiting for {number} driver(s)")]
fn tick_is_waiting(world: &mut World, tick: Number, drivers: Number) {
    assert_is((*tick, drivers.count()), (world.race().tick(), world.race().waiting()));
}

#[then("the tick is closed")]
fn tick_is_closed(world: &mut World) {
    assert!(world.race().tick() > 0, "no tick has been started");
    assert_is(0, world.race().waiting());
}

#[then("the standings are:")]
fn standings_are(world: &mut World, step: &Step) {
    let standings = world.race().standings().into_iter().map(|(rank, _, driver)| {
        let Car { position, damage } = driver.car();
        [rank.to_string(), driver.name().to_owned(), position.to_string(), damage.to_string()]
    });
    assert_rows(step, ["rank", "driver", "step", "damage"], standings);
}

#[then(expr = "{names} win(s) the race")]
fn wins(world: &mut World, names: Names) {
    assert_same(&names.join(", "), &world.winners().join(", "));
}

#[then(expr = "{name} does not win the race")]
fn does_not_win(world: &mut World, name: Name) {
    let name = world.driver(&name).name();
    assert!(!world.winners().contains(&name), "{name} has won");
}

#[then("the race goes on")]
fn goes_on(world: &mut World) {
    assert_is(None, world.race().outcome());
}

#[then("the race is over")]
fn is_over(world: &mut World) {
    assert!(world.race().outcome().is_some(), "the race goes on");
}

#[then("the race ends with every car wrecked")]
fn all_wrecked(world: &mut World) {
    assert_is(Some(&Outcome::AllWrecked), world.race().outcome());
}

#[then("the race is called off")]
fn called_off(world: &mut World) {
    assert_is(Some(&Outcome::CalledOff), world.race().outcome());
}

#[then(expr = "a car that always goes super finishes {word}% of the time")]
fn always_super(world: &mut World, percent: String) {
    assert_same(&percent, &format!("{:.3}", 100.0 * world.race().track().always_super_chance()));
}
