Feature: Experience and levels
  Each zombie killed earns one experience point, or *XP*. Experience lifts a
  survivor through four levels, named after colours.

  Background:
    Given the survivors are Ann and Bob

  Rule: Yellow starts at 7 XP, Orange at 19 and Red at 43
    There is nothing above Red, though the XP keeps counting.

    @source
    Scenario Outline: The four levels
      When Ann kills <zombies> zombies
      Then Ann is <level> with <zombies> XP

      Examples: The first kill of each level
        | zombies | level  |
        | 7       | Yellow |
        | 19      | Orange |
        | 43      | Red    |

      Examples: The last kill of each level
        | zombies | level  |
        | 6       | Blue   |
        | 18      | Yellow |
        | 42      | Orange |

    @source
    Scenario: Everybody starts at Blue, and kills add up
      Then Ann is Blue with 0 XP
      When Ann kills 1 zombie
      And Ann kills 2 zombies
      Then Ann is Blue with 3 XP
      And Bob is Blue with 0 XP

    Scenario: Red is for life
      When Ann kills 50 zombies
      Then Ann is Red with 50 XP

    Scenario Outline: A kill is of 1 to a million zombies
      When Ann kills <zombies> zombies
      Then it is refused with "A kill is of 1 to 1000000 zombies"
      And nothing has changed

      Examples:
        | zombies |
        | 0       |
        | 1000001 |

  Rule: The game is at the level of its best living survivor
    The dead do not count, so the level can fall. With nobody alive it is Blue.

    Background:
      Given Ann kills 19 zombies
      And Bob kills 7 zombies

    @source
    Scenario: The best survivor sets the level
      Then the game level is Orange

    Scenario: The level falls as they do
      When Ann has died
      Then the game level is Yellow
      When Bob has died
      Then the game level is Blue
