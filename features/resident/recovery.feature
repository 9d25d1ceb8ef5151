@resident
Feature: The agent comes back

  @AGT-02 @needs-files
  Rule: While it is out, file calls fail closed

    Background:
      Given a file "a.txt" with "real"
      And a decoy share, where "a.txt" holds "decoy"

    @hardened
    Scenario Outline: <A call> fails when the distro does not come up
      Given the setting startTimeoutMs is 300
      And Ubuntu stops
      And Ubuntu takes 600000 ms to start
      When I <call> "a.txt"
      Then the call fails with FS_IO_ERROR
      And the error mentions "agent", "Ubuntu" and "wsl"
      And the share is untouched

      Examples:
        | A call  | call           |
        | A read  | read           |
        | A write | write "new" to |

    @documented @from-E
    Scenario: A read fails when the distro is gone
      Given I read "a.txt"
      And Ubuntu is unregistered
      When I read "a.txt"
      Then the call fails with FS_IO_ERROR or DISTRO_NOT_FOUND
      And the share is untouched

    @hardened @needs-commands
    Scenario: A command says that nothing ran
      Given the setting startTimeoutMs is 300
      And Ubuntu stops
      And Ubuntu takes 600000 ms to start
      When I run `touch ran`
      Then the call fails with AGENT_UNAVAILABLE

  @AGT-03
  Rule: A death with nothing in flight costs nothing

    @documented @from-E @needs-files
    Scenario Outline: A write is served after <a death>
      Given I write "one" to "a.txt"
      When <death>
      And no wsl.exe remains, nor any child of one
      And I write "two" to "a.txt"
      Then the file "a.txt" holds "two"

      Examples:
        | a death              | death                   |
        | the agent's death    | the agent is killed     |
        | the launcher's death | every wsl.exe is killed |
        | the loss of the link | the link is cut         |
        | the distro's stop    | Ubuntu stops            |

    @hardened @needs-commands @unless-LIM-21
    Scenario: A command is served after the confined resident alone has died
      Given I run `true`
      When the confined resident is killed
      And I run `touch inside ~/outside`
      Then "inside" exists
      And "~/outside" does not exist

    @documented @from-E @needs-files
    Scenario: There is no limit to such deaths
      Given a file "a.txt" with "served"
      And I read "a.txt"
      When I repeat the call after each of 5 kills of the agent
      Then the lines are "served"

    @documented @from-E @needs-files
    Scenario: A distro that is installed again is served again
      Given I read "/etc/passwd"
      And Ubuntu is unregistered
      When Ubuntu is newly installed
      And a file "a.txt" with "fresh"
      And I read "a.txt"
      Then the lines are "fresh"

  @AGT-04
  Rule: After a death in flight, a read is retried and nothing else is

    @hardened @needs-files
    Scenario: A read that loses its link is answered all the same
      Given a file "a.txt" with "{1000 times 0123456789012345678901234567890123456789012345678\n}"
      And I read "a.txt"
      And the link will be cut after 20000 bytes from the distro
      When I read "a.txt"
      Then the page has lines 1 to 1000 of 1000
      And that took a new launch

    @hardened @needs-files
    Scenario: A whole read that loses its link half-way has each byte once
      Given a file "a.txt" with "start{100000 times 0123456789}"
      And I read "a.txt"
      And the link will be cut after 300000 bytes from the distro
      When I read the text of "a.txt"
      Then the content is "start{100000 times 0123456789}"
      And that took a new launch

    @hardened @needs-search
    Scenario: A search that loses its link half-way has each match once
      Given the user runs `seq -f 'match %01000g' 200 > a.txt`
      And I grep "match"
      And the link will be cut after 150000 bytes from the distro
      When I grep "match"
      Then it finds 200 results
      And that took a new launch

    @hardened @needs-commands
    Scenario Outline: A command is not run again after <a death>
      Given I start to run `echo ran >> log; sleep 300`
      And the process "sleep 300" is running
      When <death>
      And the started call ends
      Then the call fails with OUTCOME_UNKNOWN
      When I run `cat log`
      Then it prints "ran\n"

      Examples:
        | a death                       | death                           |
        | the agent's death             | the agent is killed             |
        | the confined resident's death | the confined resident is killed |
        | the launcher's death          | every wsl.exe is killed         |
        | the distro's stop             | Ubuntu stops                    |

    @hardened @needs-files
    Scenario: An edit whose answer is lost is not made twice
      Given I write "x" to "a.txt"
      And writes are held after publication
      And I start to replace every "x" with "xx" in "a.txt"
      And the write is held
      When the agent is killed
      And the started call ends
      Then the call fails with OUTCOME_UNKNOWN
      And the file "a.txt" holds "xx"

    @hardened @needs-files
    Scenario: A stream that loses its link repeats nothing
      Given a file "a.txt" with "{100000 times 0123456789}"
      And I read "a.txt"
      And the link will be cut after 300000 bytes from the distro
      When I stream "a.txt"
      Then the call fails with FS_IO_ERROR, or else the content is "{100000 times 0123456789}"

    @hardened @needs-commands @unless-LIM-02
    Scenario: A rebuild that fails is not the last
      Given I start to run `sleep 300`
      And the process "sleep 300" is running
      And WSL is without its service
      And Ubuntu stops
      And I run `echo back`
      And the call fails
      When WSL is in order
      And I run `echo back`
      Then the call soon succeeds
      And it prints "back\n"

  @AGT-06 @hardened @exclusive
  Rule: A silent link is given up in time, and a slow one is not

    @AGT-09 @needs-files @needs-distros @unless-LIM-02
    Scenario: After hibernation, calls fail in time and then work again
      Given the setting heartbeatMs is 500
      And the setting startTimeoutMs is 5000
      And the setting execTimeoutMs is 2000
      And I write "awake" to "a.txt"
      When Ubuntu freezes
      And new launches hang
      And I read "a.txt"
      Then the call fails with FS_IO_ERROR or WSL_TIMEOUT
      When I refresh the distros
      Then the call fails with WSL_TIMEOUT
      When Ubuntu thaws
      And new launches work again
      And I read "a.txt"
      Then the call soon succeeds
      And the lines are "awake"

    @needs-commands
    Scenario: A command on a link that falls silent has an unknown outcome
      Given the setting heartbeatMs is 500
      And I start to run `sleep 300`
      And the process "sleep 300" is running
      When Ubuntu freezes
      And the started call ends
      Then the call fails with OUTCOME_UNKNOWN

    @needs-commands
    Scenario: A quiet command is not a silent link
      Given the setting heartbeatMs is 500
      When I run `sleep 2.5; echo patient`
      Then it prints "patient\n"

    @needs-commands
    Scenario: A cold start may take longer than a one-shot launch or three heartbeats
      Given the setting heartbeatMs is 500
      And the setting execTimeoutMs is 2000
      And Ubuntu stops
      And Ubuntu takes 3000 ms to start
      When I run `echo up`
      Then it prints "up\n"

  @AGT-09 @needs-distros
  Rule: A one-shot launch has a deadline

    Background:
      Given the setting execTimeoutMs is 50
      And new launches hang

    @documented @from-R
    Scenario: A listing that hangs is given up
      When I list the distros
      Then the call fails

    @hardened
    Scenario: Twenty that hang leave no process behind
      Given I refresh the distros
      And the call fails with WSL_TIMEOUT
      When I repeat the call 20 times
      Then the call fails with WSL_TIMEOUT
      And no wsl.exe remains, nor any child of one
