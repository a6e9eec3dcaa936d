Feature: Skills
  Each level above Blue unlocks a skill from that level's branch of a *skill tree*.

  - **Yellow:** +1 Action
  - **Orange:** Hoard, Sniper
  - **Red:** +1 Action, Hoard, Tough

  The kata gives the tree six slots but names only four skills. Repeating the
  two that can be stacked fills it.

  Background:
    Given the survivors are Ann

  Rule: Yellow grants +1 Action; Orange and Red offer a choice

    @source
    Scenario: Seven kills earn a fourth action
      When Ann kills 7 zombies
      Then Ann is Yellow with 7 XP
      And Ann's skills are +1 Action
      And Ann has 4 actions a turn
      And Ann may choose from nothing

    @source
    Scenario: One of two at Orange, one of three at Red
      When Ann kills 19 zombies
      Then Ann may choose from Hoard and Sniper
      When Ann chooses Sniper
      And Ann kills 24 zombies
      Then Ann may choose from +1 Action, Hoard and Tough

    Scenario Outline: A skill that is not on offer
      Given Ann kills <zombies> zombies
      When Ann chooses <skill>
      Then it is refused with "<reason>"
      And nothing has changed

      Examples:
        | zombies | skill | reason                          |
        | 18      | Hoard | Ann has no skill to choose      |
        | 19      | Tough | Ann must choose Hoard or Sniper |

  Rule: +1 Action adds an action, and Hoard a place in reserve
    Both can be held twice, and count twice. Sniper and Tough are only for show.

    @source
    Scenario Outline: What each skill does
      Given Ann kills 43 zombies
      When Ann chooses <at Orange>
      And Ann chooses <at Red>
      Then Ann has <actions> actions a turn
      And Ann has room for 2 in hand and <reserve> in reserve

      Examples:
        | at Orange | at Red    | actions | reserve |
        | Sniper    | Tough     | 4       | 3       |
        | Sniper    | +1 Action | 5       | 3       |
        | Hoard     | Tough     | 4       | 4       |
        | Hoard     | Hoard     | 4       | 5       |

  Rule: The tree is climbed three times, once every 43 XP
    Yellow comes round at 7, 50 and 93 XP, Orange at 19, 62 and 105, and Red at
    43, 86 and 129. Each slot is taken once. A branch with one slot left grants
    it unasked, and an empty branch grants nothing, so three climbs use up the
    tree exactly.

    @source
    Scenario: Three climbs
      When Ann climbs the skill tree:
        | XP  | offered                 | takes     |
        | 7   |                         | +1 Action |
        | 19  | Hoard, Sniper           | Sniper    |
        | 43  | +1 Action, Hoard, Tough | Tough     |
        | 50  |                         |           |
        | 61  |                         |           |
        | 62  |                         | Hoard     |
        | 85  |                         |           |
        | 86  | +1 Action, Hoard        | Hoard     |
        | 93  |                         |           |
        | 105 |                         |           |
        | 128 |                         |           |
        | 129 |                         | +1 Action |
        | 500 |                         |           |
      Then Ann's skills are +1 Action, Sniper, Tough, Hoard, Hoard and +1 Action
      And Ann has 5 actions a turn
      And Ann can carry 7 items

  Rule: Choices wait their turn
    A player need not stop killing to choose. The choices queue up, oldest first.

    Scenario: Catching up after 86 kills
      When Ann kills 86 zombies
      Then Ann may choose from Hoard and Sniper
      When Ann chooses Hoard
      Then Ann's skills are +1 Action, Hoard and Sniper
      And Ann may choose from +1 Action, Hoard and Tough
      When Ann chooses Hoard
      Then Ann may choose from +1 Action and Tough

    Scenario: A choice not made dies with the survivor
      Given Ann kills 19 zombies
      When Ann dies
      Then Ann may choose from nothing
