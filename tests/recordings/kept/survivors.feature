Feature: Zombie Survivor, recorded
  A game played at the console, with its luck written out. If a reply looks
  wrong, change it to the one you expected: this is then a failing test.

  Scenario: The game as it was played
    Given the clock will read 2026-12-25 10:37:15
    When the user starts "rulebook survivors"
    Then the system waits for a command

    When the user writes "add survivor Ann"
    Then the system responds "Ann joins the survivors"

    When the user writes "equip Ann Bat"
    Then the system responds "Ann picks up Bat"

    When the user writes "kill Ann 19"
    Then the system responds:
      """
      Ann kills 19 zombies and has 19 XP
      Ann reaches Yellow
      Ann gains +1 Action
      Ann reaches Orange
      The game level is now Orange
      Ann must choose Hoard or Sniper
      """

    When the user writes "wound Ann"
    Then the system responds:
      """
      Ann is wounded
      Ann must choose Hoard or Sniper
      """

    When the user writes "status"
    Then the system responds:
      """
      Ann: alive, 1 wound, 19 XP, Orange, 4 actions, carries 1 of 4
        in hand: Bat
        skills: +1 Action
        Ann must choose Hoard or Sniper
      The game level is Orange
      """

    When the user writes "history"
    Then the system responds:
      """
      The game starts at 2026-12-25 10:37:15 UTC
      Ann joins the survivors
      Ann picks up Bat
      Ann reaches Yellow
      Ann gains +1 Action
      Ann reaches Orange
      The game level is now Orange
      Ann is wounded
      """
