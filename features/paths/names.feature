@paths @PTH-06 @hardened
Feature: Awkward names survive

  @needs-files
  Scenario Outline: A file named <name> is written, edited and read
    When I write "one" to `<name>`
    And I replace "one" with "two" in `<name>`
    And I read `<name>`
    Then the lines are "two"
    And the folder "." holds only `<name>`

    Examples:
      | name                 |
      | it's "a" file .txt   |
      | $(touch x) $HOME;&*  |
      | --help               |
      | café 项目（一）：.md |
      | CON.                 |
      | {255 times n}        |

  @needs-search
  Scenario: Searches answer with the names as they are
    Given the files `-a b/it's $x.txt` and "-a b/项目：é.txt", each with "needle"
    When I grep "needle" in "-a b"
    Then it finds `/home/dev/project/-a b/it's $x.txt` and "/home/dev/project/-a b/项目：é.txt"

  @needs-commands
  Scenario Outline: A command runs in the workspace <workspace>
    Given the workspace is `<workspace>`
    When I run `pwd`
    Then it prints "<folder>\n"

    Examples:
      | workspace                                     | folder                 |
      | C:\Users\O'Neil                               | /mnt/c/Users/O'Neil    |
      | D:\项目\测试（一）                            | /mnt/d/项目/测试（一） |
      | \\\\wsl.localhost\Ubuntu\home\dev\-a $b & 50% | /home/dev/-a $b & 50%  |

  @needs-files
  Scenario: Names that differ only in letter case are two files
    When I write "upper" to "README"
    And I write "lower" to "readme"
    Then the file "README" holds "upper"
    And the file "readme" holds "lower"

  @needs-files
  Scenario: A path longer than Windows' 260 characters is served
    When I write "deep" to "{40 times directory/}a.txt"
    Then the file "{40 times directory/}a.txt" holds "deep"
