//! The runner's own tests. Each writes feature files and runs the real `cucumber` target on them.

#[path = "../support/mod.rs"]
mod support;

mod accepting;
mod boards;
mod book;
mod editor;
mod falsifying;
mod fixing;
mod flags;
mod helping;
mod pending;
mod refusing;
mod reports;
mod shared;
mod vocabulary;

/// Two rows that pass, on lines 11 and 12.
const OUTLINE: &str = "\
Feature: Damage

  Scenario Outline: Going super
    Given Ann's car is on step 0 with 1 damage
    When the organizer starts a new tick
    And Ann goes super and rolls <die>
    Then Ann's car should be on step <steps> with 2 damage

    Examples:
      | die | steps |
      | 4   | 3     |
      | 6   | 5     |
";

/// Three lines that pass.
const SCENARIO: &str = "  Scenario: Joining
    When Ann joins the race
    Then there should be 1 driver
";
