//! Steps for a dialogue with any game, with its luck stated by the scenario.

use rulebook::{
    battleship::{Direction, Fleet, Ship, Square},
    console::Next,
};

use crate::{
    drivers::console::Console,
    steps::{deck_table::accounts, prelude::*},
};

#[given(expr = "the dice will show {}")]
fn dice_will_show(console: &mut Console, dice: String) {
    console.luck.to_come().dice.extend(list::<Die>(&dice));
}

#[given(expr = "the computer will fire at {}")]
fn computer_will_fire(console: &mut Console, squares: String) {
    console.luck.to_come().shots.extend(list::<Square>(&squares));
}

#[given("the next random fleet will be:")]
fn fleet_will_be(console: &mut Console, step: &Step) {
    let marks: Vec<_> = doc_string(step).lines().skip(1).flat_map(|row| row.split_whitespace().skip(1)).collect();
    let mut fleet = Fleet::default();
    for ship in Ship::ALL {
        let first = marks.iter().position(|mark| mark.starts_with(ship.letter())).expect("every ship is drawn");
        let direction = if marks[first + 1] == marks[first] { Direction::Across } else { Direction::Down };
        fleet.place(ship, Square::all().nth(first).expect("a square"), direction).expect("it fits");
    }
    assert_same(doc_string(step), &fleet.to_string());
    console.luck.to_come().fleets.push_back(fleet);
}

#[given("the shuffled deck will be:")]
fn deck_will_be(console: &mut Console, step: &Step) {
    console.luck.to_come().decks.push_back(accounts(step));
}

#[given(expr = "the clock will read {}")]
fn clock_will_read(console: &mut Console, time: String) {
    console.luck.to_come().time = Some(humantime::parse_rfc3339_weak(&time).expect("a date and a time"));
}

#[given(expr = "the user starts {string}")]
#[when(expr = "the user starts {string}")]
fn starts(console: &mut Console, command: String) {
    console.start(&command);
}

#[given(expr = "the user writes {string}")]
#[when(expr = "the user writes {string}")]
fn writes(console: &mut Console, line: String) {
    console.write(&line);
}

#[given(expr = "the user fires at {}")]
#[when(expr = "the user fires at {}")]
fn fires(console: &mut Console, squares: String) {
    list::<Square>(&squares).for_each(|square| console.write(&format!("fire {square}")));
}

#[then(expr = "the system should respond {string}")]
fn responds(console: &mut Console, reply: String) {
    console.refusal.assert_none();
    assert_same(&reply, &console.shown);
}

#[then("the system should respond:")]
fn responds_with_lines(console: &mut Console, step: &Step) {
    responds(console, doc_string(step).to_owned());
}

#[then("the system should wait for a command")]
fn waits(console: &mut Console) {
    responds(console, String::new());
}

#[then(expr = "it should be refused with {string}")]
fn is_refused(console: &mut Console, reason: String) {
    assert_same(&reason, &console.refusal.expected());
}

#[then("it should be refused with:")]
fn is_refused_with_lines(console: &mut Console, step: &Step) {
    is_refused(console, doc_string(step).to_owned());
}

#[then("nothing should have changed")]
fn is_unchanged(console: &mut Console) {
    console.assert_unchanged();
}

#[then("the screen should be wiped before play goes on")]
fn is_wiped(console: &mut Console) {
    assert_eq!(console.next, Next::Wipe);
}
