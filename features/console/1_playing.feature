Feature: Playing at the console
  `rulebook GAME` plays a game: you type a line, and it replies. At a terminal
  you also get a prompt with line editing and history, colour, and a picture of
  the board. Through a pipe there are only the replies, so a script can play.

  Rule: With no game named, rulebook lists them

    Scenario: The list of games
      When the user runs "rulebook"
      Then it exits with code 0
      And the output mentions goose, race, battleship, survivors and higher-lower

    Scenario: A game that does not exist
      When the user runs "rulebook gose"
      Then it exits with code 2
      And the error mentions "goose"

  Rule: Through a pipe there is nothing but replies
    Refusals are replies like any other, and play goes on after them.

    Scenario: A short game
      When the user runs "rulebook goose" and types:
        """
        add player Pippo

        jump Pippo
        move Pippo 1, 2
        """
      Then it exits with code 0
      And the output is:
        """
        players: Pippo
        That is not a command. Try add player NAME, move NAME, new game or help
        Pippo rolls 1, 2. Pippo moves from Start to 3
        """

    Scenario: Each reply comes at once
      Given "rulebook goose" is running
      When it is sent "add player Pippo"
      Then it answers "players: Pippo" before its input ends

  Rule: Every game knows help and quit

    Scenario Outline: Asking for help
      When the user runs "rulebook <game>" and types:
        """
        help
        """
      Then the output mentions <command> and quit

      Examples:
        | game         | command         |
        | goose        | move NAME       |
        | race         | standings       |
        | battleship   | place random    |
        | survivors    | equip NAME ITEM |
        | higher-lower | more followers  |

    Scenario: Nothing is read after quit
      When the user runs "rulebook goose" and types:
        """
        add player Pippo
        QUIT
        add player Pluto
        """
      Then it exits with code 0
      And the output is:
        """
        players: Pippo
        """

  Rule: No input can crash a game
    A line has at most 1000 characters.

    Scenario Outline: A line that cannot be read
      Given "rulebook goose" is running
      When it is sent <a bad line>
      Then it answers "<reply>" before its input ends
      When it is sent "add player Pippo"
      Then it answers "players: Pippo" before its input ends

      Examples:
        | a bad line               | reply                              |
        | a megabyte on one line   | A line has at most 1000 characters |
        | bytes that are not UTF-8 | That line is not UTF-8 text        |
        | a terminal escape code   | That line holds a control code     |

    Scenario: Nobody is listening any more
      Given "rulebook goose" is running
      When its output is closed
      And it is sent "add player Pippo"
      Then it exits with code 0

  Rule: A seed repeats a game

    Scenario Outline: The same seed gives the same luck, and another seed does not
      When the user plays "<lines>" in "rulebook <game>" with the seeds 7, 7 and 8
      Then the first two games are the same, and the third is different

      Examples:
        | game         | lines                                                |
        | goose        | add player Ann; move Ann; move Ann; move Ann         |
        | race         | add player Ann; tick later; tick later; tick later   |
        | battleship   | place random; fire A1; show                          |
        | higher-lower | a                                                    |

  Rule: Goose can leave out its extras

    Scenario: No Bridge and no prank
      Given the user starts "rulebook goose --plain --no-prank"
      And the user writes "add player Pippo"
      And the user writes "add player Pluto"
      And the user writes "move Pippo 4, 2"
      When the user writes "move Pluto 3, 3"
      Then the system responds "Pluto rolls 3, 3. Pluto moves from Start to 6"
