@fine-print
Feature: The fine print of Battleship
  Nobody needs this page to play. It holds what a careful programmer would ask.

  Rule: Every legal fleet is equally likely to be the random one
    When two ships collide, the whole fleet is drawn again. Drawing only the
    second ship again would favour some layouts, and an opponent could learn that.

    Scenario: The Carrier lies along an edge a little more often than you would think
      A fifth of the Carrier's positions lie along an edge. They leave more room
      for the other ships, so nearly a quarter of all fleets have it there.

      When 10000 fleets are drawn at random
      Then the Carrier should lie along an edge in 23% to 26% of them
      And every ship should have been on every square

  Rule: A random fleet takes the place of any ships placed before

    Scenario: A second draw
      Given Player 2 places a random fleet
      And the next random fleet will be:
        """
           1 2 3 4 5 6 7 8 9 10
        A  C B R S D . . . . .
        B  C B R S D . . . . .
        C  C B R S . . . . . .
        D  C B . . . . . . . .
        E  C . . . . . . . . .
        F  . . . . . . . . . .
        G  . . . . . . . . . .
        H  . . . . . . . . . .
        I  . . . . . . . . . .
        J  . . . . . . . . . .
        """
      When Player 2 places a random fleet
      Then Player 2's Cruiser should cover A3, B3, C3
