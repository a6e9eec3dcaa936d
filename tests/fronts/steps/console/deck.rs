//! Steps for Higher Lower's deck files.

use rulebook::{console::read_deck, higher_lower::Account};

use crate::{
    drivers::console::Console,
    steps::{deck_table::accounts, prelude::*},
};

fn read(console: &mut Console, text: &str) {
    let deck = read_deck(text.as_bytes(), &mut console.deck_notes);
    console.deck = console.accepted(deck);
}

fn accounts_read(console: &Console) -> &[Account] {
    console.refusal.assert_none();
    console.deck.as_ref().expect("no deck file has been read").accounts()
}

#[when("this deck file is read:")]
fn is_read(console: &mut Console, step: &Step) {
    read(console, doc_string(step));
}

#[when(regex = r#"^a deck file with (commas|semicolons) gives a count as "(.*)"$"#)]
fn gives_count(console: &mut Console, between: String, count: String) {
    let text = format!("name|followers\nOtter|\"{count}\"\nBadger|200\n");
    read(console, &text.replace('|', if between == "commas" { "," } else { ";" }));
}

#[then(expr = "that account should have {int} followers")]
fn has_followers(console: &mut Console, followers: u64) {
    assert_eq!(followers, accounts_read(console)[0].followers);
}

#[then("the deck should hold:")]
fn holds(console: &mut Console, step: &Step) {
    assert_eq!(accounts(step), accounts_read(console));
}

#[then(expr = "the user should be told {string}")]
fn is_told(console: &mut Console, note: String) {
    Should::Yes.mention(&note, &console.deck_notes.join("\n"));
}
