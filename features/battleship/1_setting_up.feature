Feature: Hiding the fleets
  Battleship is a guessing game for two. Each player hides five ships on a grid
  of ten rows, A to J, and ten columns, 1 to 10. They then take turns to fire at
  squares of the other's grid. Whoever first sinks all five ships wins.

  Each player has two grids. The *lower grid* holds their own ships. The *upper
  grid* starts empty, and records what their shots have found.

  Michael Villis specified the firing. He starts after the set-up, so the rules
  on this page are those of the boxed game.

  Rule: A ship lies in a straight line, across or down
    A ship is placed by its top left square. It never lies diagonally.

    Scenario Outline: The five ships
      When Player 1 places the <ship> at B2 <direction>
      Then Player 1's <ship> covers <squares>

      Examples:
        | ship       | direction | squares            |
        | Carrier    | across    | B2, B3, B4, B5, B6 |
        | Battleship | down      | B2, C2, D2, E2     |
        | Cruiser    | across    | B2, B3, B4         |
        | Submarine  | down      | B2, C2, D2         |
        | Destroyer  | across    | B2, B3             |

  Rule: A ship stays on the grid

    Scenario Outline: Right up to the edge
      When Player 1 places the Cruiser at <square> <direction>
      Then Player 1's Cruiser covers <squares>

      Examples:
        | square | direction | squares       |
        | J8     | across    | J8, J9, J10   |
        | H10    | down      | H10, I10, J10 |

    Scenario Outline: One square too far
      When Player 1 places the Cruiser at <square> <direction>
      Then it is refused with "The Cruiser would hang off the grid"
      And nothing has changed

      Examples:
        | square | direction |
        | A9     | across    |
        | I1     | down      |

  Rule: Ships may touch, but not overlap

    Background:
      Given Player 1 places the Carrier at C1 across

    Scenario: Side by side
      When Player 1 places the Destroyer at D1 across
      Then Player 1's Destroyer covers D1, D2

    Scenario: One across the other
      When Player 1 places the Destroyer at B3 down
      Then it is refused with "The Destroyer would overlap the Carrier"
      And nothing has changed

    Scenario: The other player has a sea of their own
      When Player 2 places the Destroyer at B3 down
      Then Player 2's Destroyer covers B3, C3

  Rule: Ships can be moved until the first shot, and never after

    Scenario: Second thoughts
      Given Player 1 places the Cruiser at A1 across
      When Player 1 places the Cruiser at A2 down
      Then Player 1's Cruiser covers A2, B2, C2

    Scenario Outline: No slipping away under fire
      Given both fleets are placed at random
      And Player 1 fires at A1
      When <a player moves ships>
      Then it is refused with "Ships cannot move once firing has started"
      And nothing has changed

      Examples:
        | a player moves ships                       |
        | Player 2 places the Destroyer at J9 across |
        | Player 1 places a random fleet             |

  Rule: Firing waits until all ten ships are placed

    Scenario Outline: One fleet is a ship short
      Given <ready> places a random fleet
      And <slow> places the Carrier at A1 across
      And <slow> places the Battleship at B1 across
      And <slow> places the Cruiser at C1 across
      And <slow> places the Submarine at D1 across
      When Player 1 fires at A1
      Then it is refused with "Both fleets must be placed before firing"
      And nothing has changed

      Examples:
        | ready    | slow     |
        | Player 1 | Player 2 |
        | Player 2 | Player 1 |

  Rule: Every legal fleet is equally likely to be the random one
    When two ships collide, the whole fleet is drawn again. Drawing only the
    second ship again would favour some layouts, and an opponent could learn that.

    Scenario: A hint for hunters: try the edges
      A fifth of the Carrier's positions lie along an edge. They leave more room
      for the other ships, so nearly a quarter of all fleets have it there.

      When 20000 fleets are drawn at random
      Then the Carrier lies along an edge in 22% to 26% of them
      And every ship has been on every square
