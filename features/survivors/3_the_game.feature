Feature: The band of survivors
  A game is one band of survivors, from the first to join until the last one dies.

  Rule: A game starts empty, and survivors join at any time
    A game that nobody has joined has not ended: it has yet to begin.

    @source
    Scenario: A new game
      Given a new game of Zombie Survivor
      Then the band has 0 survivors
      And the game has not ended

    @source
    Scenario: Joining in the thick of it
      Given the survivors are Ann
      And Ann kills 3 zombies
      And Ann is wounded
      When Bob joins the survivors
      Then the band has 2 survivors
      And Bob is alive with 0 wounds

  Rule: Every survivor has a name of their own
    Capitals do not make a name different, and the dead keep theirs.

    Background:
      Given the survivors are Ann and Bob
      And Bob has died

    @source
    Scenario: The name is taken
      When Ann joins the survivors
      Then it is refused with "The name Ann is taken"
      And nothing has changed

    Scenario Outline: Other names that will not do
      When <name> joins the survivors
      Then it is refused with "<reason>"
      And nothing has changed

      Examples:
        | name | reason                 |
        | aNN  | The name Ann is taken  |
        | Bob  | The name Bob is taken  |
        | " "  | A name cannot be empty |

    Scenario: Nothing happens to a stranger
      When Cy is wounded
      Then it is refused with "There is no survivor named Cy"
      And nothing has changed

  Rule: The game ends when the last survivor dies

    Background:
      Given the survivors are Ann and Bob
      And Ann has died

    @source
    Scenario: One after the other
      Then the game has not ended
      When Bob has died
      Then the game has ended

    Scenario: Help comes too late
      Given Bob has died
      When Cy joins the survivors
      Then it is refused with "The game has ended"
      And nothing has changed
