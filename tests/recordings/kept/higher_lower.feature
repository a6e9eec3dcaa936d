Feature: Higher Lower, recorded
  A game played at the console, with its luck written out. If a reply looks
  wrong, change it to the one you expected: this is then a failing test.

  Scenario: The game as it was played
    Given the shuffled deck will be:
      | name   | followers | description    | country |
      | Otter  | 500       | swims \| dives |         |
      | Heron  | 900       |                |         |
      | Badger | 500       | digs           |         |
    When the user starts "rulebook higher-lower"
    Then the system responds:
      """
      A: Otter, swims | dives
      B: Heron
      Who has more followers, A or B?
      """

    When the user writes "a"
    Then the system responds:
      """
      Wrong. Otter has 500 followers and Heron has 900.
      Final score: 0
      """
