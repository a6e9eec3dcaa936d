Feature: Survivors
  Zombie Survivor is the bookkeeping of a board game. A band of survivors picks
  up equipment, kills zombies, grows more skilled, and takes wounds until none
  of them is left. The players say what happens, and the game keeps the score.

  It is Steve Smith's kata, in the version from TDD Buddy. The six files here
  follow its six steps.

  Background:
    Given the survivors are Ann

  Rule: A survivor starts unhurt, with 3 actions a turn
    The kata never says what an action buys. So the number is an allowance that
    the game reports to the players, and nothing here uses it up.

    @source
    Scenario: A new survivor
      Then Ann is alive with 0 wounds
      And Ann has 3 actions a turn

    Scenario: Acting does not spend the allowance
      When Ann picks up Bat, Pan, Rope and Torch
      And Ann kills 4 zombies
      Then Ann has 3 actions a turn

  Rule: The second wound kills

    @source
    Scenario: One wound can be survived
      When Ann is wounded
      Then Ann is alive with 1 wound
      And Ann can carry 4 items

    @source
    Scenario: Two cannot
      Given Ann is wounded
      When Ann is wounded
      Then Ann is dead with 2 wounds

    @source
    Scenario: Wounding the dead does nothing
      Given Ann has died
      When Ann is wounded
      Then nothing has changed
      And Ann is dead with 2 wounds

  Rule: The dead carry nothing and do nothing

    Scenario: Their equipment is lost with them
      Given Ann picks up Bat, Pan and Rope
      When Ann has died
      Then Ann holds nothing in hand
      And Ann keeps nothing in reserve
      And Ann can carry 0 items
      And Ann has 0 actions a turn

    Scenario Outline: They cannot act
      Given Ann has died
      When Ann <acts>
      Then it is refused with "Ann is dead"
      And nothing has changed

      Examples:
        | acts           |
        | picks up Bat   |
        | discards Bat   |
        | kills 1 zombie |
        | chooses Hoard  |
