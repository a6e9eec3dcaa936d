Feature: The race in its original wording
  Terry Yin's specification has phrases of its own. They are understood here
  too, so his file runs as it is. This page adds no rules.

  Rule: The original phrases drive the same race

    Scenario: Lining up
      Given the organizer created a game
      When a player join the game
      And another player join the game
      And another player join the game
      Then there should be three cars at the beginning line
      And the player's car should be at the beginning line with 0 damage

    Scenario: A battered car goes super
      Given a player's car has existing number of 4
      When the organizer starts a new tick
      Then he should be asked to choose if he want to go 'normal' or 'super'
      When he makes a super and the dice show 6
      Then his car should 2 with 5 on it.

    Scenario: Overtaking at the final
      Given Ann's car is 1 step from the final
      And Bob's car is 4 steps from the final
      And the organizer starts a new tick
      When Ann goes 1 step
      And Bob goes 6 steps
      Then Bob win
      And Ann doesn't win
      And this is the end of the game

    Scenario: One tick of each kind
      Given I've joined the game
      When the organizer starts a new choose-later tick
      Then I will see the dice play first
      When the organizer starts a new choose-first tick
      Then I should be asked to choose if I want go normal or super
      And I will see the dice play after that
