//! Files by other authors, which the maintainers keep beside the checkout and not in it.

use std::fs;

use crate::support::{run_file, run_in, shared};

#[test]
#[ignore = "needs the ../shared folder"]
fn the_published_specifications_pass_unchanged() {
    run_in(shared("published"), &["race_game.feature"]).passes(18);
    run_in(shared("published"), &["battleship.feature"]).passes(4);
}

#[test]
#[ignore = "needs the ../shared folder"]
fn the_published_specifications_fail_when_a_value_is_made_wrong() {
    let wrongs = [
        ("race_game", "with 0 damage", "with 1 damage"),
        ("race_game", "two cars", "three cars"),
        ("race_game", "|    5   |     1 ", "|    5   |     2 "),
        ("race_game", "|     3    |           1", "|     3    |           0"),
        ("race_game", "player1's car is 3", "player1's car is 4"),
        ("race_game", "player2 goes 2", "player2 goes 3"),
        ("race_game", "player1 win", "player2 win"),
        ("race_game", "player2 doesn't", "player1 doesn't"),
        ("race_game", "a new choose-first", "a new choose-later"),
        ("race_game", "a new choose-later", "a new choose-first"),
        ("battleship", "indicates a miss", "indicates a hit"),
        ("battleship", "white peg", "red peg"),
        ("battleship", "placing a red peg", "placing a white peg"),
        ("battleship", "does not strike", "does strike"),
        ("battleship", "And the target has been struck in all slots", ""),
        ("battleship", "And the receiving players ships have all been sunk", ""),
        ("battleship", "the firing player is the winner", "the players swap roles"),
    ];
    for (file, right, wrong) in wrongs {
        let text = fs::read_to_string(shared(&format!("published/{file}.feature"))).unwrap();
        assert!(text.contains(right), "{right}");
        run_file(text.replacen(right, wrong, 1)).fails_with(": failed: ");
    }
}

#[test]
#[ignore = "needs the ../shared folder"]
fn each_sample_file_gives_its_expected_result() {
    let expectations = fs::read_to_string(shared("feature-files/expected.tsv")).unwrap();
    assert!(expectations.lines().count() > 1);
    for row in expectations.lines().skip(1) {
        let [file, number, _why] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let run = run_in(shared("feature-files"), &[file]);
        if file.starts_with("accept") {
            run.passes(number.parse().unwrap())
        } else {
            run.fails_with(&format!("{file}:{number}: "))
        };
    }
}

#[test]
#[ignore = "needs the ../shared folder"]
fn each_known_fault_gives_its_right_result() {
    let expectations = fs::read_to_string(shared("faults/expected.tsv")).unwrap();
    let rows = expectations.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    for row in rows.filter(|row| row[0].starts_with("gherkin")) {
        let run = run_in(shared("faults"), &[row[0]]);
        match row[1] {
            "red" => run.fails_with(".feature:3: "),
            _ => run.passes(1),
        };
    }
}

#[test]
#[ignore = "needs the ../shared folder"]
fn each_false_green_of_the_releases_is_red() {
    for folder in ["faults-8ae69a2/gherkin", "faults-c8750c9/false"] {
        for file in fs::read_dir(shared(folder)).unwrap() {
            let path = file.unwrap().path();
            run_in(shared(""), &[path.to_str().unwrap()]).fails_with(".feature:");
        }
    }
}

#[test]
#[ignore = "needs the ../shared folder"]
fn each_faulty_deck_gives_its_right_result() {
    let expectations = fs::read_to_string(shared("faults/expected.tsv")).unwrap();
    for row in
        expectations.lines().map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| row[0].ends_with(".csv"))
    {
        let mut notes = Vec::new();
        let read = rulebook::console::read_deck(&fs::read(shared("faults").join(row[0])).unwrap(), &mut notes);
        let is_right = match (row[1], &read) {
            ("a note", Ok(_)) => notes.concat().contains("was assumed"),
            ("no Total", Ok(deck)) => !format!("{deck:?}").contains("Total") && notes.concat().contains("skipped"),
            (cell, Ok(deck)) => format!("{deck:?}").contains(&format!("{cell:?}")),
            (line, Err(problem)) => problem.to_string().starts_with(&format!("{line}: ")),
        };
        assert!(is_right, "{row:?}: {read:?}");
    }
}
