Feature: True scenarios
  Each holds by its English, whatever it leaves open, so each must pass.

  Scenario: Whoever can carry five can carry three
    Given the survivors are Ann
    When Ann picks up Bat, Pan and Rope
    Then Ann should be able to carry 3 items
    And Ann should have Bat in hand

  Scenario: One name inside another
    Given the survivors are Ann and Joann
    When Joann dies
    Then the history should not mention "Ann dies"

  Scenario: The tick waits for each who has not chosen
    Given the drivers are Ann and Bob
    When the organizer starts a new tick
    Then the tick should be waiting for Ann

  Scenario: Any die moves a new car
    Given the drivers are Ann
    And the organizer starts a new tick
    When Ann goes super
    Then Ann's car should not be on step 0

  Scenario: One guess cannot score two points
    Given a deck of 5 accounts
    When the player answers "a"
    Then the score should not be 2

  Scenario: Two shots in opposite corners sink nothing
    Given both fleets are placed at random
    And Player 1 has fired at A1
    When Player 1 fires at J10
    Then Player 2 should have 5 ships afloat

  Scenario: It is the turn that a Given states
    Given both fleets are placed at random
    And it is Player 2's turn
    Then it should be Player 2's turn

  Scenario: A miss that no step names is never in the way
    Given both fleets are placed at random
    And Player 1 sinks every ship but the Destroyer
    When Player 2 fires at B10
    Then it should not be refused

  Scenario: Whoever rolled first has moved too
    Given the players are Pippo and Pluto
    When Pippo rolls 1, 2
    And Pluto rolls 2, 2
    Then Pippo should have moved

  Scenario: A fact may be stated twice
    Given Ann's car is on step 4 with 1 damage
    And the drivers are Ann and Bob
    And Ann's car is on step 4 with 1 damage
    Then there should be 2 drivers
