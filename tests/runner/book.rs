//! What the book holds. `tests/book` reads it in a browser.

use crate::{OUTLINE, SCENARIO, reports::mixed, support::Folder};

#[test]
fn the_book_keeps_tables_and_marks_each_row() {
    let folder = mixed();
    folder.run(&["a.feature", "--html", "book.html"]).fails_with("a.feature:12");
    let book = folder.read("book.html");
    for expected in [
        r#"✔</span></td><td data-column="die">4</td>"#,
        r#"✘</span></td><td data-column="die">6</td>"#,
        "<li class=\"failed\"><b>Then </b>",
        "Failed at line 7: Then Ann&#x27;s car should be on step 9 with 2 damage</b>\nexpected: ",
        "<b>Ignored</b>\nneeds Chromium",
        "2 scenarios make 3 tests, since each row",
        "{name} goes {choice} and rolls {int}",
    ] {
        assert!(book.contains(expected), "there is no {expected:?} in:\n{book}");
    }
}

#[test]
fn the_book_renders_prose_and_keeps_all_else_as_text() {
    let prose = "Some *stress*.\n\n- a <img src=x> list\n\n<script>evil()</script>\n\n![seen](https://example.org/a.png) [link](javascript:evil())";
    let steps = SCENARIO.replace("Ann", "\"<u>Ann</u>\"");
    let folder = Folder::new().with("a.feature", format!("@<u>\nFeature: <u>\n{prose}\nRule: Be <u> kind\n{steps}"));
    folder.run(&["a.feature", "--html", "book.html"]).passes(1);
    let book = folder.read("book.html");
    for expected in
        ["<em>stress</em>", "<li>a &lt;img src=x&gt; list</li>", r##"<a href="#a-be-u-kind">"##, r#"id="a-be-u-kind""#]
    {
        assert!(book.contains(expected), "there is no {expected:?} in:\n{book}");
    }
    for forbidden in ["<u>", "<img ", "<script>evil", "javascript:", "a.png", "<link"] {
        assert!(!book.contains(forbidden), "there is a {forbidden:?} in:\n{book}");
    }
}

#[test]
fn the_book_embeds_local_images() {
    let folder = Folder::new()
        .with("f/a.feature", format!("Feature: F\n![The board](pictures/board.png) ![Lost](lost.png)\n\n{SCENARIO}"))
        .with("f/pictures/board.png", "PNG");
    folder.run(&["f", "--html", "book.html"]).passes(1);
    let book = folder.read("book.html");
    assert!(book.contains(r#"<img src="data:image/png;base64,UE5H" alt="The board""#), "{book}");
    assert!(book.contains("[Lost: not shown, since lost.png cannot be read]"), "{book}");
}

#[test]
fn a_selection_of_nothing_leaves_the_book_alone() {
    let folder = Folder::new().with("features/a.feature", OUTLINE);
    folder.run(&["--html", "book.html"]).passes(2);
    let book = folder.read("book.html");
    for selection in [&["nonesuch"][..], &["--tags", "@nonesuch"], &["features/nonesuch"]] {
        folder.run(&[selection, &["--html", "book.html"]].concat()).says("the book was not written");
        assert_eq!(folder.read("book.html"), book);
    }
}

/// The book of the folder `features`.
fn book_of(folder: Folder) -> String {
    folder.run(&["--html", "book.html"]);
    folder.read("book.html")
}

#[track_caller]
fn assert_holds(book: &str, parts: &[&str]) {
    let main = book.split("id=\"step_vocabulary\"").next().unwrap();
    for part in parts {
        assert!(main.contains(part), "there is no {part:?} in:\n{main}");
    }
}

#[test]
fn the_book_shows_the_last_runs_problems_beside_what_could_be_read() {
    let broken = || {
        Folder::new()
            .with("features/a.feature", format!("Feature: F\n{}", SCENARIO.replace("Scenario:", "Senario: <i>")))
    };
    let problem = [
        "Nothing was run",
        "a.feature:2: this is not a heading",
        "<samp>2 | Senario: &lt;i&gt; Joining</samp>",
        "<time datetime=\"20",
    ];
    assert_holds(&book_of(broken()), &problem);
    let book = book_of(broken().with("features/b.feature", OUTLINE));
    assert_holds(&book, &problem);
    assert_holds(&book, &["<h3>Damage", "Going super", "2 not run"]);
    assert_holds(&book_of(Folder::new().with("features/a.feature", "Feature: F\n\0")), &["this is not readable text"]);
}

#[test]
fn the_book_shows_no_rust() {
    for tag in ["", "@wip"] {
        let book = book_of(
            Folder::new()
                .with("features/a.feature", format!("Feature: F\n{tag}\nScenario: S\nWhen 3 pigs fly\nThen cows sing")),
        );
        assert_holds(&book, &["undefined step: When 3 pigs fly", "undefined step: Then cows sing"]);
        assert!(["todo!", "fn ", "#[", "define it"].iter().all(|rust| !book.contains(rust)), "{book}");
    }
}

#[test]
fn the_book_keeps_pending_apart_from_failed() {
    let outline = format!("{}@wip\nExamples:\n| die | steps |\n| 1 | 9 |\n", OUTLINE.replace("| 5 ", "| 9 "));
    let rules =
        format!("Rule: Later\n@wip\nScenario: S\nRule: Begun\n{SCENARIO}@wip\nScenario: T\nRule: Done\n{SCENARIO}");
    let book = book_of(Folder::new().with("features/race/a.feature", outline + &rules));
    let entry = "<a href=\"#race-a-going-super\">Going super</a> <small>Emerson&#x27;s car race";
    let (failed, pending) = book.split_once("Pending</h3>").expect("a list of what is pending");
    assert!(failed.contains("Failed</h3>") && failed.contains(entry) && pending.contains(entry), "{book}");
    let badge = "</a> <small class=\"unbuilt\">";
    assert_holds(
        &book,
        &[
            &format!("Later{badge}not built yet"),
            &format!("Begun{badge}partly built"),
            "Done</a></h4>",
            "<li class=\"failed\"><b>Then",
        ],
    );
}

#[test]
fn the_book_follows_links_between_features_and_finds_images_by_their_urls() {
    let prose = "[a](../goose/1_citt%C3%A0.feature) [b](../goose/1_città.feature#the-bridge) [c](../goose/) \
        [d](lost.feature) [e](#joining) ![f](citt%C3%A0.png?raw=true) ![g](100%25.png)";
    let folder = Folder::new()
        .with("features/race/a.feature", format!("Feature: F\n{prose}\n\n{SCENARIO}"))
        .with("features/race/città.png", "PNG")
        .with("features/race/100%25.png", "PNG")
        .with("features/goose/1_città.feature", format!("Feature: G\nRule: The Bridge\n{SCENARIO}"))
        .with("features/search.feature", OUTLINE);
    assert_holds(
        &book_of(folder),
        &[
            "<a href=\"#goose-citt%C3%A0\">a</a>",
            "id=\"goose-città\"",
            "<a href=\"#goose-citt%C3%A0-the-bridge\">b</a>",
            "<a href=\"#goose-citt%C3%A0\">c</a>",
            " d (not in this book) ",
            "<a href=\"#race-a-joining\">e</a>",
            "base64,UE5H\" alt=\"f\"",
            "base64,UE5H\" alt=\"g\"",
            "<section class=\"feature\" id=\"search-\"",
        ],
    );
}
