//! The phrases of Terry Yin's published specification.

use rulebook::race as rules;

use crate::steps::{
    prelude::*,
    race::{self, driver},
    shared::should_be_over,
    winning::should_have_won,
};

/// The driver that the original calls "a player", "he" and "I".
const PLAYER: &str = "the player";

#[given("the organizer created a game")]
fn created(world: &mut World) {
    race::a_race(world);
}

#[given(regex = r"^(?:I've joined|a player join) the game$")]
#[when(regex = r"^(?:I've joined|a player join) the game$")]
fn player_joins(world: &mut World) {
    world.race().attempt(|race| race.join(PLAYER));
}

#[given("another player join the game")]
#[when("another player join the game")]
fn another_joins(world: &mut World) {
    world.race().attempt(race::join_unnamed);
}

#[given(regex = r"^a player's car has existing number of ([0-9]+)$")]
fn player_has_damage(world: &mut World, damage: u32) {
    race::car_is(world, Name(PLAYER.to_owned()), 0, damage);
}

/// With a capital, the name makes it a sentence of our own.
#[given(regex = r"^([a-z][^ ]*)'s car is ([0-9]+) steps? from the final$")]
fn near_the_final(world: &mut World, name: Name, steps: u32) {
    race::car_is_near_the_final(world, name, steps);
}

#[given(regex = r"^he makes a (normal|super) and the dice show ([0-9]+)$")]
#[when(regex = r"^he makes a (normal|super) and the dice show ([0-9]+)$")]
fn player_drives(world: &mut World, choice: Choice, die: Die) {
    race::goes_and_rolls(world, Name(PLAYER.to_owned()), choice, die);
}

/// Luck picks one of the moves that go this far.
#[given(regex = r"^([^ ]+) goes ([0-9]+) steps?$")]
#[when(regex = r"^([^ ]+) goes ([0-9]+) steps?$")]
fn goes_steps(world: &mut World, name: Name, steps: u32) {
    let car = driver(world, &name).car();
    let moves = rules::Choice::ALL.into_iter().flat_map(|choice| Die::ALL.map(|die| (choice, die)));
    let moves: Vec<_> = moves.filter(|(choice, die)| { car }.drive(*choice, *die).steps == steps).collect();
    let (choice, die) = world.luck.pick(&moves).expect("no move takes this car that far");
    race::goes_and_rolls(world, name, Choice(choice), die);
}

#[then(regex = r"^the player's car should be at the beginning line with ([0-9]+) damage$")]
fn player_on_line(world: &mut World, damage: u32) {
    race::car_should_be(world, Name(PLAYER.to_owned()), Should::Yes, 0, damage);
}

#[then(regex = r"^there should be ([a-z0-9]+) cars at the beginning line$")]
fn cars_at_beginning(world: &mut World, count: String) {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let cars = words.iter().position(|word| *word == count).unwrap_or_else(|| parse(&count));
    race::should_be_cars_on(world, Should::Yes, cars, 0);
}

#[then("he should be asked to choose if he want to go 'normal' or 'super'")]
#[then("I should be asked to choose if I want go normal or super")]
fn player_is_asked(world: &mut World) {
    assert!(driver(world, PLAYER).is_asked(), "the player is not being asked");
}

#[then(regex = r"^his car should ([0-9]+) with ([0-9]+) on it\.$")]
fn player_moved(world: &mut World, steps: u32, damage: u32) {
    let player = driver(world, PLAYER);
    let made = player.last_move().expect("the car has not been driven in this tick");
    let told = |steps, damage| format!("{steps} steps with {damage} damage");
    assert_same(&told(steps, damage), &told(made.steps, player.car().damage));
}

/// A check plays nothing, so the choice is tried on a copy of the race.
#[then("I will see the dice play after that")]
fn die_follows_choice(world: &mut World) {
    assert_is(None, driver(world, PLAYER).die());
    let (mut copy, die) = (rules::Race::clone(world.race()), world.luck.draw(Die::roll));
    let player = allowed(race::id(&copy, PLAYER));
    allowed(copy.choose(player, rules::Choice::Normal, || die));
    assert_is(Some(die), copy.driver(player).and_then(rules::Driver::die));
}

#[then("I will see the dice play first")]
fn die_precedes_choice(world: &mut World) {
    let player = driver(world, PLAYER);
    assert!(player.die().is_some() && player.is_asked(), "no die is shown before the choice");
}

#[then(regex = r"^([^ ]+) win$")]
async fn wins(world: &mut World, name: String) {
    should_have_won(world, Names(vec![name]), Should::Yes).await;
}

#[then(regex = r"^([^ ]+) doesn't win$")]
async fn does_not_win(world: &mut World, name: String) {
    should_have_won(world, Names(vec![name]), Should::Not).await;
}

#[then("this is the end of the game")]
async fn the_end(world: &mut World) {
    should_be_over(world, Should::Yes).await;
}
