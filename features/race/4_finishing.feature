Feature: The final
  The first tick that ends with a car on or past the final ends the race.

  Rule: The winner is decided as the tick closes
    Everybody gets to drive in the last tick, so quick thumbs win nothing.

    Background:
      Given a race on a track of 10 steps
      And Ann's car is on step 7 with 0 damage
      And Bob's car is on step 7 with 0 damage
      And the organizer starts a new tick

    @source
    Scenario: One car reaches the final and one falls short
      When Ann goes super and rolls 3
      And Bob goes normal and rolls 2
      Then Ann wins the race
      And Bob does not win the race
      And the race is over

    Scenario: Crossing first is not yet winning
      When Ann goes super and rolls 3
      Then the race goes on
      When Bob goes super and rolls 4
      Then Bob wins the race

    Scenario: Starting the next tick settles this one instead
      Given Ann goes super and rolls 3
      When the organizer starts a new tick
      Then Ann wins the race
      And the tick is closed

  Rule: The furthest car wins, then the least damaged
    Cars that are level on both counts share the win. The standings during the
    race follow the same order.

    Scenario Outline: Two cars finish in the same tick
      Given a race on a track of 10 steps
      And Ann's car is on step 9 with 0 damage
      And Bob's car is on step 9 with 0 damage
      And the organizer starts a new tick
      When Ann goes <Ann> and rolls 2
      And Bob goes super and rolls <Bob's die>
      Then <winners> the race

      Examples:
        | Ann    | Bob's die | winners         | note                  |
        | normal | 3         | Bob wins        | Bob is further        |
        | normal | 2         | Ann wins        | level; Ann is unhurt  |
        | super  | 2         | Ann and Bob win | level on both counts  |

    Scenario: Level cars share a rank
      Given Ann's car is on step 4 with 1 damage
      And Bob's car is on step 9 with 3 damage
      And Cy's car is on step 4 with 0 damage
      And Di's car is on step 4 with 0 damage
      Then the standings are:
        | rank | driver | step | damage |
        | 1    | Bob    | 9    | 3      |
        | 2    | Cy     | 4    | 0      |
        | 2    | Di     | 4    | 0      |
        | 4    | Ann    | 4    | 1      |

    Scenario: A car that is wrecked as it crosses still wins
      Given Ann's car is on step 21 with 5 damage
      And the organizer starts a new tick
      When Ann goes super and rolls 6
      Then Ann wins the race

  Rule: A race can end with no winner

    Scenario: Every car is wrecked
      Given Ann's car is on step 9 with 6 damage
      And Bob's car is on step 9 with 5 damage
      And the organizer starts a new tick
      When Bob goes super and rolls 6
      Then the race ends with every car wrecked

    Scenario: Only wrecks are left
      Given Ann's car is on step 9 with 6 damage
      And the drivers are Bob
      When the organizer removes Bob
      Then the race ends with every car wrecked

    Scenario: The organizer calls it off
      Given the drivers are Ann
      And the organizer starts a new tick
      When the organizer ends the race
      Then the race is called off
      And Ann is not asked to choose

  Rule: A finished race stays as it finished

    Scenario Outline: Nothing more can happen
      Given Ann's car is on step 21 with 0 damage
      And the organizer starts a new tick
      And Ann goes normal and rolls 1
      When <something happens>
      Then it is refused with "The race is over"
      And nothing has changed

      Examples:
        | something happens               |
        | Bob joins the race              |
        | Ann goes super and rolls 6      |
        | the organizer starts a new tick |
        | the organizer removes Ann       |
        | the organizer ends the race     |

  Rule: The track is 22 steps long, unless the organizer picks from 10 to 1000
    A car that always goes super covers at most 6+5+4+3+2+1 = 21 steps before it
    is wrecked. On 22 steps, living on debt can never win. On a short track it
    often does, and in a big field nearly always, which teaches the wrong lesson.

    Scenario: Six sixes fall one step short
      Given the drivers are Ann
      When Ann drives these ticks:
        | choice | die |
        | super  | 6   |
        | super  | 6   |
        | super  | 6   |
        | super  | 6   |
        | super  | 6   |
        | super  | 6   |
      Then Ann's car is on step 21 with 6 damage
      And the race ends with every car wrecked

    Scenario Outline: How often always going super gets there
      When the organizer lays out a track of <steps> steps
      Then a car that always goes super finishes <chance>% of the time

      Examples:
        | steps | chance |
        | 10    | 47.518 |
        | 15    | 5.453  |
        | 21    | 0.002  |
        | 22    | 0.000  |
        | 1000  | 0.000  |

    Scenario Outline: A track that is too short or too long
      When the organizer lays out a track of <steps> steps
      Then it is refused with "A track has 10 to 1000 steps, not <steps>"
      And nothing has changed

      Examples:
        | steps |
        | 9     |
        | 1001  |
