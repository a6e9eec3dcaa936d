@fine-print
Feature: The fine print of the Goose game
  Nobody needs this page to play. It holds what a careful programmer would ask.

  Background:
    Given a game of Goose

  Rule: A game can be picked up half-way
    Players may be put back on any space where a turn could have left them.

    Scenario Outline: A space where nobody could be standing
      Given Pluto is on space 17
      When Pippo joins the game on space <space>
      Then it should be refused with "No turn could leave a player on <space>"
      And nothing should have changed

      Examples:
        | space | note               |
        | 5     | a goose            |
        | 6     | The Bridge         |
        | 17    | Pluto is there     |
        | 63    | the game would end |

  Rule: A name is known however its letters are typed

    Scenario: An accent in capitals
      Given the user writes "add player Zio Paperòne"
      When the user writes "Move zio PAPERÒNE 1, 2"
      Then the system should respond "Zio Paperòne rolls 1, 2. Zio Paperòne moves from Start to 3"

    Scenario: An accent that the other keyboard types in two parts
      Given the players are Zoë
      When the user writes "move Zoë 1, 2"
      Then Zoë should be on space 3

  @kata-4
  Rule: The game throws two dice of six faces

    Scenario: A hundred throws
      Fair dice would fail this about once in six million tries.

      When the game throws the dice for 100 moves
      Then each die should have shown every face, and not always the same as the other
      And some throw should have been a double
