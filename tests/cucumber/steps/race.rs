//! Steps for Emerson's car race, wherever it is played.

mod hindsight;

use rulebook::{
    Die,
    race::{self, Car, Track, WRECKED},
};

use super::prelude::*;
use crate::drivers::{
    Local,
    race::{Ending, RaceDriver},
};

impl World {
    pub(super) fn race(&mut self) -> &mut dyn RaceDriver {
        if matches!(self.game("race"), Game::OnlineRace) {
            return &mut self.online;
        }
        let Game::Race(driver) = self.game("race") else { unreachable!() };
        driver.as_mut()
    }
}

#[given(expr = "a( new) race")]
fn new_race(world: &mut World) {
    world.start_afresh("race");
}

#[given(expr = "a( new) race on/with/of (a track of ){number} steps")]
#[when(expr = "the organizer( has) lays/laid out a track of {number} steps")]
#[when(expr = "the organizer( has) creates/created a race on/with a track of {number} steps")]
fn race_on_track(world: &mut World, steps: Number) {
    if let Some(track) = world.scene.accepted(Track::new(*steps)) {
        world.start("race", Game::Race(Local::race(&world.scene, track)));
    }
}

#[given(expr = "the track is/has {number} steps( long)")]
#[given(expr = "the final/finish( line) is on/at step {number}")]
async fn set_track(world: &mut World, steps: Number) {
    world.race().set_track(*steps).await;
}

/// Adds the driver if need be, as the next three do.
#[given(expr = "{name}('s car) is on/at {position} with {number} damage")]
async fn place_car(world: &mut World, name: Name, position: Position, damage: Number) {
    world.race().place(&name, Some(*position), Some(*damage)).await;
}

#[given(expr = "{names}('s car) is/are( both)( all) on/at {position}")]
async fn place_on_step(world: &mut World, names: Names, position: Position) {
    for name in names.iter() {
        world.race().place(name, Some(*position), None).await;
    }
}

#[given(expr = "{name}('s car) has {number} damage")]
async fn place_with_damage(world: &mut World, name: Name, damage: Number) {
    world.race().place(&name, None, Some(*damage)).await;
}

#[given(expr = "{name}('s car) is wrecked")]
async fn place_wreck(world: &mut World, name: Name) {
    world.race().place(&name, None, Some(WRECKED)).await;
}

#[when(expr = "{name}( has) joins/joined the race on step {number} with {number} damage")]
async fn joins_half_way(world: &mut World, name: Name, position: Number, damage: Number) {
    world.race().join_with(&name, Car { position: *position, damage: *damage }).await;
}

/// `\u{308}` stands for that character.
#[when(expr = "somebody joins the race with the characters {text}")]
pub async fn joins_with_characters(world: &mut World, name: Text) {
    world.race().join(&unescaped(&name)).await;
}

#[when(expr = "{number} drivers( have) join(ed) the race")]
async fn crowd_joins(world: &mut World, drivers: Number) {
    for n in 1..=*drivers {
        world.race().join(&format!("Driver {n}")).await;
    }
}

#[when(expr = "the organizer( has) starts/started a/another/the (new )(next )(first ){order}tick")]
#[when(expr = "a/another/the (new )(next )(first ){order}tick( has)( is) starts/started/begins")]
pub async fn starts_tick(world: &mut World, order: Order) {
    world.race().start_tick(*order).await;
}

#[when(expr = "the organizer( has) closes/closed the tick")]
async fn closes_tick(world: &mut World) {
    world.race().close_tick().await;
}

#[when(expr = "the organizer( has) ends/ended/calls/called (off )the race( off)")]
async fn ends_race(world: &mut World) {
    world.race().call_off().await;
}

#[when(expr = "the organizer( has) removes/removed {name}( from the race)")]
pub async fn removes(world: &mut World, name: Name) {
    world.race().remove(&name).await;
}

#[when(expr = "{name}( has)( tries to) go(es)/went/gone/choose(s)/chose {choice} and roll(s)/rolled {die}( again)")]
async fn goes_and_rolls(world: &mut World, name: Name, choice: Choice, die: Face) {
    world.race().drive(&name, *choice, Some(*die)).await;
}

/// By the die that the scenario has stated.
#[when(expr = "{name}( has)( tries to) go(es)/went/gone/choose(s)/chose/chosen {choice}( again)")]
async fn goes(world: &mut World, name: Name, choice: Choice) {
    world.race().drive(&name, *choice, None).await;
}

/// Starts a tick for each row: `| choice | die |`.
#[when(expr = "{name}( has) drives/drove/driven these ticks:")]
async fn drives_ticks(world: &mut World, name: Name, step: &Step) {
    for [choice, die] in rows(step, ["choice", "die"]) {
        world.race().start_tick(race::Order::default()).await;
        world.race().drive(&name, *parse::<Choice>(choice), Some(parse(die))).await;
    }
}

/// Starts and closes a tick for each row. A column is a driver, and a cell is like `super 4`.
#[when(expr = "these ticks are/were played:")]
pub async fn ticks_are_played(world: &mut World, step: &Step) {
    let (names, ticks) = table(step).split_first().expect("a table has a row");
    for tick in ticks {
        world.race().start_tick(race::Order::default()).await;
        for (name, cell) in names.iter().zip(tick).filter(|(_, cell)| !cell.is_empty()) {
            let (choice, die) = cell.split_once(' ').expect("a choice and a die, such as super 4");
            world.race().drive(name, *parse::<Choice>(choice), Some(parse(die))).await;
        }
        if world.race().progress().await.waiting > 0 {
            world.race().close_tick().await;
        }
    }
}

#[when(expr = "a die is rolled {number} times")]
fn roll_many(world: &mut World, times: Number) {
    let mut rng = rand::rng();
    world.samples.dice = (0..*times).map(|_| Die::roll(&mut rng).pips()).collect();
    world.scene.luck.note_roll();
}

#[then(expr = "{name}('s car) {is} on/at {position} with {number} damage")]
async fn car_is(world: &mut World, name: Name, is: Is, position: Position, damage: Number) {
    is.equals(Car { position: *position, damage: *damage }, world.race().seat(&name).await.car);
}

#[then(expr = "{names}('s car) {is} on/at {position}")]
async fn is_on_step(world: &mut World, names: Names, is: Is, position: Position) {
    for name in names.iter() {
        is.equals(*position, world.race().seat(name).await.car.position);
    }
}

#[then(expr = "{name}('s car) {has} {number} damage")]
async fn has_damage(world: &mut World, name: Name, has: Has, damage: Number) {
    has.counts(&damage, world.race().seat(&name).await.car.damage as usize);
}

#[then(expr = "{name}('s car) {is} {condition}")]
async fn is_in_condition(world: &mut World, name: Name, is: Is, condition: Condition) {
    let car = world.race().seat(&name).await.car;
    is.that(condition(car), format_args!("it has {} damage", car.damage));
}

/// In the latest tick.
#[then(expr = "{name}('s car){not} move(s)/moved {number} step(s)")]
async fn has_moved(world: &mut World, name: Name, not: Not, steps: Number) {
    not.counts(&steps, world.race().seat(&name).await.steps.unwrap_or(0) as usize);
}

/// In the latest tick.
#[then(expr = "{name}('s car){not} move(s)/moved")]
async fn has_moved_at_all(world: &mut World, name: Name, not: Not) {
    let steps = world.race().seat(&name).await.steps.unwrap_or(0);
    not.that(steps > 0, format_args!("it moved {steps} steps"));
}

#[then(expr = "damage{not} cost(s) {name} {number} step(s)")]
async fn damage_cost(world: &mut World, not: Not, name: Name, steps: Number) {
    not.counts(&steps, world.race().seat(&name).await.steps_lost as usize);
}

#[then(expr = "there {is} {number} car(s) on/at {position}")]
pub async fn cars_on(world: &mut World, is: Is, cars: Number, position: Position) {
    let standings = world.race().standings().await;
    is.counts(&cars, standings.iter().filter(|(.., car)| car.position == *position).count());
}

#[then(expr = "{names} {is} asked to choose( normal or super)( again)")]
async fn is_asked(world: &mut World, names: Names, is: Is) {
    for name in names.iter() {
        let is_asked = world.race().seat(name).await.is_asked;
        is.that(is_asked, format_args!("{name} is {}being asked", if is_asked { "" } else { "not " }));
    }
}

#[then(expr = "{name}{not} see(s) {die}")]
async fn sees_die(world: &mut World, name: Name, not: Not, die: Face) {
    not.equals(Some(*die), world.race().seat(&name).await.die);
}

#[then(expr = "{name}{not} see(s) {number} die( yet)")]
async fn sees_a_die(world: &mut World, name: Name, not: Not, dice: Number) {
    not.counts(&dice, world.race().seat(&name).await.die.iter().count());
}

#[then(expr = "{name} {can} see his/her/their/the/a die( yet)")]
async fn can_see_the_die(world: &mut World, name: Name, can: Can) {
    sees_a_die(world, name, Not(*can), Number::of(1)).await;
}

#[then(expr = "{tick} {is} waiting for {number} driver(s)")]
async fn tick_is_waiting(world: &mut World, tick: Tick, is: Is, drivers: Number) {
    is.counts(&drivers, waiting_in(world, tick).await);
}

#[then(expr = "{tick} {is} {open}")]
async fn tick_is_open(world: &mut World, tick: Tick, is: Is, open: Open) {
    let waiting = waiting_in(world, tick).await;
    is.that((waiting > 0) == *open, format_args!("it is waiting for {waiting} drivers"));
}

/// `| rank | driver | step | damage |`
#[then("the standings are:")]
async fn standings_are(world: &mut World, step: &Step) {
    let row = |(rank, name, car): (usize, String, Car)| {
        [rank.to_string(), name, car.position.to_string(), car.damage.to_string()]
    };
    assert_rows(step, ["rank", "driver", "step", "damage"], world.race().standings().await.into_iter().map(row));
}

#[then(expr = "the race{not} end(s)/ended with every car wrecked")]
async fn all_wrecked(world: &mut World, not: Not) {
    not.equals(Some(Ending::Wrecked), world.race().progress().await.ending);
}

#[then(expr = "the race {is} called off")]
async fn called_off(world: &mut World, is: Is) {
    is.equals(Some(Ending::Ended), world.race().progress().await.ending);
}

#[then(expr = "the track {is} {number} steps long")]
async fn track_is(world: &mut World, is: Is, steps: Number) {
    is.equals(*steps, world.race().progress().await.track.steps());
}

#[then(expr = "a car that always goes super finishes {word}% of the time")]
async fn always_super(world: &mut World, percent: String) {
    assert_same(&percent, &format!("{:.3}", 100.0 * world.race().progress().await.track.always_super_chance()));
}

#[then(expr = "each face comes up between {number} and {number} times")]
fn each_face(world: &mut World, least: Number, most: Number) {
    assert!(!world.samples.dice.is_empty(), "no die has been rolled");
    for face in 1..=6 {
        let times = world.samples.dice.iter().filter(|pips| **pips == face).count();
        assert!((least.count()..=most.count()).contains(&times), "{face} came up {times} times");
    }
}

/// How many drivers the latest tick is waiting for.
async fn waiting_in(world: &mut World, tick: Tick) -> usize {
    let progress = world.race().progress().await;
    assert!(progress.tick > 0, "no tick has been started");
    assert!(tick.is_none_or(|tick| tick == progress.tick), "the latest tick is {}", progress.tick);
    progress.waiting
}
