Feature: Joining the race
  Emerson's car race is a party game about **technical debt**. Everybody drives
  a car from the start line to the *final*. An organizer calls each turn, known
  as a *tick*, and in each tick every driver picks a speed and rolls a die.
  *Normal* is slow and safe. *Super* is fast, and damages the car for good.

  Emerson Mills invented the game, and Terry Yin first wrote it down in Gherkin.

  Rule: Every car starts on the line, undamaged
    The line is step 0. Three to ten drivers make a good game around a table,
    but that is advice: any number may play.

    @source
    Scenario: Two drivers line up
      Given a new race
      When Ann joins the race
      Then Ann's car is on step 0 with 0 damage
      When Bob joins the race
      Then the standings are:
        | rank | driver | step | damage |
        | 1    | Ann    | 0    | 0      |
        | 1    | Bob    | 0    | 0      |

    Scenario: A whole room can join
      Given a new race
      When 300 drivers join the race
      Then there are 300 cars on the start line

  Rule: A latecomer starts on the line and drives from the next tick
    Nobody is turned away for being late, and nobody is kept waiting for them.

    Background:
      Given the drivers are Ann
      And the organizer starts a new tick
      And Bob joins the race

    Scenario: The latecomer sits out the open tick
      When Bob goes super and rolls 6
      Then it is refused with "Bob drives from the next tick"
      And nothing has changed

    Scenario: The latecomer drives in the next one
      When Ann goes normal and rolls 2
      Then the tick is closed
      When the organizer starts a new tick
      Then Bob is asked to choose
      And Bob's car is on step 0 with 0 damage

  Rule: Every driver has a name of their own
    Capitals and stray spaces do not make a name different. A name has at most
    40 characters, so that it fits on a scoreboard.

    Scenario Outline: A name that will not do
      Given the drivers are Ann
      When <name> joins the race
      Then it is refused with "<reason>"
      And nothing has changed

      Examples:
        | name                                        | reason                           |
        | ANN                                         | Ann is already in the race       |
        | "  Ann "                                    | Ann is already in the race       |
        | " "                                         | A name cannot be empty           |
        | "Wolfeschlegelsteinhausenbergerdorff Jr II" | A name has at most 40 characters |

    Scenario: A long name with spaces and accents
      Given a new race
      When "Zoë Wolfeschlegelsteinhausenbergerdorffs" joins the race
      Then there is 1 car on the start line

    Scenario: A name cannot hide a character
      Given the drivers are Ann
      When somebody joins the race as Ann followed by a zero-width space
      Then it is refused with "A name cannot hold invisible characters"
      And nothing has changed

  Rule: The organizer can take a car out of the race
    People leave early. Their car goes with them, and their name is free again.

    Scenario: The tick stops waiting for a removed driver
      Given the drivers are Ann and Bob
      And the organizer starts a new tick
      And Ann goes normal and rolls 2
      When the organizer removes Bob
      Then the tick is closed
      And the standings are:
        | rank | driver | step | damage |
        | 1    | Ann    | 2    | 0      |

    Scenario: The tick still waits for everybody else
      Given the drivers are Ann, Bob and Cy
      And the organizer starts a new tick
      And Ann goes normal and rolls 2
      When the organizer removes Ann
      Then tick 1 is waiting for 2 drivers

    Scenario: A removed driver cannot drive
      Given the drivers are Ann and Bob
      And the organizer starts a new tick
      And the organizer removes Bob
      When Bob goes normal and rolls 2
      Then it is refused with "That driver is not in the race"
      And nothing has changed

    Scenario: Coming back means starting over
      Given Ann's car is on step 9 with 2 damage
      And the organizer removes Ann
      When Ann joins the race
      Then Ann's car is on step 0 with 0 damage

  Rule: A race can be picked up half-way
    To carry on a game from paper, put each car back where it stood.

    Scenario Outline: A car that could not be in a running race
      Given a race on a track of 10 steps
      When Ann joins the race on step <step> with <damage> damage
      Then it is refused with "A car starts before the final, with at most 6 damage"
      And nothing has changed

      Examples:
        | step | damage |
        | 10   | 0      |
        | 0    | 7      |
