Feature: The history
  The game writes down everything that happens, so that its story can be told
  afterwards.

  Background:
    Given the clock will read 2026-10-31 21:00:00
    And a new game of Zombie Survivor

  Rule: The history tells each event, in order
    The kata names eight kinds of event. This game adds two, for an item
    discarded and a skill gained, since the story has holes without them.

    @source
    Scenario: A short, brave life
      When Ann joins the survivors
      And Ann picks up Bat
      And Ann kills 7 zombies
      And Ann has died
      Then the history is:
        """
        The game starts
        Ann joins the survivors
        Ann picks up Bat
        Ann reaches Yellow
        Ann gains +1 Action
        The game level is now Yellow
        Ann is wounded
        Ann is wounded
        Ann dies
        The game level is now Blue
        The game ends: nobody is left alive
        """
      And the history dates the start at 2026-10-31 21:00:00

    Scenario: One great slaughter passes each level in turn
      Given the survivors are Ann
      When Ann kills 50 zombies
      And Ann chooses Sniper
      Then the history ends with:
        """
        Ann joins the survivors
        Ann reaches Yellow
        Ann gains +1 Action
        Ann reaches Orange
        Ann reaches Red
        The game level is now Red
        Ann gains Sniper
        """

  Rule: What changes nothing is not history

    Scenario: The game level is noted only when it moves
      Given the survivors are Ann and Bob
      And Ann kills 7 zombies
      When Bob kills 7 zombies
      And Bob kills 1 zombie
      And Bob picks up Rope
      And Bob discards rope
      And Bob is wounded 3 times
      Then the history ends with:
        """
        The game level is now Yellow
        Bob reaches Yellow
        Bob gains +1 Action
        Bob picks up Rope
        Bob discards Rope
        Bob is wounded
        Bob is wounded
        Bob dies
        """
