//! The phrases of Terry Yin's published specification, in terms of the race's own steps.

use cucumber::{given, then, when};
use rulebook::{Die, race};

use super::{
    Choice, Face, Name, Names, Number, World, assert_is, car_is, cars_on_line, does_not_win, goes, is_asked, is_over,
    joins, joins_half_way, new_race, sees_no_die, wins,
};

/// The driver that the original calls "a player", "he" and "I".
fn player() -> Name {
    Name("the player".to_owned())
}

#[given("the organizer created a game")]
fn created(world: &mut World) {
    new_race(world);
}

#[given("I've joined the game")]
#[when("a player join the game")]
fn player_joins(world: &mut World) {
    world.chance.any_die = Die::new(3).ok();
    joins(world, player());
}

#[when("another player join the game")]
fn another_joins(world: &mut World) {
    joins(world, Name(format!("player {}", world.race.joined.len() + 1)));
}

#[given(expr = "a player's car has existing number of {number}")]
fn player_has_damage(world: &mut World, damage: Number) {
    joins_half_way(world, player(), Number(0), damage);
}

#[given(expr = "{name}'s car is {number} step(s) from the final")]
fn near_the_final(world: &mut World, name: Name, steps: Number) {
    let step = world.race().track().steps().checked_sub(*steps).expect("the track is not that long");
    joins_half_way(world, name, Number(step), Number(0));
}

#[when(expr = "he makes a {choice} and the dice show {die}")]
fn player_drives(world: &mut World, choice: Choice, die: Face) {
    world.drive(&player(), *choice, *die);
}

#[when(expr = "{name} goes {die} step(s)")]
fn goes_steps(world: &mut World, name: Name, steps: Face) {
    world.drive(&name, race::Choice::Super, *steps);
    assert_is(Some(steps.pips().into()), world.driver(&name).last_move().map(|made| made.steps));
}

#[then(expr = "the player's car should be at the beginning line with {number} damage")]
fn player_on_line(world: &mut World, damage: Number) {
    car_is(world, player(), Number(0), damage);
}

#[then(expr = "there should be {word} car(s) at the beginning line")]
fn cars_in_words(world: &mut World, cars: String) {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelled = words.into_iter().zip(0..).find(|(word, _)| *word == cars).map(|(_, n)| n);
    cars_on_line(world, Number(spelled.or(cars.parse().ok()).expect("a number, or a word from no to ten")));
}

#[then("he should be asked to choose if he want to go 'normal' or 'super'")]
#[then("I should be asked to choose if I want go normal or super")]
fn player_is_asked(world: &mut World) {
    is_asked(world, player());
}

#[then(expr = "his car should {number} with {number} on it.")]
fn player_moved(world: &mut World, steps: Number, damage: Number) {
    let driver = world.driver(&player());
    let made = driver.last_move().expect("the car has not been driven in this tick");
    let told = |steps, damage| format!("{steps} steps with {damage} damage");
    super::assert_same(&told(*steps, *damage), &told(made.steps, driver.car().damage));
}

#[then("I will see the dice play after that")]
fn die_follows_choice(world: &mut World) {
    sees_no_die(world, player());
    goes(world, player(), Choice(race::Choice::Normal));
    assert!(world.driver(&player()).die().is_some(), "no die is shown after the choice");
}

#[then("I will see the dice play first")]
fn die_precedes_choice(world: &mut World) {
    let driver = world.driver(&player());
    assert!(driver.die().is_some() && driver.last_move().is_none(), "no die is shown before the choice");
}

#[then(expr = "{name} win")]
fn win(world: &mut World, name: Name) {
    wins(world, Names(vec![name.0]));
}

#[then(expr = "{name} doesn't win")]
fn no_win(world: &mut World, name: Name) {
    does_not_win(world, name);
}

#[then("this is the end of the game")]
fn the_end(world: &mut World) {
    is_over(world);
}
