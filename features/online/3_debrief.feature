Feature: The debrief
  The race is played for the talk that follows it. At the end the screens show
  what going super bought, and what it cost.

  Rule: The chart compares heavy and light users of super
    A *heavy* user went super at least twice in the first half of the race, and
    everybody else is a *light* one. A last dash for the final is not counted
    against a driver: that debt never falls due. Whoever never drove is left
    out, since they would drag a line down for another reason.

    Background:
      Given an online race of 10 steps
      And Hare, Tortoise and Idler have joined online
      When these ticks are played online:
        | Hare     | Tortoise |
        | super 4  | normal 2 |
        | super 3  | normal 4 |
        | super 3  | normal 6 |
        | normal 2 | normal 2 |
        | normal 1 | super 3  |

    Scenario: Debt overtakes the early lead
      Then the projector names Tortoise as winning
      And the chart shows:
        | users | drivers | average step, by tick |
        | heavy | 1       | 0, 4, 6, 7, 7, 7      |
        | light | 1       | 0, 2, 4, 6, 8, 11     |

    Scenario: Each phone shows its own bill
      Then Hare's phone says that damage cost 6 steps
      And Tortoise's phone says that damage cost 0 steps

    Scenario: The results go home as a spreadsheet, earlier races included
      When the organizer presses again
      Then the results file is:
        """
        "race","rank","name","position","damage","steps_lost","winner","prize"
        1,1,"Tortoise",11,1,0,"yes","no"
        1,2,"Hare",7,3,6,"no","no"
        1,3,"Idler",0,0,0,"no","no"
        2,1,"Hare",0,0,0,"no","no"
        2,1,"Tortoise",0,0,0,"no","no"
        2,1,"Idler",0,0,0,"no","no"
        """

  Rule: A latecomer is left out of the chart

    Scenario: Joining during the first tick
      Given an online race of 10 steps
      And Hare has joined online
      And the organizer starts a choose-first tick online
      And Late has joined online
      When these ticks are played online:
        | Hare    | Late     |
        | super 6 | normal 2 |
        | super 6 | normal 2 |
      Then the chart shows:
        | users | drivers | average step, by tick |
        | heavy | 0       |                       |
        | light | 1       | 0, 0, 6, 11           |

  Rule: A name in the spreadsheet is never a formula

    Scenario: A name that starts with an equals sign
      Given an online race
      When "=SUM(1,2)" joins online
      Then the results file is:
        """
        "race","rank","name","position","damage","steps_lost","winner","prize"
        1,1,"'=SUM(1,2)",0,0,0,"no","no"
        """

  Rule: One prize is drawn among those who share the win, once

    Background:
      Given an online race of 10 steps
      And Ann, Bob and Cy have joined online

    Scenario: A dead heat
      When these ticks are played online:
        | Ann     | Bob     | Cy       |
        | super 6 | super 6 | normal 1 |
        | super 6 | super 6 | normal 1 |
      Then the projector names Ann and Bob as winning
      And however often the prize is drawn, it goes to the same one of Ann and Bob

    Scenario: Nobody has won yet
      When the organizer presses prize
      Then the server refuses with 409: "There is no winner to draw from"
      And no screen has changed
