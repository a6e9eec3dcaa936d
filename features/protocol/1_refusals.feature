Feature: What the server refuses
  A refusal is a status code and a body with an `error` in plain words. It
  changes nothing. The routes are listed in `docs/server.md`.

  Rule: Every limit is stated when it is reached

    Scenario Outline: Too much of something
      Given an online race for at most 2 players
      And Ann has joined the race
      When <somebody asks too much>
      Then the server refuses with <status>: "<reason>"
      And no screen has changed

      Examples:
        | somebody asks too much                                     | status | reason                              |
        | "Wolfeschlegelsteinhausenbergerdorff Jr II" joins the race | 400    | A name has at most 40 characters    |
        | ann joins the race                                         | 409    | Ann is already in the race          |
        | somebody sends a message of 2000 bytes                     | 413    | A message has at most 1024 bytes    |
        | the organizer creates a race of 9 steps                    | 400    | A track has 10 to 1000 steps, not 9 |
        | the organizer starts a tick with a 601 second countdown    | 400    | A countdown lasts 1 to 600 seconds  |

    Scenario: A full race
      Given an online race for at most 2 players
      And Ann and Bob have joined the race
      When Cy joins the race
      Then the server refuses with 409: "This race is full: it takes 2 players"
      And no screen has changed

    Scenario: A full server
      Given an online race
      And the organizer has created 99 more races
      When the organizer creates a race of 22 steps
      Then the server refuses with 409: "A server keeps 100 races: delete one first"
      When the organizer deletes the race
      And the organizer creates a race of 22 steps
      Then it is accepted

  Rule: What does not fit the state of the race is a conflict, or forbidden

    Scenario Outline: In the lobby of a locked race
      Given an online race
      And Ann has joined the race
      And the organizer locks joining
      When <somebody tries something>
      Then the server refuses with <status>: "<reason>"

      Examples:
        | somebody tries something                     | status | reason                          |
        | Bob joins the race                           | 403    | Joining is locked               |
        | Ann taps super                               | 409    | No tick is open                 |
        | the organizer draws the prize                | 409    | There is no winner to draw from |
        | the organizer has the same people race again | 409    | End this race first             |

  Rule: A disk that is full is the server's fault

    Scenario: A join that cannot be saved
      Given the host command is started with room for 1 kB of journal
      And the organizer creates a race of 22 steps
      And players have joined until the disk is full
      When Wolfgang joins the race
      Then the server refuses with 503: "The server cannot save to its disk, so nothing has changed"
