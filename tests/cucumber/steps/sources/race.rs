//! The phrases of Terry Yin's published specification.

use rulebook::race;

use crate::steps::{
    prelude::*,
    race::{a_race, should_be_cars_on},
    shared::should_be_over,
    winning::should_have_won,
};

/// The driver that the original calls "a player", "he" and "I".
const PLAYER: &str = "the player";

#[given("the organizer created a game")]
fn created(world: &mut World) {
    a_race(world);
}

#[when("I've joined the game")]
#[when("a player join the game")]
async fn player_joins(world: &mut World) {
    world.scene.luck.fill_with(Die::new(3).expect("a face"));
    world.race().join(PLAYER).await;
}

#[when("another player join the game")]
async fn another_joins(world: &mut World) {
    let name = format!("player {}", world.race().players().await.len() + 1);
    world.race().join(&name).await;
}

#[given(expr = "a player's car has existing number of {int}")]
fn player_has_damage(world: &mut World, damage: u32) {
    world.local_race().join_with(PLAYER, race::Car { position: 0, damage });
}

#[given(expr = "{word}'s car is {int} step(s) from the final")]
async fn near_the_final(world: &mut World, name: String, steps: u32) {
    let position = world.race().progress().await.track.steps().checked_sub(steps).expect("the track is not that long");
    world.race().place(&name, Some(position), None).await;
}

#[when(expr = "he makes a {choice} and the dice show {int}")]
async fn player_drives(world: &mut World, choice: Choice, die: Die) {
    world.race().drive(PLAYER, *choice, Some(die)).await;
}

#[when(expr = "{word} goes {int} step(s)")]
async fn goes_steps(world: &mut World, name: String, steps: Die) {
    world.race().drive(&name, race::Choice::Super, Some(steps)).await;
    assert_is(Some(steps.pips().into()), world.race().seat(&name).await.steps);
}

#[then(expr = "the player's car should be at the beginning line with {int} damage")]
async fn player_on_line(world: &mut World, damage: u32) {
    assert_is(race::Car { position: 0, damage }, world.race().seat(PLAYER).await.car);
}

#[then(expr = "there should be {word} cars at the beginning line")]
async fn cars_at_beginning(world: &mut World, count: String) {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let cars = words.iter().position(|word| *word == count).unwrap_or_else(|| parse(&count));
    should_be_cars_on(world, Should::Yes, cars, 0).await;
}

#[then("he should be asked to choose if he want to go 'normal' or 'super'")]
#[then("I should be asked to choose if I want go normal or super")]
async fn player_is_asked(world: &mut World) {
    assert!(world.race().seat(PLAYER).await.is_asked, "the player is not being asked");
}

#[then(expr = "his car should {int} with {int} on it.")]
async fn player_moved(world: &mut World, steps: u32, damage: u32) {
    let seat = world.race().seat(PLAYER).await;
    let told = |steps, damage| format!("{steps} steps with {damage} damage");
    assert_same(
        &told(steps, damage),
        &told(seat.steps.expect("the car has not been driven in this tick"), seat.car.damage),
    );
}

#[then("I will see the dice play after that")]
async fn die_follows_choice(world: &mut World) {
    assert_is(None, world.race().seat(PLAYER).await.die);
    world.scene.allow_acting();
    world.race().drive(PLAYER, race::Choice::Normal, None).await;
    assert!(world.race().seat(PLAYER).await.die.is_some(), "no die is shown after the choice");
}

#[then("I will see the dice play first")]
async fn die_precedes_choice(world: &mut World) {
    let seat = world.race().seat(PLAYER).await;
    assert!(seat.die.is_some() && seat.steps.is_none(), "no die is shown before the choice");
}

#[then(expr = "{word} win")]
async fn wins(world: &mut World, name: String) {
    should_have_won(world, Names(vec![name]), Should::Yes).await;
}

#[then(expr = "{word} doesn't win")]
async fn does_not_win(world: &mut World, name: String) {
    should_have_won(world, Names(vec![name]), Should::Not).await;
}

#[then("this is the end of the game")]
async fn the_end(world: &mut World) {
    should_be_over(world, Should::Yes).await;
}
