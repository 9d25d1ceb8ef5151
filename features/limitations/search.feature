@search @LIM-07
Feature: The limitation of search: needs-rg

  @limited @documented @from-E
  Scenario Outline: Without rg, <search> fails with the status 127 until rg is installed
    Given a file "a.txt" with "needle"
    And the distro lacks "rg"
    When I <search> "<pattern>"
    Then the call fails with SEARCH_FAILED
    And the error mentions "127" and "rg"
    When the user installs "rg"
    And I repeat the call
    Then it finds "/home/dev/project/a.txt"

    Examples:
      | search | pattern |
      | glob   | *.txt   |
      | grep   | needle  |
