//! Whatever is played with `--record` passes as a feature, now and in every later release.

#[path = "../support/mod.rs"]
mod support;

use std::{
    fs::File,
    process::{Command, Stdio},
};

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use support::{Folder, ROOT, run_in};

/// Names that could be taken for Gherkin.
const NAMES: [&str; 14] = [
    "Ann",
    "Zoë Q",
    "O’Brien",
    "O'Neil",
    "“Bob”",
    "say \"hi\"",
    "\"\"\"",
    "``` \"\"\"",
    "a|b",
    "back\\",
    "\\n",
    "<die>",
    "# @tag",
    "Then\u{a0} 👩‍🚀",
];

/// Each game's arguments, and the lines that a player might type.
const GAMES: [(&str, &[&str]); 7] = [
    ("goose", &["add player NAME", "move NAME", "move NAME", "move NAME 6, DIE", "new game", "NAME"]),
    ("goose --plain --no-prank", &["add player NAME", "move NAME"]),
    (
        "race --track 10",
        &["add player NAME", "tick", "tick later", "NAME super", "NAME normal", "NAME super DIE", "standings"],
    ),
    (
        "battleship",
        &[
            "place random",
            "place cruiser SQUARE down",
            "fire SQUARE",
            "SQUARE",
            "DIE e",
            "show",
            "fire NAME",
            "place rest",
        ],
    ),
    ("battleship --two-players", &["place random", "place rest", "fire SQUARE", "SQUARE", "show", "peek"]),
    (
        "survivors",
        &[
            "add survivor NAME",
            "add player NAME",
            "equip NAME NAME",
            "discard NAME NAME",
            "kill NAME 1DIE",
            "choose NAME hoard",
            "wound NAME",
            "status",
            "history",
        ],
    ),
    ("higher-lower --accounts deck.csv", &["a", "B", "NAME"]),
];

fn record(folder: &Folder, game: &str, seed: u64) {
    let mut rulebook = Command::new(env!("CARGO_BIN_EXE_rulebook"));
    rulebook.args(game.split(' ')).args(["--seed", &seed.to_string(), "--record", "game.feature"]);
    let typed = File::open(folder.path().join("typed.txt")).unwrap();
    assert!(rulebook.current_dir(folder.path()).stdin(typed).stdout(Stdio::null()).status().unwrap().success());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn random_games_replay(
        seed: u64,
        cast in vec(select(&NAMES[..]), 4),
        moves in vec((any::<usize>(), 0..4usize, 1..=6u8, "[A-J][1-9]"), 0..250),
    ) {
        let deck: String = NAMES.iter().map(|name| format!("\"{0}\",{1},\"{0}\"\n", name.replace('"', "\"\""), name.len() / 4)).collect();
        for (game, lines) in GAMES {
            let typed = moves.iter().map(|(line, who, die, square)| {
                lines[line % lines.len()].replace("DIE", &die.to_string()).replace("SQUARE", square).replace("NAME", cast[*who]) + "\n"
            });
            let folder = Folder::new().with("typed.txt", typed.collect::<String>()).with("deck.csv", format!("name,followers,description\n{deck}"));
            record(&folder, game, seed);
            std::fs::remove_file(folder.path().join("deck.csv")).unwrap();
            folder.run(&["game.feature"]).passes(1);
        }
    }
}

#[test]
fn an_edited_reply_makes_a_failing_test() {
    let folder = Folder::new().with("typed.txt", "add player Pippo\nmove Pippo 4, 2\n");
    record(&folder, "goose", 1);
    let edited = folder.read("game.feature").replace("jumps to 12", "jumps to 13");
    folder
        .with("game.feature", edited)
        .run(&["game.feature"])
        .fails_with("expected: Pippo rolls 4, 2.")
        .says("jumps to 12");
}

/// The files in `kept/` stand for those that users have. They are never edited or recorded anew.
#[test]
fn recordings_from_earlier_releases_still_pass() {
    run_in(ROOT, &["tests/recordings/kept"]).passes(10);
}
