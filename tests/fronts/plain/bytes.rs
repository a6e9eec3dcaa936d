//! What the console makes of bytes: lines that are not text, and deck files in any encoding.

use encoding_rs::Encoding;
use rulebook::{console::read_deck, higher_lower::Account};

use crate::drivers::command::Command;

super::list! {
    play_goes_on_after_a_line_that_cannot_be_read,
    a_deck_in_unicode_needs_no_note,
    an_older_encoding_is_guessed_and_named,
    a_line_of_commas_takes_little_memory @ unix,
}

async fn play_goes_on_after_a_line_that_cannot_be_read() {
    for (line, reply) in [
        (&vec![b'x'; 1 << 20][..], "A line has at most 1000 characters"),
        (b"add player \xff\xfe", "That line is not UTF-8 text"),
        (b"add player \x1b[2J", "That line holds a control code"),
    ] {
        let mut command = Command::default();
        command.start("rulebook goose");
        command.send(line).await;
        command.send(b"add player Pippo").await;
        assert_eq!(command.output().await, format!("{reply}\nplayers: Pippo\n"));
    }
}

async fn a_deck_in_unicode_needs_no_note() {
    let utf_16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for names in [["Zoë", "Badger"], ["Иван", "山田"]] {
        let with_bom = format!("\u{feff}{}", deck(names, ';'));
        for bytes in [deck(names, ',').into_bytes(), with_bom.into_bytes(), utf_16(deck(names, '\t'))] {
            assert_eq!(notes_on(&bytes, names), "");
        }
    }
}

async fn an_older_encoding_is_guessed_and_named() {
    for (label, names) in [
        ("windows-1252", ["Jürgen", "Viel Spaß…"]),
        ("windows-1250", ["Łukasz", "Dvořák"]),
        ("windows-1251", ["Иван", "Мария"]),
        ("Shift_JIS", ["山田", "さくら"]),
    ] {
        let notes = notes_on(&Encoding::for_label(label.as_bytes()).unwrap().encode(&deck(names, ';')).0, names);
        assert_eq!(notes, format!("this file is not Unicode, so {label} was assumed. Saving it as UTF-8 settles it"));
    }
}

async fn a_line_of_commas_takes_little_memory() {
    let mut command = Command::default();
    command.megabytes = Some(60);
    command.write_file("deck.csv", (",".repeat(4_900_000) + "\n" + &deck(["Otter", "Badger"], ',')).as_bytes());
    command.run("rulebook higher-lower --accounts deck.csv", "").await;
    let output = command.output().await;
    assert!(output.contains("Otter") && output.contains("Badger"), "{}", command.errors().await);
}

fn deck([first, second]: [&str; 2], separator: char) -> String {
    format!("Name{separator}FOLLOWERS\r\n{first}{separator}500\r\n{second}{separator}200\r\n")
}

/// Asserts that the file is read as the `deck` of these names.
fn notes_on(file: &[u8], [first, second]: [&str; 2]) -> String {
    let mut notes = Vec::new();
    assert_eq!(read_deck(file, &mut notes).unwrap().accounts(), [Account::new(first, 500), Account::new(second, 200)]);
    notes.join("\n")
}
