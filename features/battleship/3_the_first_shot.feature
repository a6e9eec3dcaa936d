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

      Examples:
        | ready    | slow     |
        | Player 1 | Player 2 |
        | Player 2 | Player 1 |

  Rule: Ships can be moved until the first shot, and never after

    Background:
      Given Player 2's Destroyer lies at J3 across
      And the other ships are placed at random
      And Player 1 fires at J3

    Scenario: No slipping away under fire
      When Player 2 places the Destroyer at J9 across
      Then it should be refused with "Ships cannot move once firing has started"
      And nothing should have changed

    Scenario: No new fleet either
      When Player 1 places a random fleet
      Then it should be refused with "Ships cannot move once firing has started"
      And nothing should have changed
