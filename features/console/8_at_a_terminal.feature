Feature: At a terminal
  A person at a terminal gets more than a script does: a prompt that says who is
  next, shorthands, drawings, remarks and another round. None of it changes a
  reply, and a recording holds each shorthand as the command that it stands for.

  Rule: In the race, `n` or `s` is all that anybody types
    The prompt names the driver. Ticks start by themselves, of the same kind as
    the last.

    Background:
      Given the user sits down at a terminal to "rulebook race --track 10 --record race.feature"
      And the user has entered "add player Ann" and "add player Bob"

    Scenario: A tick for two
      Given the dice will show 2
      When the user enters "s 4"
      Then the prompt is "Bob, n or s>"
      When the user enters "n"
      Then the terminal shows "Tick 2. Normal or super?"
      And the prompt is "Ann, n or s>"
      And the file "race.feature" mentions "the user writes "Bob normal"", and no seed

    Scenario: Choose-later ticks go on being choose-later
      Given the dice will show 1, 2, 5, 6
      When the user enters "tick later", "n" and "n"
      Then the terminal shows "Ann has a 5, Bob has a 6"

    Scenario: A driver is told once of being stuck on normal
      When the user enters "s 3", "n 2", "s 3" and "n 2"
      Then the terminal shows "Ann is stuck on normal: with 2 damage, only super still moves the car"
      When the user enters "n 6" and "n 2"
      Then the terminal does not show "stuck"

    Scenario: The race ends with each driver against their own dice
      When the user enters "s 3", "n 2", "s 3", "n 2", "n 2", "n 2", "n 2", "n 2", "n 2" and "s 6"
      Then the terminal shows "Ann: step 5 against 8. The debt came due at tick 4"
      And the terminal shows "Bob: step 14 against 10. Super paid off, by 4 steps"

  Rule: One person can race the computer
    Careful never goes super, and Reckless always does. Sprinter saves super for
    the last 7 steps. They drive after the people.

    Background:
      Given the user sits down at a terminal to "rulebook race --track 10"
      And the user has entered "add player Ann" and "add computers"

    Scenario: Three ways to drive
      Given the dice will show 2, 2, 2
      When the user enters "n 2"
      Then the terminal shows "Careful goes normal"
      And the terminal shows "Reckless goes super"
      And the terminal shows "Sprinter goes normal"
      Given the dice will show 2, 2, 2, 2, 2, 2
      When the user enters "n 2" and "n 2"
      Then the terminal shows "Sprinter goes super"

    Scenario: They stay for another round
      Given the dice will show 1, 1, 1, 1, 1, 1, 1, 1, 1
      And the user has entered "s 6" and "s 6"
      When the user enters "again"
      Then the terminal shows "players: Ann, Careful, Reckless, Sprinter"
      When the user enters "n 1"
      Then the prompt is "Ann, n or s>"

  Rule: In Goose, the prompt names the next player, and `move` moves them
    It is a courtesy. Anybody may still be moved by name.

    Background:
      Given the user sits down at a terminal to "rulebook goose"
      And the user has entered "add player Pippo" and "add player Pluto"

    Scenario: Taking turns
      Given the dice will show 1, 2
      When the user enters "move"
      Then the terminal shows "Pippo moves from Start to 3"
      And the prompt is "Pluto's turn>"
      When the user enters "move 2, 2"
      Then the terminal shows "Pluto moves from Start to 4"
      And the prompt is "Pippo's turn>"

    Scenario: `board` draws a lane for each player
      When the user enters "move 1, 2" and "board"
      Then the terminal shows "...@.GB..G"

  Rule: Every game offers another round
    In a recording, each round is a scenario of its own.

    Scenario: Higher Lower keeps the best score of the sitting
      Given the shuffled deck will be:
        | name   | followers |
        | Otter  | 500       |
        | Badger | 200       |
        | Heron  | 900       |
      And the shuffled deck will be:
        | name   | followers |
        | Badger | 200       |
        | Otter  | 500       |
        | Heron  | 900       |
      And the user sits down at a terminal to "rulebook higher-lower --record quiz.feature"
      When the user enters "a" and "a"
      Then the terminal shows "Your best so far is 1. Another round? Type again, or quit"
      And the user is not at the shell
      When the user enters "again" and "a"
      Then the terminal shows "Final score: 0"
      And the terminal shows "Your best so far is 1"
      And the file "quiz.feature" mentions "Scenario: Round 2", and no seed
      When the user enters "quit"
      Then the user is at the shell

    Scenario: The last survivor's story can still be read
      Given the clock will read 2026-10-31 21:00:00
      And the user sits down at a terminal to "rulebook survivors"
      When the user enters "add survivor Ann", "wound Ann" and "wound Ann"
      Then the terminal shows "Another round?"
      When the user enters "history"
      Then the terminal shows "Ann dies"

  Rule: Through a pipe there are no shorthands

    Scenario: A script is answered as it always was
      When the user runs "rulebook goose" and types:
        """
        add player Pippo
        move
        board
        """
      Then the output is:
        """
        players: Pippo
        Say who moves, for example: move Pippo
        That is not a command. Try add player NAME, move NAME, new game or help
        """
