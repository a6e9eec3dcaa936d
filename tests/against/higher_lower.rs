//! Judging Higher Lower.

use std::sync::LazyLock;

use crate::{
    against, all_pass_but, assert_scores, build,
    support::{Folder, Run},
};

static SOLUTION: LazyLock<String> = LazyLock::new(|| build("higher_lower"));

/// With a tie, a name that begins another, one that ends in A, and words of a verdict where they mean none.
const DECK: &str = "name,followers,description
Otter,500,swimmer who is never wrong
Otter Jr,200,digger with a score of 7
NASA,900,agency
Heron,900,wader
Vole,100,nibbler
Lynx,300,cat
Zoë,700,painter
Right Said Fred,50,band
";

fn with_deck(command: &str, deck: &str, arguments: &[&str]) -> Run {
    let folder = Folder::new().with("deck.csv", deck);
    let [dir, accounts] = [folder.path(), &folder.path().join("deck.csv")].map(|path| path.display().to_string());
    against(command, &[&["features/higher_lower", "--in", &dir, "--accounts", &accounts], arguments].concat())
}

fn solution(traits: &str, arguments: &[&str]) -> Run {
    with_deck(&format!("{} {traits}", *SOLUTION), DECK, arguments)
}

#[test]
fn our_own_game_passes_and_the_scorecard_says_how_surely() {
    let run = with_deck(&format!("'{}' higher-lower --accounts deck.csv", env!("CARGO_BIN_EXE_rulebook")), DECK, &[]);
    assert_scores(&run, ["pass"; 5]);
    run.says("Guesses made: ").says("95% certainty");
}

#[test]
fn art_prompts_keys_and_another_game_are_no_fault() {
    for quirks in
        ["art capitals-only plays-again", "higher-or-lower capitals-only", "lower-case-only", "tells-the-answer"]
    {
        assert_scores(&solution(quirks, &[]), ["pass"; 5]);
    }
}

#[test]
fn what_never_comes_up_is_not_applicable() {
    assert_scores(&solution("repeats", &[]), all_pass_but::<5>(5, "not applicable"));
    let run = with_deck(&SOLUTION, &DECK.replace("Heron,900", "Heron,901"), &[]);
    assert_scores(&run, all_pass_but::<5>(4, "not applicable"));
}

#[test]
fn comparing_descriptions_fails_the_main_flow() {
    let run = solution("compares-descriptions", &["--tags", "@kata-1 or @kata-2 or @kata-3"]);
    assert_scores(&run, ["FAIL", "pass", "pass"]);
    run.says("was_accepted: false").says("to reproduce it, type:");
}

#[test]
fn each_other_fault_fails_its_own_line() {
    for (fault, part) in
        [("counts-the-wrong-one", 1), ("takes-any-answer", 3), ("ties-go-to-b", 4), ("crashes-at-the-end", 5)]
    {
        assert_scores(&solution(fault, &[]), all_pass_but::<5>(part, "FAIL"));
    }
    assert_scores(&solution("repeats pairs-with-itself", &[]), ["pass", "FAIL", "pass", "pass", "not applicable"]);
    solution("keeps-a", &["--tags", "@kata-1"]).fails_with("B has become A").says("its last output was");
    for fault in ["keeps-the-winner", "stops-counting"] {
        solution(fault, &["--name", "followers that decide"]).fails_with("each of them scored one point");
    }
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
    with_deck(asks_of_strangers, DECK, &["--patience", "1"]).fails_with("asked about Bee, who is not in the file");
    against("true", &["--in", "no-such-folder"]).fails_with("there is no folder no-such-folder");
}
