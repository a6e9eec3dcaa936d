//! Steps for Higher Lower's deck files.

use encoding_rs::Encoding;
use rulebook::{console::read_deck, higher_lower::Account};

use crate::steps::{higher_lower::accounts, prelude::*};

impl World {
    fn read_deck(&mut self, bytes: &[u8]) {
        self.deck_notes.clear();
        let read = read_deck(bytes, &mut self.deck_notes).map(|deck| self.deck_file = Some(deck));
        self.scene.note(read.map(|()| None).map_err(Into::into));
    }

    fn accounts_read(&self) -> &[Account] {
        self.scene.assert_accepted("deck file");
        self.deck_file.as_ref().expect("no deck file has been read").accounts()
    }
}

fn separator(name: &str) -> &'static str {
    match name {
        "commas" => ",",
        "semicolons" => ";",
        "tabs" => "\t",
        other => panic!("cells are separated by commas, semicolons or tabs, not {other}"),
    }
}

#[when("this deck file is read:")]
fn is_read(world: &mut World, step: &Step) {
    world.read_deck(raw_doc_string(step).as_bytes());
}

/// With commas, semicolons or tabs.
#[when(expr = "this deck file is saved as {string} with {word} between the cells:")]
fn is_saved(world: &mut World, encoding: String, between: String, step: &Step) {
    let text: String = table(step).iter().map(|row| row.join(separator(&between)) + "\r\n").collect();
    world.read_deck(&match encoding.as_str() {
        "UTF-8" => text.into_bytes(),
        "UTF-8 with a BOM" => format!("\u{feff}{text}").into_bytes(),
        "UTF-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        label => {
            let (bytes, _, is_lossy) = Encoding::for_label(label.as_bytes()).expect("an encoding").encode(&text);
            assert!(!is_lossy, "{label} cannot hold every character of this table");
            bytes.into_owned()
        }
    });
}

#[when(expr = "a deck file with {word} gives a count as {string}")]
fn gives_count(world: &mut World, between: String, count: String) {
    let text = format!("name|followers\nOtter|\"{count}\"\nBadger|200\n");
    world.read_deck(text.replace('|', separator(&between)).as_bytes());
}

#[then(expr = "that account should have {int} followers")]
fn has_followers(world: &mut World, followers: u64) {
    assert_is(followers, world.accounts_read()[0].followers);
}

#[then("the deck should hold:")]
fn holds(world: &mut World, step: &Step) {
    assert_is(&accounts(world, step)[..], world.accounts_read());
}

#[then(expr = "the user {should} be told {string}")]
fn is_told(world: &mut World, should: Should, note: String) {
    world.accounts_read();
    should.mention(&note, &world.deck_notes.join("\n"));
}
