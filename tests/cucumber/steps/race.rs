//! Steps for Emerson's car race, wherever it is played.

mod hindsight;

use rulebook::race::{self, Car, Track};

use super::{
    prelude::*,
    shared::{players_should_be, should_be_players},
};
use crate::drivers::{
    Local,
    race::{Ending, Progress, Seat},
};

/// On the usual track, with no drivers yet.
#[given("a race")]
pub fn a_race(world: &mut World) {
    world.start_afresh(Game::Race(Local::race(&world.scene, Track::default())));
}

#[given(expr = "the track is {int} steps long")]
async fn track_is(world: &mut World, steps: u32) {
    world.race().set_track(steps).await;
}

/// They join in this order, on step 0.
#[given(expr = "the drivers are {names}")]
async fn drivers_are(world: &mut World, names: Names) {
    for name in names.iter() {
        world.scene.bring_in(name);
        if !world.race().has_player(name).await {
            world.race().join(name).await;
        }
    }
}

/// Adds the driver if need be. It comes before the first tick.
#[given(expr = "{name}'s car is on step {int} with {int} damage")]
async fn car_is(world: &mut World, name: Name, position: u32, damage: u32) {
    world.scene.bring_in(&name);
    world.race().place(&name, Some(position), Some(damage)).await;
}

#[given(expr = "{name}'s car is on step {int}")]
async fn car_is_on(world: &mut World, name: Name, position: u32) {
    world.scene.bring_in(&name);
    world.race().place(&name, Some(position), None).await;
}

#[given(expr = "{name}'s car has {int} damage")]
async fn car_has_damage(world: &mut World, name: Name, damage: u32) {
    world.scene.bring_in(&name);
    world.race().place(&name, None, Some(damage)).await;
}

/// For a new race, with no drivers yet.
#[when(expr = "the organizer lays out a track of {int} steps")]
fn lays_out(world: &mut World, steps: u32) {
    if let Some(track) = world.scene.accepted(Track::new(steps)) {
        world.start(Game::Race(Local::race(&world.scene, track)));
    }
}

#[when(expr = "{names} join(s) the race")]
async fn join(world: &mut World, names: Names) {
    for name in names.iter() {
        world.scene.bring_in(name);
        world.race().join(name).await;
    }
}

/// To pick a race up half-way.
#[when(expr = "{name} joins the race on step {int} with {int} damage")]
fn joins_half_way(world: &mut World, name: Name, position: u32, damage: u32) {
    world.scene.bring_in(&name);
    world.local_race().join_with(&name, Car { position, damage });
}

/// `\u{308}` stands for that character.
#[when(expr = "somebody joins the race with the characters {string}")]
async fn joins_with_characters(world: &mut World, name: String) {
    world.race().join(&unescaped(&name)).await;
}

/// Each with a name of their own.
#[when(expr = "{int} drivers join the race")]
async fn crowd_joins(world: &mut World, drivers: u32) {
    let race = world.race();
    for n in 1..=drivers {
        race.join(&format!("Driver {n}")).await;
    }
}

/// Of the usual kind, which is choose-first. It closes an open tick first.
#[when("the organizer starts a new tick")]
async fn starts_a_tick(world: &mut World) {
    world.race().start_tick(race::Order::default()).await;
}

#[when(expr = "the organizer starts a new {order} tick")]
async fn starts_a_tick_in_order(world: &mut World, order: Order) {
    world.race().start_tick(*order).await;
}

#[when("the organizer closes the tick")]
async fn closes_the_tick(world: &mut World) {
    world.race().close_tick().await;
}

#[when("the organizer ends the race")]
async fn ends_the_race(world: &mut World) {
    world.race().call_off().await;
}

#[when(expr = "the organizer removes {name}")]
async fn removes(world: &mut World, name: Name) {
    world.race().remove(&name).await;
}

/// The driver chooses, and the die that the game then rolls shows this.
#[when(expr = "{name} goes {choice} and rolls {int}")]
async fn goes_and_rolls(world: &mut World, name: Name, choice: Choice, die: Die) {
    world.race().drive(&name, *choice, Some(die)).await;
}

/// By the die that the scenario has stated.
#[when(expr = "{name} goes {choice}")]
async fn goes(world: &mut World, name: Name, choice: Choice) {
    world.race().drive(&name, *choice, None).await;
}

/// Starts a tick for each row: `| choice | die |`.
#[when(expr = "{name} drives these ticks:")]
async fn drives_ticks(world: &mut World, name: Name, step: &Step) {
    for [choice, die] in rows(step, ["choice", "die"]) {
        world.race().start_tick(race::Order::default()).await;
        world.race().drive(&name, parse(choice), Some(parse(die))).await;
    }
}

/// Starts and closes a tick for each row. A column is a driver, and a cell is like `super 4`, or empty.
#[when("these ticks are played:")]
async fn ticks_are_played(world: &mut World, step: &Step) {
    let (names, ticks) = table(step).split_first().expect("a table has a row");
    Should::Yes.include(names, &world.race().players().await);
    for tick in ticks {
        world.race().start_tick(race::Order::default()).await;
        for (name, cell) in names.iter().zip(tick) {
            if let Some((choice, die)) = race_move(cell).unwrap_or_else(|why| panic!("{why}")) {
                world.race().drive(name, choice, Some(die)).await;
            }
        }
        if world.race().progress().await.waiting > 0 {
            world.race().close_tick().await;
        }
    }
}

#[when(expr = "a die is rolled {int} times")]
fn rolls_many(world: &mut World, times: u32) {
    world.samples.dice = (0..times).map(|_| Die::roll(&mut rand::rng()).pips()).collect();
    world.scene.luck.note_roll();
}

#[then(expr = "{name}'s car {should} be on step {int} with {int} damage")]
async fn car_should_be(world: &mut World, name: Name, should: Should, position: u32, damage: u32) {
    should.equal(Car { position, damage }, seat(world, &name).await.car);
}

#[then(expr = "{name}'s car {should} be on step {int}")]
async fn car_should_be_on(world: &mut World, name: Name, should: Should, position: u32) {
    should.equal(position, seat(world, &name).await.car.position);
}

#[then(expr = "{name}'s car {should} have {int} damage")]
async fn car_should_have_damage(world: &mut World, name: Name, should: Should, damage: u32) {
    world.scene.assert_not_played_for(&name);
    should.equal(damage, world.race().seat(&name).await.car.damage);
}

#[then(expr = "{name}'s car {should} be wrecked")]
async fn car_should_be_wrecked(world: &mut World, name: Name, should: Should) {
    let car = world.race().seat(&name).await.car;
    should.be_so(car.is_wrecked(), format_args!("it has {} damage", car.damage));
}

/// In the latest tick.
#[then(expr = "{name}'s car {should} have moved {int} step(s)")]
async fn car_should_have_moved(world: &mut World, name: Name, should: Should, steps: u32) {
    latest_tick(world).await;
    should.equal(steps, seat(world, &name).await.steps.unwrap_or(0));
}

/// In the whole race so far.
#[then(expr = "damage {should} have cost {name} {int} step(s)")]
async fn damage_should_have_cost(world: &mut World, should: Should, name: Name, steps: u32) {
    should.equal(steps, seat(world, &name).await.steps_lost);
}

#[then(expr = "there {should} be {int} car(s) on step {int}")]
pub async fn should_be_cars_on(world: &mut World, should: Should, cars: usize, position: u32) {
    should.equal(cars, world.race().standings().await.iter().filter(|(.., car)| car.position == position).count());
}

/// They and no others, in any order.
#[then(expr = "the drivers {should} be {names}")]
async fn drivers_should_be(world: &mut World, should: Should, names: Names) {
    world.race();
    players_should_be(world, should, names).await;
}

#[then(expr = "there {should} be {int} driver(s)")]
async fn should_be_drivers(world: &mut World, should: Should, count: usize) {
    world.race();
    should_be_players(world, should, count).await;
}

/// Best first, and level cars in any order: `| rank | driver | step | damage |`.
#[then("the standings should be:")]
async fn standings_should_be(world: &mut World, step: &Step) {
    let stated = rows(step, ["rank", "driver", "step", "damage"]);
    assert!(stated.is_sorted_by_key(|[rank, ..]| parse::<usize>(rank)), "the table must have the best first");
    let row = |(rank, name, car): (usize, String, Car)| format!("{rank} | {name} | {} | {}", car.position, car.damage);
    let standings: Vec<_> = world.race().standings().await.into_iter().map(row).collect();
    Should::Yes.be_just(&stated.iter().map(|row| row.join(" | ")).collect::<Vec<_>>(), &standings);
}

#[then(expr = "{name} {should} be asked to choose")]
async fn should_be_asked(world: &mut World, name: Name, should: Should) {
    let is_asked = world.race().seat(&name).await.is_asked;
    should.be_so(is_asked, format_args!("{} is {}being asked", *name, if is_asked { "" } else { "not " }));
}

/// Their own die of the latest tick.
#[then(expr = "{name} {should} see a {int}")]
async fn should_see(world: &mut World, name: Name, should: Should, die: Die) {
    should.equal(Some(die), seat(world, &name).await.die);
}

#[then(expr = "{name} {should} see a die")]
async fn should_see_a_die(world: &mut World, name: Name, should: Should) {
    let die = world.race().seat(&name).await.die;
    should.be_so(die.is_some(), format_args!("the die shown is {die:?}"));
}

#[then(expr = "the tick {should} be open")]
async fn tick_should_be_open(world: &mut World, should: Should) {
    let waiting = latest_tick(world).await.waiting;
    should.be_so(waiting > 0, format_args!("it is waiting for {waiting} drivers"));
}

/// For them and no others.
#[then(expr = "the tick {should} be waiting for {names}")]
async fn tick_should_wait_for(world: &mut World, should: Should, names: Names) {
    names.iter().for_each(|name| world.scene.assert_brought_in(name));
    let mut asked = Vec::new();
    for name in world.race().players().await {
        asked.extend(world.race().seat(&name).await.is_asked.then_some(name));
    }
    should.be_just(&names, &asked);
    assert_is(asked.len(), latest_tick(world).await.waiting);
}

#[then(expr = "the tick {should} be waiting for {int} driver(s)")]
async fn tick_should_wait(world: &mut World, should: Should, drivers: usize) {
    should.equal(drivers, latest_tick(world).await.waiting);
}

/// The number of the latest tick, or 0 before the first.
#[then(expr = "the race {should} be at tick {int}")]
async fn should_be_at_tick(world: &mut World, should: Should, tick: u32) {
    world.scene.assert_no_move_is_made_up();
    should.equal(tick, world.race().progress().await.tick);
}

#[then(expr = "the race {should} have ended with every car wrecked")]
async fn should_be_all_wrecked(world: &mut World, should: Should) {
    world.scene.assert_ending_is_stated();
    should.equal(Some(Ending::Wrecked), world.race().progress().await.ending);
}

#[then(expr = "the race {should} have been called off")]
async fn should_be_called_off(world: &mut World, should: Should) {
    world.scene.assert_ending_is_stated();
    should.equal(Some(Ending::Ended), world.race().progress().await.ending);
}

#[then(expr = "the track {should} be {int} steps long")]
async fn track_should_be(world: &mut World, should: Should, steps: u32) {
    should.equal(steps, world.race().progress().await.track.steps());
}

/// Exactly, to three decimals.
#[then(expr = "a car that always goes super should finish {float}% of the time")]
async fn always_super(world: &mut World, percent: String) {
    assert_same(&percent, &format!("{:.3}", 100.0 * world.race().progress().await.track.always_super_chance()));
}

#[then(expr = "each face should come up between {int} and {int} times")]
fn each_face(world: &mut World, least: usize, most: usize) {
    assert!(!world.samples.dice.is_empty(), "no die has been rolled");
    for face in 1..=6 {
        let times = world.samples.dice.iter().filter(|pips| **pips == face).count();
        assert!((least..=most).contains(&times), "{face} came up {times} times");
    }
}

async fn seat(world: &mut World, name: &str) -> Seat {
    world.scene.assert_not_played_for(name);
    world.race().stated_seat(name).await
}

async fn latest_tick(world: &mut World) -> Progress {
    let progress = world.race().progress().await;
    assert!(progress.tick > 0, "no tick has been started");
    progress
}
