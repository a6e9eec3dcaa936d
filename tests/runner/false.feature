@wip
Feature: False scenarios
  Each must fail, with the words of its title in the message. The tag keeps one
  that cannot even start from stopping the others.

  Rule: A Then about a game that has not started

    Scenario: has not started any game
      Then nobody has won yet

    Scenario: That is a sentence of Emerson's car race
      Given a new game of Goose
      Then the race goes on

    Scenario: but got: ["Pippo"]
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

    Scenario: cannot get there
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

    Scenario Outline: undefined step
      Given the survivors are Ann
      When <something happens>
      Then <something is so>

      Examples:
        | something happens          | something is so             |
        | Ann picks up nothing       | Ann is alive                |
        | the dice will show nothing | Ann is alive                |
        | Ann is wounded             | the output mentions nothing |
        | Ann is wounded             | nobody is alive             |

    Scenario: the text is empty
      Given the survivors are Ann
      Then the history includes ""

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

    Scenario: no step above has brought in "Anne"
      Given the drivers are Ann
      Then Anne does not win the race

    Scenario: no step above has brought in "Oter"
      Given a game of Higher Lower
      Then A is not Oter

  Rule: A failure says what is so

    Scenario: the shot was refused: It is not your turn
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

    Scenario: expected: 0
      Given both fleets are placed at random
      And Player 1 has sunk the Cruiser
      Then Player 1's upper grid does not have a red peg

    Scenario: the list is ["Frying pan"]
      Given Ann carries Frying pan
      Then Ann does not carry Frying Pan

    Scenario: undefined step
      Given Player 1 places the Destroyer from D1 to D2
      Then Player 1's Destroyer does not cover D1 D2

    Scenario: these are afloat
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

  Rule: A scenario plays one game

    Scenario Outline: That is a sentence of
      Given <one game>
      When <another>
      Then the game should not be over

      Examples:
        | one game               | another                         |
        | Ann is dead            | a new game starts               |
        | a new quiz             | Ann and Bob join                |
        | a game of Goose        | the organizer starts a new tick |
        | both fleets are placed | the player answers "a"          |

    Scenario: but the scenario plays the Goose game
      Given a game of Goose
      When the user starts "rulebook race"
      Then the game should not be over

    Scenario: has not started any game
      When the user writes "add player Pippo"
      Then the system should respond "players: Pippo"

  Rule: A state after a When does not make itself true

    Scenario Outline: set-up after a When
      Given <a game>
      When <an action>
      And <a state>
      Then the game should not be over

      Examples:
        | a game                 | an action            | a state                       |
        | Ann has 0 wounds       | Ann takes 1 wound    | Ann is dead                   |
        | both fleets are placed | Player 1 fires at A1 | it is Player 1's turn         |
        | both fleets are placed | Player 1 fires at A1 | Player 2's Destroyer is sunk  |
        | both fleets are placed | Player 1 fires at A1 | Player 1 has sunk the Cruiser |
        | Pippo is on Start      | Pippo rolls 1, 2     | Pluto is on space 9           |

  Rule: Loose words are no name and no item

    Scenario Outline: undefined step
      Given Ann carries Bat and Pan
      When <something happens>
      Then <something is so>

      Examples:
        | something happens          | something is so                |
        | Ann picks up 6 items       | it is accepted                 |
        | Ann picks up Rope and dies | Ann is alive                   |
        | Ann picks up Rope & Torch  | Ann carries 3 items            |
        | everyone joins             | there are 2 survivors          |
        | Ann is wounded             | Ann does not carry Bat.        |
        | Ann is wounded             | Ann does not carry Bat or Rope |
        | Ann is wounded             | she is not dead                |

    Scenario: say who or what She is
      Given Ann's car is on step 5
      And She's car has 3 damage
      Then Ann's car should have 0 damage

    Scenario: the list is ["Ann", "Bob"]
      Given the drivers are Ann and Bob
      When these ticks are played:
        | Ann      | Bobb |
        | normal 2 |      |
      Then Ann should be ahead of Bob

    Scenario: there is MaryAnn
      Given the players are Ann and Bob
      And MaryAnn is on space 4
      When Bob rolls 2, 2
      Then the reply should contain "Ann, who returns"

  Rule: A denial needs something to deny

    Scenario Outline: no step above has brought in
      Given Ann carries Bat
      Then <a denial>

      Examples:
        | a denial                                  |
        | Ann should not carry Batt                 |
        | Ann should not have Rope in reserve       |
        | Bob should not be in the game             |
        | the history should not mention "Bob dies" |

    Scenario: the last space is 63
      Given Pippo is on Start
      Then Pippo should not be on space 64

    Scenario: deny one phrase in each step
      Given Pippo is on space 4
      When Pippo rolls 1, 1
      Then the reply should not contain "Bridge" or "Goose"

    Scenario: Pippo Wins
      Given Pippo is on space 60
      When Pippo rolls 1, 2
      Then the reply should not contain "wins"

  Rule: Every word counts

    Scenario Outline: That was before the last action
      Given Pippo is on Start
      When Pippo rolls 1, 2
      Then Pippo <claim>

      Examples:
        | claim                    |
        | stays on space 3         |
        | remains on space 3       |
        | is still on space 3      |
        | is no longer on space 10 |

    Scenario: the list is ["+1 Action", "Hoard"]
      When Ann joins the survivors
      And Ann kills 19 zombies
      And Ann chooses Hoard
      Then Ann only has Hoard

    Scenario: the game goes on
      Given a game of Higher Lower
      When the player guesses right
      Then the final score is 1

    Scenario: but got: 1
      Given the drivers are Ann
      And the organizer starts a new tick
      When the organizer starts the first tick
      Then the tick should be open

    Scenario: but got: 2
      Given Ann has 2 wounds
      Then Ann does not have any wounds

  Rule: No check passes by a move that a Given made up, an earlier shot, or the other fleet

    Background:
      Given Player 2's Destroyer lies at J3 across
      And Player 2 has no ship at B7
      And the other ships are placed at random

    Scenario: last action must be the shot
      Given Player 1 has fired at J3
      Then the shot should be a miss

    Scenario: made up the shot that passed the turn on
      Given Player 1 has fired at J3
      Then it should be Player 1's turn

    Scenario: made up Player 2's shot
      Given Player 1 has fired at J3
      Then Player 2 has fired 1 shot

    Scenario: but got: None
      Given Player 1 sinks the Destroyer
      And it is Player 1's turn
      When Player 1 fires at B7
      Then Player 1 sinks the Destroyer

    Scenario: these are afloat
      Given Player 2 sinks the Destroyer
      When Player 1 fires at J3
      Then the Destroyer is sunk

    Scenario: made up how the game ended
      Given the game is over
      Then Player 1 should have won

  Rule: Luck that nobody stated decides nothing

    Scenario Outline: luck would decide this
      Given <a game>
      When <an action>
      Then <a result>

      Examples:
        | a game                 | an action                                         | a result                               |
        | both fleets are placed | Player 1 fires at A1                              | the shot should be a miss              |
        | both fleets are placed | Player 1 fires at A1                              | Player 2's Carrier should have 0 hits  |
        | both fleets are placed | Player 1 fires at A1                              | Player 2's Carrier should not cover J1 |
        | a game of Higher Lower | the player answers "a"                            | the guess should be right              |
        | a deck of 5 accounts   | the player answers "a"                            | the game should not be over            |
        | a game of Higher Lower | the player guesses right until no account is left | the score should be 49                 |

    Scenario: no guess is wrong
      Given Otter has 500 followers and Badger has 500
      When the player guesses wrong
      Then the guess should be wrong

    Scenario: name A first
      Given B has 5 followers and A has 2
      When the player answers "a"
      Then the guess should be right
