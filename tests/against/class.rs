//! Marking a class in one run, and the flags that shape a scorecard.

use std::{
    process::{Command, Stdio},
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use crate::{
    against, assert_scores, at_once, goose, higher_lower,
    support::{Folder, ROOT, RUNNER, Run},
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

/// Such as `ann: pass, bob: FAIL`.
fn verdicts_in(folder: &Folder, column: usize) -> String {
    rows(folder)[1..].iter().map(|row| format!("{}: {}", row[0], row[column])).collect::<Vec<_>>().join(", ")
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
    let others = ["dee/.DS_Store", "Thumbs.db", "ann.zip", "gus.tar.gz", "hal/work.zip", "ida.py", "jo/goose/play"];
    let folder = others.iter().fold(folder, |folder, name| folder.with(&format!("class/{name}"), "x"));
    let run = mark(&folder, "goose", &["--tags", "@kata-1", "--patience", "2"]);
    let rows = rows(&folder);
    assert_eq!(rows[0][..3], ["name", "1. Add players", "2. Move a player"]);
    assert_eq!(rows[0][8..10], ["1. Add players: right", "2. Move a player: right"]);
    assert_eq!(rows[0][15..], ["total right", "total possible"]);
    let expected = "ann: pass, Bob: FAIL, cy: did not start, dee: empty, eve: hung, fay: hung, gus: unpack it, \
                    hal: unpack it, ida: put it in a folder, jo: one folder too deep";
    assert_eq!(verdicts_in(&folder, 1), expected, "{}", run.output);
    let [all, most] = [0, 1].map(|wrong| (rows[1][16].parse::<usize>().unwrap() - wrong).to_string());
    assert_eq!([&rows[1][15], &rows[2][15], &rows[4][15], &rows[4][16]], [&all, &most, "0", &all]);
    assert_eq!(rows[2][8], format!("{most} of {all}"));
    run.says("Unpack it into the folder gus").says("Move what is in goose up");
    run.fails_with("[3/10] cy").says("SyntaxError").says("\nann  pass  -").says("\ndee  empty\n");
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
    assert!(["pages.html", "pages/Zoë <b> #1.html"].iter().all(|page| !folder.read(page).contains("<b> #1")));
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
    folder.run(&[&features, "--against", "sh play", "--in", "class/bob", "--html", "bob.html"]).succeeds();
    assert!(folder.read("bob.html").contains("<h1>bob: Zombie Survivor</h1>"));
}

/// Marks one student's first line.
fn mark_again(folder: &Folder, name: &str, arguments: &[&str]) -> Run {
    let (features, own) = (format!("{ROOT}/features/goose"), format!("class/{name}"));
    let flags = [&features, "--tags", "@kata-1", "--against", "sh play", "--in", &own, "--marks", "marks.csv"];
    folder.run(&[&flags, arguments].concat())
}

#[test]
fn the_first_releases_marks_open_whole_and_only_what_is_judged_again_changes() {
    let folder = class(&[("bob", &goose_with("duplicates"))]).with("marks.csv", include_bytes!("kept/marks.csv"));
    let mut expected = rows(&folder);
    mark_again(&folder, "bob", &[]).fails_with("FAIL");
    expected[2][1] = "FAIL".into();
    assert_eq!(rows(&folder).iter().map(|row| &row[..8]).collect::<Vec<_>>(), expected);
    assert_eq!(rows(&folder)[2][15..], ["", ""], "the other lines have no counts to add up");
}

#[test]
fn the_teachers_own_cells_are_kept_as_a_spreadsheet_saved_them() {
    let saved = b"id;Name;note;1. Add players\r\n7;Zo\xeb;\"tr\xe8s bien; d\xe9j\xe0 vu\";FAIL;late\r\n8;ann\r\n";
    let folder = class(&[("Zoë", &goose_with(""))]).with("marks.csv", saved);
    mark_again(&folder, "Zoë", &[]).succeeds();
    let bytes = std::fs::read(folder.path().join("marks.csv")).unwrap();
    let text: String = bytes.into_iter().map(char::from).filter(|letter| *letter != '"').collect();
    let starts = ["id;Name;note;1. Add players;;2. Move", "7;Zoë;très bien; déjà vu;pass;late;not run", "8;ann;;"];
    assert!(text.lines().count() == 3 && text.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{text}");
}

#[test]
fn an_interrupted_run_keeps_every_mark() {
    let folder = class(&[("ann", "exit 1"), ("bob", "exit 1"), ("cy", "exit 1")]);
    let flags = ["--tags", "@kata-1", "--html", "marks.html"];
    mark(&folder, "goose", &flags);
    let folder = folder.with("class/ann/play", goose_with("")).with("class/bob/play", "touch ../../reached; sleep 60");
    let mut runner = Command::new(&*RUNNER);
    runner.args([&format!("{ROOT}/features/goose"), "--against", "sh play", "--each", "class", "--marks", "marks.csv"]);
    let mut runner = runner.args(flags).current_dir(folder.path()).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("reached").exists() && runner.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&runner), Signal::INT).unwrap();
    assert_eq!(runner.wait().unwrap().code(), Some(130));
    assert_eq!(verdicts_in(&folder, 1), "ann: pass, bob: did not start, cy: did not start");
    assert_eq!(folder.read("marks.html").matches("did not start</td>").count(), 2);
}

#[test]
fn no_page_is_left_stale_and_no_output_is_judged() {
    let folder = class(&[("ann", "exit 1"), ("bob", "exit 1"), ("cy", "exit 1")]);
    mark(&folder, "goose", &["--html", "class/old/pages", "--marks", "class/old/marks.csv"]);
    let folder = folder.with("pages/index.html", "the teacher's");
    mark(&folder, "goose", &["--html", "pages"]).says("[3/3] cy");
    std::fs::remove_dir_all(folder.path().join("class/cy")).unwrap();
    let folder = folder.with("class/bob/play", goose_with(""));
    mark_again(&folder, "bob", &["--html", "pages.html"]).succeeds();
    let (table, bobs) = (folder.read("pages.html"), folder.read("pages/bob.html"));
    assert!(table.contains("ann.html") && table.contains(">pass<") && !table.contains("cy.html"), "{table}");
    assert!(bobs.contains(">pass<") && bobs.contains("Marked 2"), "{bobs}");
    assert!(!folder.path().join("pages/cy.html").exists() && folder.path().join("pages/index.html").exists());
    assert_eq!(verdicts_in(&folder, 1), "ann: did not start, bob: pass, cy: did not start");
}

#[test]
fn marking_again_loses_no_mark_to_a_narrower_run_a_moved_class_or_another_game() {
    let folder = class(&[("ann", "exit 1"), ("bob", &goose_with("duplicates"))]);
    mark(&folder, "goose", &["--tags", "@kata-1 or @kata-3", "--html", "pages"]);
    let (before, total) = (rows(&folder), rows(&folder)[2][15..].join(" of "));
    for marks in ["marks.csv", "other.csv"] {
        let narrower = ["--name", "Two players join", "--html", "pages", "--marks", marks];
        mark_again(&folder, "bob", &narrower).fails_with("selects only 1 of those");
    }
    mark(&folder, "survivors", &["--html", "pages", "--marks", "new.csv"]).fails_with("are for the Goose game");
    std::fs::rename(folder.path().join("class"), folder.path().join("moved")).unwrap();
    let features = format!("{ROOT}/features/goose");
    folder.run(&[&features, "--tags", "@kata-3", "--against", "sh play", "--in", "moved/bob", "--html", "pages"]);
    let table = folder.read("pages.html");
    assert!(table.contains(">FAIL<") && table.contains(&format!("<b>{total}</b>")), "{table}");
    assert!(rows(&folder) == before && folder.path().join("pages/ann.html").exists());
}

#[test]
fn a_slip_in_the_flags_is_refused_before_anything_runs() {
    let folder = class(&[("ann", "touch ran"), ("bob", "touch ran")]).with("deck.csv", higher_lower::DECK);
    let folder = folder.with("grades.csv", "name,grade\nann,A").with("site/bob.html", "<h1>Bob</h1>");
    let folder = folder.with("goose.csv", include_bytes!("kept/marks.csv"));
    let slips: [(&str, &[&str], &str); 18] = [
        ("goose", &["--in", "class/ann", "--marks", "grades.csv"], "grades.csv: the run would overwrite"),
        ("survivors", &["--each", "class", "--marks", "goose.csv"], "goose.csv: the run would overwrite"),
        ("goose", &["--each", "class", "--html", "site"], "bob.html: the run would overwrite"),
        ("goose", &["--each", "class", "--html", "class/ann"], "among a student's files"),
        ("goose", &["--each", "class", "--html", "m.html", "--marks", "m.html"], "two reports"),
        ("goose", &["--each", "class", "--html", "m.html", "--marks", "m/bob.html"], "two reports"),
        ("goose", &["--in", "class/ann", "--json", "m", "--marks", "m"], "two reports"),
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
