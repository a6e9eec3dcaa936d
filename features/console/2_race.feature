Feature: The race at the console
  One person types for the whole table. Drivers may roll real dice and call out
  what they show, or leave the rolling to the game.

  Background:
    Given the user starts "rulebook race --track 10"
    And the user writes "add player Ann"
    And the user writes "add player Bob Jr"

  Rule: `tick` asks everybody, and `NAME normal` or `NAME super` answers

    Scenario: A choose-first tick
      When the user writes "tick"
      Then the system responds "Tick 1. Normal or super? Waiting for Ann, Bob Jr"
      When the user writes "ann super 4"
      Then the system responds "Ann goes super and rolls 4: 4 steps, to step 4 with 1 damage"
      Given the dice will show 3
      When the user writes "Bob Jr normal"
      Then the system responds:
        """
        Bob Jr goes normal and rolls 3: 1 step, to step 1 with 0 damage
        Tick 1 is over
        """

    Scenario: A choose-later tick
      Given the dice will show 5, 2
      When the user writes "tick later"
      Then the system responds "Tick 1. Normal or super? Ann has a 5, Bob Jr has a 2"
      When the user writes "Ann super 6"
      Then it is refused with "Ann has already rolled a 5"
      And nothing has changed

    Scenario Outline: A wrong line gets a hint
      When the user writes "<line>"
      Then it is refused with "<hint>"
      And nothing has changed

      Examples:
        | line        | hint                                                                                   |
        | Ann super   | No tick is open. Type tick to start one                                                |
        | Cy super    | There is no driver named Cy                                                            |
        | Ann super 9 | A die shows 1 to 6, not 9                                                              |
        | tick soon   | Type tick, tick first or tick later                                                    |
        | Ann fast    | That is not a command. Try add player NAME, tick, NAME normal, NAME super or help      |

  Rule: The standings draw the track, and the end shows the bill

    Background:
      Given the user writes "tick"
      And the user writes "Ann super 6"
      And the user writes "Bob Jr normal 2"

    Scenario: Half-way
      When the user writes "standings"
      Then the system responds:
        """
        1. ======>...|  step 6, 1 damage  Ann
        2. ==>.......|  step 2, 0 damage  Bob Jr
        """

    Scenario: At the final
      Given the user writes "tick"
      And the user writes "Bob Jr normal 2"
      When the user writes "Ann super 5"
      Then the system responds:
        """
        Ann goes super and rolls 5: 4 steps (1 lost to damage), to step 10 with 2 damage
        Ann wins the race!
        Steps lost to damage: Ann 1, Bob Jr 0
        """
