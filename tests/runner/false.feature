@wip
Feature: False scenarios
  Each must fail, with the words of its title in the message. The tag keeps one
  that cannot even start from stopping the others.

  Rule: Givens do not contradict each other

    Scenario Outline: contradicts
      Given <a fact>
      And <another>
      Then the game should not be over

      Examples:
        | a fact                                 | another                              |
        | Ann's car is on step 0 with 0 damage   | Ann's car is on step 8 with 0 damage |
        | the track is 22 steps long             | the track is 12 steps long           |
        | Ann's car is 3 steps from the final    | the track is 30 steps long           |
        | the drivers are Ann                    | Cy's car is on step 4 with 0 damage  |
        | Ann's car is on step 4 with 0 damage   | Ann has won                          |
        | Pippo is on Start                      | Pippo is on space 7                  |
        | Pippo joins the game on space 4        | Pippo is on space 7                  |
        | the players are Pippo                  | the players are Pippo and Pluto      |
        | Player 1 places the Cruiser at A1 down | both fleets are placed at random     |
        | Player 1's Cruiser lies at A1 down     | Player 1's Cruiser lies at B2 down   |
        | Ann has 0 wounds                       | Ann has 1 wound                      |
        | Ann has 1 wound                        | Ann is dead                          |
        | Ann has 3 XP                           | Ann has 7 XP                         |

    Scenario Outline: the rules refuse this
      Given <a fact>
      And <one that cannot stand beside it>
      Then the game should not be over

      Examples:
        | a fact                                | one that cannot stand beside it |
        | Pippo is on space 10                  | Pluto is on space 10            |
        | Ann's car is on step 15 with 0 damage | the track is 12 steps long      |

    Scenario: the list is ["Cy", "Ann"]
      Given Cy's car is on step 4 with 0 damage
      And the drivers are Ann
      Then there should be 2 drivers

    Scenario: whose turn it is
      Given both fleets are placed at random
      And it is Player 2's turn
      And it is Player 1's turn
      Then it should be Player 1's turn

    Scenario Outline: would throw away
      Given <set-up>
      And <a new start>
      Then the game should not be over

      Examples:
        | set-up                           | a new start                      |
        | the drivers are Ann              | a race                           |
        | the prank is off                 | a game of Goose on a plain board |
        | a game of Goose on a plain board | a game of Goose                  |
        | Pippo is on space 4              | the user starts "rulebook goose" |
        | the survivors are Ann            | a game of Zombie Survivor        |
        | a deck of 3 accounts             | a deck of 5 accounts             |

  Rule: Luck that nobody stated decides nothing

    Scenario Outline: luck would decide this
      Given <a game>
      And <a start>
      When <an action>
      Then <a result>

      Examples:
        | a game                                 | a start                         | an action                                         | a result                                                |
        | both fleets are placed at random       | it is Player 1's turn           | Player 1 fires at A1                              | the shot should be a miss                               |
        | both fleets are placed at random       | it is Player 1's turn           | Player 1 fires at A1                              | Player 2's Carrier should not cover J1                  |
        | both fleets are placed at random       | Player 1 sinks the Carrier      | Player 2 fires at A1                              | Player 2's upper grid should not have a white peg at A6 |
        | a game of Higher Lower                 | the player guesses right        | the player answers "a"                            | the guess should be right                               |
        | a game of Higher Lower                 | the player guesses right        | the player guesses right until no account is left | the score should be 25                                  |
        | Otter has 5 followers and Badger has 3 | the player guesses right        | the player answers "b"                            | the guess should be right                               |
        | a deck of 5 accounts                   | the player answers "b"          | the player answers "a"                            | it should be refused with "The game is over"            |
        | the drivers are Ann                    | the organizer starts a new tick | Ann goes normal                                   | Ann's car should be on step 1                           |
        | the drivers are Ann                    | the organizer starts a new tick | Ann goes 2 steps                                  | Ann's car should have 1 damage                          |

    Scenario Outline: luck would decide this
      Given <a game>
      And <something that leaves much open>
      Then <a result>

      Examples:
        | a game                           | something that leaves much open                  | a result                            |
        | a race                           | Ann has won                                      | Ann's car should have 0 damage      |
        | the drivers are Ann and Bob      | Ann has won                                      | Bob's car should be on step 0       |
        | both fleets are placed at random | Player 1 has won                                 | Player 1 should have 5 ships afloat |
        | the survivors are Ann            | Ann kills 19 zombies, choosing Tough if possible | Ann should have the skill Hoard     |

    Scenario: luck would decide this (what is discarded)
      Given the survivors are Ann
      And Ann picks up Bat, Pan, Rope, Torch and Water
      And Ann takes 1 wound
      When Ann discards whatever is too much to carry
      Then Ann should carry Bat

    Scenario: no step says whose turn it is
      Given both fleets are placed at random
      And Player 1 has fired at J3
      Then it should be Player 2's turn

    Scenario: it was accepted
      Given both fleets are placed at random
      And Player 1 sinks the Carrier
      When Player 2 fires at A6
      Then it should be refused with "You have already fired at A6"

    Scenario: no guess is wrong
      Given Otter has 500 followers and Badger has 500
      When the player guesses wrong
      Then the guess should be wrong

  Rule: Luck that is stated is used, and a refusal is expected

    Scenario Outline: stated but never used
      Given <a game>
      And <luck>
      Then the game should not be over

      Examples:
        | a game                    | luck                                    |
        | a game of Zombie Survivor | the clock will read 2026-10-31 21:00:00 |
        | a race                    | the dice will show 4                    |
        | a game of Goose           | the computer will fire at A1            |

    Scenario: have made Ann's die a 6
      Given the drivers are Ann
      And the dice will show 6
      And the organizer starts a new choose-later tick
      When Ann goes super and rolls 4
      Then Ann's car should have 1 damage

    Scenario: have made Ann's die a 2
      Given the drivers are Ann
      And the dice will show 2
      And the organizer starts a new tick
      When Ann goes super and rolls 6
      Then Ann's car should be on step 6

    Scenario: The clock is read once
      Given the survivors are Ann
      Then the history should date the start at 1970-01-01 00:00:00

    Scenario: does not expect that: Ann cannot carry more than 5 items
      Given the survivors are Ann
      When Ann picks up Bat, Pan, Rope, Torch, Water and Katana
      Then Ann should not carry Katana

    Scenario: The action before was refused: No tick is open
      Given the drivers are Ann
      When Ann goes super and rolls 4
      Then Ann's car should be on step 4

  Rule: A check of an action is about the whole of the last one

    Scenario Outline: the action changed the game
      Given <set-up>
      When <something happens>
      Then nothing should have changed

      Examples:
        | set-up                | something happens         |
        | the survivors are Ann | Ann takes 3 wounds        |
        | the drivers are Ann   | Bob and Ann join the race |

    Scenario: the step before it tried none
      Given both fleets are placed at random
      And Player 1 has fired at J3
      Then the shot should be a miss

    Scenario: the last action must be the shot
      Given both fleets are placed at random
      When Player 1 sinks every ship but the Destroyer
      Then the shot should not sink the Carrier

    Scenario: Pippo has moved
      Given the players are Pippo and Pluto
      When Pippo rolls 1, 2
      And Pluto rolls 2, 2
      Then Pippo should not have moved

    Scenario: the list is ["Otter has 500"
      Given the deck is dealt in this order:
        | name   | followers |
        | Otter  | 500       |
        | Badger | 200       |
        | Heron  | 900       |
      When the player answers "a"
      And the player answers "b"
      Then it should not be revealed that Otter has 500 followers

  Rule: A value is whole, and one that the game has

    Scenario Outline: a check of that name would say nothing
      Given <set-up>
      And <an action>
      Then <a denial>

      Examples:
        | set-up                  | an action                       | a denial                                |
        | the drivers are Ann     | the organizer starts a new tick | the tick should not be waiting for Anne |
        | "Mary Jane" is on Start | "Mary Jane" rolls 1, 2          | Mary should not have won                |
        | the survivors are Ann   | Ann picks up "Water pistol"     | Ann should not carry Water              |

    Scenario Outline: no history of this game could have the line
      Given the survivors are Ann
      When Ann picks up "Water pistol"
      Then the history <claim>

      Examples:
        | claim                               |
        | should mention "Ann picks up Water" |
        | should not mention "Ann died"       |
        | should not mention "Bob dies"       |

    Scenario: the list is ["The game starts"
      Given the survivors are Ann
      When Ann picks up "Frying pan"
      Then the history should not mention "Ann picks up Frying Pan"

    Scenario: Oter is not in the deck
      Given Otter has 500 followers and Badger has 200
      Then A should not be Oter

    Scenario: the reply is
      Given MaryAnn is on space 4
      And Bob is on Start
      When Bob rolls 2, 2
      Then the reply should end with "Ann, who returns to Start"

    Scenario: the last space is 63
      Given Pippo is on Start
      Then Pippo should not be on space 64

    Scenario: say who or what She is
      Given She's car is on step 5 with 3 damage
      Then there should be 1 driver

    Scenario: the list is ["Ann", "Bob"]
      Given the drivers are Ann and Bob
      When these ticks are played:
        | Ann      | Bobb |
        | normal 2 |      |
      Then Ann's car should be on step 2

  Rule: A sentence means what its English says

    Scenario: but got: Room { in_hand: 0
      Given the survivors are Ann
      When Ann picks up Bat, Pan, Rope, Torch and Water
      Then Ann should have room for 2 in hand and 3 in reserve

    Scenario: no race stands like this
      Given Ann's car is on step 5 with 6 damage
      Then the game should not be over

    Scenario: with no race around them
      When a driver's moves are super 4, normal 2
      Then there should be 2 drivers

    Scenario: expected: 7
      Given Ann has 7 XP
      When Ann kills zombies until gaining +1 Action
      Then Ann should have 7 XP

    Scenario: that fleet has not been placed
      Given a game of Battleship
      Then Player 1 should have 5 ships afloat

    Scenario: the list is ["Otter", "Badger"]
      Given Otter has 500 followers and Badger has 200
      When the player answers "a"
      Then the counts should be hidden

    Scenario: the number of dice rolled is 1
      Given the drivers are Ann
      And the organizer starts a new tick
      When Ann goes super and rolls 4
      Then a die should not have been rolled

    Scenario: the doc string is empty
      Given the survivors are Ann
      Then the history should end with:
        """
        """

    Scenario: the table is empty
      Given the drivers are Ann
      When these ticks are played:
        | Ann |
      Then Ann's car should be on step 0

    Scenario: the scenario plays a recording
      When the user starts "rulebook race"
      Then nothing should have changed
