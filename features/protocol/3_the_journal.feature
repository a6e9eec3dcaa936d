Feature: The journal
  Every race is rebuilt from `journal.jsonl` in the data folder.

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
        | version | record                           | reason                 |
        | 2       | ["GHJK",{"opened":{"track":10}}] | needs a newer rulebook |
        | 1       | ["GHJK",{"ope                    | line 2 is damaged      |

  Rule: A last line that a crash has torn is dropped
    Nobody was told of it, since the server answers only once a line is on disk.

    Background:
      Given the host command is started
      And the organizer creates a race of 22 steps
      And Ann and Bob have joined the race
      And the organizer starts a choose-later tick
      And Ann taps super

    Scenario Outline: It dies half-way through writing a record
      When the server is killed, leaving only the <half> of a last record, and started again
      Then no screen has changed
      When Bob taps normal
      And the server is killed and started again
      Then no screen has changed

      Examples:
        | half  |
        | start |
        | end   |
