Feature: The first shot
  Hiding ends and firing begins with the first shot, and the two never mix.

  Rule: Firing waits until all ten ships are placed

    Scenario: Both are ready
      Given Player 2's Destroyer lies at J3 across
      And the other ships are placed at random
      When Player 1 fires at J3
      Then the shot should be a hit

    Scenario Outline: One fleet is a ship short
      Given <ready> places a random fleet
      And <slow>'s Carrier lies at A1 across
      And <slow>'s Battleship lies at B1 across
      And <slow>'s Cruiser lies at C1 across
      And <slow>'s Submarine lies at D1 across
      When Player 1 fires at A1
      Then it should be refused with "Both fleets must be placed before firing"
      And nothing should have changed
      When <slow> places the Destroyer at E1 across
      Then it should not be refused

      Examples:
        | ready    | slow     |
        | Player 1 | Player 2 |
        | Player 2 | Player 1 |

  Rule: Ships can be moved until the first shot, and never after

    Scenario: A last-minute move
      Given both fleets lie like this:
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
      And Player 2 places the Destroyer at J9 across
      When Player 1 fires at E1
      Then the shot should be a miss
      And Player 1's Destroyer should cover E1, E2

    Scenario Outline: No slipping away under fire
      Given both fleets are placed at random
      And Player 1 fires at J3
      When <player> places <ships>
      Then it should be refused with "Ships cannot move once firing has started"
      And nothing should have changed

      Examples:
        | player   | ships                      |
        | Player 2 | the Destroyer at J9 across |
        | Player 1 | the Carrier at A1 down     |
        | Player 2 | a random fleet             |
