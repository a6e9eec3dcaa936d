//! The report files.

use std::process::Command;

use serde_json::{Value, json};

use crate::{
    OUTLINE, SCENARIO,
    support::{Folder, RUNNER, report_on},
};

/// One row that passes, one that fails and one ignored scenario, under a title that needs escaping.
fn mixed() -> Folder {
    let text = OUTLINE.replace("| 5 ", "| 9 ").replace("Going super", "<b> & \"super\"\u{7}");
    Folder::new().with("a.feature", format!("{text}@browser\n{SCENARIO}"))
}

#[test]
fn junit_is_written_beside_the_normal_output() {
    let folder = mixed();
    folder.run(&["a.feature", "--junit", "out/report.xml"]).fails_with("2 scenarios (1 passed, 1 failed)");
    let report = folder.read("out/report.xml");
    assert!(report.contains(r#"tests="3" failures="1" errors="0" skipped="1""#), "{report}");
    assert!(report.contains("name=\"&lt;b&gt; &amp; &quot;super&quot;\u{fffd} (die = 6, steps = 9)\""), "{report}");
    assert_eq!(report.matches(r#"classname="a""#).count(), 3);
    assert_eq!((report.matches("<failure").count(), report.matches("<skipped").count()), (1, 1));
}

#[test]
fn json_gives_each_row_its_line_and_each_step_its_status() {
    let folder = mixed();
    folder.run(&["a.feature", "--json", "report.json"]).fails_with("a.feature:12");
    let report: Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    let digest = |scenario: &Value| {
        json!([scenario["line"], scenario["steps"].as_array().unwrap().last().unwrap()["result"]["status"]])
    };
    let scenarios: Value = report[0]["elements"].as_array().unwrap().iter().map(digest).collect();
    assert_eq!(scenarios, json!([[11, "passed"], [12, "failed"], [14, "skipped"]]));
}

const ALL_REPORTS: [&str; 7] = ["a.feature", "--junit", "r.xml", "--json", "r.json", "--html", "r.html"];

#[test]
fn a_problem_replaces_an_earlier_green_report() {
    let folder = Folder::new().with("a.feature", OUTLINE).with("r.xml", "");
    folder.run(&ALL_REPORTS).passes(2);
    let folder = folder.with("a.feature", OUTLINE.replace("tick", "tock"));
    folder.run(&ALL_REPORTS).fails_with("undefined step");
    assert!(["r.xml", "r.json", "r.html"].iter().all(|report| folder.read(report).contains("undefined step")));
}

#[test]
fn a_report_replaces_no_other_kind_of_file_and_nothing_runs() {
    let folder = Folder::new().with("a.feature", OUTLINE);
    folder.run(&ALL_REPORTS).passes(2);
    let others = [("grades.csv", "name,grade"), ("data.json", "[{\"uri\": \"x\"}]"), ("index.html", "<!doctype html>")];
    let folder = others.iter().fold(folder, |folder, (name, text)| folder.with(name, text));
    for (flag, own) in [("--junit", "r.xml"), ("--json", "r.json"), ("--html", "r.html")] {
        let names = ["grades.csv", "data.json", "index.html", "a.feature", "r.xml", "r.json", "r.html"];
        for name in names.into_iter().filter(|name| *name != own) {
            let before = folder.read(name);
            folder.run(&["a.feature", flag, name]).fails_with(name).says("would overwrite").never_says("passed");
            assert_eq!(folder.read(name), before);
        }
    }
}

#[test]
fn two_reports_on_one_path_are_refused() {
    let folder = Folder::new().with("a.feature", OUTLINE);
    for other in ["r", "./new/../r", "r/inside"] {
        folder.run(&["a.feature", "--junit", "r", "--json", other]).fails_with("two reports would go here");
        assert!(!folder.path().join("r").exists());
    }
}

#[test]
#[cfg(unix)]
fn a_report_is_written_whole_or_not_at_all() {
    let folder = Folder::new().with("a.feature", OUTLINE);
    folder.run(&["a.feature", "--html", "r.html"]).passes(2);
    let before = folder.read("r.html");
    // To a process with this limit, the disk is full after one block.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" a.feature --html r.html";
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", script]).arg(&*RUNNER).current_dir(folder.path()).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stdout).contains("cannot be written"));
    assert_eq!((folder.read("r.html"), folder.path().read_dir().unwrap().count()), (before, 2));
}

#[test]
#[cfg(unix)]
fn a_report_may_go_through_a_link_or_into_a_pipe() {
    let folder = Folder::new().with("a.feature", OUTLINE);
    std::os::unix::fs::symlink("real.xml", folder.path().join("r.xml")).unwrap();
    folder.run(&["a.feature", "--junit", "r.xml", "--json", "/dev/stdout"]).succeeds().says("\"elements\"");
    assert!(folder.read("real.xml").contains("<testcase"));
}

/// Those of `junit-10.xsd`, by which Jenkins's xUnit plugin accepts or rejects a report.
#[test]
fn junit_has_only_the_attributes_that_its_reader_allows() {
    let folder = Folder::new().with("a.feature", OUTLINE);
    let attributes = |element: &str, is_on_gitlab: bool| {
        let mut runner = Command::new(&*RUNNER);
        runner.env_remove("GITLAB_CI").envs(is_on_gitlab.then_some(("GITLAB_CI", "true")));
        runner.args(["a.feature", "--junit", "r.xml"]).current_dir(folder.path()).output().unwrap();
        let report = folder.read("r.xml");
        let tag = report.split(&format!("<{element} ")).nth(1).unwrap().split('>').next().unwrap();
        tag.split('"').step_by(2).collect::<String>().replace('=', "")
    };
    assert_eq!(attributes("testsuite", false), "name tests failures errors skipped time file");
    assert_eq!(attributes("testcase", false), "name classname time");
    assert_eq!(attributes("testcase", true), "name classname file time");
}

#[test]
fn json_names_each_row_apart_and_keeps_a_media_type() {
    let text = format!("{OUTLINE}@wip\nScenario: S\nGiven a deck:\n```csv\nx\n```\nThen it is read");
    let report = report_on(Folder::new().with("a.feature", text).path(), &["a.feature"]);
    let scenarios = report[0]["elements"].as_array().unwrap();
    let names: Vec<_> = scenarios.iter().map(|scenario| &scenario["name"]).collect();
    assert_eq!(names, ["Going super (die = 4, steps = 3)", "Going super (die = 6, steps = 5)", "S"]);
    assert_eq!(scenarios[2]["steps"][0]["doc_string"]["content_type"], "csv");
}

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

/// The fields that Cucumber's canonical schema requires of each kind of object, and those that it allows besides.
#[test]
fn json_has_the_fields_of_the_canonical_schema() {
    fn check(objects: &Value, required: &str, optional: &str) {
        for object in
            objects.as_array().map_or(std::slice::from_ref(objects), Vec::as_slice).iter().filter_map(Value::as_object)
        {
            assert!(required.split(' ').all(|field| object.contains_key(field)), "{object:?}");
            assert!(
                object.keys().all(|field| format!("{required} {optional}").split(' ').any(|known| known == field)),
                "{object:?}"
            );
        }
    }
    let text = format!(
        "{OUTLINE}Scenario: S\nGiven a file \"f\" with:\n```\nx\n```\nThen the standings should be:\n|a|\n@wip\nScenario: Later"
    );
    for text in [text.as_str(), "Feature: Empty"] {
        let folder = Folder::new().with("a.feature", text);
        folder.run(&["a.feature", "--json", "r.json"]);
        let features: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
        check(&features, "uri id line keyword name description elements", "tags");
        check(&features[0]["elements"], "id line type keyword name description steps", "tags");
        for scenario in features[0]["elements"].as_array().unwrap() {
            check(&scenario["steps"], "keyword line name result", "doc_string match rows");
            for step in scenario["steps"].as_array().unwrap() {
                check(&step["result"], "status", "duration error_message");
                check(&step["doc_string"], "line value", "content_type");
            }
        }
    }
}

#[test]
fn json_gives_each_tag_its_line() {
    let text = OUTLINE
        .replace("Feature: Damage\n", "@a @b\n@c\nFeature: F\n@d\nRule: R\n@e")
        .replace("    Examples", "@f\nExamples");
    let report = report_on(Folder::new().with("a.feature", text).path(), &["a.feature"]);
    let tags = [("@a", 1), ("@b", 1), ("@c", 2), ("@d", 4), ("@e", 6), ("@f", 13)];
    let tags = tags.map(|(name, line)| json!({ "name": name, "line": line }));
    assert_eq!((&report[0]["tags"], &report[0]["elements"][0]["tags"]), (&json!(tags[..3]), &json!(tags)));
}

#[test]
fn json_has_one_feature_for_all_the_problems_of_a_file() {
    let text = OUTLINE.replace("Given", "Gvien").replace("tick", "tock");
    let report = report_on(Folder::new().with("a.feature", text).path(), &["a.feature"]);
    let ids: Vec<_> = report[0]["elements"].as_array().unwrap().iter().map(|problem| &problem["id"]).collect();
    assert_eq!(json!([report.as_array().unwrap().len(), ids]), json!([1, ["a::problem_1", "a::problem_2"]]));
}

#[test]
fn no_two_junit_cases_share_a_name() {
    let folder = Folder::new()
        .with("f/a.feature", format!("Feature: F\nRule: Early\n{SCENARIO}Rule: Late\n{SCENARIO}{SCENARIO}"))
        .with("f/b.feature", OUTLINE.replace("6   | 5", "4   | 3"))
        .with("f/g/a.feature", format!("Feature: F\n{SCENARIO}"));
    folder.run(&["f", "--junit", "r.xml"]).passes(6);
    let report = folder.read("r.xml");
    let names: Vec<_> = report.split("<testcase name=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    let row = "Going super (die = 4, steps = 3)";
    assert_eq!(names, ["Joining", "Joining (Late)", "Joining (Late) #2", row, &format!("{row} #2"), "Joining #2"]);
}

#[test]
fn a_report_that_cannot_be_written_leaves_no_other_stale() {
    let folder = Folder::new().with("a.feature", OUTLINE).with("r.json", "[]");
    folder.run(&["a.feature", "--junit", "a.feature/r.xml", "--json", "r.json"]).fails_with("cannot be written");
    assert!(folder.read("r.json").contains("cannot be written"));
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
