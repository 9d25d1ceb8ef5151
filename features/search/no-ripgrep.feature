@search @SRC-04 @hardened
Feature: A distro with no rg

  Scenario: A search works, or says how to install it
    Given the package family is dnf
    And the distro lacks "rg"
    And a file "a.txt" with "needle"
    When I grep "needle"
    Then the call finds "/home/dev/project/a.txt", or else its error mentions "dnf install" and "ripgrep"
