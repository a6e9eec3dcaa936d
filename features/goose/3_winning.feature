Feature: Winning
  The last space is 63, and it takes an exact throw to stay there.

  Background:
    Given a new game of Goose

  @kata-3
  Rule: Landing exactly on 63 wins

    @source
    Scenario: Victory
      Given Pippo is on space 60
      When the user writes "move Pippo 1, 2"
      Then the system responds "Pippo rolls 1, 2. Pippo moves from 60 to 63. Pippo Wins!!"

    Scenario: One space short
      Given Pippo is on space 60
      When the user writes "move Pippo 1, 1"
      Then the system responds "Pippo rolls 1, 1. Pippo moves from 60 to 62"

  @kata-3
  Rule: A throw that is too high bounces back by what is left over

    @source
    Scenario: Two too many
      Given Pippo is on space 60
      When the user writes "move Pippo 3, 2"
      Then the system responds "Pippo rolls 3, 2. Pippo moves from 60 to 63. Pippo bounces! Pippo returns to 61"

    Scenario Outline: Every bounce there is
      Given Pippo is on space 62
      When the user writes "move Pippo <dice>"
      Then the system responds "Pippo rolls <dice>. Pippo moves from 62 to 63. Pippo bounces! Pippo returns to <space>"
      And Pippo is on space <space>

      Examples:
        | dice | space |
        | 1, 1 | 62    |
        | 1, 2 | 61    |
        | 2, 2 | 60    |
        | 2, 3 | 59    |
        | 3, 3 | 58    |
        | 3, 4 | 57    |
        | 4, 4 | 56    |
        | 4, 5 | 55    |
        | 5, 5 | 54    |
        | 5, 6 | 53    |
        | 6, 6 | 52    |

  Rule: After a win, nobody moves until a new game starts
    A new game keeps the players and puts them all back on Start.

    Background:
      Given Pippo is on space 60
      And Pluto is on space 20
      And the user writes "move Pippo 1, 2"

    Scenario: Too late for Pluto
      When the user writes "move Pluto 1, 1"
      Then it is refused with "Pippo has won. Type new game to play again"
      And nothing has changed

    Scenario: A rematch
      When the user writes "new game"
      Then the system responds "New game. players: Pippo, Pluto"
      When the user writes "move Pluto 1, 1"
      Then Pluto is on space 2
      And Pippo is on Start
