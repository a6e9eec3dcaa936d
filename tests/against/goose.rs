//! Judging the Goose game.

use std::sync::LazyLock;

use crate::{
    against, assert_scores, build,
    support::{Folder, Run},
};

static SOLUTION: LazyLock<String> = LazyLock::new(|| build("goose"));

fn solution(traits: &str, arguments: &[&str]) -> Run {
    against(&format!("{} {traits}", *SOLUTION), arguments)
}

fn all_pass_but(feature: usize, verdict: &str) -> [&str; 7] {
    crate::all_pass_but(feature, verdict)
}

#[test]
fn our_own_game_passes_and_needs_no_advice() {
    let run = against(&format!("'{}' goose", env!("CARGO_BIN_EXE_rulebook")), &[]);
    assert_scores(&run, ["pass"; 7]);
    run.never_says("Advice").says("- Space 9 is like any other  (not applicable: ");
}

#[test]
fn banners_menus_prompts_echo_and_colour_are_ignored() {
    assert_scores(&solution("chatty", &[]), ["pass"; 7]);
}

#[test]
fn a_program_may_need_a_line_to_start_the_game() {
    solution("needs-play", &["--tags", "@kata-5", "--start-with", "play"]).passes_all();
    solution("needs-play", &[]).fails_with("Type play first").says("--start-with LINE").says("nothing was run");
}

#[test]
fn a_slow_starter_is_waited_for() {
    solution("slow-start", &["--tags", "@kata-1"]).passes_all();
}

#[test]
fn a_pause_for_suspense_is_no_fault() {
    solution("suspense", &["--tags", "@kata-5"]).passes_all();
}

#[test]
fn wanting_two_players_or_a_turn_order_is_no_fault() {
    for quirks in ["takes-turns", "wants-two", "wants-two takes-turns"] {
        let run =
            solution(quirks, &["--tags", "@kata-1 or @kata-2 or @kata-3 or @kata-4 or @kata-5 or @kata-6 or @kata-7"]);
        assert_scores(&run, ["pass"; 7]);
        run.passes_all();
    }
}

#[test]
fn a_reply_that_is_slow_once_is_tried_again_alone() {
    let folder = Folder::new();
    let command = format!("STALL_ONCE='{}' {}", folder.path().join("stalled").display(), *SOLUTION);
    against(&command, &["--tags", "@kata-5"]).passes_all().says("Trying again alone, with more patience");
}

#[test]
fn a_pending_scenario_is_held_against_nobody() {
    let scenario = "@kata-1\nScenario: S\nWhen Ann joins the game\nThen the reply is \"players: Ann\"\n";
    let wips = format!("@wip\n{scenario}@wip\n{}", scenario.replace("players:", "Welcome,"));
    let folder = Folder::new().with("a.feature", format!("Feature: F\n{scenario}{wips}"));
    let run = folder.run(&["a.feature", "--against", &SOLUTION]);
    run.succeeds().says("3 scenarios (1 passed, 2 pending)").never_says("wrong");
}

#[test]
fn one_fault_fails_one_feature() {
    let run = solution("no-bridge no-prank", &[]);
    assert_scores(&run, ["pass", "pass", "pass", "pass", "FAIL", "pass", "not applicable"]);
    assert_scores(&solution("no-bridge", &[]), all_pass_but(5, "FAIL"));
    let run = solution("one-too-far", &[]);
    assert_scores(
        &run,
        ["pass", "FAIL", "not applicable", "not applicable", "not applicable", "not applicable", "not applicable"],
    );
    run.says("it depends on 2. Move a player, which fails");
}

#[test]
fn a_then_reads_the_program_and_not_our_own_game() {
    let steps = "Given Pippo is on space 4\nWhen Pippo rolls 1, 1\nThen Pippo is on space";
    let text = format!("@kata-5\nFeature: F\nScenario: Ours\n{steps} 12\nScenario: Theirs\n{steps} 6");
    let run =
        Folder::new().with("a.feature", text).run(&["a.feature", "--against", &format!("{} no-bridge", *SOLUTION)]);
    run.fails_with("a.feature:6: failed: Ours").says("but got: 6").says("(1 passed, 1 failed)");
}

#[test]
fn the_prank_is_optional() {
    assert_scores(&solution("no-prank", &[]), all_pass_but(7, "not applicable"));
}

#[test]
fn the_first_moves_pass_with_or_without_the_bridge() {
    assert_scores(&solution("no-bridge", &["--tags", "@source"]), all_pass_but(5, "FAIL"));
}

#[test]
fn a_difference_in_wording_is_not_a_wrong_move() {
    let run = solution("wins-quietly", &[]);
    assert_scores(&run, all_pass_but(3, "FAIL on wording"));
    run.says("the move is right, but the wording differs");
    solution("many-lines", &["--tags", "@kata-6"]).fails_with("FAIL on wording");
}

#[test]
fn a_space_that_is_announced_but_not_stored_shows_on_the_next_move() {
    let run = solution("stores-wrong-space", &[]);
    assert_scores(&run, all_pass_but(6, "FAIL"));
    run.says("really stood")
        .says("type:\n      add player Pippo\n      move Pippo 5, 5\n      move Pippo 2, 2\n      move Pippo 1, 1\n");
    run.says("stores-wrong-space'\n");
}

#[test]
fn faults_beyond_the_dialogues_are_found() {
    solution("forgets-a-goose", &["--tags", "@kata-6"]).fails_with("from = 20, goose = 23");
    solution("pranks-to-63", &["--tags", "@kata-7"]).fails_with("who returns to 63");
    solution("duplicates", &["--tags", "@kata-1"]).fails_with("but got: players: Pippo, Pippo");
    solution("wins-on-bounce", &["--name", "Two too many"]).fails_with("1 wrong");
    solution("first-player-wins", &["--name", "whoever gets there"]).fails_with("1 wrong");
    solution("ignores-dice", &["--tags", "@kata-2"]).fails_with(" wrong");
    assert_scores(&solution("pranks-itself", &[]), all_pass_but(7, "FAIL"));
}

#[test]
fn the_programs_own_dice_must_show_every_face() {
    solution("no-six", &["--tags", "@kata-4"]).fails_with("the first die showed {1, 2, 3, 4, 5}");
    solution("no-second-six", &["--tags", "@kata-4"]).fails_with("and the second {1, 2, 3, 4, 5}");
    solution("twin-dice", &["--tags", "@kata-4"]).fails_with("the two dice always matched");
    solution("no-doubles", &["--tags", "@kata-4"]).fails_with("the two dice never matched");
    solution("throws-an-11", &["--tags", "@kata-4"]).fails_with("did not throw two dice of 1 to 6");
    solution("moves-by-one-die", &["--tags", "@kata-4"]).fails_with("wrong move");
    solution("same-dice no-six", &["--tags", "@kata-4"]).fails_with("showed {1, 2, 3, 4, 5}");
    solution("sorts-dice", &["--tags", "@kata-4"]).passes_all();
    solution("same-dice", &["--tags", "@kata-4"]).passes_all();
}

#[test]
fn our_own_rulings_are_only_advice_whose_details_wait_for_verbose() {
    let command = format!("RUST_BACKTRACE=0 {} crash-on-stranger", *SOLUTION);
    let selection = ["--name", "A slip moves nobody|Victory"];
    against(&command, &selection)
        .succeeds()
        .says("Advice, which fails nothing: ")
        .says("Add -v")
        .never_says(": advice: ");
    let run = against(&command, &[&selection[..], &["-v"]].concat());
    run.succeeds().says(": advice: A slip moves nobody").says("no such key").says("it was accepted: Pippo rolls 11, 1");
}

#[test]
fn a_crash_a_hang_or_a_flood_fails_with_the_last_output() {
    for (fault, trouble, output) in [
        ("crash-on-bridge", "stopped (exit status: 101)", "the bridge is out"),
        ("hang-on-bridge", "raise --patience", "players: Pippo"),
        ("flood-on-bridge", "flooded its output", "splash"),
    ] {
        let run = against(&format!("RUST_BACKTRACE=full {} {fault}", *SOLUTION), &["--tags", "@kata-5 and @source"]);
        run.fails_with(trouble).says(output).says("5. The Bridge                FAIL");
    }
}

#[test]
fn a_command_that_is_no_goose_game_gets_one_message() {
    for (command, trouble) in
        [("./no-such-program", "stopped (exit status: 127)"), ("cat", "gave no answer in 1s"), ("yes", "flooded")]
    {
        against(command, &["--patience", "1"]).fails_with(trouble).says("1 problem, so nothing was run");
    }
}

#[test]
fn a_position_that_no_moves_reach_is_not_applicable() {
    let steps = "Given a new game of Goose\nAnd Pippo is on space 1\nWhen the user writes \"move Pippo 1, 1\"\nThen Pippo is on space 3";
    let folder = Folder::new().with("a.feature", format!("@kata-2\nFeature: F\nScenario: S\n{steps}"));
    folder
        .run(&["a.feature", "--against", &SOLUTION])
        .fails_with("nothing could be judged as the Goose game")
        .says("cannot be reached by typing")
        .says("1 scenario (1 skipped)");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_process_is_left_behind() {
    let folder = Folder::new();
    against(
        &format!("LEAVE_CHILDREN_IN='{}' {} hang-on-bridge", folder.path().display(), *SOLUTION),
        &["--tags", "@kata-5 and @source"],
    )
    .fails_with("no answer");
    let children: Vec<_> = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert!(children.len() >= 4);
    for child in children {
        // A process that is dying, or dead and not yet reaped, has no command line.
        let is_alive = || {
            std::fs::read(std::path::Path::new("/proc").join(&child).join("cmdline"))
                .is_ok_and(|line| line.starts_with(b"sleep"))
        };
        assert!(
            (0..100).any(|_| !is_alive() || {
                std::thread::sleep(std::time::Duration::from_millis(50));
                false
            }),
            "{child:?} lives on"
        );
    }
}

#[test]
fn the_reports_carry_the_verdict() {
    let folder = Folder::new();
    let [junit, book] = ["r.xml", "r.html"].map(|name| folder.path().join(name).display().to_string());
    solution(
        "no-prank duplicates",
        &["--tags", "@source and (@kata-1 or @kata-7)", "--junit", &junit, "--html", &book],
    )
    .fails_with("Scorecard");
    assert_eq!(
        ["<failure", "<skipped message=\"not-applicable"].map(|mark| folder.read("r.xml").matches(mark).count()),
        [1, 1]
    );
    assert!(folder.read("r.xml").contains("<system-out>Scorecard"));
    assert!(
        ["Scorecard", "Not applicable at line ", "to reproduce it"]
            .iter()
            .all(|text| folder.read("r.html").contains(text))
    );
}
