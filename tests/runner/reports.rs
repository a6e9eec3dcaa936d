//! The report files.

use std::process::Command;

use serde_json::{Value, json};

use crate::{
    OUTLINE, SCENARIO,
    support::{Folder, RUNNER, report_on},
};

/// One row that passes, one that fails and one pending scenario, under a title that needs escaping.
pub fn mixed() -> Folder {
    let text = OUTLINE.replace("| 5 ", "| 9 ").replace("Going super", "<b> & \"super\"\u{7}");
    Folder::new().with("a.feature", format!("{text}@wip\n{}", SCENARIO.replace("1 driver", "2 drivers")))
}

#[test]
fn junit_is_written_beside_the_normal_output() {
    let folder = mixed();
    folder.run(&["a.feature", "--junit", "out/report.xml"]).fails_with("(1 passed, 1 pending, 1 failed)");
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
    assert_eq!(scenarios, json!([[11, "passed"], [12, "failed"], [14, "pending"]]));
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
