@source
Feature: The use case, with any deck
  These scenarios name no account, so they hold for any deck in any order. That
  lets them judge a program that deals as it likes. A tag such as `@kata-1` marks
  the line of the scorecard that a scenario counts toward.

  Background:
    Given a game of Higher Lower

  @kata-1
  Rule: The player guesses until a guess is wrong

    Scenario: Two right guesses
      When the player guesses right
      Then the guess is right
      And the score is 1
      And B has become A
      When the player guesses right again
      Then the score is 2

    Scenario: A wrong guess
      Given the player has guessed right
      When the player guesses wrong
      Then the guess is wrong
      And the quiz is over
      And the final score is 1

    Scenario: It is the followers that decide
      When the player picks the account with more followers in 300 rounds
      Then each of those guesses was right

  @kata-2
  Rule: A and B are never the same account

    Scenario: Round after round
      When the player picks the account with more followers in 300 rounds
      Then A and B were never the same account

  @kata-3
  Rule: An answer that is not a valid choice is asked again
    This is the use case's extension 3a.

    Scenario: A slip costs nothing
      When the player answers "x"
      Then it is refused
      And nothing has changed
      When the player answers "a"
      Then it is accepted

  @kata-4
  Rule: When the counts are equal, either choice is right
    This is extension 3b.

    Scenario Outline: A tie
      Given A and B have the same number of followers
      When the player answers "<answer>"
      Then the guess is right

      Examples:
        | answer |
        | a      |
        | b      |

  @kata-5
  Rule: When no account is left, the game ends with the final score
    This is extension 5a. A game that deals its accounts again never gets there,
    and the use case allows that.

    Scenario: All the way through the deck
      When the player guesses right until no account is left
      Then the quiz is over
      And the final score is not 0
