Feature: Battleship, recorded
  A game played at the console, with its luck written out. If a reply looks
  wrong, change it to the one you expected: this is then a failing test.

  Scenario: The game as it was played
    Given the next random fleet will be:
      """
         1 2 3 4 5 6 7 8 9 10
      A  . . . . . . . . B .
      B  . . . . . . . . B .
      C  . . . . . . . . B .
      D  . . . . . . . . B .
      E  . . . . . . . . . .
      F  C . . . . . . D R .
      G  C . . . . . . D R .
      H  C . . . . . S . R .
      I  C . . . . . S . . .
      J  C . . . . . S . . .
      """
    When the user starts "rulebook battleship"
    Then the system waits for a command

    Given the next random fleet will be:
      """
         1 2 3 4 5 6 7 8 9 10
      A  . S . . . . . . . .
      B  . S . . . . . . . .
      C  . S . . . . . . . .
      D  . . . . . . . . . .
      E  . . . . R . . . . .
      F  . . . . R . . . . .
      G  . . . . R . . . . .
      H  . . . . . B B B B .
      I  D D C C C C C . . .
      J  . . . . . . . . . .
      """
    When the user writes "place random"
    Then the system responds "Your fleet is ready. Fire when you like, for example: fire B5"

    Given the computer will fire at F6
    When the user writes "fire B5"
    Then the system responds:
      """
      You fire at B5: miss
      The computer fires at F6: miss
      """

    When the user writes "fire B5"
    Then the system responds "You have already fired at B5"

    When the user writes "show"
    Then the system responds:
      """
      Your shots                    Your fleet
         1 2 3 4 5 6 7 8 9 10          1 2 3 4 5 6 7 8 9 10
      A  . . . . . . . . . .        A  . S . . . . . . . .
      B  . . . . o . . . . .        B  . S . . . . . . . .
      C  . . . . . . . . . .        C  . S . . . . . . . .
      D  . . . . . . . . . .        D  . . . . . . . . . .
      E  . . . . . . . . . .        E  . . . . R . . . . .
      F  . . . . . . . . . .        F  . . . . R o . . . .
      G  . . . . . . . . . .        G  . . . . R . . . . .
      H  . . . . . . . . . .        H  . . . . . B B B B .
      I  . . . . . . . . . .        I  D D C C C C C . . .
      J  . . . . . . . . . .        J  . . . . . . . . . .
      To sink: C5 B4 R3 S3 D2       Afloat: C5 B4 R3 S3 D2
      """
