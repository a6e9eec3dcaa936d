Feature: Firing
  The players take turns to call out a square, and the other answers truthfully.
  Player 1 goes first. On this page both players happen to have hidden their
  ships in the same way: `C`arrier, `B`attleship, c`R`uiser, `S`ubmarine and
  `D`estroyer.

  Background:
    Given both fleets lie like this:
      """
         1 2 3 4 5 6 7 8 9 10
      A  C C C C C . . . . .
      B  . . . . . . . . . .
      C  B . . . . . . . . .
      D  B . . R R R . . . .
      E  B . . . . . . . . .
      F  B . . . . . . . S .
      G  . . . . . . . . S .
      H  . . . . . . . . S .
      I  . . . . . . . . . .
      J  . . D D . . . . . .
      """
    And nobody has won yet

  Rule: A miss earns a white peg

    @source
    Scenario: A shot into open water
      When Player 1 fires at B7
      Then the answer is "miss"
      And Player 1's upper grid has a white peg at B7
      And it is Player 2's turn

  Rule: A hit earns a red peg on both players' grids
    The answer does not say which ship was hit. The boxed game would name it;
    this one follows Villis, and keeps the hunter guessing.

    @source
    Scenario: A shot that strikes a ship
      When Player 1 fires at D5
      Then the answer is "hit"
      And Player 1's upper grid has a red peg at D5
      And Player 2's lower grid has a red peg at D5
      And it is Player 2's turn

  Rule: A ship sinks when all its squares are hit, and only then is it named

    @source
    Scenario: The Destroyer goes down
      Given Player 1 has fired at J3
      When Player 1 fires at J4
      Then Player 2's Destroyer has a red peg in every square
      And the answer is "hit"
      And the Destroyer is announced as sunk
      And Player 1's upper grid has a red peg at J4
      And Player 2's lower grid has a red peg at J4
      And it is Player 2's turn

    Scenario: One square short
      Given Player 1 has fired at A1, A2, A3
      When Player 1 fires at A5
      Then the answer is "hit"
      And no ship is announced as sunk

  Rule: Sinking the last ship wins
    The turn passes after every shot, hit or miss, except the winning one.

    Background:
      Given Player 1 has sunk the Carrier, Battleship, Cruiser and Submarine
      And Player 1 has fired at J3

    @source
    Scenario: The last ship goes down
      When Player 1 fires at J4
      Then Player 2's Destroyer has a red peg in every square
      And Player 2 has 0 ships afloat
      And the answer is "hit"
      And Player 1's upper grid has a red peg at J4
      And Player 2's lower grid has a red peg at J4
      And the Destroyer is announced as sunk
      And Player 1 wins the battle

    Scenario: Four ships are not enough
      Then Player 2 has 1 ship afloat
      And nobody has won yet

    Scenario: The loser gets no parting shot
      Given Player 1 fires at J4
      When Player 2 fires at A1
      Then it is refused with "The battle is over"
      And nothing has changed
      And it is nobody's turn

  Rule: A shot that makes no sense costs no turn

    Scenario Outline: Try again
      Given Player 1 has fired at A1, B7
      When <player> fires at <square>
      Then it is refused with "<reason>"
      And nothing has changed
      And it is Player 1's turn

      Examples:
        | player   | square | reason                                     |
        | Player 1 | A1     | You have already fired at A1               |
        | Player 1 | b7     | You have already fired at B7               |
        | Player 1 | K1     | K1 is not on the grid, which is A1 to J10  |
        | Player 1 | A11    | A11 is not on the grid, which is A1 to J10 |
        | Player 1 | A0     | A0 is not on the grid, which is A1 to J10  |
        | Player 1 | 5B     | 5B is not on the grid, which is A1 to J10  |
        | Player 2 | J10    | It is not your turn                        |

  Rule: A player knows only what the pegs show
    The upper grid never shows a ship that has not been hit. Here `x` is a red
    peg and `o` a white one.

    Scenario: Both players' grids after two shots each
      When Player 1 fires at D5
      And Player 2 fires at A1
      And Player 1 fires at E5
      And Player 2 fires at J10
      Then Player 1's upper grid is:
        """
           1 2 3 4 5 6 7 8 9 10
        A  . . . . . . . . . .
        B  . . . . . . . . . .
        C  . . . . . . . . . .
        D  . . . . x . . . . .
        E  . . . . o . . . . .
        F  . . . . . . . . . .
        G  . . . . . . . . . .
        H  . . . . . . . . . .
        I  . . . . . . . . . .
        J  . . . . . . . . . .
        """
      And Player 1's lower grid is:
        """
           1 2 3 4 5 6 7 8 9 10
        A  x C C C C . . . . .
        B  . . . . . . . . . .
        C  B . . . . . . . . .
        D  B . . R R R . . . .
        E  B . . . . . . . . .
        F  B . . . . . . . S .
        G  . . . . . . . . S .
        H  . . . . . . . . S .
        I  . . . . . . . . . .
        J  . . D D . . . . . o
        """
