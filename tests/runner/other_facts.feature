Feature: Sentences that the features do not need
  A release could say these, or first drafts reach for them, so each keeps one plain sentence.

  Scenario: Goose
    Given the players are Pippo and Pluto
    And Paperino is on space 3
    When Pippo rolls 2, 2
    Then the reply should contain "from Start to 4"
    And Pippo should be ahead of Paperino
    And Pippo should be in the lead
    And Pluto should have rank 3
    And Pluto should not be level with Pippo
    And the players should be Pluto, Paperino and Pippo
    And there should be 3 players
    And Pluto should be in the game

  Scenario: The end of a game
    Given the players are Pippo and Pluto
    And Pippo has won
    And the game is over
    Then Pippo should be a winner
    And Pluto should have lost
    And there should be 1 winner

  Scenario: The race
    Given Ann's car is on step 4
    And Ann's car has 5 damage
    And the drivers are Bob
    And the organizer starts a new tick
    When Ann goes super and rolls 6
    Then Ann's car should be on step 5
    And Ann's car should have 6 damage
    And Ann's car should be wrecked
    And Ann's car should have moved 1 step
    And Ann should see a die
    And Bob should be asked to choose
    And the tick should be waiting for 1 driver
    And there should be 1 car on step 0
    And the drivers should be Ann and Bob
    And the track should be 22 steps long

  Scenario: Six supers
    Given Ann's car has 4 damage
    When Ann drives these ticks:
      | choice | die |
      | super  | 1   |
      | super  | 1   |
    Then the race should have ended with every car wrecked

  Scenario: Called off
    Given the drivers are Ann
    When the organizer ends the race
    Then the race should have been called off

  Scenario: A battle with few ships stated
    Given Player 1 places the Cruiser from D3 to B3
    And Player 2's Destroyer lies at J3 across
    And Player 2 has no ship at A1
    And the other ships are placed at random
    And Player 1 fires at A1
    And Player 2 fires at B3
    When Player 1 fires at J3
    Then Player 1's fleet should cover 17 squares
    And Player 2's Destroyer should have 1 hit
    And Player 1's upper grid should have a peg at A1
    And Player 1's upper grid should have 1 white peg
    And Player 1's upper grid should have 2 pegs

  Scenario: Sinking unseen ships
    Given both fleets are placed at random
    And it is Player 2's turn
    When Player 2 sinks the Cruiser
    Then Player 1's Cruiser should be sunk
    And the Cruiser under fire should be sunk

  Scenario: Sinking them all
    Given Player 1's fleet lies like this:
      """
         1 2 3 4 5 6 7 8 9 10
      A  C C C C C . . . . .
      B  B B B B . . . . . .
      C  R R R . . . . . . .
      D  S S S . . . . . . .
      E  D D . . . . . . . .
      F  . . . . . . . . . .
      G  . . . . . . . . . .
      H  . . . . . . . . . .
      I  . . . . . . . . . .
      J  . . . . . . . . . .
      """
    And Player 2 places a random fleet
    When Player 2 sinks every ship
    Then Player 2 should have won

  Scenario: Survivors
    Given Ann is at level Yellow
    And Bob has 3 XP
    And Ann carries Bat
    And Ann carries 5 items
    When Ann takes 1 wound
    Then the survivors should be Ann and Bob
    And Ann should carry Bat
    And Ann should have 1 item to discard
    And Ann should have the skill +1 Action
    And Ann should have 1 skill
    And the last event should be "Ann is wounded"
    And the history should mention "Ann picks up Bat"
    And the history should have 12 events

  Scenario: The whole history
    When Ann joins the survivors
    Then the history should be:
      """
      The game starts
      Ann joins the survivors
      """

  Scenario: A check that plays
    Given the survivors are Ann
    Then Ann should climb the skill tree like this:
      | XP | offered       | takes     |
      | 7  |               | +1 Action |
      | 19 | Hoard, Sniper | Sniper    |

  Scenario: Higher Lower
    Given Otter has 500 followers and Badger has 200
    When the player picks Otter
    Then A should be Badger
    And both counts should be revealed
    And the player should have scored

  Scenario: Some way into a quiz
    Given the score is 2
    When the player guesses right
    Then the score should be 3

  Scenario: Villis's other words
    Given game has been setup
    When the firing player gives his coordinates for a firing solution to the receiving player which does strike a target
    Then the receiving player marks the hit by placing a red peg in the ship at the declared coordinate

  Scenario: Joining until there is no room
    Given the host is given "--max-players=2"
    And an online race
    When players join until one is refused
    Then nothing should have changed
    And it should be refused

  Scenario: A recording, quoted in an earlier release's words
    When the user runs "rulebook goose --record game.feature" and types:
      """
      add player Ann
      """
    Then the file "game.feature" should end with this, in any release's words:
      """
          Then the system responds "players: Ann"
      """
