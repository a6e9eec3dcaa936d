Feature: False scenarios
  Each must fail, with the words of its title in the message.

  Rule: A Then about a game that has not started

    Scenario: has not started any game
      Then nobody has won yet

    Scenario: has not started: race
      Given a new game of Goose
      Then the race goes on

    Scenario: Pippo won
      Given Pippo is on space 60
      When the user writes "move Pippo 1, 2"
      Then nobody has won yet

    Scenario: the game is over
      Given the user starts "rulebook race --track 10"
      And Ann has won the race
      Then the race goes on

  Rule: A Given that would throw set-up away

    Scenario Outline: would throw away
      Given <set-up>
      And <more>
      Then the game goes on

      Examples:
        | set-up                                 | more                                  |
        | Ann's car is on step 9                 | a race on a track of 10 steps         |
        | Ann's car is on step 9                 | Ann's car is on step 8                |
        | the track is 10 steps long             | the final is on step 12               |
        | the drivers are Ann                    | an online race                        |
        | the drivers are Ann                    | the user starts "rulebook race"       |
        | an online race                         | an online race of 10 steps            |
        | an online race                         | a new race                            |
        | a new game of Goose on a plain board   | a new game of Goose without the prank |
        | Pippo is on space 4                    | a new game of Goose                   |
        | Pippo is on space 4                    | Pippo is on space 7                   |
        | Player 1 places the Cruiser at A1 down | both fleets are placed at random      |
        | the survivors are Ann                  | a new game of Zombie Survivor         |
        | the score is 1                         | a new game of Higher Lower            |
        | "rulebook goose" is running            | "rulebook race" is running            |

    Scenario: cannot get to wounds = 0
      Given Ann has 1 wound
      And Ann has no wounds
      Then the game goes on

  Rule: Nothing has changed, in the whole of the last step

    Scenario Outline: the last step changed the game
      Given <set-up>
      When <something happens>
      Then nothing has changed

      Examples:
        | set-up                | something happens                   |
        | the survivors are Ann | Ann is wounded 3 times              |
        | the drivers are Ann   | Bob and Ann join the race           |
        | an online race        | Bob and Bob join the race           |
        | an online race        | 10 more players join online at once |
        | a new game of Goose   | Ann joins the race                  |

  Rule: A table or list with nothing in it

    Scenario: the table is empty
      Given the survivors are Ann
      Then Ann climbs the skill tree like this:
        | XP | offered | takes |

    Scenario: the table is empty
      Given the drivers are Ann
      When Ann drives these ticks:
        | choice | die |
      Then Ann's car is on step 0

    Scenario: the doc string is empty
      Given the survivors are Ann
      Then the history ends with:
        """
        """

    Scenario Outline: is empty, so this step would
      Given the survivors are Ann
      And the user runs "rulebook --help"
      When <something happens>
      Then <something is so>

      Examples:
        | something happens          | something is so             |
        | Ann picks up nothing       | Ann is alive                |
        | the dice will show nothing | Ann is alive                |
        | Ann is wounded             | the output mentions nothing |
        | Ann is wounded             | nobody is alive             |
        | Ann is wounded             | the history includes ""     |

  Rule: Luck that is stated must be used

    Scenario Outline: stated but never used
      Given <a game>
      And <luck>
      Then the game goes on

      Examples:
        | a game              | luck                                    |
        | a new race          | the clock will read 2026-10-31 21:00:00 |
        | a new race          | the dice will show 4                    |
        | an online race      | the dice will show 4                    |
        | a new game of Goose | the computer will fire at A1            |

    Scenario: stated but never used: a deck
      Given a new race
      And the shuffled deck will be:
        | name  | followers |
        | Otter | 500       |
      Then the game goes on

    Scenario Outline: a die has been rolled
      Given <a race>
      And the drivers are Ann
      And the organizer starts a new tick
      When <Ann drives>
      Then no die has been rolled

      Examples:
        | a race         | Ann drives                    |
        | a new race     | Ann goes super and rolls 4    |
        | a new race     | the user writes "Ann super 4" |
        | an online race | Ann taps super                |

  Rule: A denial is not true of somebody who is not there

    Scenario: the players are ["Ann"]
      Given the drivers are Ann
      Then Anne does not win the race

    Scenario: Oter is not in the deck
      Given a game of Higher Lower
      Then A is not Oter

  Rule: A failure says what is so

    Scenario: the last action was refused: It is not your turn
      Given both fleets are placed at random
      And Player 1 fires at A1
      When Player 1 fires at A2
      Then it is refused
      And the answer is "hit"

    Scenario: The action before was refused: No tick is open
      Given the drivers are Ann
      When Ann goes super and rolls 4
      Then Ann's car is on step 4

  Rule: Checks that no small change to a feature makes false

    Scenario: players: Pippo
      When the user writes "add player Pippo"
      Then the system waits for a command

    Scenario: the question gives a count away
      Given the deck is dealt in this order:
        | name   | followers | description  |
        | Otter  | 500       | has 500 fans |
        | Badger | 200       |              |
      Then the question shows no follower counts

    Scenario: the question gives a count away
      Given the deck is dealt in this order:
        | name     | followers |
        | Otter500 | 500       |
        | Badger   | 200       |
      Then the counts are hidden

    Scenario: race.example.org
      Given an online race whose public address is "https://race.example.org/"
      Then the projector shows no address

    Scenario: the host command has not been started
      Given an online race
      Then it prints a private link whose key can create a race

    Scenario: "opened"
      Given the journal holds:
        """
        {"format":"rulebook journal","version":1}
        """
      When the host command is started
      And the organizer creates a race of 22 steps
      Then the journal is untouched

  Rule: A denial or a summary is no loophole

    Scenario: expected: 0
      Given Ann has 2 wounds
      Then Ann does not have a wound

    Scenario: the pegs there are
      Given both fleets are placed at random
      And Player 1 has sunk the Cruiser
      Then Player 1's upper grid does not have a red peg

    Scenario: the list is ["Frying pan"]
      Given Ann carries Frying pan
      Then Ann does not carry Frying Pan

    Scenario: D1 D2
      Given Player 1 places the Destroyer from D1 to D2
      Then Player 1's Destroyer does not cover D1 D2

    Scenario: these are sunk
      Given both fleets are placed at random
      And Player 1 has sunk the Cruiser and the Destroyer
      Then the Cruiser is not sunk

    Scenario: that fleet has not been placed
      Given a new game of Battleship
      Then Player 1 has 5 ships afloat

    Scenario: Pippo jumps to 12
      Given Pippo is on Start and Pluto is on space 13
      When Pippo rolls 4, 2
      Then Pluto jumps to 13

    Scenario: would throw away
      Given Pippo is on space 10
      And Pippo is in the lead
      And a new game of Goose without the prank
      Then there are no players
