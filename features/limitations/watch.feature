@watch
Feature: The limitations of a watch

  @LIM-09
  Rule: coarse-watch

    @limited @documented @from-E
    Scenario: An event names no file, and waits for the poll
      Given the setting watchPollMs is 50
      And I watch "."
      When the user runs `touch new.txt`
      Then the watch covers a change to "new.txt"
      But the watch has not named "new.txt"
      When the setting watchPollMs is 600000
      And the bridge restarts
      And I watch "."
      And the user runs `touch later.txt`
      Then the watch stays silent for 1000 ms

    @lifted @hardened
    Scenario: An event names its file, and waits for no poll
      Given the setting watchPollMs is 600000
      And I watch "."
      When the user runs `touch new.txt`
      Then the watch reports "new.txt" as created

  @LIM-10
  Rule: watch-misses-old-mtime
    The distro is frozen during each change, so that no poll can see it half made.

    Background:
      Given the setting watchPollMs is 50
      And a file "src/a.txt" with "one"
      And a file "old/src/a.txt" with "two"
      And the user runs `touch -d 2001-01-01 old/src/a.txt old/src && tar -C old -cf old.tar src`
      And I watch "src"
      And Ubuntu freezes

    @limited @documented @from-E
    Scenario Outline: <command> goes unseen
      When the user runs `<command>`
      And Ubuntu thaws
      Then the file "src/a.txt" holds "two"
      But the watch stays silent while a second watch sees 5 changes in turn

      Examples:
        | command                       |
        | cp -p old/src/a.txt src/a.txt |
        | tar -xf old.tar               |

    @lifted @hardened
    Scenario Outline: <command> is seen
      When the user runs `<command>`
      And Ubuntu thaws
      Then the watch covers a change to "src/a.txt"

      Examples:
        | command                       |
        | cp -p old/src/a.txt src/a.txt |
        | tar -xf old.tar               |
