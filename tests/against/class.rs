//! Marking a class in one run, and the flags that shape a scorecard.

use crate::{
    against, assert_scores, at_once, goose, higher_lower,
    support::{Folder, ROOT, Run},
    survivors, verdicts,
};

/// A folder `class`, in which each student has a script `play`.
fn class(students: &[(&str, &str)]) -> Folder {
    students.iter().fold(Folder::new(), |folder, (name, script)| folder.with(&format!("class/{name}/play"), script))
}

fn mark(folder: &Folder, game: &str, arguments: &[&str]) -> Run {
    let features = format!("{ROOT}/features/{game}");
    folder.run(&[&[&features, "--against", "sh play", "--each", "class", "--marks", "marks.csv"], arguments].concat())
}

fn rows(folder: &Folder) -> Vec<Vec<String>> {
    let text = folder.read("marks.csv");
    let mut file = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    file.deserialize().map(Result::unwrap).collect()
}

fn goose_with(traits: &str) -> String {
    format!("exec {} {traits}", *goose::SOLUTION)
}

#[test]
fn each_folder_gets_a_row_whatever_is_in_it() {
    let folder = class(&[
        ("Bob", &goose_with("duplicates")),
        ("ann", &goose_with("")),
        ("cy", "echo 'SyntaxError'; exit 1"),
        ("eve", "sleep 60"),
        ("fay", "echo 'Welcome'; sleep 60"),
        (".git", ""),
    ]);
    let folder = folder.with("class/dee/.DS_Store", "").with("class/notes.txt", "");
    let run = mark(&folder, "goose", &["--tags", "@kata-1", "--patience", "2"]);
    let rows = rows(&folder);
    assert_eq!(rows[0][..3], ["name", "1. Add players", "2. Move a player"]);
    assert!(rows.iter().all(|row| row.len() == 8));
    let expected =
        [["ann", "pass"], ["Bob", "FAIL"], ["cy", "did not start"], ["dee", "empty"], ["eve", "hung"], ["fay", "hung"]];
    assert_eq!(rows[1..].iter().map(|row| &row[..2]).collect::<Vec<_>>(), expected, "{}", run.output);
    run.fails_with("[3/6] cy").says("SyntaxError").says("\nann  pass  -").says("\ndee  empty\n");
}

#[test]
fn a_folders_name_stays_text() {
    let names = ["+1", "007", "1e5", "=SUM(A1)", "@ann", "a,\"b\"", "Mar-1", "red\u{1b}[31m", "TRUE", "Zoë <b> #1"];
    let folder = class(&names.map(|name| (name, "exit 1")));
    mark(&folder, "goose", &["--html", "pages.html"]).never_says("\u{1b}");
    let expected =
        ["'+1", "'007", "'1e5", "'=SUM(A1)", "'@ann", "a,\"b\"", "'Mar-1", "red\u{fffd}[31m", "'TRUE", "Zoë <b> #1"];
    assert_eq!(rows(&folder)[1..].iter().map(|row| &row[0]).collect::<Vec<_>>(), expected);
    assert!(folder.read("pages.html").contains("Zo%C3%AB%20%3Cb%3E%20%231.html"));
    assert!(["pages.html", "pages/Zoë <b> #1.html"].iter().all(|page| !folder.read(page).contains("<b>")));
}

#[test]
fn each_student_gets_a_page_of_their_own_with_no_flags_in_it() {
    let students = [
        ("ann", goose_with("hang-on-bridge crash-on-stranger")),
        ("bob", goose_with("only-adds")),
        ("cy", "cat".into()),
    ];
    at_once(&students, |(name, script)| {
        let folder = class(&[(name, script), ("zed", "exit 1")]);
        let selection = "Two players join|^Over The Bridge|A slip moves";
        mark(&folder, "goose", &["--name", selection, "--html", "class/pages", "--patience", "3"]);
        let page = folder.read(&format!("class/pages/{name}.html"));
        let told: &[&str] = match *name {
            "ann" => &["Over The Bridge", "it hung", "move Pippo 1, 1", "Advice", "A slip moves nobody"],
            "bob" => &["not yet built", "moved nobody"],
            _ => &["gave no answer"],
        };
        assert!(told.iter().chain(&[*name, "sh play", "viewport"]).all(|text| page.contains(text)), "{page}");
        assert!(["--", " -v", "cargo", "zed"].iter().all(|text| !page.contains(text)), "{page}");
        assert_eq!(rows(&folder).len(), 3);
        assert_eq!(rows(&folder)[1][5] == "FAIL (hung)", *name == "ann");
    });
}

#[test]
fn a_students_own_deck_comes_before_the_class_deck() {
    let play = format!("exec {}", *higher_lower::SOLUTION);
    let folder = class(&[("ann", &play), ("bob", &format!("cd ../..; {play}")), ("cy", &play)])
        .with("deck.csv", higher_lower::DECK)
        .with("class/ann/deck.csv", higher_lower::DECK.replace("Otter", "Stoat").replace("Vole,100", "Vole,999"))
        .with("class/cy/deck.csv", "nonsense");
    mark(&folder, "higher_lower", &["--accounts", "deck.csv", "--tags", "@kata-1"])
        .fails_with("no row has the headings");
    assert_eq!(rows(&folder)[1..].iter().map(|row| &row[1]).collect::<Vec<_>>(), ["pass", "pass", "not judged"]);
}

#[test]
fn a_class_with_no_fault_passes_and_one_folder_can_have_marks_too() {
    let folder = class(&[("ann", &survivors::ADAPTER), ("bob", &survivors::ADAPTER)]);
    mark(&folder, "survivors", &["--tags", "@kata-1"]).succeeds();
    let features = format!("{ROOT}/features/survivors/1_survivors.feature");
    folder.run(&[&features, "--against", "sh play", "--in", "class/bob", "--marks", "marks.csv"]).succeeds();
    assert_eq!(rows(&folder)[1..].iter().map(|row| &row[..3]).collect::<Vec<_>>(), [["bob", "pass", "not run"]]);
}

#[test]
fn a_slip_in_the_flags_is_refused_before_anything_runs() {
    let folder = class(&[("ann", "touch ran"), ("bob", "touch ran")]).with("deck.csv", higher_lower::DECK);
    let slips: [(&str, &[&str], &str); 11] = [
        ("goose", &["--in", "class/ann", "--in", "class/bob"], "use --each DIR"),
        ("goose", &["--in", "class/ann", "--each", "class"], "cannot be used with"),
        ("goose", &["--each", "class", "--junit", "r.xml"], "cannot be used with"),
        ("goose", &["--each", "nowhere"], "nowhere"),
        ("goose", &["--each", "class/ann"], "has no subfolder"),
        ("goose", &["--each", "class", "--marks", "class"], "cannot be written"),
        ("goose", &["--each", "class", "--marks", "a.feature"], "would overwrite"),
        ("higher_lower", &["--each", "class", "--accounts", "deck.csv", "--marks", "./deck.csv"], "would overwrite"),
        ("higher_lower", &["--each", "class", "--accounts", "lost.csv"], "there is no lost.csv"),
        ("battleship", &["--in", "class/ann"], "features/battleship --kit "),
        ("race/1_joining.feature", &["--each", "class"], "there is no judge for features/race"),
    ];
    at_once(slips, |(game, flags, message)| {
        let features = format!("{ROOT}/features/{game}");
        folder.run(&[&[&features, "--against", "sh play"], flags].concat()).fails_with(message);
    });
    against("true", &["features/goose", "features/survivors"]).fails_with("one exercise");
    assert!(!folder.path().join("class/ann/ran").exists());
}

#[test]
fn strict_lets_our_rulings_fail_a_solution() {
    let scenarios = [
        ("pranks-to-the-goose", "roundabout", "FAIL"),
        ("", "roundabout", "pass"),
        ("", "Too late", "FAIL"),
        ("welcomes", "A third player", "pass"),
        ("wins-quietly", "whoever gets there", "not run"),
    ];
    at_once(scenarios, |(quirk, scenario, verdict)| {
        let run = against(&goose_with(quirk), &["--strict", "--name", scenario]);
        run.says(&format!("\n  {:28} {verdict}", "Rulings")).never_says("Advice");
        assert_eq!(run.passed, verdict == "pass", "{}", run.output);
        assert_eq!(run.passed, !run.output.contains(" --strict\n"), "{}", run.output);
    });
}

#[test]
fn strict_passes_our_own_games() {
    let ours = format!("'{}' goose", env!("CARGO_BIN_EXE_rulebook"));
    at_once([("features", &ours), ("features/survivors", &survivors::ADAPTER)], |(features, command)| {
        against(command, &[features, "--strict"]).succeeds().says(&format!("{:28} pass", "Rulings"));
    });
}

#[test]
fn a_coachs_own_part_gets_a_line() {
    let text = "Feature: Extras\n@kata-8\nRule: The crowd cheers\nScenario: S\nGiven the players are Pippo\n\
                When the user writes \"cheer Pippo\"\nThen the system should respond \"Go, Pippo!\"";
    let folder = Folder::new().with("a.feature", text);
    at_once([("cheers", "pass"), ("", "FAIL")], |(quirk, verdict)| {
        let run = folder.run(&["a.feature", "--against", &goose_with(quirk)]);
        assert_scores(
            run.says("8. The crowd cheers"),
            std::array::from_fn::<_, 8, _>(|at| if at < 7 { "not run" } else { verdict }),
        );
        assert_eq!(verdicts(&run).len(), 8);
    });
}
