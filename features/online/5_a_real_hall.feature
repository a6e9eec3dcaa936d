Feature: Surviving a real hall
  Phones sleep, Wi-Fi drops, and laptops lose power. None of that may cost
  anybody their car.

  Rule: A seat belongs to its token, not to a connection

    Background:
      Given an online race
      And Ann and Bob have joined online
      And the server will roll 4
      And the organizer starts a choose-first tick online

    Scenario: A phone that slept comes back to the same car
      Given Ann taps super
      When Ann's phone reconnects
      Then Ann's phone shows step 4, 1 damage and a die of 4

    Scenario: Two tabs show one car
      Given Ann opens a second tab
      When Ann taps super
      Then both of Ann's tabs show step 4

    Scenario: A network without WebSockets
      When Ann sends super for tick 1
      Then the answer is what Ann's phone already shows
      And Ann's phone shows step 4, 1 damage and a die of 4

  Rule: A phone that missed the answer to its join can ask again
    It sends a secret *ticket* with its name, and the same ticket gets the same seat.

    Scenario: Joining twice over
      Given an online race
      When Ann joins twice with one ticket
      Then both answers hold the same token
      And the projector counts 1 player

  Rule: A crowd behind one address is welcome, and waits for nobody

    Scenario: Three hundred phones, and some dead connections
      Given an online race
      And 20 connections have stalled half-way through a request
      And Ann has joined online
      When 300 more players join online at once
      Then the projector counts 301 players

    Scenario: A phone hears its own news, not everybody's
      Given an online race
      And Ann has joined online
      And 30 more players join online at once
      When a tick is played in which all the others choose before Ann
      Then Ann's phone was sent 2 messages in that tick, each listing the top 10

  Rule: What the server has acknowledged survives a crash
    Every join, tick and choice is on disk before anybody hears of it.

    Background:
      Given the host command is started
      And the organizer creates a race of 22 steps
      And Ann and Bob have joined online
      And the organizer starts a choose-later tick online
      And Ann taps super

    Scenario: The server is killed in mid-tick
      When the server is killed and started again
      Then no screen has changed
      When Bob taps normal
      Then every screen comes to show the race as closed

    Scenario: It is killed in the middle of a rush
      When the server is killed while 200 players are joining
      Then everybody who was given a token still has a seat

    Scenario: It dies half-way through writing a record
      When the server is killed, leaving a torn last record, and started again
      Then no screen has changed
      When Bob taps normal
      And the server is killed and started again
      Then no screen has changed

    Scenario: A second server is started on the same folder
      When a second server is started on the same folder
      Then it gives up, saying "is in use by another rulebook host"
      And no screen has changed

  Rule: What cannot be written does not happen

    Scenario: The disk fills up
      Given the host command is started with room for 1 kB of journal
      And the organizer creates a race of 22 steps
      When players join online until one is refused
      Then the server refuses with 503: "The server cannot save to its disk, so nothing has changed"
      And no screen has changed
      When the server is killed and started again
      Then no screen has changed

  Rule: A journal is read whole or not at all
    It starts with its format version, and holds one record to a line.

    Scenario: A journal of version 1
      Given the journal holds:
        """
        {"format":"rulebook journal","version":1}
        ["BCDF",{"opened":{"track":10}}]
        ["BCDF",{"joined":{"name":"Ann","token":"00000000000000000000000000000001"}}]
        ["BCDF",{"joined":{"name":"Bob","token":"00000000000000000000000000000002","ticket":"0000000000000000000000000000000a"}}]
        ["BCDF",{"joined":{"name":"Cy","token":"00000000000000000000000000000003"}}]
        ["BCDF",{"locked":true}]
        ["BCDF",{"removed":{"seat":2}}]
        ["BCDF",{"ticked":{"order":"choose-later","dice":"62","countdown":30}}]
        ["BCDF",{"chose":{"seat":0,"choice":"super","die":6}}]
        ["BCDF","closed"]
        ["BCDF",{"ticked":{"order":"choose-first"}}]
        ["BCDF",{"chose":{"seat":1,"choice":"normal","die":2}}]
        ["BCDF",{"chose":{"seat":0,"choice":"super","die":5}}]
        ["BCDF",{"drew":{"seat":0}}]
        ["BCDF",{"restarted":{"track":22}}]
        ["BCDF","ended"]
        ["GHJK",{"opened":{"track":22}}]
        ["GHJK","deleted"]

        """
      When the host command is started
      Then the results file is:
        """
        "race","rank","name","position","damage","steps_lost","winner","prize"
        1,1,"Ann",10,2,1,"yes","yes"
        1,2,"Bob",2,0,0,"no","no"
        2,1,"Ann",0,0,0,"no","no"
        2,1,"Bob",0,0,0,"no","no"
        """

    Scenario Outline: A journal that cannot be trusted is left as it is
      Given the journal holds:
        """
        {"format":"rulebook journal","version":<version>}
        <record>
        ["BCDF",{"opened":{"track":10}}]

        """
      When a server is started on that folder
      Then it gives up, saying "<reason>"
      And the journal is untouched

      Examples:
        | version | record                           | reason                  |
        | 2       | ["GHJK",{"opened":{"track":10}}] | needs a newer rulebook  |
        | 1       | ["GHJK",{"ope                    | line 2 is damaged       |
