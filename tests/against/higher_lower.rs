//! Judging Higher Lower.

use std::sync::LazyLock;

use crate::{
    against, all_pass_but, assert_scores, at_once, build,
    support::{Folder, Run},
    verdicts,
};

pub static SOLUTION: LazyLock<String> = LazyLock::new(|| build("higher_lower"));

/// With a tie, a name that begins another, one that ends in A, and words of a verdict where they mean none.
pub const DECK: &str = "name,followers,description
Otter,500,swimmer who is never wrong
Otter Jr,200,digger with a score of 7
NASA,900,agency
Heron,900,wader
Vole,100,nibbler
Lynx,300,cat
Zoë,700,painter
Right Said Fred,50,band
";

/// Fifty accounts, among which this many pairs tie.
fn long_deck(ties: usize) -> String {
    let account = |n: usize| format!("Account {n},{},thing\n", if n < 2 * ties { n / 2 + 1 } else { 100 + n });
    "name,followers,description\n".to_owned() + &(0..50).map(account).collect::<String>()
}

fn with_deck(command: &str, deck: &str, arguments: &[&str]) -> Run {
    let folder = Folder::new().with("deck.csv", deck);
    let [dir, accounts] = [folder.path(), &folder.path().join("deck.csv")].map(|path| path.display().to_string());
    against(command, &[&["features/higher_lower", "--in", &dir, "--accounts", &accounts], arguments].concat())
}

fn solution(traits: &str, arguments: &[&str]) -> Run {
    with_deck(&format!("{} {traits}", *SOLUTION), DECK, arguments)
}

#[test]
fn our_own_game_passes_and_the_scorecard_says_how_far_it_played() {
    let run = with_deck(&format!("'{}' higher-lower --accounts deck.csv", env!("CARGO_BIN_EXE_rulebook")), DECK, &[]);
    assert_scores(&run, ["pass"; 5]);
    run.says("Guesses made: ").says("No game went beyond a score of 7").never_says("not applicable");
}

#[test]
fn art_prompts_keys_and_another_game_are_no_fault() {
    let quirks = [
        "art capitals-only plays-again",
        "higher-or-lower capitals-only",
        "lower-case-only asks-in-one-breath",
        "tells-the-answer sulks",
        "prompt-ends-in-b",
    ];
    at_once(quirks, |quirks| assert_scores(&solution(quirks, &[]), ["pass"; 5]));
}

#[test]
fn higher_is_said_of_the_account_that_the_question_names() {
    let readings = [
        ("reversed", "FAIL", "the wrong way round"),
        ("asks-of-a", "pass", "`H` to mean that A has more followers, as the question says"),
        ("asks-of-neither", "pass", "`H` to mean that A has more followers, which fits best"),
    ];
    at_once(readings, |(quirk, verdict, note)| {
        assert_scores(solution(quirk, &["--name", "^A right guess"]).says(note), [verdict]);
    });
}

#[test]
fn a_right_guess_that_is_called_wrong_is_pinned_on_that_guess() {
    solution("reversed", &["--name", "^A wrong guess$"]).fails_with("Given the player guesses right  (line");
}

#[test]
fn a_prompt_that_ends_in_b_hides_no_fault() {
    solution("prompt-ends-in-b counts-the-wrong-one", &["--name", "^A wrong guess$"]).fails_with("but got: 2");
}

#[test]
fn a_game_that_breaks_off_fails_the_main_flow_alone() {
    at_once([("crashes-at-3", "1 crashed"), ("stops-at-3", "with accounts left")], |(fault, message)| {
        let run = with_deck(&format!("{} {fault}", *SOLUTION), &long_deck(25), &[]);
        assert_scores(&run, ["FAIL", "pass", "pass", "pass", "not applicable"]);
        run.says(message);
    });
    let run = with_deck(&format!("{} repeats crashes-now-and-then", *SOLUTION), &long_deck(25), &[]);
    assert!(verdicts(&run)[0] == "FAIL" && !verdicts(&run)[1..].contains(&"FAIL"), "{}", run.output);
}

#[test]
fn a_crash_counts_against_the_main_flow_however_late_it_comes_and_whoever_meets_it() {
    assert_scores(solution("repeats crashes-at-22", &["--tags", "@kata-1"]).says("after guess 22"), ["FAIL"]);
    let run = solution("repeats crashes-at-9", &["--name", "^A right guess|Round after round"]);
    assert_scores(run.says("this counts against 1. The main flow"), ["FAIL", "pass"]);
    let run = solution("crashes-on-a-loss", &["--tags", "@kata-1 or @kata-3"]);
    assert!(verdicts(&run)[0] == "FAIL" && verdicts(&run)[2] != "FAIL", "{}", run.output);
}

#[test]
fn one_tie_among_fifty_accounts_is_found() {
    let command = format!("{} repeats asks-in-one-breath waits-for-enter ties-go-to-b", *SOLUTION);
    with_deck(&command, &long_deck(1), &["--tags", "@kata-4", "--patience", "60"]).fails_with("(1 passed, 1 failed)");
}

#[test]
fn a_tie_is_found_also_when_the_winner_stays() {
    let deck = DECK.replace("Heron,900", "Heron,50");
    let command = format!("{} repeats keeps-the-winner ties-go-to-b", *SOLUTION);
    with_deck(&command, &deck, &["--tags", "@kata-4"]).fails_with("(1 passed, 1 failed)");
}

#[test]
fn a_search_that_runs_out_of_time_leaves_the_run_incomplete() {
    let command = format!("{} repeats pauses avoids-ties", *SOLUTION);
    let run = with_deck(&command, &long_deck(1), &["--tags", "@kata-3 or @kata-4", "--patience", "1"]);
    assert_eq!(verdicts(&run)[2..4], ["pass", "incomplete"], "{}", run.output);
    run.fails_with("the run is incomplete").says("no tie came up");
}

#[test]
fn counts_may_be_millions_with_decimals() {
    let deck = "name,followers,description\nAnt,75.9,a\nBee,75.25,b\nCat,120,c\nDog,7.125,d\nEel,75.90,e\nFox,0.5,f\n";
    assert_scores(&with_deck(&SOLUTION, deck, &["--tags", "@kata-4"]), ["not run", "not run", "not run", "pass"]);
    with_deck(&SOLUTION, &deck.replace("120", "lots"), &[]).fails_with("lots is not a count");
}

#[test]
fn what_never_comes_up_is_not_applicable() {
    assert_scores(&solution("repeats", &[]), all_pass_but::<5>(5, "not applicable"));
    let decks = [(DECK.replace("Heron,900", "Heron,901"), "no two accounts"), (DECK.to_owned(), "no tie came up")];
    at_once(decks, |(deck, reason)| {
        let run = with_deck(&format!("{} repeats avoids-ties", *SOLUTION), &deck, &["--tags", "@kata-3 or @kata-4"]);
        assert_scores(run.says(reason), ["not run", "not run", "pass", "not applicable"]);
    });
}

#[test]
fn comparing_descriptions_fails_the_main_flow() {
    let run = solution("compares-descriptions higher-or-lower", &["--tags", "@kata-1 or @kata-2 or @kata-3"]);
    assert_scores(&run, ["FAIL", "pass", "pass"]);
    run.says("did not call the right guess right").says("Sorry, that's wrong").never_says("Round {");
    run.never_says("to reproduce it").never_says("wrong way round");
}

#[test]
fn each_other_fault_fails_its_own_line() {
    let faults = [
        ("counts-the-wrong-one", 1, "but got: 2"),
        ("score-only-at-the-end", 1, "the score after each right guess"),
        ("takes-any-answer", 3, "`x` is no valid choice"),
        ("slip-deals-anew", 3, "refused `x`, but the round changed"),
        ("ties-go-to-b", 4, "(900 followers)"),
        ("crashes-at-the-end", 5, "pop from empty list"),
    ];
    at_once(faults, |(fault, part, message)| {
        assert_scores(solution(fault, &[]).says(message), all_pass_but::<5>(part, "FAIL"));
    });
}

#[test]
fn a_failure_tells_of_the_round_that_went_wrong() {
    let run = solution("repeats pairs-with-itself", &[]);
    assert_scores(&run, ["pass", "FAIL", "pass", "pass", "not applicable"]);
    let name = run.output.split("A and B were both ").nth(1).unwrap().lines().next().unwrap();
    run.says(&format!("Compare A: {name}, ")).says(&format!("Against B: {name}, ")).says("Sorry, that's wrong");
    let faults = [
        ("keeps-a", "^A right guess", "B should have become A"),
        ("keeps-the-winner", "followers that decide", "should have become A, but the next A was"),
        ("stops-counting", "followers that decide", "the score should have been 4, but it showed 3"),
    ];
    at_once(faults, |(fault, scenario, message)| {
        solution(fault, &["--name", scenario]).fails_with(message).says("The judge typed `");
    });
}

#[test]
fn a_program_may_need_a_line_before_its_first_question() {
    solution("needs-start", &["--patience", "1"]).fails_with("--start-with LINE").says("nothing was run");
    solution("needs-start", &["--start-with", "go", "--tags", "@kata-3"]).passes(1);
}

#[test]
fn the_judge_needs_the_programs_own_deck() {
    against(&SOLUTION, &["features/higher_lower"]).fails_with("--accounts FILE.csv");
    let asks_of_strangers = "echo 'Compare A: Ant, an insect'; echo 'Against B: Bee, another'; cat";
    with_deck(asks_of_strangers, DECK, &["--patience", "1"]).fails_with("asked about Bee, who is not in the deck");
    against("true", &["--in", "no-such-folder"]).fails_with("there is no folder no-such-folder");
}
