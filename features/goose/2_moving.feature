Feature: Moving
  A turn is one throw of two dice. The user may throw real dice and type what
  they show, or leave the throwing to the game.

  @kata-2
  Rule: A player moves forward by the sum of the dice
    The kata grows in stages, and its first moves come before it has a Bridge.
    So its dialogue is played here on a *plain board*, with no special spaces.

    @source
    Scenario: The first moves
      Given a new game of Goose on a plain board
      And Pippo is on Start
      And Pluto is on Start
      When the user writes "move Pippo 4, 2"
      Then the system responds "Pippo rolls 4, 2. Pippo moves from Start to 6"
      When the user writes "move Pluto 2, 2"
      Then the system responds "Pluto rolls 2, 2. Pluto moves from Start to 4"
      When the user writes "move Pippo 2, 3"
      Then the system responds "Pippo rolls 2, 3. Pippo moves from 6 to 11"

    Scenario Outline: The smallest throw and the largest
      Given a new game of Goose
      And Pippo is on space 30
      When the user writes "move Pippo <dice>"
      Then the system responds "Pippo rolls <dice>. Pippo moves from 30 to <space>"
      And Pippo is on space <space>

      Examples:
        | dice | space |
        | 1, 1 | 32    |
        | 6, 6 | 42    |

  @kata-4
  Rule: With no dice typed, the game throws them

    Background:
      Given a new game of Goose

    @source
    Scenario: The game throws for Pippo
      Given Pippo is on space 4
      And the dice will show 1, 2
      When the user writes "move Pippo"
      Then the system responds "Pippo rolls 1, 2. Pippo moves from 4 to 7"

    Scenario: The game's dice have six faces
      Fair dice miss a face in 60 throws about twice in a billion tries.

      When the game throws the dice for 60 moves
      Then it has thrown every face from 1 to 6, and no other

  Rule: Typed dice are two numbers from 1 to 6
    The comma is optional. A slip is refused rather than replaced by a random
    throw, which would move the player by dice that nobody meant.

    Background:
      Given a new game of Goose
      And Pippo is on Start

    Scenario Outline: Other ways to type the dice
      When the user writes "move Pippo <dice>"
      Then the system responds "Pippo rolls 1, 2. Pippo moves from Start to 3"

      Examples:
        | dice |
        | 1,2  |
        | 1 2  |

    Scenario Outline: A slip moves nobody
      When the user writes "<line>"
      Then it is refused with "<reason>"
      And nothing has changed

      Examples:
        | line               | reason                               |
        | move Pippo 7, 1    | A die shows 1 to 6, not 7            |
        | move Pippo 1, 0    | A die shows 1 to 6, not 0            |
        | move Pippo 4       | Type two dice, or none to throw them |
        | move Pippo 1, 2, 3 | Type two dice, or none to throw them |
        | move Pluto 1, 2    | Pluto: no such player                |
        | move Pluto         | Pluto: no such player                |

  Rule: The players keep their own turn order
    The kata enforces none, and lets one player play alone.

    Scenario: Pluto moves first, and twice
      Given a new game of Goose
      And Pippo is on Start
      And Pluto is on Start
      When the user writes "move Pluto 1, 2"
      And the user writes "move Pluto 2, 2"
      Then Pluto is on space 7
      And Pippo is on Start
