@fine-print
Feature: The fine print of the race
  Nobody needs this page to play. It holds what a careful programmer would ask.

  Rule: A race can be picked up half-way
    To carry on a game from paper, put each car back where it stood.

    Scenario: A wreck, one step short
      Given the track is 10 steps long
      When Ann joins the race on step 9 with 6 damage
      Then Ann's car should be on step 9 with 6 damage

    Scenario Outline: A car that could not be in a running race
      Given the track is 10 steps long
      When Ann joins the race on step <step> with <damage> damage
      Then it should be refused with "A car starts before the final, with at most 6 damage"
      And nothing should have changed

      Examples:
        | step | damage |
        | 10   | 0      |
        | 0    | 7      |

    Scenario: A track that a car has already left behind
      Given Ann's car is on step 15 with 0 damage
      When the organizer lays out a track of 12 steps
      Then it should be refused with "A car starts before the final, with at most 6 damage"

  Rule: Names that look the same are the same
    One system stores `ë` as one character, and another as an `e` and two dots. A
    phone types a curly apostrophe where a laptop types a straight one. Nobody
    can see the difference on a scoreboard, so it makes none, in any of the games.

    Scenario Outline: Another way to type a name that is taken
      Given the drivers are Zoë and O'Neil
      When somebody joins the race with the characters "<typed>"
      Then it should be refused with "<name> is already in the race"

      Examples:
        | typed          | name   | note                           |
        | Zoe\\u{308}    | Zoë    | an e and two dots              |
        | ZO\\u{cb}      | Zoë    | in capitals                    |
        | O\\u{2019}Neil | O'Neil | a curly apostrophe             |
        | Zoë\\u{fe0e}   | Zoë    | a hint on how to draw an emoji |

    Scenario: An accent does make a difference
      Given the drivers are Zoë
      When Zoe joins the race
      Then there should be 2 drivers

    Scenario Outline: A name must show, and hide nothing
      When somebody joins the race with the characters "<typed>"
      Then it should be refused with "<reason>"
      And nothing should have changed

      Examples:
        | typed               | reason                                  | note               |
        | Ann\\u{200b}        | A name cannot hold invisible characters | a zero-width space |
        | Ann\\u{7}           | A name cannot hold invisible characters | a control code     |
        | \\u{115f}           | A name cannot hold invisible characters | a Hangul filler    |
        | \\u{200d} \\u{fe0f} | A name cannot be empty                  | only joiners       |

  Rule: The die is fair, so the odds of a track can be worked out

    Scenario: Sixty thousand rolls
      When a die is rolled 60000 times
      Then each face should come up between 9400 and 10600 times

    Scenario Outline: How often always going super gets there
      When the organizer lays out a track of <steps> steps
      Then a car that always goes super should finish <chance>% of the time

      Examples:
        | steps | chance |
        | 10    | 47.518 |
        | 15    | 5.453  |
        | 21    | 0.002  |
        | 22    | 0.000  |
        | 1000  | 0.000  |
