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

  Rule: Names that look the same are one account

    Scenario: Two kinds of apostrophe
      When the deck is dealt in this order:
        | name   | followers |
        | O'Neil | 500       |
        | O’Neil | 200       |
      Then it should be refused with "O’Neil is in the deck twice"
