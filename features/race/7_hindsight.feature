Feature: What super really cost
  Comparing two drivers mixes their choices with their luck. So after the race,
  each driver is set against their own dice, driven without super.

  Rule: The debt comes due in the tick where a driver falls behind for good

    Scenario: An early lead that damage eats up
      When a driver's moves are super 4, normal 2, normal 1, normal 6, normal 3
      Then in hindsight:
        | line          | by tick                               |
        | choice        | super, normal, normal, normal, normal |
        | as driven     | 4, 5, 5, 6, 6                         |
        | without super | 2, 4, 5, 7, 8                         |
      And the debt came due at tick 4, and cost 2 steps

    Scenario: Falling behind, and borrowing again to catch up
      This driver is behind at tick 2, ahead at tick 3, and level at tick 4.

      When a driver's moves are super 1, normal 2, super 5, normal 2, normal 2, normal 2
      Then the debt came due at tick 5, and cost 4 steps

  Rule: Super pays off if the race ends before the debt comes due

    Scenario: A last dash
      When a driver's moves are normal 2, super 5
      Then super paid off by 4 steps

    Scenario: Ending level
      When a driver's moves are super 4, normal 2, normal 1
      Then super broke even

    Scenario: Never borrowing
      When a driver's moves are normal 2, normal 5
      Then there was no debt to pay

  Rule: A missed tick moves neither car
    Walking away is not careful driving, and costs the same with or without super.

    Scenario: Away for a tick
      When a driver's moves are super 6, none, normal 2
      Then in hindsight:
        | line          | by tick             |
        | choice        | super, none, normal |
        | as driven     | 6, 6, 7             |
        | without super | 2, 2, 4             |

  Rule: After a wreck, the car without super goes on at one step a tick
    A wrecked car rolls no dice. Whatever they would have shown, an undamaged car
    goes at least one step, so the debt is never made to look larger than it was.

    Scenario: Six supers, while the race goes on
      The wreck is on step 7 after tick 6, and the car without super on step 6.

      When a driver's moves are super 5, super 3, super 1, super 1, super 1, super 1, none, none, none
      Then the debt came due at tick 8, and cost 2 steps
