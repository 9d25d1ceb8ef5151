@hardened
Feature: The order of calls

  @RPC-03 @files
  Rule: initialize comes first

    Scenario: A call before it does nothing, and it can still follow
      Given the bridge has not been initialized
      When I write "early" to "a.txt" if it is absent
      Then the call fails with NOT_INITIALIZED
      When I initialize with protocol version 1
      And I write "in order" to "a.txt" if it is absent
      Then the file "a.txt" holds "in order"

    Scenario: Another protocol version is refused, and opens nothing
      When I initialize with protocol version 99
      Then the call fails with UNSUPPORTED_VERSION
      When I read "/etc/passwd"
      Then the call fails with NOT_INITIALIZED

    Scenario Outline: The setting <key> cannot be <value>
      Given the setting <key> is <value>
      When I initialize with protocol version 1
      Then the call fails with INVALID_CONFIG
      And the error mentions "<key>"

      Examples:
        | key          | value        |
        | mode         | "everything" |
        | maxReadBytes | "plenty"     |

  @RPC-04 @commands
  Rule: Calls run at the same time, and can be cancelled

    Scenario: A later call is answered first
      Given I start to run `until [ -e go ]; do sleep 0.02; done; echo slow`
      When I run `touch go; echo quick`
      Then it prints "quick\n"
      When the started call ends
      Then it prints "slow\n"

    Scenario: A cancel for no call is ignored
      When I cancel the call with the id 9001
      And I run `echo ok`
      Then it prints "ok\n"

    Scenario: A call that is waiting for its distro is cancelled, and nothing runs
      Given Ubuntu freezes
      And I start to run `touch ran`
      When I cancel the started call
      Then the call fails with ABORTED
      When Ubuntu thaws
      And I run `ls`
      Then it prints ""

    @needs-files
    Scenario: A read that is waiting for its distro is cancelled
      Given Ubuntu freezes
      And I start to read "/etc/passwd"
      When I cancel the started call
      Then the call fails with FS_ABORTED
