@files @FS-03 @documented @from-D
Feature: Resolving, describing and listing

  Background:
    Given a file "src/a.txt" with "hello"
    And a link "link" to "src/a.txt"

  Scenario: A resolved path keeps its links, and its real path follows them
    When I resolve "link"
    Then the path is "/home/dev/project/link"
    And the real path is "/home/dev/project/src/a.txt"

  Scenario: A missing file resolves through the links above it
    Given a link "lib" to "src"
    When I resolve "lib/new/b.txt"
    Then the real path is "/home/dev/project/src/new/b.txt"

  Scenario: All names of a file have one key, which no other file has
    When I resolve "link", "src/a.txt" and "/home/dev/project/src/../link"
    Then the keys are equal
    When I resolve "link" and "src"
    Then the keys are different

  Scenario: A key is enough to read a file, in whichever distro it is
    Given the workspace is `\\wsl.localhost\Debian\home\dev\project`
    And a file "src/a.txt" with "in Debian"
    When I resolve "src/a.txt"
    And I read by that key, with no workspace
    Then the lines are "in Debian"

  Scenario: stat follows a link
    When I stat "link"
    Then its type is file
    And its size is 5

  Scenario Outline: <call> says that <path> is of the type <type>
    Given the user runs `mkfifo pipe`
    When I <call> "<path>"
    Then its type is <type>

    Examples:
      | call  | path | type      |
      | stat  | src  | directory |
      | stat  | pipe | other     |
      | lstat | link | symlink   |

  Scenario: A dangling link is absent for stat, and no error
    Given the user runs `rm src/a.txt`
    When I stat "link"
    Then it is reported absent
    When I lstat "link"
    Then its type is symlink

  Scenario: A version lasts while the file is left alone
    Given I have seen "src/a.txt"
    When I stat "link"
    Then the version is the same

  Scenario: A version changes with the file
    Given I have seen "src/a.txt"
    And the user runs `echo more >> src/a.txt`
    When I stat "src/a.txt"
    Then the version is different

  Scenario: A mutation returns the version that the next stat gives
    Given I write "new" to "src/a.txt"
    And I keep that version
    When I stat "src/a.txt"
    Then the version is the same

  Scenario: A listing has hidden entries too, and follows links
    Given a file ".env" with "A=1"
    And a link "dangling" to "nowhere"
    When I list "."
    Then the entries are:
      | name     | type      | size | realPath                    |
      | .env     | file      | 3    |                             |
      | src      | directory |      |                             |
      | link     | file      | 5    | /home/dev/project/src/a.txt |
      | dangling | other     |      |                             |

  Scenario: A large folder is listed whole
    Given the user runs `cd src && seq 2999 | xargs touch`
    When I list "src"
    Then there are 3000 entries

  Scenario Outline: Listing <path> fails with <code>
    Given the user runs `mkdir -m 0 locked`
    When I list "<path>"
    Then the call fails with <code>

    Examples:
      | path      | code                 |
      | gone      | FS_NOT_FOUND         |
      | src/a.txt | FS_NOT_DIRECTORY     |
      | locked    | FS_PERMISSION_DENIED |
