//! Judging the Goose game.

use std::sync::LazyLock;

use crate::{
    against, assert_scores, at_once, build,
    support::{Folder, Run},
};

pub static SOLUTION: LazyLock<String> = LazyLock::new(|| build("goose"));

/// Only what the kata states.
pub const KATA: [&str; 2] = ["--tags", "@kata-1 or @kata-2 or @kata-3 or @kata-4 or @kata-5 or @kata-6 or @kata-7"];

fn solution(traits: &str, arguments: &[&str]) -> Run {
    against(&format!("{} {traits}", *SOLUTION), arguments)
}

fn all_pass_but(feature: usize, verdict: &str) -> [&str; 7] {
    crate::all_pass_but(feature, verdict)
}

#[test]
fn our_own_game_passes_and_needs_no_advice() {
    let run = against(&format!("'{}' goose", env!("CARGO_BIN_EXE_rulebook")), &["-v"]);
    assert_scores(&run, ["pass"; 7]);
    run.never_says("Advice").says("  (not applicable: this board or position cannot be reached");
}

#[test]
fn banners_menus_prompts_echo_and_colour_are_ignored() {
    at_once(["chatty", "counts-turns", "counts-turns on-a-line takes-turns wants-two"], |quirks| {
        assert_scores(&solution(quirks, &KATA), ["pass"; 7]);
    });
}

#[test]
fn a_program_may_need_a_line_to_start_the_game() {
    solution("needs-play", &["--tags", "@kata-5", "--start-with", "play"]).passes_all();
}

#[test]
fn a_half_finished_program_gets_its_scorecard() {
    at_once(["only-adds", "ignores-moves", "needs-play"], |stage| {
        let run = solution(stage, &["--patience", "5"]);
        assert_eq!(crate::verdicts(&run), [&["pass"], &["not yet built"; 6][..]].concat(), "{}", run.output);
        run.fails_with("moved nobody").says("--start-with LINE").never_says("nothing was run");
        run.says("Not judged in 2, 3, 4, 5, 6, 7: it moves nobody yet").never_says("not applicable");
    });
    let run = solution("crash-on-move", &KATA);
    assert_eq!(crate::verdicts(&run)[..3], ["pass", "FAIL", "not applicable"], "{}", run.output);
    run.says("no board");
}

#[test]
fn a_reply_that_does_not_do_what_was_asked_is_wrong_and_not_reworded() {
    at_once(["not-yet", "replaces", "welcomes replaces", "forgets-players"], |fault| {
        let run = solution(fault, &["--tags", "@kata-1", "--patience", "3"]);
        assert_scores(&run, ["FAIL"]);
        run.says(" wrong").never_says("is right");
    });
    assert_scores(
        &solution("forgets-players", &["--name", "Two players join|The first moves"]),
        ["FAIL", "not applicable"],
    );
    let run = solution("welcomes", &["--tags", "@kata-1"]);
    assert_scores(&run, ["FAIL on wording"]);
    run.says("2 worded differently").never_says("the move");
}

#[test]
fn a_fault_of_wording_is_pinned_on_the_step_with_those_words() {
    solution("says-player", &["--name", "Two players join"])
        .fails_with("Then the system should respond \"players: Pippo\"  (line");
}

#[test]
fn a_slow_start_or_a_pause_for_suspense_is_no_fault() {
    let quirks =
        [("slow-start", "Two players join"), ("suspense", "Over The Bridge"), ("pauses", "One goose|swap places")];
    at_once(quirks.into_iter().chain([("long suspense", "^Over The Bridge")]), |(quirk, scenario)| {
        solution(quirk, &["--name", scenario]).passes_all();
    });
}

#[test]
fn wanting_two_players_or_a_turn_order_is_no_fault() {
    at_once(["takes-turns", "wants-two"], |quirks| {
        assert_scores(solution(quirks, &KATA).passes_all(), ["pass"; 7]);
    });
}

#[test]
fn a_reply_that_is_slow_once_is_tried_again_alone_whoever_states_the_rule() {
    at_once([["--tags", "@kata-5"], ["--name", "A third player|Two players"]], |selection| {
        let folder = Folder::new();
        let command = format!("STALL_ONCE='{}' {}", folder.path().join("stalled").display(), *SOLUTION);
        against(&command, &selection).passes_all().says("Trying again alone, with more patience");
    });
}

#[test]
fn a_pending_scenario_is_held_against_nobody() {
    let scenario = "@kata-1\nScenario: S\nGiven a game of Goose\nWhen the user writes \"add player Ann\"\n\
                    Then the system should respond \"players: Ann\"\n";
    let wips = format!("@wip\n{scenario}@wip\n{}", scenario.replace("players:", "Welcome,"));
    let folder = Folder::new().with("a.feature", format!("Feature: F\n{scenario}{wips}"));
    let run = folder.run(&["a.feature", "--against", &SOLUTION]);
    run.succeeds().says("3 scenarios (1 passed, 2 pending)").never_says("wrong");
}

#[test]
fn one_fault_fails_one_feature() {
    const NA: &str = "not applicable";
    const WORDING: &str = "FAIL on wording";
    let verdicts = [
        ("no-bridge no-prank", ["pass", "pass", "pass", "pass", "FAIL", "pass", NA]),
        ("one-too-far", ["pass", "FAIL", NA, NA, NA, NA, NA]),
        ("pranks-itself", all_pass_but(7, "FAIL")),
        ("backwards bounces-too-far", ["pass", WORDING, "FAIL", WORDING, WORDING, WORDING, WORDING]),
    ];
    at_once(verdicts, |(fault, expected)| {
        let run = solution(fault, &KATA);
        assert_scores(&run, expected);
        assert_eq!(run.output.contains("stopped by a fault in 2. Move a player"), expected[1] == "FAIL");
    });
}

#[test]
fn a_fault_is_blamed_on_where_the_game_first_went_wrong() {
    let faults = [
        ("stays-on-the-bridge", "The first moves|smallest throw|^Over The Bridge", 5),
        ("geese-all-the-way", "An opening 9|Two too many", 6),
        ("crashes-late", "smallest throw|A hundred throws", 2),
    ];
    at_once(faults, |(fault, scenarios, line)| {
        let run = solution(fault, &["--name", scenarios]);
        let failing = crate::verdicts(&run).into_iter().zip(1..).filter(|(verdict, _)| verdict.starts_with("FAIL"));
        assert!(failing.map(|(_, line)| line).eq([line]), "{}", run.output);
    });
}

#[test]
fn a_fault_on_the_way_to_a_position_counts_against_its_own_rule_and_is_pinned_on_the_given() {
    let text = "Feature: F\n@kata-2\nScenario: Near\nGiven the players are Ann\nWhen Ann rolls 1, 2\nThen Ann should be on space 3\n\
                @kata-3\nScenario: Far\nGiven Ann is on space 60\nWhen Ann rolls 1, 2\nThen Ann should have won\n\
                @kata-6\nScenario: Goose\nGiven the players are Ann\nWhen Ann rolls 2, 3\nThen Ann should be on space 10\n";
    let folder = Folder::new().with("a.feature", text);
    at_once([("slips-on-48", "FAIL", "pass"), ("goose-on-36", "pass", "FAIL")], |(fault, moving, geese)| {
        let run = folder.run(&["a.feature", "--against", &format!("{} {fault}", *SOLUTION)]);
        assert_scores(&run, ["not run", moving, "not applicable", "not run", "not run", geese]);
        run.says("Given Ann is on space 60  (line").says("this counts against ");
    });
    let run = folder.run(&["a.feature", "--tags", "not @kata-2", "--against", &format!("{} slips-on-48", *SOLUTION)]);
    run.fails_with("the run is incomplete");
}

#[test]
fn a_fault_in_the_bounce_is_not_the_pranks() {
    let verdicts = [("bounces-too-far no-prank", "not applicable"), ("crash-on-bounce", "partly")];
    at_once(verdicts, |(fault, prank)| {
        let run = solution(fault, &["--tags", "@kata-7 or (@kata-3 and @source)"]);
        assert_scores(&run, ["not run", "not run", "FAIL", "not run", "not run", "not run", prank]);
    });
}

#[test]
fn a_fault_at_the_bridge_is_not_the_first_moves() {
    at_once(["bridge-to-13", "crash-on-bridge", "hang-on-bridge"], |fault| {
        let run = solution(fault, &["--name", "The first moves|smallest throw|^Over The Bridge", "--patience", "3"]);
        assert_scores(&run, ["not run", "partly", "not run", "not run", "FAIL"]);
    });
}

#[test]
fn where_a_roundabout_prank_sends_the_other_player_is_only_advice() {
    at_once(
        [("pranks-to-the-goose", "who returns to 5"), ("pranks-to-63", "who returns to 63")],
        |(reading, reply)| {
            let run = solution(reading, &["features/goose/5_prank.feature", "-v"]);
            assert_eq!(crate::verdicts(&run)[6], "pass", "{}", run.output);
            run.succeeds().says(": advice: A prank at the end of a roundabout move").says(reply);
        },
    );
}

#[test]
fn a_then_reads_the_program_and_not_our_own_game() {
    let steps = "Given Pippo is on space 4\nWhen Pippo rolls 1, 1\nThen Pippo should be on space";
    let text = format!("@kata-5\nFeature: F\nScenario: Ours\n{steps} 12\nScenario: Theirs\n{steps} 6");
    let run =
        Folder::new().with("a.feature", text).run(&["a.feature", "--against", &format!("{} no-bridge", *SOLUTION)]);
    run.fails_with("a.feature:6: failed: Ours").says("but got: 6").says("(1 passed, 1 failed)");
}

#[test]
fn the_prank_is_optional() {
    assert_scores(&solution("no-prank", &["--tags", "@source"]), all_pass_but(7, "not applicable"));
}

#[test]
fn a_difference_in_wording_is_not_a_wrong_move() {
    let run = solution("wins-quietly", &["--tags", "@source"]);
    assert_scores(&run, all_pass_but(3, "FAIL on wording"));
    run.says("the move is right, but the wording differs");
    solution("many-lines", &["--tags", "@kata-6"]).passes_all();
    at_once(["never-wins prompts-the-goal", "never-wins prompts-the-goal on-a-line"], |fault| {
        assert_scores(&solution(fault, &["--name", "whoever gets there"]), ["not run", "not run", "FAIL"]);
    });
}

#[test]
fn a_space_that_is_announced_but_not_stored_shows_on_the_next_move() {
    let run = solution("stores-wrong-space", &KATA);
    assert_scores(&run, all_pass_but(6, "FAIL"));
    run.says("really stood")
        .says("type:\n      add player Pippo\n      move Pippo 5, 5\n      move Pippo 2, 2\n      move Pippo 1, 1\n");
    run.says("stores-wrong-space'\n");
}

#[test]
fn faults_beyond_the_dialogues_are_found() {
    let faults = [
        ("forgets-a-goose", ["--tags", "@kata-6"], "from = 20, goose = 23"),
        ("duplicates", ["--tags", "@kata-1"], "but got: players: Pippo, Pippo"),
        ("wins-on-bounce", ["--name", "Two too many"], "1 wrong"),
        ("first-player-wins", ["--name", "whoever gets there"], "1 wrong"),
        ("ignores-dice", ["--tags", "@kata-2"], " wrong"),
    ];
    at_once(faults, |(fault, selection, message)| {
        solution(fault, &selection).fails_with(message);
    });
}

#[test]
fn the_programs_own_dice_must_show_every_face() {
    let dice = [
        ("no-six", Some("the first die showed {1, 2, 3, 4, 5}")),
        ("no-second-six", Some("and the second {1, 2, 3, 4, 5}")),
        ("twin-dice", Some("the two dice always matched")),
        ("no-doubles", Some("the dice never matched")),
        ("throws-an-11", Some("did not throw two dice of 1 to 6")),
        ("moves-by-one-die", Some("wrong move")),
        ("same-dice no-six", Some("showed {1, 2, 3, 4, 5}")),
        ("sorts-dice", None),
        ("same-dice", None),
    ];
    at_once(dice, |(quirk, fault)| {
        let run = solution(quirk, &["--tags", "@kata-4"]);
        fault.map_or_else(|| run.passes_all(), |fault| run.fails_with(fault));
    });
}

#[test]
fn a_move_by_one_die_is_found_even_if_every_game_opens_on_a_goose() {
    let folder = Folder::new();
    let command = format!("OPEN_ON_A_GOOSE='{}' {} moves-by-one-die", folder.path().display(), *SOLUTION);
    against(&command, &["--tags", "@kata-4"]).fails_with("wrong move");
}

#[test]
fn our_own_rulings_are_only_advice_whose_details_wait_for_verbose() {
    let scenario = |tag, line, check| {
        format!("{tag}\nScenario: S\nGiven Pippo is on space 4\nWhen the user writes \"{line}\"\nThen {check}\n")
    };
    let slips = ["move Pluto 1, 2", "move Pippo 11, 1"].map(|line| scenario("", line, "it should be refused"));
    let kata = scenario("@kata-2", "move Pippo 1, 2", "Pippo should be on space 7");
    let folder = Folder::new().with("a.feature", format!("Feature: F\n{kata}{}", slips.concat()));
    let command = format!("{} crash-on-stranger", *SOLUTION);
    let run = folder.run(&["a.feature", "--against", &command]);
    run.succeeds().says("Advice, which fails nothing: 2 ").says("Add -v").never_says(": advice: ");
    let run = folder.run(&["a.feature", "--against", &command, "-v"]);
    run.succeeds().says(": advice: S").says("no such key").says("it was accepted");
}

#[test]
fn a_crash_a_hang_or_a_flood_fails_with_the_last_output() {
    let faults = [
        ("crash-on-bridge", "stopped (exit status: 101)", "the bridge is out"),
        ("hang-on-bridge", "raise --patience", "players: Pippo"),
        ("flood-on-bridge", "flooded its output", "splash"),
    ];
    at_once(faults, |(fault, trouble, output)| {
        let command = format!("RUST_BACKTRACE=full {} traces {fault}", *SOLUTION);
        let run = against(&command, &["--tags", "@kata-5 and @source", "--patience", "3"]);
        run.fails_with(trouble).says(output).says("5. The Bridge                FAIL");
    });
}

#[test]
fn a_command_that_is_no_goose_game_gets_one_message() {
    let commands =
        [("./no-such-program", "stopped (exit status: 127)"), ("cat", "gave no answer in 1s"), ("yes", "flooded")];
    at_once(commands, |(command, trouble)| {
        against(command, &["--patience", "1"]).fails_with(trouble).says("1 problem, so nothing was run");
    });
}

#[test]
fn a_position_that_no_moves_reach_is_not_applicable() {
    let steps = "Given a game of Goose\nAnd Pippo is on space 1\nWhen the user writes \"move Pippo 1, 1\"\nThen Pippo should be on space 3";
    let folder = Folder::new().with("a.feature", format!("@kata-2\nFeature: F\nScenario: S\n{steps}"));
    folder
        .run(&["a.feature", "--against", &SOLUTION])
        .fails_with("nothing could be judged as the Goose game")
        .says("cannot be reached by typing")
        .says("1 scenario (1 skipped)");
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
