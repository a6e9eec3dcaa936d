//! The starter kits: what they hold, and what the real tools make of them.

mod support;

use std::{path::Path, process::Command};

use support::{Folder, ROOT, RUNNER, Run, run_in};

const GAMES: [&str; 5] = ["goose", "race", "battleship", "survivors", "higher_lower"];

fn write_kit(arguments: &[&str], language: &str, out: &Path) -> Run {
    run_in(ROOT, &[arguments, &["--kit", language, "--out", out.to_str().unwrap()]].concat())
}

fn kit(arguments: &[&str], language: &str) -> Folder {
    let folder = Folder::new();
    write_kit(arguments, language, folder.path()).succeeds();
    folder
}

#[test]
fn a_kit_holds_the_features_a_stub_for_each_sentence_and_no_answer() {
    let goose = kit(&["features/goose"], "python");
    let own = std::fs::read_to_string(Path::new(ROOT).join("features/goose/2_moving.feature")).unwrap();
    assert!(goose.read("features/2_moving.feature").split_whitespace().eq(own.split_whitespace()));
    assert_eq!(goose.read("goose.py"), "\"\"\"The Goose game.\"\"\"\n");
    let steps = goose.read("features/steps/steps.py");
    assert!(steps.contains("in the place of chance.\n@given(\"the dice will show {dice}\")\n"), "{steps}");
    assert_eq!(steps.matches("\ndef ").count(), steps.matches("    raise StepNotImplementedError(").count());
    let readme = goose.read("README.md");
    assert!(readme.contains("Matteo Vaccari") && readme.contains("behave features/1_players.feature"), "{readme}");
    assert!(readme.lines().count() < 36);
}

#[test]
fn it_leaves_out_the_fine_print_and_the_sources_own_words() {
    let battleship = kit(&["features/battleship"], "rust");
    let features = std::fs::read_dir(battleship.path().join("features")).unwrap();
    let mut names: Vec<_> = features.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["1_setting_up.feature", "2_firing.feature", "3_the_first_shot.feature"]);
    let has_the_use_case = |kit: Folder| kit.path().join("features/3_the_use_case.feature").exists();
    assert!(!has_the_use_case(kit(&["features/higher_lower"], "rust")));
    assert!(has_the_use_case(kit(&["features/higher_lower", "--tags", "@source"], "rust")));
}

#[test]
fn a_selection_keeps_only_its_scenarios_and_their_rules() {
    let goose = kit(&["features/goose", "--tags", "@source"], "javascript");
    let players = goose.read("features/1_players.feature");
    assert!(players.contains("The name is taken") && !players.contains("Rule: Capitals"), "{players}");
    goose.run(&["features"]).passes(10);
}

#[test]
fn a_coachs_own_scenarios_come_along() {
    let own = "Feature: Ours\nScenario: Level\nGiven the players are Pippo and Pluto\nThen Pippo should be on Start\n\
               @wip\nScenario: The Well\nGiven Pippo is on Start\nThen Pippo should not miss 2 turns\n";
    let coach = Folder::new().with("9_ours.feature", own);
    let goose = kit(&["features/goose", coach.path().to_str().unwrap()], "javascript");
    assert!(goose.read("features/9_ours.feature").contains("Then Pippo should be on Start\n"));
    let steps = goose.read("features/steps/steps.js");
    assert!(steps.contains(r#"Then("{name} should be on {space}", function (name, space)"#));
    assert!(steps.contains(r#"Then("{name} {should} miss {int} turns", function (name, should, turns)"#), "{steps}");
}

#[test]
fn a_folder_that_is_not_empty_is_refused_with_nothing_written() {
    let folder = Folder::new().with("notes.txt", "mine");
    write_kit(&["features/goose"], "rust", folder.path()).fails_with("is not empty");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_kit_is_of_one_game() {
    let out = Folder::new().path().join("kit");
    write_kit(&["features/goose", "features/race"], "rust", &out).fails_with("just one game");
    assert!(!out.exists());
}

/// A coach's own kata, in Gherkin that only our parser accepts. One of its checks is also Higher Lower's.
const BOWLING: &str = "Feature: Scoring\n  Rules are for later.\n  ```\n  Scenario: A sample\n  ```\n\
    Background:\n* a game for “Ann”\n\
    @wip\nScenario: One pin\n  A poor throw,\n  and no more.\nWhen she  rolls 1 pin\nThen the score should be 1\n\
    Scenario: Two throws\nAnd she rolls 4 pins\nWhen she rolls <pins> pins\n# Both count\nThen the score should be <score>\n\
    Examples:\n| pins | score |\n|---|---|\n| 3 | 7 |\n| 0 | 4 | # a miss\n\
    Scenario: The sheet\nWhen she rolls 5 pins\nThen the sheet should be:\n```text\nAnn\n5\n```\n";

fn coach() -> Folder {
    Folder::new().with("features/bowling/1_scoring.feature", BOWLING)
}

/// Under another name than the kits that are marked, since cargo takes two packages of one name for one.
fn bowling_kit(language: &str) -> Folder {
    let coach = Folder::new().with("ten_pins/1_scoring.feature", BOWLING);
    kit(&[coach.path().to_str().unwrap()], language)
}

#[test]
fn any_folder_makes_a_kit_in_clean_gherkin_with_nothing_of_another_game() {
    let bowling = bowling_kit("javascript");
    let expected = "Feature: Scoring\n> Rules are for later.\n> ```\n> Scenario: A sample\n> ```\n\
        Background:\nGiven a game for \"Ann\"\n\
        Scenario: One pin\nA poor throw,\n> and no more.\nWhen she rolls 1 pin\nThen the score should be 1\n\
        Scenario Outline: Two throws\nGiven she rolls 4 pins\nWhen she rolls <pins> pins\n# Both count\n\
        Then the score should be <score>\nExamples:\n| pins | score |\n| 3    | 7     |\n| 0    | 4     |\n\
        Scenario: The sheet\nWhen she rolls 5 pins\nThen the sheet should be:\n\"\"\"\nAnn\n5\n\"\"\"";
    let feature = bowling.read("features/1_scoring.feature");
    assert!(feature.lines().map(str::trim).filter(|line| !line.is_empty()).eq(expected.lines()), "{feature}");
    let steps = bowling.read("features/steps/steps.js");
    let sentences: Vec<_> = steps.split("(\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(
        sentences,
        ["a game for {string}", "she rolls {int} pin(s)", "the score should be {int}", "the sheet should be:"]
    );
    let readme = bowling.read("README.md");
    assert!(readme.starts_with("# Ten pins") && !readme.contains("refusal") && !readme.contains("Credit"), "{readme}");
}

#[test]
fn a_katas_stubs_take_its_columns_and_never_overlap() {
    let text = "Feature: F\nScenario Outline: S\nWhen I pay <price> (net)\nThen it is <a> <kind>\n\
                Examples:\n| price | a | kind |\n| -2 | | cheap |\n| 2.5 | | dear |";
    let coach = Folder::new().with("a.feature", text);
    let kit = kit(&[coach.path().to_str().unwrap()], "python");
    let steps = kit.read("features/steps/steps.py");
    let sentences: Vec<_> =
        steps.lines().filter(|line| line.starts_with("@when") || line.starts_with("@then")).collect();
    assert_eq!(sentences, [r#"@when("I pay {float} \\(net)")"#, r#"@then("it is {word}")"#]);
    assert!(kit.read("features/a.feature").contains("Then it is dear\n"), "an empty cell leaves no gap");
}

#[test]
fn a_kata_is_pending_beside_the_games_and_a_chapter_of_the_book_but_no_green_run() {
    let coach = coach().with("features/goose/a.feature", include_str!("../features/goose/1_players.feature"));
    coach.run(&["--html", "book.html"]).succeeds().says("4 pending");
    assert!(coach.read("book.html").contains("<h2>Bowling</h2>"));
    coach.run(&["features/bowling"]).fails_with("undefined step").says("--kit").never_says("higher_lower");
    coach.run(&["--kit", "rust", "--out", "kit"]).fails_with("just one game");
}

#[test]
fn a_missing_tool_is_told_once_and_costs_nobody_a_mark() {
    let coach = coach().with("class/ann/package.json", "{}").with("class/bob/package.json", "{}");
    let mut runner = Command::new(&*RUNNER);
    runner.args(["features/bowling", "--against-kit", "--each", "class", "--marks", "marks.csv"]);
    let output = runner.env("PATH", "").current_dir(coach.path()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("need Node.js 20").count(), 1, "{output:?}");
    assert!(!output.status.success() && !coach.path().join("marks.csv").exists());
}

/// Runs a line in the kit's folder, as its README has it.
fn shell(kit: &Folder, line: &str) -> Run {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(kit.path());
    let output =
        command.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/kits/rust/target")).output().unwrap();
    Run { passed: output.status.success(), output: String::from_utf8_lossy(&output.stdout).into_owned() }
}

fn all_kits(language: &str) -> impl Iterator<Item = Folder> {
    GAMES.iter().map(|game| kit(&[&format!("features/{game}")], language)).chain([bowling_kit(language)])
}

fn scenarios_in(kit: &Folder) -> usize {
    kit.run(&["features", "--list"]).output.matches(": test\n").count()
}

#[test]
#[ignore = "needs Python, and the network for behave"]
fn behave_finds_every_step_pending() {
    let tools = Folder::new();
    shell(&tools, "python3 -m venv .").succeeds();
    for kit in all_kits("python") {
        let run = |line: &str| shell(&kit, &format!(". {}/bin/activate; {line}", tools.path().display()));
        run("pip install -r requirements.txt && behave")
            .fails_with("Write this step next")
            .says("\n0 scenarios passed");
        run("behave --dry-run").succeeds().never_says("undefined");
        run("behave -D stop=no").fails_with(&format!("0 scenarios passed, 0 failed, {} error", scenarios_in(&kit)));
    }
}

#[test]
#[ignore = "needs Node.js, and the network for cucumber-js"]
fn cucumber_js_finds_every_step_pending() {
    for kit in all_kits("javascript") {
        shell(&kit, "npm install --prefer-offline && npx cucumber-js").fails_with("(1 pending").never_says("passed");
        let all = shell(&kit, "npx cucumber-js --profile all");
        all.fails_with(&format!("{0} scenarios ({0} pending)", scenarios_in(&kit)));
        all.never_says("undefined").never_says("ambiguous");
    }
}

#[test]
#[ignore = "needs the network, and a minute to build each kit"]
fn cucumber_rs_finds_every_step_pending() {
    for kit in all_kits("rust") {
        shell(&kit, "cargo test")
            .fails_with("write this step next")
            .says("1 scenario (1 failed)")
            .never_says("warning");
        // With its steps doing nothing, a scenario fails only if a step is undefined or ambiguous.
        let steps = kit.read("tests/cucumber/main.rs").replace("todo!(\"write this step next\")", "");
        let kit = kit.with("tests/cucumber/main.rs", steps);
        shell(&kit, "cargo test -- --nocapture").passes(scenarios_in(&kit));
        shell(&kit, "cargo test a_unit_test").succeeds().says("0 scenarios");
        shell(&kit, "cargo test --test cucumber -- --input lost.feature").fails_with("No scenario was run");
    }
}

/// Writes a student's kit, with these bodies for its first stubs.
fn hand_in(coach: Folder, features: &[&str], name: &str, language: &str, bodies: &[&str]) -> Folder {
    coach.run(&[features, &["--kit", language, "--out", &format!("class/{name}")]].concat()).succeeds();
    let (file, stub) = match language {
        "python" => ("features/steps/steps.py", r#"raise StepNotImplementedError("Write this step next")"#),
        "javascript" => ("features/steps/steps.js", r#"return "pending";"#),
        _ => ("tests/cucumber/main.rs", r#"todo!("write this step next")"#),
    };
    let file = format!("class/{name}/{file}");
    let steps = coach.read(&file).replace("struct World {}", "struct World(String, i64);");
    coach.with(&file, bodies.iter().fold(steps, |steps, body| steps.replacen(stub, body, 1)))
}

/// Each student's first verdict and total.
fn marks(coach: &Folder) -> Vec<String> {
    let row = |line: &str| line.replace('"', "").split(',').take(3).collect::<Vec<_>>().join(", ");
    coach.read("marks.csv").lines().skip(1).map(row).collect()
}

const MARK: [&str; 7] = ["--against-kit", "--each", "class", "--marks", "marks.csv", "--html", "marks.html"];

/// `bodies` finish the bowling kit, and `nothing` is a statement that does nothing.
fn marks_a_finished_a_hollow_and_a_wrong_kit(language: &str, bodies: [&str; 4], nothing: &str) {
    let (features, wrong) = (["features/bowling"], bodies[1].replace("+=", "="));
    let mut coach = coach();
    let students: [(_, &[_]); 4] = [
        ("ann", &bodies),
        ("bob", &[nothing; 4]),
        ("cy", &[bodies[0], &wrong, bodies[2], bodies[3]]),
        ("dee", &bodies[..3]),
    ];
    for (name, bodies) in students {
        coach = hand_in(coach, &features, name, language, bodies);
    }
    let coach = coach.with("class/cy/features/1_scoring.feature", "Feature: None of them fails now");
    let run = coach.run(&[&features[..], &MARK].concat());
    let expected = ["ann, pass, 4 of 4", "bob, FAIL, 0 of 4", "cy, FAIL, 2 of 4", "dee, not yet built, 3 of 4"];
    assert_eq!(marks(&coach), expected, "{}", run.output);
    assert!(coach.read("marks/bob.html").contains("that they say:\n    the score should be {int}\n"));
    assert!(!coach.path().join("class/ann/features/marking").exists());
    coach.run(&["features/bowling", "--against-kit", "--in", "class/ann"]).passes(4).never_says("once for all");
}

#[test]
#[ignore = "needs Python, and the network for behave"]
fn python_kits_are_marked() {
    let bodies = [
        "context.name, context.score = text, 0",
        "context.score += pins",
        "assert context.score == number",
        r#"assert context.text == f"{context.name}\n{context.score}""#,
    ];
    marks_a_finished_a_hollow_and_a_wrong_kit("python", bodies, "pass");
}

#[test]
#[ignore = "needs Node.js, and the network for cucumber-js"]
fn javascript_kits_are_marked() {
    let bodies = [
        "this.name = text; this.score = 0;",
        "this.score += pins;",
        "assert.equal(this.score, number);",
        r"assert.equal(table_or_doc_string, `${this.name}\n${this.score}`);",
    ];
    marks_a_finished_a_hollow_and_a_wrong_kit("javascript", bodies, "");
}

#[test]
#[ignore = "needs the network, and a minute to build cucumber-rs"]
fn rust_kits_are_marked() {
    let bodies = [
        "world.0 = text",
        "world.1 += pins",
        "assert_eq!(world.1, number)",
        r#"assert_eq!(step.docstring, Some(format!("{}\n{}", world.0, world.1)))"#,
    ];
    marks_a_finished_a_hollow_and_a_wrong_kit("rust", bodies, "");
}

#[test]
#[ignore = "needs Python, and the network for behave"]
fn a_katas_checks_are_tried_across_its_files_and_what_nothing_can_prove_counts_neither_way() {
    let year = |year, checks| format!("Scenario: S\nWhen the year is {year}\n{checks}\n");
    let leap = year(2024, "Then it is a leap year") + &year(2028, "Then it is not \"short\"");
    let common = "Scenario Outline: S\nWhen the year is <year>\nThen it is called <kind>\n\
                  Examples:\n| year | kind |\n| 2023 | common |\n| 2020 | leap |";
    let coach = Folder::new().with("features/years/1.feature", format!("Feature: Leap\n{leap}"));
    let coach = coach.with("features/years/2.feature", format!("Feature: Common\n{common}"));
    let kind = "assert text == ('leap' if context.is_leap else 'common')";
    let bodies = |kind| ["context.is_leap = number % 4 == 0", "assert context.is_leap", "pass", kind];
    let coach = hand_in(coach, &["features/years"], "ann", "python", &bodies(kind));
    let coach = hand_in(coach, &["features/years"], "bob", "python", &bodies("pass"));
    // Neither the student's settings nor a package's name may change what is run.
    let coach = coach.with("class/ann/pyproject.toml", "[tool.behave]\ntags = [\"@none\"]");
    let steps = format!("import target.year\n{}", coach.read("class/ann/features/steps/steps.py"));
    let coach = coach.with("class/ann/target/year.py", "").with("class/ann/features/steps/steps.py", steps);
    let mark = |name| coach.run(&["features/years", "--against-kit", "--in", &format!("class/{name}")]);
    mark("ann").succeeds().says("1 right, 1 not applicable").says("2 right").says("(6 passed");
    mark("bob").fails_with("that they say:\n    it is called {word}");
}

#[test]
#[ignore = "needs Python, and the network for behave"]
fn a_games_twins_try_each_member_of_a_list_and_nothing_that_is_only_senseless() {
    let own = "Feature: F\nScenario: S\nWhen Player 1 places the Destroyer at A1 across\n\
               Then Player 1's Destroyer should cover A1, A2";
    let rounds = "Feature: F\nScenario: Many\nWhen the player picks the account with more followers in 300 rounds\n\
                  Then A and B should not have been the same account in any of them\n\
                  Scenario: One\nWhen the player guesses right\nThen the score should be 1";
    let coach = Folder::new().with("ships.feature", own).with("rounds.feature", rounds);
    let first_only = ["pass", "assert (player, ship, squares[0]) == ('Player 1', 'Destroyer', 'A1')"];
    let coach = hand_in(coach, &["ships.feature"], "ann", "python", &first_only);
    coach.run(&["ships.feature", "--against-kit", "--in", "class/ann"]).fails_with("this passes too");
    let coach = hand_in(coach, &["rounds.feature"], "bob", "python", &["pass", "pass", "pass", "assert score == 1"]);
    coach.run(&["rounds.feature", "--against-kit", "--in", "class/bob"]).succeeds().says("1 right, 1 not applicable");
}

#[test]
#[ignore = "needs Python, and the network for behave"]
fn one_hollow_step_or_one_hang_costs_only_its_own_scenario() {
    let features = [&format!("{ROOT}/features/goose"), "--name", "^Two players join$|^The name is taken$"];
    let right = [
        "context.all = []",
        "context.old, new = context.all, line[11:]; context.all = list(dict.fromkeys(context.old + [new]))
    context.said = f'{new}: already existing player' if new in context.old else 'players: ' + ', '.join(context.all)",
        "assert context.said == expected",
        "context.all = names",
        "assert context.all == context.old",
    ];
    let faults = [
        ("ann", 0, right[0]),
        ("bob", 4, "pass"),
        ("cy", 2, "assert expected.startswith(context.said)"),
        ("dee", 3, "while True: pass"),
        ("eve", 3, "while True: print('x' * 99)"),
        ("fay", 0, "("),
        ("gus", 4, "context.all[9]"),
    ];
    let coach = faults.into_iter().fold(Folder::new(), |coach, (name, at, fault)| {
        let mut bodies = right;
        bodies[at] = fault;
        hand_in(coach, &features, name, "python", &bodies)
    });
    let run = coach.run(&[&features[..], &MARK, &["--patience", "3"]].concat());
    let expected = "ann, pass, 2 of 2; bob, FAIL, 1 of 2; cy, FAIL, 0 of 2; dee, FAIL (hung), 1 of 2; \
                    eve, FAIL, 1 of 2; fay, did not start, 0 of 2; gus, FAIL, 1 of 2";
    assert_eq!(marks(&coach).join("; "), expected, "{}", run.output);
    assert!(coach.read("marks/bob.html").contains("that they say:\n    nothing should have changed</p>"));
    assert!(coach.read("marks/eve.html").contains("flooded") && coach.read("marks/fay.html").contains("SyntaxError"));
    assert!(coach.read("marks/gus.html").contains("IndexError"));
}
