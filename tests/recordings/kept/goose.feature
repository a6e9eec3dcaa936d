Feature: The Goose game, recorded
  A game played at the console, with its luck written out. If a reply looks
  wrong, change it to the one you expected: this is then a failing test.

  Scenario: The game as it was played
    When the user starts "rulebook goose"
    Then the system waits for a command

    When the user writes "add player Pippo"
    Then the system responds "players: Pippo"

    When the user writes "add player Zoë"
    Then the system responds "players: Pippo, Zoë"

    Given the dice will show 2, 4
    When the user writes "move Pippo"
    Then the system responds "Pippo rolls 2, 4. Pippo moves from Start to The Bridge. Pippo jumps to 12"

    When the user writes "move Zoë 4, 2"
    Then the system responds "Zoë rolls 4, 2. Zoë moves from Start to The Bridge. Zoë jumps to 12. On 12 there is Pippo, who returns to Start"

    When the user writes "move Pluto"
    Then the system responds "Pluto: no such player"
