@browser
Feature: The projector's page
  It is read from the back of the room, at 1280 by 720, with nobody to scroll it.

  Rule: It invites people only to a race that they can join

    Background:
      Given an online race whose public address is "https://race.example.org"
      And the projector page is open
      And the projector's page says "race.example.org CODE"

    Scenario: A locked race
      When the organizer locks joining
      Then the projector's page says "Joining is locked"
      And the projector's page no longer says "CODE"

    Scenario: A deleted race
      When the organizer deletes the race
      Then the projector's page says "This race is not on the server"
      And the projector's page no longer says "CODE"

    Scenario: A replaced race
      Given Ann has joined the race
      And the organizer opens the private link
      When the organizer clicks "Create a new race"
      And the organizer clicks "Create it"
      Then the projector's page says "Join the race 0 drivers"
      And the projector's page no longer says "CODE"

  Rule: Everything fits, and a name is only ever text

    Scenario: Long names and a long address, from the lobby to the debrief
      Given an online race whose public address is "https://workshops.engineering-enablement.example.org/conferences/autumn/rooms/the-large-auditorium/technical-debt/race"
      And 600 more players join online at once
      And "Maria Fernanda Wojciechowska-Montgomery" and "<b>Bob</b>" have joined the race
      And the projector page is open
      Then the projector's page says "<b>Bob</b>"
      And everything fits on the projector's page
      When the organizer starts a tick
      And "Maria Fernanda Wojciechowska-Montgomery" goes normal and rolls 2
      And every phone sends normal
      Then the projector's page says "Tick 1 is over"
      And everything fits on the projector's page
      When "Maria Fernanda Wojciechowska-Montgomery" drives these ticks:
        | choice | die |
        | super  | 6   |
        | super  | 6   |
        | super  | 6   |
        | super  | 6   |
        | super  | 6   |
      And the organizer closes the tick
      Then the projector's page shows 1 chart of two lines
      And the projector's page says "Wojciechowska-Montgomery wins!"
      And everything fits on the projector's page

  Rule: It ends on the debrief

    Background:
      Given an online race of 10 steps
      And Hare and Tortoise have joined the race
      And these ticks are played:
        | Hare    | Tortoise |
        | super 6 | normal 2 |
        | super 6 | normal 2 |
      And the projector page is open

    Scenario: The room's own dice, and heavy against light
      Then the projector's page says "Same dice without super"
      And the projector's page says "Heavy users of super"
      And the projector's page shows 2 charts of two lines
      And everything fits on the projector's page

    Scenario: A winner's name comes off the screen
      Given the projector's page says "Hare wins!"
      When the organizer removes Hare
      Then the projector's page no longer says "Hare"

    Scenario: Two races side by side, and a look back
      When the organizer has the same people race again
      And these ticks are played:
        | Hare     | Tortoise |
        | normal 2 | super 6  |
        | normal 2 | super 5  |
      Then the projector's page says "Race 1: 2 drivers, 10 steps"
      And the projector's page says "Race 2: 2 drivers, 10 steps"
      And everything fits on the projector's page
      When the projector selects "Race 1"
      Then the projector's page says "Race 1: Hare wins!"
