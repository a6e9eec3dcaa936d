@fine-print
Feature: The fine print of Higher Lower
  Nobody needs this page to play. It holds what a careful programmer would ask.

  Rule: Any account can come first

    Scenario: A hundred shuffles
      Given the deck is dealt in this order:
        | name   | followers |
        | Otter  | 500       |
        | Badger | 200       |
        | Heron  | 900       |
      When the deck is shuffled for 100 games
      Then Otter, Badger and Heron should each have opened a game
