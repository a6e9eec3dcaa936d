//! The starter kits: what they hold, and what the real tools make of them.

mod support;

use std::{path::Path, process::Command};

use support::{Folder, ROOT, Run, run_in};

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
    assert_eq!(goose.read("features/2_moving.feature"), own.replace('\r', ""));
    assert_eq!(goose.read("goose.py"), "\"\"\"The Goose game.\"\"\"\n");
    let steps = goose.read("features/steps/steps.py");
    assert!(steps.contains("in the place of chance.\n@given(\"the dice will show {dice}\")\n"), "{steps}");
    assert_eq!(steps.matches("\ndef ").count(), steps.matches("    raise StepNotImplementedError(").count());
    let readme = goose.read("README.md");
    assert!(readme.contains("Matteo Vaccari") && readme.contains("behave features/1_players.feature"), "{readme}");
    assert!(readme.lines().count() < 32);
}

#[test]
fn it_leaves_out_the_fine_print_and_the_sources_own_words() {
    let battleship = kit(&["features/battleship"], "rust");
    let features = std::fs::read_dir(battleship.path().join("features")).unwrap();
    let mut names: Vec<_> = features.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["1_setting_up.feature", "2_firing.feature", "3_the_first_shot.feature"]);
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
    let own = "Feature: Ours\nScenario: Level\nGiven the players are Pippo and Pluto\nThen Pippo should be level with Pluto\n\
               @wip\nScenario: The Well\nGiven Pippo is on Start\nThen Pippo should miss 2 turns\n";
    let coach = Folder::new().with("9_ours.feature", own);
    let goose = kit(&["features/goose", coach.path().to_str().unwrap()], "javascript");
    assert!(goose.read("features/9_ours.feature").contains("Then Pippo should be level with Pluto\n"));
    let steps = goose.read("features/steps/steps.js");
    assert!(steps.contains(r#"Then("{name} {should} be level with {name}", function (name, should, other)"#));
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

/// Runs a line in the kit's folder, as its README has it.
fn shell(kit: &Folder, line: &str) -> Run {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(kit.path());
    let output = command.env("CARGO_TARGET_DIR", Path::new(ROOT).join("target/kits")).output().unwrap();
    Run { passed: output.status.success(), output: String::from_utf8_lossy(&output.stdout).into_owned() }
}

fn scenarios_in(kit: &Folder) -> usize {
    kit.run(&["features", "--list"]).output.matches(": test\n").count()
}

#[test]
#[ignore = "needs Python, and the network for behave"]
fn behave_finds_every_step_pending() {
    let tools = Folder::new();
    shell(&tools, "python3 -m venv .").succeeds();
    for game in GAMES {
        let kit = kit(&[&format!("features/{game}")], "python");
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
    for game in GAMES {
        let kit = kit(&[&format!("features/{game}")], "javascript");
        shell(&kit, "npm install --prefer-offline && npx cucumber-js").fails_with("(1 pending").never_says("passed");
        let all = shell(&kit, "npx cucumber-js --profile all");
        all.fails_with(&format!("{0} scenarios ({0} pending)", scenarios_in(&kit)));
        all.never_says("undefined").never_says("ambiguous");
    }
}

#[test]
#[ignore = "needs the network, and a minute to build each kit"]
fn cucumber_rs_finds_every_step_pending() {
    for game in GAMES {
        let kit = kit(&[&format!("features/{game}")], "rust");
        shell(&kit, "cargo test")
            .fails_with("write this step next")
            .says("1 scenario (1 failed)")
            .never_says("warning");
        // With its steps doing nothing, a scenario fails only if a step is undefined or ambiguous.
        let steps = kit.read("tests/cucumber/main.rs").replace("todo!(\"write this step next\")", "");
        let kit = kit.with("tests/cucumber/main.rs", steps);
        shell(&kit, "KEEP_GOING=1 cargo test").passes(scenarios_in(&kit));
    }
}
