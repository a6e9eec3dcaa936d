Feature: The race that the room is in
  A server keeps many races, and the people in the room are in one of them. Their
  phones and the projector follow. Only three things move the room: creating a race
  in place of its own, bringing it back to an earlier one, and deleting its race.

  Background:
    Given an online race of 10 steps
    And Ann and Bob join the race

  Rule: Deleting the room's race sends it back to where it was before

    Background:
      Given the organizer creates another race by mistake

    Scenario: One mistake
      When the organizer deletes the second race
      Then the room should be in the first race

    Scenario: Two in a row
      Given the organizer creates another race by mistake
      When the organizer deletes the third race
      Then the room should be in the second race

    Scenario: Not to a newer race that it had left
      Given the organizer brings the room back to the first race
      And the organizer creates another race by mistake
      When the organizer deletes the third race
      Then the room should be in the first race

    Scenario: Deleting another race leaves the room where it is
      Given the organizer creates another race by mistake
      When the organizer deletes the second race
      Then the room should be in the third race

  Rule: Moving the room and locking a race have nothing to do with each other

    Scenario: An open race comes back open
      Given the organizer creates another race by mistake
      When the organizer deletes the second race
      Then joining should be open

    Scenario: A locked race comes back locked
      Given the organizer locks joining
      And the organizer creates another race by mistake
      When the organizer brings the room back to the first race
      Then the room should be in the first race
      And joining should be locked

    Scenario: Unlocking a race does not bring the room back
      Given the organizer creates another race by mistake
      When the organizer unlocks joining
      Then the room should be in the second race

  Rule: What the room must see is not done in a race that it has left

    Scenario Outline: Playing on
      Given the organizer creates another race by mistake
      When <act>
      Then it should be refused, since the room has moved on
      And nothing should have changed

      Examples:
        | act                             |
        | Cy joins the race               |
        | the organizer starts a new tick |

    Scenario Outline: After the finish
      Given these ticks are played:
        | Ann     | Bob     |
        | super 6 | super 6 |
        | super 6 | super 6 |
      And the organizer creates another race by mistake
      When the organizer <acts>
      Then it should be refused, since the room has moved on
      And nothing should have changed

      Examples:
        | acts                           |
        | draws the prize                |
        | has the same people race again |

  Rule: The organizer's page opens where the room is, and asks before it moves the room

    Background:
      Given the organizer locks joining
      And the organizer creates another race by mistake

    @browser
    Scenario: Another browser, after the room has gone back
      Given the organizer brings the room back to the first race
      When the organizer opens the private link
      Then the organizer's page should say "Emerson's car race CODE"

    @browser
    Scenario: Thinking better of it
      Given the organizer opens the private link
      And the organizer clicks "CODE"
      When the organizer clicks "Start a choose-first tick"
      Then the organizer's page should say "The room is in race"
      When the organizer clicks "Cancel"
      Then the organizer's page should say "Nothing was changed"
      And the room should be in the second race

    @browser
    Scenario: Going back by starting a tick
      Given the organizer opens the private link
      And the organizer clicks "CODE"
      When the organizer clicks "Start a choose-first tick"
      And the organizer clicks "Bring the room back"
      Then the organizer's page should say "back in race CODE. Joining is locked. Tick 1 has started."

  Rule: The pages follow the room

    @browser
    Scenario: The projector shows a prize that is drawn in an earlier race
      Given these ticks are played:
        | Ann     | Bob     |
        | super 6 | super 6 |
        | super 6 | super 6 |
      And the projector page is opened
      And the organizer creates another race by mistake
      And the projector waits for "0 drivers on the line"
      And the organizer opens the private link
      And the organizer clicks "CODE"
      When the organizer clicks "Draw one prize winner"
      And the organizer clicks "Bring the room back"
      Then the projector's page should say "takes the prize!"

    @phone
    Scenario: A phone that has only ever been in the race that is deleted
      Given the organizer replaces the race with a new one
      And Cy joins from a phone
      When the organizer deletes the second race
      Then Cy's page should say "The organizer has moved on"
      When Cy clicks "Join the race"
      Then Cy's page should say "You are in"
