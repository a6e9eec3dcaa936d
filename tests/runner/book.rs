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
        "Failed in the row on line 12, at line 7: Then Ann&#x27;s car should be on step 9 with 2 damage</b>\nexpected: ",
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
            "<section class=\"feature\" id=\"search-2\"",
        ],
    );
}

#[test]
fn a_refused_given_is_blamed_on_itself() {
    let steps =
        "Given Ann joins the race\nAnd Ann joins the race\nWhen Bob joins the race\nThen there should be 2 drivers";
    let book = book_of(Folder::new().with("features/a.feature", format!("Feature: F\nScenario: S\n{steps}")));
    assert_holds(&book, &["Failed at line 4: And Ann joins the race</b>\nthis was refused", "<li><b>When "]);
}

#[test]
fn each_game_has_its_count_and_each_table_its_own_tags() {
    let outline =
        OUTLINE.replace("    Examples", "@quick\nExamples") + "@slow\nExamples:\n| die | steps |\n| 4 | 3 |\n";
    let folder = Folder::new()
        .with("features/race/a.feature", format!("@cars\n{outline}"))
        .with("features/goose/a.feature", format!("Feature: G\nRule: A\n{SCENARIO}{SCENARIO}@wip\nRule: B"));
    assert_holds(
        &book_of(folder),
        &[
            "car race</h2>\n<p class=\"totals\">0 rules, 1 scenario, 3 tests.",
            "Goose game</h2>\n<p class=\"totals\">2 rules, 2 scenarios.",
            "Going super</h5>",
            "data-tags=\"cars quick\"",
            "data-tags=\"cars slow\"",
            "<caption> <small class=\"tag\">@slow</small></caption>",
        ],
    );
}

#[test]
fn what_is_pending_is_told_without_paths_or_commands() {
    let text = "@wip\nFeature: F\nRule: Agreed\nRule: Begun\nScenario: S\nWhen Ann joins race\nThen 3 pigs fly";
    let book = book_of(Folder::new().with("features/a.feature", text));
    assert_holds(&book, &["waiting for its first example", "\nLine 7: undefined step: Then 3 pigs fly"]);
    assert!(["a.feature:", "cargo", "--fix", "steps/"].iter().all(|it| !book.contains(it)), "{book}");
    assert_eq!(book.matches("id=\"a-agreed\"").count(), 1);
}

#[test]
fn a_linked_page_comes_with_the_book() {
    let prose = "[a](../docs/house%20rules.md#pit-stops) [b](../docs/house%20rules.md#none) [c](../src/lib.rs)";
    let folder = Folder::new()
        .with("features/a.feature", format!("Feature: F\n{prose}\n\n{SCENARIO}"))
        .with("docs/house rules.md", "# Ours\n## Pit stops\n<b>Fuel [d](more.md) [e](../features/a.feature)")
        .with("docs/more.md", "More")
        .with("src/lib.rs", "");
    assert_holds(
        &book_of(folder),
        &[
            "<a href=\"#page-house-rules_pit_stops\">a</a> <a href=\"#page-house-rules\">b</a> c (not in this book)",
            "id=\"page-house-rules\">\n<h2>Ours</h2>",
            "<h6 id=\"page-house-rules_pit_stops\">",
            "&lt;b&gt;Fuel d (not in this book) <a href=\"#a\">e</a>",
        ],
    );
}

#[test]
fn equal_titles_are_numbered() {
    let folder = Folder::new().with("features/a.feature", format!("Feature: F\n{}", SCENARIO.repeat(300)));
    folder.run(&["--dry-run", "--html", "book.html"]).succeeds();
    assert_holds(&folder.read("book.html"), &["id=\"a-joining\"", "id=\"a-joining-2\"", "id=\"a-joining-300\""]);
}

/// Safari before 16.4 would refuse the whole script.
#[test]
fn the_script_has_no_lookbehind() {
    let book = book_of(Folder::new().with("features/a.feature", OUTLINE));
    assert!(book.contains("<script") && !book.contains("(?<=") && !book.contains("(?<!"));
}
