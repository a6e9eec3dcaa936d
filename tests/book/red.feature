Feature: A red run
  What is too wide for a page, a failure, and a rule that is not built.

  | first | second | third | fourth | fifth | sixth | seventh | eighth | https://example.org/a_long_address_with_nowhere_to_break_it |
  |---|---|---|---|---|---|---|---|---|
  | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |

  Start     Bridge                                  Final
  |---------|---------------------------------------|
  0         6                                       22

  @a_tag_that_goes_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on
  Scenario Outline: Nine columns: <organizer> <conference> <department> <neighbourhood> <championship> <manufacturer> <celebration>
    When <name> joins the race
    Then there should be 1 driver

    Examples:
      | name | organizer | conference | department  | neighbourhood | championship  | manufacturer | celebration | note                                                                                                    |
      | Ann  | Alexandra | Developers | Engineering | Northumbria   | International | Lamborghini  | Champagne   | https://example.org/a_long_address_with_nowhere_to_break_it/a_long_address_with_nowhere_to_break_it.html |

  @slow
  Scenario: A wiped slate
    When Ann joins the race
    Then there should be 1 driver

  Scenario Outline: Joining
    When Ann joins the race
    Then there should be <count> drivers

    Examples:
      | count | note                                                                                                    |
      | 2     | https://example.org/a_long_address_with_nowhere_to_break_it/a_long_address_with_nowhere_to_break_it.html |

    @wip
    Examples:
      | count |
      | 3     |

  @wip
  Rule: Ann's pit-stop mends a car

    Scenario: A stop
      Then pigs fly

  @wip
  Rule: Rain slows everybody
    By how much is still to be agreed.
