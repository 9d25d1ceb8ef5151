@paths @TOL-05 @hardened
Feature: Which of the host's folders are WSL workspaces
  In a table, Gherkin reads \\ as one backslash.

  Scenario Outline: A folder on a share is one, and its distro stays stopped: <folder>
    Given the installed distros are:
      | name   | state   |
      | Ubuntu | stopped |
    When I ask where `<folder>` lies
    Then it lies at "<linux>" in Ubuntu, with the share `<share>`
    And Ubuntu was never started

    Examples:
      | folder                                 | linux     | share                     |
      | \\\\wsl.localhost\\Ubuntu\\home\\dev\\ | /home/dev | \\\\wsl.localhost\\Ubuntu |
      | //wsl$/Ubuntu                          | /         | //wsl$/Ubuntu             |

  Scenario: A folder on a drive is one once it has been connected
    Given a folder `C:\app\src`
    When I ask where `C:\app\src` lies
    Then it is the host's own
    When I connect `C:\app` in Debian
    And I ask where `C:\app\src` lies
    Then it lies at "/mnt/c/app/src" in Debian, with the share ""

  Scenario Outline: <folder> is none
    When I ask where `<folder>` lies
    Then it is the host's own

    Examples:
      | folder               |
      | \\\\server\\projects |
      | /home/dev/project    |
