@files @FS-12 @hardened
Feature: A mutation that fails has a code, and leaves the old content

  Background:
    Given a file "a.txt" with "old"

  Scenario Outline: The disk fills during <a mutation>
    Given "." is a small mount
    When I <call> "a.txt"
    Then the call fails with FS_IO_ERROR
    And the error mentions "space"
    And the file "a.txt" holds "old"
    And the folder "." holds only "a.txt"

    Examples:
      | a mutation | call                                      |
      | a write    | write "{1000000 times n}" to              |
      | an edit    | replace "old" with "{1000000 times n}" in |

  Scenario: A full disk leaves no empty new file
    Given "disk" is a small mount
    And the disk at "disk" is full
    When I write "new" to "disk/b.txt"
    Then the call fails with FS_IO_ERROR
    And "disk/b.txt" does not exist

  Scenario Outline: A read-only mount is not taken for the sandbox, under <mode>
    Given "." is a read-only mount
    And the mode is <mode>
    When I write "new" to "a.txt"
    Then the call fails with FS_IO_ERROR
    And the error mentions "read-only"
    And the file "a.txt" holds "old"

    Examples:
      | mode               |
      | workspace-write    |
      | danger-full-access |

  Scenario: The disk cannot store what was written
    Given I write "" to "first.txt"
    And every fsync fails
    When I write "new" to "a.txt"
    Then the call fails with FS_IO_ERROR
    And the file "a.txt" holds "old"
    And the folder "." holds only "a.txt" and "first.txt"

  Scenario: The user may not write in the folder
    Given the user runs `mkdir -m 555 locked`
    When I write "new" to "locked/b.txt"
    Then the call fails with FS_PERMISSION_DENIED
    And "locked/b.txt" does not exist

  Scenario: The user may not read the file
    Given the user runs `chmod 0 a.txt`
    When I read "a.txt"
    Then the call fails with FS_PERMISSION_DENIED

  Scenario Outline: <What> is an error with a code
    Given a link "loop" to "loop"
    When I write "new" to "<path>"
    Then the call fails with FS_IO_ERROR
    And the folder "." holds only "a.txt" and "loop"

    Examples:
      | What                    | path          |
      | A link that loops       | loop          |
      | A name that is too long | {256 times n} |

  # By the time that the read is answered, the cancel has reached the distro.
  Scenario: A write is cancelled while it is staged
    Given I write "old" to "a.txt"
    And writes are held at their fsync
    And I start to write "new" to "a.txt"
    And the write is held
    When I ask to cancel the started call
    And I read "/etc/passwd"
    And the write is let go
    Then the call fails with FS_ABORTED
    And the file "a.txt" holds "old"
    And the folder "." holds only "a.txt"
