//! Steps for Emerson's car race.

mod hindsight;

use rulebook::race::{self, Car, Driver, DriverId, Move, Outcome, Position, Race, Refusal, Track};

use super::prelude::*;
use crate::world::Luck;

/// On the usual track, with no drivers yet.
#[given("a race")]
pub fn a_race(world: &mut World) {
    world.race().last_action.assert_none_yet();
}

#[given(expr = "the track is {int} steps long")]
fn track_is(world: &mut World, steps: u32) {
    let (race, track) = (world.race(), allowed(Track::new(steps)));
    race.state("the track", track, race.track());
    **race = allowed(Race::resume(Position { track, ..before_the_first_tick(race) }));
}

/// They and no others. They join in this order, on step 0.
#[given(expr = "the drivers are {names}")]
fn drivers_are(world: &mut World, drivers: Names) {
    let race = world.race();
    drivers.iter().for_each(|name| introduce(race, name));
    assert_just(&drivers, &names(race, |_, _| true));
    race.settle("the drivers");
}

/// It comes before the first tick. Adds the driver, unless a Given has listed the drivers.
#[given(expr = "{name}'s car is on step {int} with {int} damage")]
pub fn car_is(world: &mut World, name: Name, position: u32, damage: u32) {
    let race = world.race();
    **race = allowed(Race::resume(with_car(race, &name, Car { position, damage })));
}

/// With no damage.
#[given(expr = "{name}'s car is {int} step(s) from the final")]
pub fn car_is_near_the_final(world: &mut World, name: Name, steps: u32) {
    let race = world.race();
    let position = race.track().steps().checked_sub(steps).expect("the track is not that long");
    race.settle("the track");
    car_is(world, name, position, 0);
}

#[given(expr = "the organizer lays out a track of {int} steps")]
#[when(expr = "the organizer lays out a track of {int} steps")]
fn lays_out(world: &mut World, steps: u32) {
    world.race().attempt(|race| {
        *race = Race::resume(Position { track: Track::new(steps)?, ..before_the_first_tick(race) })?;
        Ok::<_, Refusal>(())
    });
}

#[given(expr = "{names} join(s) the race")]
#[when(expr = "{names} join(s) the race")]
fn join(world: &mut World, names: Names) {
    world.race().attempt(|race| names.iter().try_for_each(|name| race.join(name).map(drop)));
}

/// To pick a race up half-way.
#[given(expr = "{name} joins the race on step {int} with {int} damage")]
#[when(expr = "{name} joins the race on step {int} with {int} damage")]
fn joins_half_way(world: &mut World, name: Name, position: u32, damage: u32) {
    world.race().attempt(|race| race.join_with(&name, Car { position, damage }));
}

/// `\u{308}` stands for that character.
#[given(expr = "somebody joins the race with the characters {string}")]
#[when(expr = "somebody joins the race with the characters {string}")]
fn joins_with_characters(world: &mut World, name: String) {
    world.race().attempt(|race| race.join(&unescaped(&name)));
}

/// Each with a name of their own.
#[given(expr = "{int} drivers join the race")]
#[when(expr = "{int} drivers join the race")]
fn crowd_joins(world: &mut World, drivers: u16) {
    world.race().attempt(|race| (0..drivers).try_for_each(|_| join_unnamed(race).map(drop)));
}

/// Of the usual kind, which is choose-first. It closes an open tick first.
#[given("the organizer starts a new tick")]
#[when("the organizer starts a new tick")]
fn starts_a_tick(world: &mut World) {
    starts_a_tick_in_order(world, Order(race::Order::default()));
}

#[given(expr = "the organizer starts a new {order} tick")]
#[when(expr = "the organizer starts a new {order} tick")]
fn starts_a_tick_in_order(world: &mut World, order: Order) {
    let luck = world.luck.clone();
    world.race().attempt(|race| race.start_tick(*order, || luck.roll()));
}

#[given("the organizer closes the tick")]
#[when("the organizer closes the tick")]
fn closes_the_tick(world: &mut World) {
    world.race().attempt(Race::close_tick);
}

#[given("the organizer ends the race")]
#[when("the organizer ends the race")]
fn ends_the_race(world: &mut World) {
    world.race().attempt(Race::call_off);
}

#[given(expr = "the organizer removes {name}")]
#[when(expr = "the organizer removes {name}")]
fn removes(world: &mut World, name: Name) {
    world.race().attempt(|race| race.remove(id(race, &name)?));
}

/// The driver chooses, and the die that the game then rolls shows this.
#[given(expr = "{name} goes {choice} and rolls {int}")]
#[when(expr = "{name} goes {choice} and rolls {int}")]
pub fn goes_and_rolls(world: &mut World, name: Name, choice: Choice, die: Die) {
    let luck = world.luck.clone();
    world.race().attempt(|race| drive(race, &name, *choice, die, &luck));
}

/// By the die that they have seen, or else the next that the scenario has stated.
#[given(expr = "{name} goes {choice}")]
#[when(expr = "{name} goes {choice}")]
fn goes(world: &mut World, name: Name, choice: Choice) {
    let luck = world.luck.clone();
    world.race().attempt(|race| race.choose(id(race, &name)?, *choice, || luck.roll()));
}

/// Starts and closes a tick for each row. A column is a driver, and a cell is like `super 4`, or empty.
#[given("these ticks are played:")]
#[when("these ticks are played:")]
fn ticks_are_played(world: &mut World, step: &Step) {
    let (luck, race) = (world.luck.clone(), world.race());
    let (drivers, ticks) = table(step).split_first().expect("a table has a row");
    Should::Yes.include(drivers, &names(race, |_, _| true));
    race.attempt(|race| {
        for tick in ticks {
            race.start_tick(race::Order::default(), || luck.roll())?;
            for (name, cell) in drivers.iter().zip(tick) {
                if let Some((choice, die)) = allowed(race_move(cell)) {
                    drive(race, name, choice, die, &luck)?;
                }
            }
            if race.waiting() > 0 {
                race.close_tick()?;
            }
        }
        Ok::<_, Refusal>(())
    });
}

#[when(expr = "a die is rolled {int} times")]
fn rolls_many(world: &mut World, times: usize) {
    let mut rng = world.luck.for_a_sample(times);
    world.samples.dice.extend((0..times).map(|_| world.luck.roll_or(|| Die::roll(&mut rng)).pips()));
}

#[then(expr = "{name}'s car {should} be on step {int} with {int} damage")]
pub fn car_should_be(world: &mut World, name: Name, should: Should, position: u32, damage: u32) {
    should.equal(Car { position, damage }, driver(world, &name).car());
}

#[then(expr = "{name}'s car {should} be on step {int}")]
fn car_should_be_on(world: &mut World, name: Name, should: Should, position: u32) {
    should.equal(position, driver(world, &name).car().position);
}

#[then(expr = "{name}'s car {should} be {int} step(s) from the final")]
fn car_should_be_near_the_final(world: &mut World, name: Name, should: Should, steps: u32) {
    let car = driver(world, &name).car();
    should.equal(steps, world.race().track().steps_left(car));
}

#[then(expr = "{name}'s car {should} have {int} damage")]
fn car_should_have_damage(world: &mut World, name: Name, should: Should, damage: u32) {
    should.equal(damage, driver(world, &name).car().damage);
}

#[then(expr = "{name}'s car {should} be wrecked")]
fn car_should_be_wrecked(world: &mut World, name: Name, should: Should) {
    let car = driver(world, &name).car();
    should.be_so(car.is_wrecked(), format_args!("it has {} damage", car.damage));
}

/// In all the moves that the scenario has made.
#[then(expr = "damage {should} have cost {name} {int} step(s)")]
fn damage_should_have_cost(world: &mut World, should: Should, name: Name, steps: u32) {
    should.equal(steps, driver(world, &name).steps_lost());
}

#[then(expr = "there {should} be {int} car(s) on step {int}")]
pub fn should_be_cars_on(world: &mut World, should: Should, cars: usize, position: u32) {
    should.equal(cars, names(world.race(), |_, driver| driver.car().position == position).len());
}

#[then(expr = "there {should} be {int} driver(s)")]
fn should_be_drivers(world: &mut World, should: Should, count: usize) {
    should.equal(count, world.race().drivers().len());
}

/// Best first, and level cars in any order: `| rank | driver | step | damage |`.
#[then("the standings should be:")]
fn standings_should_be(world: &mut World, step: &Step) {
    let stated = rows(step, ["rank", "driver", "step", "damage"]);
    assert!(stated.is_sorted_by_key(|[rank, ..]| parse::<usize>(rank)), "the table must have the best first");
    let standings = world.race().standings().into_iter().map(|(rank, _, driver)| {
        format!("{rank} | {} | {} | {}", driver.name(), driver.car().position, driver.car().damage)
    });
    assert_just(&stated.iter().map(|row| row.join(" | ")).collect::<Vec<_>>(), &standings.collect::<Vec<_>>());
}

/// Their own die of the latest tick.
#[then(expr = "{name} {should} see a {int}")]
fn should_see(world: &mut World, name: Name, should: Should, die: Die) {
    should.equal(Some(die), driver(world, &name).die());
}

/// Anywhere in the scenario.
#[then(expr = "a die {should} have been rolled")]
fn die_should_have_been_rolled(world: &mut World, should: Should) {
    world.race();
    let dice = world.luck.dice_rolled();
    should.be_so(dice > 0, format_args!("the number of dice rolled is {dice}"));
}

#[then(expr = "the tick {should} be open")]
fn tick_should_be_open(world: &mut World, should: Should) {
    let waiting = waiting(world);
    should.be_so(!waiting.is_empty(), format_args!("it is waiting for {waiting:?}"));
}

/// For them, and maybe for others.
#[then(expr = "the tick {should} be waiting for {names}")]
fn tick_should_wait_for(world: &mut World, should: Should, drivers: Names) {
    assert_known(&drivers, &names(world.race(), |_, _| true));
    should.include(&drivers, &waiting(world));
}

/// The number of the latest tick, or 0 before the first.
#[then(expr = "the race {should} be at tick {int}")]
fn should_be_at_tick(world: &mut World, should: Should, tick: u32) {
    should.equal(tick, world.race().tick());
}

#[then(expr = "the race {should} have ended with every car wrecked")]
fn should_be_all_wrecked(world: &mut World, should: Should) {
    should.equal(Some(&Outcome::AllWrecked), outcome(world.race()));
}

#[then(expr = "the race {should} have been called off")]
fn should_be_called_off(world: &mut World, should: Should) {
    should.equal(Some(&Outcome::CalledOff), world.race().outcome());
}

#[then(expr = "the track {should} be {int} steps long")]
fn track_should_be(world: &mut World, should: Should, steps: u32) {
    should.equal(steps, world.race().track().steps());
}

/// Exactly, to three decimals.
#[then(expr = "a car that always goes super should finish {float}% of the time")]
fn always_super(world: &mut World, percent: String) {
    assert_same(&percent, &format!("{:.3}", 100.0 * world.race().track().always_super_chance()));
}

#[then(expr = "each face should come up between {int} and {int} times")]
fn each_face(world: &mut World, least: usize, most: usize) {
    assert!(!world.samples.dice.is_empty(), "no die has been rolled");
    for face in 1..=6 {
        let times = world.samples.dice.iter().filter(|pips| **pips == face).count();
        assert!((least..=most).contains(&times), "{face} came up {times} times");
    }
}

/// Luck picks the tick, how far past it is, and whatever no Given has stated of the cars.
pub fn put_past_the_final(world: &mut World, winner: &str) {
    let (luck, race) = (world.luck.clone(), world.race());
    let any = || u32::from(luck.roll().pips()) - 1;
    let steps = race.track().steps();
    let mut position = with_car(race, winner, Car { position: steps + any(), damage: any() });
    for (_, car) in position.cars.iter_mut().filter(|(name, _)| !race.is_stated(&format!("{name}'s car"))) {
        *car = Car { position: any(), damage: any() };
    }
    **race = allowed(Race::resume(Position { tick: steps / 2 + any(), ..position }));
}

/// Only a tick ends a race, so Givens that wreck every car leave it neither running nor over.
pub fn outcome(race: &Race) -> Option<&Outcome> {
    let is_stuck = race.drivers().len() > 0 && names(race, |_, driver| !driver.car().is_wrecked()).is_empty();
    assert!(race.outcome().is_some() || !is_stuck, "no race stands like this: play the move that wrecks the last car");
    race.outcome()
}

pub fn join_unnamed(race: &mut Race) -> Result<DriverId, Refusal> {
    race.join(&format!("Driver {}", race.drivers().len() + 1))
}

pub fn id(race: &Race, name: &str) -> Result<DriverId, Refusal> {
    race.find(name).ok_or(Refusal::UnknownDriver)
}

pub fn driver<'a>(world: &'a mut World, name: &str) -> &'a Driver {
    let race = world.race();
    race.find(name).and_then(|id| race.driver(id)).unwrap_or_else(|| panic!("{name} is not in the race"))
}

pub fn names(race: &Race, is_meant: impl Fn(DriverId, &Driver) -> bool) -> Vec<String> {
    race.drivers().filter(|(id, driver)| is_meant(*id, driver)).map(|(_, driver)| driver.name().to_owned()).collect()
}

/// A die that was seen before the choice is the one that counts, whatever a step says.
fn drive(race: &mut Race, name: &str, choice: race::Choice, die: Die, luck: &Luck) -> Result<Move, Refusal> {
    let made = race.choose(id(race, name)?, choice, || luck.roll_or(|| die))?;
    assert!(made.die == die, "the steps above have made {name}'s die a {}", made.die);
    Ok(made)
}

/// Those who have yet to choose.
fn waiting(world: &mut World) -> Vec<String> {
    let race = world.race();
    assert!(race.tick() > 0, "no tick has been started");
    let asked = names(race, |_, driver| driver.is_asked());
    assert_eq!(race.waiting(), asked.len(), "the race miscounts those whom it asks");
    asked
}

/// Adds the driver, unless they are there.
fn introduce(race: &mut Session<Race>, name: &str) {
    if race.find(name).is_none() {
        race.assert_open("the drivers");
        allowed(race.join(name));
    }
}

fn with_car(race: &mut Session<Race>, name: &str, car: Car) -> Position {
    introduce(race, name);
    let mut position = before_the_first_tick(race);
    let (_, own) = position.cars.iter_mut().find(|(driver, _)| is_same_name(driver, name)).expect("they have joined");
    race.state(&format!("{name}'s car"), car, std::mem::replace(own, car));
    position
}

fn before_the_first_tick(race: &Race) -> Position {
    assert!(race.tick() == 0 && race.outcome().is_none(), "the race is under way: state this before the first tick");
    race.position()
}
