//! The book's pictures. Their text alternatives say what they draw.

use regex::Regex;

use crate::support::{Folder, ROOT, run_in};

fn book_of(steps: &str) -> String {
    let folder = Folder::new().with("a.feature", format!("Feature: F\nScenario: S\n{}", steps.replace("; ", "\n")));
    folder.run(&["a.feature", "--html", "book.html"]);
    folder.read("book.html")
}

/// Each picture's caption, and then its text alternative.
fn pictures(steps: &str) -> Vec<String> {
    let picture = Regex::new(r#"<figcaption>([\w ]*\w).*\n<svg.*? aria-label="([^"]*)""#).unwrap();
    let book = book_of(steps).replace("&#x27;", "'");
    picture.captures_iter(&book).map(|found| format!("{}. {}", &found[1], &found[2])).collect()
}

#[test]
fn a_game_is_drawn_before_its_when_and_after_it() {
    let steps = "Given Pippo is on space 4; And Pluto is on space 12; And Gino is on space 30; When Pippo rolls 1, 1; \
                 Then nobody should have won";
    assert_eq!(
        pictures(steps),
        [
            "Before. Pippo: on 4. Pluto: on 12. Gino: on 30.",
            "After. The last move: Pippo rolled 1, 1 and went 4 to 6 to 12 (changed). Pippo: on 12 (changed). \
             Pluto: on 4 (changed). Gino: on 30.",
        ]
    );
}

#[test]
fn a_failed_scenario_shows_where_it_stopped_and_not_what_it_claims() {
    let steps = "Given the survivors are Ann; When Ann takes 1 wound; Then Ann should be dead; When Ann takes 1 wound; \
                 Then Ann should be dead";
    let stopped = &pictures(steps)[1];
    assert!(stopped.starts_with("Where it stopped."), "{stopped}");
    assert!(stopped.contains("Ann: alive. Ann's wounds: 1 (changed)."), "{stopped}");
}

#[test]
fn a_refusal_has_one_picture() {
    let pictures = pictures("Given the drivers are Ann; When Ann joins the race; Then it should be refused");
    assert!(pictures.len() == 1 && pictures[0].starts_with("Before and after."), "{pictures:?}");
}

#[test]
fn what_is_left_to_chance_is_not_drawn() {
    let steps = "Given Player 2's Destroyer lies at J3 across; And the other ships are placed at random; \
                 When Player 1 fires at A1; Then it should be Player 2's turn";
    let after = &pictures(steps)[1];
    assert!(after.contains("Player 2's Destroyer: J3 to J4.") && !after.contains("Carrier"), "{after}");
    assert!(after.contains("Player 1's shot at A1: left to chance."), "{after}");

    let after = &pictures("Given a game of Higher Lower; When the player guesses right; Then the score should be 1")[1];
    assert!(after.contains("Score: 1 (changed).") && after.contains("A: left to chance."), "{after}");
}

#[test]
fn a_name_in_a_picture_stays_text() {
    let book = book_of("When \"&<b\" joins the race; Then there should be 1 driver");
    assert!(book.contains("&amp;&lt;b</text>") && !book.contains("&<b"));
}

#[test]
fn the_whole_book_has_its_pictures_in_under_two_megabytes() {
    let folder = Folder::new();
    run_in(ROOT, &["-q", "--html", folder.path().join("book.html").to_str().unwrap()]).passes_all();
    let book = folder.read("book.html");
    assert!(book.len() < 2_000_000 && book.matches("<figure>").count() > 500, "it has {} bytes", book.len());
}
