Feature: Released phrases
  The features have other words for these, but users' files may not.

  Scenario: Two facts in one step
    Given a game of Higher Lower
    When the player guesses right
    Then the guess is right and the score is 1

  Scenario: Two more
    Given the survivors are Ann
    Then Ann is alive with 0 wounds
    And Ann is Blue with 0 XP

  Scenario: A is at least one, and a list is a set
    Given Ann is carrying Bat and a frying pan
    When Ann kills 19 zombies
    And Ann chooses Hoard
    Then Ann has a skill
    And Ann's skills are Hoard and +1 Action
    And Ann holds Frying Pan and BAT in hand

  Scenario: A winner among winners
    Given Ann and Bob are on step 21
    When these ticks are played:
      | Ann      | Bob      |
      | normal 1 | normal 1 |
    Then Ann is a winner
    And the winners are Bob and Ann
    And there is a winner

  Scenario: With no game named, the dialogue is the kata's
    When the user writes "add player pippo"
    And pippo rolls 1 and 2
    Then pippo is on 3

  Scenario: What is still so was so before
    Given Pippo is on space 60
    When Pippo rolls 3, 3
    Then Pippo stays on space 60

  Scenario: A new Given after a check
    When Ann joins the survivors
    Then Ann is alive
    Given Ann is dead
    Then the game is over

  Scenario: One odd name
    When somebody joins the race as Ann followed by a zero-width space
    Then it is refused

  Scenario: A Then that plays
    Given the survivors are Ann
    Then Ann climbs the skill tree like this:
      | XP | offered       | takes     |
      | 7  |               | +1 Action |
      | 19 | Hoard, Sniper | Sniper    |

  Scenario: The command as "it"
    Given "rulebook goose" is running
    When it is sent "add player Pippo"
    Then it answers "players: Pippo" before its input ends
    When it is sent a terminal escape code
    Then it answers "That line holds a control code" before its input ends
    When its output is closed
    Then it exits with code 0

  Scenario: The command is killed
    Given "rulebook goose" is running
    When it is killed
    Then the error does not mention "panic"

  Scenario: The online race in words of its own
    Given an online race of 10 steps
    And Ann, Bob and Cy have joined online
    And the organizer removes Cy online
    When the organizer starts the first tick twice over
    Then the server refuses with 409: "The race is at tick 1"
    And no screen has changed
    Given the server will roll 1, 1
    When the organizer starts a choose-later tick online
    And the organizer presses close
    And these ticks are played online:
      | Ann     | Bob     |
      | super 6 | super 6 |
      | super 6 | super 6 |
    Then however often the prize is drawn, it goes to the same one of Ann and Bob
    And there is room for another race

  Scenario: Joining until there is no room
    Given an online race for at most 2 players
    When players join online until one is refused
    Then the server refuses with 409: "This race is full: it takes 2 players"
    And no screen has changed
