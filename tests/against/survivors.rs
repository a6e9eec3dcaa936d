//! Judging Zombie Survivor.

use std::sync::LazyLock;

use crate::{
    against, all_pass_but, assert_scores, at_once, build,
    goose::KATA,
    support::{Run, executable},
};

pub static ADAPTER: LazyLock<String> =
    LazyLock::new(|| format!("'{}'", executable(&["build", "--example", "survivors_adapter"]).display()));
static RELAY: LazyLock<String> = LazyLock::new(|| build("relay"));

fn solution(rules: &[&str]) -> Run {
    selected(rules, &["--tags", KATA[1]])
}

fn selected(rules: &[&str], selection: &[&str]) -> Run {
    let rules: String = rules.iter().map(|rule| format!(" '{rule}'")).collect();
    against(&format!("{} {}{rules}", *RELAY, *ADAPTER), &[&["features/survivors"], selection].concat())
}

#[test]
fn the_worked_example_passes_and_needs_no_advice() {
    let run = against(&ADAPTER, &["features/survivors"]);
    assert_scores(&run, ["pass"; 6]);
    run.never_says("Advice");
}

#[test]
fn a_pair_half_way_through_has_the_rest_not_yet_built() {
    let run =
        solution(&["unbuilt=kill", "unbuilt=choose", "xp=>a", "level=>b", "history=>c", "skills=>d", "offered=>e"]);
    assert_scores(&run, ["pass", "pass", "pass", "not yet built", "not yet built", "not yet built"]);
}

#[test]
fn a_step_whose_facts_are_left_out_is_not_failed() {
    let without_skills = solution(&["skills=>a", "offered=>b", r#""actions":4=>"actions":3"#]);
    assert_scores(&without_skills, all_pass_but::<6>(6, "not yet built"));
}

#[test]
fn a_step_of_which_only_some_could_be_judged_does_not_pass() {
    assert_scores(&solution(&["offered=>a"]), all_pass_but::<6>(6, "partly"));
}

#[test]
fn replacing_a_survivor_is_no_way_to_refuse_their_name() {
    assert_scores(solution(&["heals"]).says("in fact, it was accepted"), all_pass_but::<6>(3, "FAIL"));
}

#[test]
fn wording_spelling_and_chatter_are_no_fault() {
    let run = solution(&["chatty", r#""refused":"=>"refused":"No! "#, "Yellow=>YELLOW", "+1 Action=>plus_one_action"]);
    assert_scores(&run, ["pass"; 6]);
}

#[test]
fn ignoring_a_request_is_one_way_to_refuse_it() {
    assert_scores(&solution(&[r#""refused":=>"ok":true,"why":"#]), ["pass"; 6]);
}

#[test]
fn three_actions_a_turn_are_no_fault_but_room_for_three_items_is() {
    let run = solution(&["three=kill", "three=equip"]);
    assert_scores(run.says("no fourth action"), ["pass", "partly", "pass", "partly", "partly", "not applicable"]);
    assert_scores(&selected(&["little-room"], &["--tags", "@kata-2"]), ["not run", "FAIL"]);
}

#[test]
fn a_fault_in_one_step_hides_none_in_another_and_is_not_counted_twice() {
    let run = solution(&[r#""actions":3=>"actions":2"#, "added=>other"]);
    assert_scores(&run, ["FAIL", "pass", "pass", "pass", "FAIL", "pass"]);
    let run = solution(&["Yellow=>Blue", r#","level_up"=>"#]);
    assert_scores(run.says("by a fault in 4. "), ["pass", "pass", "pass", "FAIL", "partly", "pass"]);
}

#[test]
fn which_hand_holds_what_is_only_advice() {
    let run = selected(
        &[
            r#"["Bat","Frying pan"],"level":"Blue","name":"Ann","offered":[],"reserve":["Rope"]=>["Rope","Bat"],"name":"Ann","reserve":["Frying pan"]"#,
        ],
        &[],
    );
    assert_scores(&run, ["pass"; 6]);
    run.says("Advice, which fails nothing: ");
}

#[test]
fn each_fault_fails_its_own_step() {
    let faults = [
        (r#""actions":3=>"actions":2"#, 1),
        (r#""capacity":4=>"capacity":5"#, 2),
        (r#""ended":true=>"ended":false"#, 3),
        (r#""xp":42=>"xp":41"#, 4),
        ("died=>other", 5),
        (r#""wounded"=>"wounded","died""#, 5),
        (r#""capacity":6=>"capacity":5"#, 6),
    ];
    at_once(faults, |(fault, step)| {
        let run = solution(&[fault]);
        assert_scores(&run, all_pass_but::<6>(step, "FAIL"));
        run.says("to reproduce it, type:").says("\n      {\"do\":\"add\",\"name\":\"Ann\"}");
    });
}

#[test]
fn a_run_that_can_judge_nothing_fails_and_says_why() {
    solution(&["unbuilt=add", "unbuilt=look"])
        .fails_with("nothing could be judged as Zombie Survivor")
        .says("is not built yet");
    against("echo hello; cat >/dev/null", &["features/survivors", "--patience", "1"]).fails_with("no line of JSON");
}
