//! A false scenario cannot pass.

use crate::support::{ROOT, report_on, run_file, run_in};

#[test]
fn every_value_of_every_check_makes_a_difference() {
    run_in(ROOT, &["--spoil", "-q"]).passes_all().says("values were spoiled, and 0 made no difference");
}

#[test]
fn a_value_that_makes_no_difference_is_reported() {
    let feature = "\
Feature: F
  Scenario: S
    When 100 fleets are drawn at random
    Then the Cruiser should lie along an edge in 5% to 60% of them
";
    run_file(feature).passes(1);
    let folder = crate::support::Folder::new().with("a.feature", feature);
    folder.run(&["a.feature", "--spoil"]).fails_with("a.feature:4: Cruiser makes no difference");
}

#[test]
fn each_false_scenario_fails_and_says_why() {
    let report = report_on(ROOT, &["tests/runner/false.feature"]);
    let scenarios = report[0]["elements"].as_array().unwrap();
    assert!(scenarios.len() > 1, "{report}");
    for scenario in scenarios {
        let steps = scenario["steps"].as_array().unwrap();
        let message = steps.iter().find_map(|step| step["result"]["error_message"].as_str());
        // What stands in brackets is a note, or the values of an outline's row.
        let (line, reason) = (&scenario["line"], scenario["name"].as_str().unwrap().split(" (").next().unwrap());
        assert!(
            message.is_some_and(|message| message.contains(reason)),
            "line {line} does not say {reason:?}: {message:?}"
        );
    }
}

#[test]
fn what_holds_whatever_is_left_open_passes() {
    run_in(ROOT, &["tests/runner/true.feature"]).passes_all();
}

#[test]
fn an_unexpected_refusal_is_blamed_on_the_action_that_met_it() {
    let feature = "\
Feature: F
  Scenario: S
    Given the drivers are Ann
    And Ann goes super and rolls 4
    And the dice will show 2
    When the organizer starts a new choose-later tick
    Then Ann should see a 2
";
    run_file(feature).fails_with("a.feature:4: failed").says("does not expect that: No tick is open");
}
