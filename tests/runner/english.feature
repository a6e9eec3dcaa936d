Feature: Ordinary English
  The ways in which `--steps` says that a step may vary.

  Scenario: Negation, and words that change nothing
    Given Ann's car is on step 4
    And Ann's car has 2 damage
    Then Ann's car is still on step 4
    And Ann is not on step 5
    And Ann isn't on the start line
    And Ann's car should have 2 damage
    And Ann does not have 3 damage
    And Ann's car should not be wrecked
    And Ann has not won the race yet
    And the race has not ended

  Scenario: Numbers and plurals
    Given the survivors are Ann, Bob, and "Mary Jane"
    When Ann is wounded twice
    And Bob kills a zombie
    And Bob kills three more zombies
    Then there are three survivors
    And Bob has 4 experience points
    And Bob has no wounds
    And "Mary Jane" and Bob are both alive
    And Ann is no longer alive

  Scenario Outline: Lists of dice
    Given Pippo is on 10
    When Pippo <rolls>
    Then Pippo is on space 22

    Examples:
      | rolls              |
      | rolls 2, 2         |
      | rolls 2 and 2      |
      | throws a 6 and a 6 |

  Scenario: An article is no part of an item
    Given the survivors are Ann
    And Ann has picked up a Katana and the Rope
    When Ann drops Katana
    Then Ann holds Rope in her hand
    And Ann is not carrying a Katana

  Scenario: Actions in the past
    Given Ann and Bob have joined the race
    And the organizer has started a choose-first tick
    And Ann went super and rolled a 4
    When Bob chooses normal and rolls 2
    Then Ann is ahead of Bob

  Scenario: An action may be tried, and a ship placed in more than one way
    Given Player 1 has placed the Carrier at A1 going across
    When Player 1 tries to place the Cruiser at A3 vertically
    Then the placement is rejected
    When Player 1 places the Cruiser from D3 to B3
    Then Player 1's Cruiser occupies B3, C3 and D3
    When Player 2 places their fleet at random
    Then Player 2 has placed five ships

  Scenario: Can and cannot
    Given Ann is at level Orange
    Then Ann can still carry 5 items
    But Ann cannot carry 6 items
    And Ann can't choose from Tough

  Scenario: With no game named, the players join the one that the scenario goes on to play
    Given the players are Ann and Bob
    When the organizer starts a new tick
    Then Ann and Bob are asked to choose

  Scenario Outline: What all games share is said one way
    Given <a game>
    And nobody has won yet
    And the game is not over
    And the game has ended
    Then the game is over
    And the players are <players>

    Examples:
      | a game                 | players               |
      | Ann is on Start        | Ann                   |
      | the drivers are Ann    | Ann                   |
      | both fleets are placed | Player 1 and Player 2 |
      | the survivors are Ann  | Ann                   |
      | a game of Higher Lower | the player            |

  Scenario Outline: A game's own words follow it to the console
    Given the user starts "rulebook <game>"
    And <somebody is there>
    When <something happens>
    Then the reply contains "<reply>"
    And <it has happened>

    Examples:
      | game                     | somebody is there      | something happens    | reply             | it has happened           |
      | goose                    | the players are Ann    | Ann rolls 1, 2       | from Start to 3   | Ann is on space 3         |
      | race                     | the players are Ann    | Bob joins the race   | players: Ann, Bob | there are 2 drivers       |
      | battleship --two-players | both fleets are placed | Player 1 fires at A1 | fires at A1       | Player 1 has fired 1 shot |

  Rule: A Background may hold luck that a scenario does not need

    Background:
      Given the dice will show 4
      And the clock will read 2026-10-31 21:00:00

    Scenario: No die is rolled
      Given the user starts "rulebook survivors"
      When the user writes "add survivor Ann"
      And Ann kills 7 zombies
      Then the reply mentions "has 7 XP"
      And Ann is Yellow

    Scenario: A game may start again once it has been checked
      Given the drivers are Ann
      Then there is 1 driver
      Given a new race
      Then there are no drivers

    Scenario: The race's own words work online
      Given an online race of 10 steps
      And the drivers are Ann
      And the organizer starts a new tick
      And Ann goes super and rolls 6
      And the organizer starts a new tick
      When Ann goes super and rolls 5
      Then Ann wins the race
