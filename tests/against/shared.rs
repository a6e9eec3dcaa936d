//! Programs that release 8ae69a2 misjudged, which the maintainers keep beside the checkout and not in it.

use crate::{against, at_once, support::shared, verdicts};

const NA: &str = "not applicable";

#[test]
#[ignore = "needs the ../shared folder and python3"]
fn each_misjudged_program_gets_its_right_verdict() {
    let third_player = ["--name", "A third player|Two players"];
    let programs: [(&str, &[&str], &[&str], &str); 11] = [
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
    let folder = shared("faults-8ae69a2/solutions");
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
            assert_eq!(verdicts(run.says(message))[..expected.len()], **expected, "{}", run.output);
        });
    }
}
