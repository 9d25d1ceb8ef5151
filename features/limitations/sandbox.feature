@sandbox @needs-commands
Feature: The limitations of the sandbox

  @LIM-06 @needs-files
  Rule: needs-bwrap

    @limited @documented @from-E
    Scenario: Without bubblewrap, neither a confined command nor a confined write is made
      Given the distro lacks "bwrap"
      When I run `touch a`
      Then the call fails with SANDBOX_UNAVAILABLE
      When I write "x" to "a"
      Then the call fails with SANDBOX_UNAVAILABLE
      And the error mentions "bubblewrap"
      And "a" does not exist
      But with full access the same call succeeds

  @LIM-11 @needs-files
  Rule: split-tmp

    @limited @documented @from-E
    Scenario: A write goes to the real /tmp, where no command sees it
      When I write "written" to "/tmp/a"
      And I run `test -e /tmp/a`
      Then the exit code is 1
      But the file "/tmp/a" holds "written"

    @limited @documented @from-E
    Scenario: What a command puts in /tmp is gone for file calls and for the next command
      When I run `echo made > /tmp/b && cat /tmp/b`
      Then it prints "made\n"
      When I read the text of "/tmp/b"
      Then the call fails with FS_NOT_FOUND
      When I run `test -e /tmp/b`
      Then the exit code is 1

    @lifted @hardened
    Scenario: A file is handed over through /tmp, both ways
      When I write "written" to "/tmp/a"
      And I run `cp /tmp/a /tmp/b`
      Then the exit code is 0
      When I read the text of "/tmp/b"
      Then the content is "written"

  @LIM-13 @unless-LIM-21
  Rule: interop-escape

    @limited @documented @from-E
    Scenario Outline: A confined command starts a Windows program <from>, and says partial
      Given the setting maskWindowsDrive is <mask>
      And a Windows program at "<program>"
      When I run `<program>`
      Then it prints "from Windows\n"
      And a Windows program has started
      And the sandbox facts are:
        | enforcement | windowsDrive |
        | partial     | <drive>      |

      Examples:
        | from                                     | program              | mask  | drive   |
        | on a drive                               | /mnt/c/tools/app.exe | false | visible |
        | in the workspace, with the drives masked | ./tool               | true  | masked  |

    @lifted @hardened
    Scenario Outline: A confined command starts no Windows program <from>, and says full
      Given the setting maskWindowsDrive is <mask>
      And a Windows program at "<program>"
      When I run `<program>`
      Then no Windows program has started
      And the sandbox facts are:
        | enforcement |
        | full        |
      But with full access the same call succeeds
      And a Windows program has started

      Examples:
        | from                                     | program              | mask  |
        | on a drive                               | /mnt/c/tools/app.exe | false |
        | in the workspace, with the drives masked | ./tool               | true  |
