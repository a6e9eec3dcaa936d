@browser @phone
Feature: The phone's page
  A player has a few seconds, a small screen and a crowded network. Their page
  says only what the server has confirmed, and always what to do next.

  Background:
    Given an online race of 10 steps

  Rule: A tap is only sending until the server has it

    Background:
      Given Ann joins from a phone
      And Bob has joined the race
      And the organizer starts a tick
      And Ann's page says "Normal or super?"
      And Ann's connection stalls

    Scenario: A slow tap
      When Ann clicks "Super"
      Then Ann's page says "Sending super…"
      And Ann's page says "Damage 0"
      When Ann's connection recovers
      Then Ann's page says "You went super"
      And Ann's page says "Damage 1"

    Scenario: A tap that arrives after the tick has closed
      When Ann clicks "Super"
      And the organizer closes the tick
      And Ann's connection recovers
      Then Ann's page says "Too late: tick 1 closed before your super arrived"
      And Ann's page says "Damage 0"

    Scenario: A dead connection shows without a tap
      Then Ann's page says "No connection"
      When Ann's connection recovers
      Then Ann's page no longer says "No connection"

  Rule: The buttons say what they would give this car

    Scenario: One damage short of a wreck
      Given Ann joins from a phone
      And Ann's page says "Normal 1 or 2 steps Super 1 to 6 steps, +1 damage"
      When Ann drives these ticks:
        | choice | die |
        | super  | 1   |
        | super  | 1   |
        | super  | 1   |
        | super  | 1   |
        | super  | 1   |
      And the organizer starts a tick
      Then Ann's page says "Normal 0 steps Super 0 or 1 step Wrecks your car!"

    Scenario: With the die in hand
      Given Ann joins from a phone
      And the server will roll 5
      When the organizer starts a choose-later tick
      Then Ann's page says "Normal 1 step Super 5 steps, +1 damage"

  Rule: The last die comes first, then the result and the driver's own two lines

    Scenario: The winning move
      Given Ann joins from a phone
      When Ann drives these ticks:
        | choice | die |
        | super  | 6   |
        | super  | 5   |
      Then Ann's page says "You went super and rolled 5: 4 steps, after 1 lost to damage. You win!"
      And Ann's page says "Super paid off"
      And Ann's page shows 1 chart of two lines

  Rule: Whoever cannot drive is told why, and what to do

    Scenario: A latecomer's page
      Given Bob has joined the race
      And the organizer starts a tick
      When Ann joins from a phone
      Then Ann's page says "The race has started, so you drive from tick 2"

    Scenario Outline: A join that is turned away
      Given <something stands in the way>
      When Ann browses to "/?race=CODE"
      And Ann fills in "Your name" with "Ann"
      And Ann clicks "Join the race"
      Then Ann's page shows "<advice>" without scrolling

      Examples:
        | something stands in the way | advice                                            |
        | Ann has joined the race     | That name is already in the race. Add an initial  |
        | the organizer locks joining | Joining is locked. Ask the organizer to unlock it |
        | the organizer ends the race | This race has finished. If the room races again   |

    Scenario: A removed player's name is not offered again
      Given Ann joins from a phone
      When the organizer removes Ann
      Then Ann's page says "The organizer has removed you from this race. You can join again under another name"
      And the field "Your name" on Ann's page holds ""

    Scenario: The organizer moves on to a new race
      Given Ann joins from a phone
      When the organizer replaces the race with a new one
      Then Ann's page says "The organizer has moved on to a new race, CODE"
      When Ann clicks "Join the race"
      Then Ann's page says "You are in"

  Rule: Every way in works, and leads back to the same car

    Scenario: A code pasted with spaces
      When Ann browses to "/"
      And Ann fills in "Race code" with "  CODE "
      And Ann fills in "Your name" with "Ann"
      And Ann hits Enter
      Then Ann's page says "You are in"

    Scenario: Coming back by any address
      Given Ann joins from a phone
      And Ann drives these ticks:
        | choice | die |
        | super  | 4   |
      When Ann browses to "/CODE"
      Then Ann's page says "Step 4"
      When Ann browses to "/"
      Then Ann's page says "Step 4"

    Scenario: An old tab leaves a newer seat alone
      Given Ann joins from a phone
      And Ann's phone falls asleep
      And the organizer removes Ann
      And Ann opens the page in a newer tab
      And Ann fills in "Your name" with "Annabel"
      And Ann hits Enter
      And Ann's page says "You are in"
      When Ann goes back to the older tab
      Then Ann's page says "Annabel"
      When Ann refreshes the page
      Then Ann's page says "Annabel"

  Rule: A page keeps up by whatever road is open

    Scenario: A phone that wakes up fetches its view at once
      Given Ann joins from a phone
      And Ann's phone falls asleep
      And the organizer starts a tick
      When Ann's phone wakes up
      Then Ann's page says "Tick 1. Normal or super?"

    Scenario: Driving where WebSockets are blocked
      Given Ann joins from a phone whose WebSockets are blocked
      When the organizer starts a tick
      And Ann clicks "Normal"
      Then Ann's page says "You went normal"

  Rule: It works by keyboard and screen reader, and with large text

    Scenario: Driving without touching the screen
      Given Ann joins from a phone
      When the organizer starts a choose-later tick
      Then Ann's screen reader announces "Your die shows"
      When Ann tabs to "Super" and presses Enter
      Then Ann's screen reader announces "You went super"

    Scenario: Joining at 360 pixels with text at 200%
      When Ann browses to "/CODE"
      And Ann doubles the size of the text
      Then Ann's page says "Your name"
      And everything fits on Ann's page

    Scenario: Driving with text at 200%, upright and sideways
      Given Ann joins from a phone
      And "Wolfeschlegelsteinhausenbergerdorff" has joined the race
      And Ann doubles the size of the text
      When the organizer starts a tick with a 600 second countdown
      Then Ann's page says "Normal or super?"
      And Ann's page fits the width of the phone
      And everything fits on Ann's page
      And Ann's page shows "+1 damage" without scrolling
      When Ann turns the phone
      Then everything fits on Ann's page
      And Ann's page shows "+1 damage" without scrolling
      When Ann clicks "Super"
      Then Ann's page says "You went super"
      When the organizer ends the race
      And Ann turns the phone
      Then Ann's page shows 1 chart of two lines
      And everything fits on Ann's page
