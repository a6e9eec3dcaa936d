Feature: Keys and tokens
  The organizer's key and a player's token go in `Authorization: Bearer`.

  Background:
    Given an online race
    And Ann and Bob have joined the race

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
      Given the organizer starts a choose-first tick
      When somebody taps super with <credentials>
      Then the server refuses with 401: "This needs the token of a seat in this race"
      And no screen has changed

      Examples:
        | credentials             |
        | no token                |
        | a made-up token         |
        | the organizer's key     |
        | a token of another race |

  Rule: A choice names the tick that it is for

    Background:
      Given the organizer starts a choose-first tick

    Scenario: A choice that arrives a tick late
      Given the organizer starts a choose-first tick
      When Bob sends super for tick 1
      Then the server refuses with 409: "The race is at tick 2"
      And no screen has changed

    Scenario: A choice that arrives a whole race late
      When the organizer ends the race
      And the organizer has the same people race again
      And the organizer starts a choose-first tick
      And Bob sends super for tick 1 of race 1
      Then the server refuses with 409: "The race is at tick 1"
      And no screen has changed
      When Bob sends normal for tick 1 of race 2
      Then the answer is what Bob's phone already shows

  Rule: A phone that missed the answer to its join can ask again
    It sends a secret *ticket* with its name, and the same ticket gets the same seat.

    Scenario: Joining twice over
      When Cy joins twice with one ticket
      Then both answers hold the same token
      And the projector counts 3 players
