Feature: Hosting a race
  `rulebook host` puts the car race on the room's network. The organizer runs it
  from a private page, a projector shows the track, and everybody drives from
  their phone. The rules are the race's own; these pages tell what the server adds.

  Rule: One command starts everything

    Scenario: The organizer's private link
      When the host command is started
      Then it prints a private link whose key can create a race

    Scenario: The key is kept for next time
      Given the host command is started
      When the server is killed and started again
      Then it prints the same private link

    Scenario: A key of the organizer's own
      When the host command is started with the key "open-sesame"
      Then it prints a private link whose key can create a race
      And that key is "open-sesame"

    Scenario: Too few connections for a hall
      When the host command is started where only 256 files may be open
      Then it warns "the limit of 256 open files"

    Scenario: The pages need nothing from the internet
      Given an online race
      Then the pages for the phone, the projector and the organizer load only from this server

  Rule: The projector shows a way in that phones can use

    Scenario: A public address
      Given an online race whose public address is "https://race.example.org/"
      Then the projector invites phones to "https://race.example.org/?race=CODE", also as a QR code

    Scenario: A server that only its own machine can reach
      Given an online race
      Then the projector shows no address

  Rule: The organizer sees the odds before settling on a track

    Scenario Outline: Always going super
      Given an online race
      Then the organizer is told that always super finishes <steps> steps <chance>% of the time

      Examples:
        | steps | chance |
        | 10    | 47.518 |
        | 22    | 0.000  |

  Rule: Every limit is stated when it is reached

    Scenario Outline: Too much of something
      Given an online race for at most 2 players
      And Ann has joined online
      When <somebody asks too much>
      Then the server refuses with <status>: "<reason>"
      And no screen has changed

      Examples:
        | somebody asks too much                                   | status | reason                               |
        | "Wolfeschlegelsteinhausenbergerdorff Jr II" joins online | 400    | A name has at most 40 characters     |
        | ann joins online                                         | 409    | Ann is already in the race           |
        | somebody sends a message of 2000 bytes                   | 413    | A message has at most 1024 bytes     |
        | the organizer creates a race of 9 steps                  | 400    | A track has 10 to 1000 steps, not 9  |
        | the organizer starts a tick with a 601 second countdown  | 400    | A countdown lasts 1 to 600 seconds   |

    Scenario: A full race
      Given an online race for at most 2 players
      And Ann and Bob have joined online
      When Cy joins online
      Then the server refuses with 409: "This race is full: it takes 2 players"
      And no screen has changed

    Scenario: A full server
      Given an online race
      And the organizer has created 99 more races
      When the organizer creates a race of 22 steps
      Then the server refuses with 409: "A server keeps 100 races: delete one first"
      When the organizer deletes the race
      Then there is room for another race
