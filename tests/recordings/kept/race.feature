Feature: Emerson's car race, recorded
  A game played at the console, with its luck written out. If a reply looks
  wrong, change it to the one you expected: this is then a failing test.

  Scenario: The game as it was played
    When the user starts "rulebook race --track 22"
    Then the system waits for a command

    When the user writes "add player Ann"
    Then the system responds "players: Ann"

    When the user writes "add player Bob"
    Then the system responds "players: Ann, Bob"

    Given the dice will show 6, 1
    When the user writes "tick later"
    Then the system responds "Tick 1. Normal or super? Ann has a 6, Bob has a 1"

    When the user writes "Ann super"
    Then the system responds "Ann goes super and rolls 6: 6 steps, to step 6 with 1 damage"

    When the user writes "Bob normal"
    Then the system responds:
      """
      Bob goes normal and rolls 1: 1 step, to step 1 with 0 damage
      Tick 1 is over
      """

    When the user writes "tick"
    Then the system responds "Tick 2. Normal or super? Waiting for Ann, Bob"

    Given the dice will show 5
    When the user writes "Ann super"
    Then the system responds "Ann goes super and rolls 5: 4 steps (1 lost to damage), to step 10 with 2 damage"

    When the user writes "standings"
    Then the system responds:
      """
      1. ==========>...........|  step 10, 2 damage  Ann
      2. =>....................|  step 1, 0 damage  Bob
      """
