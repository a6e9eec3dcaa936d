//! Programs that releases have misjudged, which the maintainers keep beside the checkout and not in it.

use crate::{against, at_once, goose::KATA, support::shared, verdicts};

const NA: &str = "not applicable";
const WORDING: &str = "FAIL on wording";

/// Its name, the scenarios to select, the first verdicts, and something that the run must say.
type Program<'a> = (&'a str, &'a [&'a str], &'a [&'a str], &'a str);

#[test]
#[ignore = "needs the ../shared folder and python3"]
fn each_program_that_8ae69a2_misjudged_gets_its_right_verdict() {
    let third_player = ["--name", "A third player|Two players"];
    let programs: [Program; 11] = [
        ("goose_prank_from_goose", &[], &["pass"; 7], "Advice"),
        ("goose_slow_third_player", &third_player, &["pass"], "(2 passed)"),
        ("hl_crashes_mid_game", &[], &["FAIL", "pass", "pass", NA, NA], "1 crashed"),
        ("hl_decimal_counts", &[], &["pass", "pass", "pass", NA, NA], ""),
        ("hl_higher_means_lower", &[], &["FAIL", "pass", "pass", NA, NA], "the wrong way round"),
        ("hl_prompt_ends_in_b", &[], &["FAIL", "pass", "pass", NA, NA], "but got: 2"),
        ("hl_rare_tie", &[], &["pass", "pass", "pass", "FAIL", NA], ""),
        ("hl_score_only_at_end", &[], &["FAIL", "pass", "pass", NA, NA], "after each right guess"),
        ("hl_self_pair_evidence", &[], &["pass", "FAIL", "pass", NA, NA], "A and B were both"),
        ("hl_slip_deals_anew", &[], &["pass", "pass", "FAIL", NA, NA], "the round changed"),
        ("zs_no_skill_tree", &["features/survivors", "--tags", "@kata-6"], &[], "6. Skills                    partly"),
    ];
    judge("faults-8ae69a2/solutions", &programs);
}

#[test]
#[ignore = "needs the ../shared folder and python3"]
fn each_program_that_c8750c9_misjudged_gets_its_right_verdict() {
    let programs: [Program; 6] = [
        ("goose_pauses", &["--tags", "@source"], &["pass"; 7], ""),
        ("goose_wording_hides_fault", &KATA, &["pass", WORDING, "FAIL", WORDING, WORDING, WORDING, WORDING], ""),
        ("goose_needs_terminal", &[], &[], "If it wants a terminal"),
        ("hl_compares_descriptions", &[], &["FAIL", "pass", "pass"], "as the question says.\n"),
        ("hl_crashes_at_22", &[], &["FAIL", "pass", "pass", "pass", NA], "IndexError"),
        (
            "zs_counts_actions",
            &["features/survivors"],
            &["pass", "partly", "pass", "partly", "partly"],
            "fourth action",
        ),
    ];
    judge("faults-c8750c9/solutions", &programs);
}

fn judge(folder: &str, programs: &[Program]) {
    let folder = shared(folder);
    for some in programs.chunks(2) {
        at_once(some, |(name, selection, expected, message)| {
            let deck = folder.join(match *name {
                "hl_decimal_counts" => "deck_decimals.csv",
                "hl_rare_tie" => "deck_one_tie.csv",
                _ => "deck.csv",
            });
            let quiz = ["features/higher_lower", "--accounts", deck.to_str().unwrap()];
            let flags = [if name.starts_with("hl") { &quiz } else { *selection }, &["--in", folder.to_str().unwrap()]];
            let run = against(&format!("python3 -B {name}.py"), &flags.concat());
            run.says(message);
            assert!(expected.is_empty() || verdicts(&run).starts_with(expected), "{}", run.output);
        });
    }
}
