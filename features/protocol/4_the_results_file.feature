Feature: The results file
  The organizer can download the results as CSV, for a spreadsheet.

  Rule: It has a row for each driver in each race

    Background:
      Given an online race of 10 steps
      And Hare, Tortoise and Idler have joined the race
      When these ticks are played:
        | Hare     | Tortoise |
        | super 4  | normal 2 |
        | super 3  | normal 4 |
        | super 3  | normal 6 |
        | normal 2 | normal 2 |
        | normal 1 | super 3  |

    Scenario: The results go home as a spreadsheet, earlier races included
      When the organizer has the same people race again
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

  Rule: A name in the spreadsheet is never a formula

    Scenario: A name that starts with an equals sign
      Given an online race
      When "=SUM(1,2)" joins the race
      Then the results file is:
        """
        "race","rank","name","position","damage","steps_lost","winner","prize"
        1,1,"'=SUM(1,2)",0,0,0,"no","no"
        """
