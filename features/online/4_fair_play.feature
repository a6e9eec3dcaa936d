Feature: Fair play
  A hall full of developers will try things. Joining gives a phone a secret
  *token*, which drives one car. Only the organizer's *key* controls the race.

  Background:
    Given an online race
    And Ann and Bob have joined online

  Rule: Only the organizer's key controls a race

    Scenario Outline: A player tries the controls
      When Ann's token is used to <control>
      Then the server refuses with 401: "This needs the organizer's key"
      And no screen has changed

      Examples:
        | control                         |
        | POST /api/races                 |
        | GET /api/races                  |
        | DELETE /api/races/CODE          |
        | POST /api/races/CODE/ticks      |
        | POST /api/races/CODE/close      |
        | POST /api/races/CODE/lock       |
        | POST /api/races/CODE/removals   |
        | POST /api/races/CODE/end        |
        | POST /api/races/CODE/prize      |
        | POST /api/races/CODE/again      |
        | GET /api/races/CODE/results.csv |

  Rule: Only its own token moves a car

    Scenario Outline: Driving without a seat
      Given the organizer starts a choose-first tick online
      When somebody taps super with <credentials>
      Then the server refuses with 401: "This needs the token of a seat in this race"
      And no screen has changed

      Examples:
        | credentials             |
        | no token                |
        | a made-up token         |
        | the organizer's key     |
        | a token of another race |

  Rule: No screen shows a secret

    Scenario: Before the choice there is no die to find
      When the organizer starts a choose-first tick online
      Then Ann's phone shows step 0, 0 damage and no die
      And no screen shows a key, a token or another player's die

    Scenario: A die seen early is seen by its own driver only
      Given the server will roll 5, 2
      When the organizer starts a choose-later tick online
      Then Ann's phone shows step 0, 0 damage and a die of 5
      And Bob's phone shows step 0, 0 damage and a die of 2
      And no screen shows a key, a token or another player's die

  Rule: There is one roll a tick
    A phone that missed the answer sends its choice again. That is harmless.

    Background:
      Given the server will roll 1
      And the organizer starts a choose-first tick online
      And Ann taps super

    Scenario: The same choice again
      When Ann sends super for tick 1
      Then the answer is what Ann's phone already shows
      And no screen has changed

    Scenario: A change of mind
      When Ann sends normal for tick 1
      Then the server refuses with 409: "Ann has already driven in this tick"
      And no screen has changed

    Scenario: A choice that arrives a tick late
      Given the organizer starts a choose-first tick online
      When Bob sends super for tick 1
      Then the server refuses with 409: "The race is at tick 2"
      And no screen has changed
