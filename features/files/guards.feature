@files
Feature: A guarded mutation never overwrites what the caller has not seen

  @FS-06
  Rule: Of racing creators, exactly one wins

    @documented @from-E @from-D
    Scenario: An absent file is created
      When I write "new" to "a.txt" if it is absent
      Then the file "a.txt" holds "new"
      And the folder "." holds only "a.txt"

    @documented @from-E
    Scenario: Twenty callers create one file at once
      When 20 callers at once write their own number to "a.txt" if it is absent
      Then the call succeeds for exactly one, and fails with FS_NOT_OBSERVED for the rest
      And the file "a.txt" holds the winner's number
      And the folder "." holds only "a.txt"

    @documented @from-D
    Scenario: A dangling link is not absent
      Given a link "a.txt" to "nowhere"
      When I write "new" to "a.txt" if it is absent
      Then the call fails with FS_NOT_REGULAR_FILE
      And the folder "." holds only "a.txt"

  @FS-06
  Rule: The publication itself refuses to replace

    Background:
      Given I write "" to "first.txt"
      And writes are held before publication

    @documented @from-E
    Scenario: A file that appears at the last moment stays
      Given I start to write "mine" to "a.txt" if it is absent
      And the write is held
      When the user runs `printf theirs > a.txt`
      And the write is let go
      Then the call fails with FS_NOT_OBSERVED
      And the file "a.txt" holds "theirs"

  @FS-07
  Rule: The version must still be the one that was seen

    Background:
      Given a file "a.txt" with "seen"

    @documented @from-E @from-D
    Scenario Outline: <A mutation> of an unchanged file succeeds
      Given I have seen "a.txt"
      When I <call> "a.txt" if it is unchanged
      Then the file "a.txt" holds "mine"

      Examples:
        | A mutation | call                          |
        | A write    | write "mine" to               |
        | An edit    | replace "seen" with "mine" in |

    Scenario Outline: A write is stale after <a change>
      Given I have seen "a.txt"
      And the user runs `<command>`
      When I write "mine" to "a.txt" if it is unchanged
      Then the call fails with FS_STALE_VERSION
      And the file "a.txt" holds "<theirs>"

      @documented @from-E @from-R @from-D @smoke
      Examples:
        | a change  | command           | theirs |
        | an append | printf ! >> a.txt | seen!  |

      @hardened
      Examples:
        | a change                                   | command                                              | theirs |
        | a rewrite that keeps the size and mtime    | cp -p a.txt b; printf SEEN > a.txt; touch -r b a.txt | SEEN   |
        | a replacement with the same size and mtime | printf SEEN > b; touch -r a.txt b; mv b a.txt        | SEEN   |

    @documented @from-D
    Scenario: An edit checks the version before it looks for its text
      Given I have seen "a.txt"
      And the user runs `printf theirs > a.txt`
      When I replace "seen" with "mine" in "a.txt" if it is unchanged
      Then the call fails with FS_STALE_VERSION
      And the file "a.txt" holds "theirs"

    @documented @from-D
    Scenario: A file that was deleted is not brought back
      Given I have seen "a.txt"
      And the user runs `rm a.txt`
      When I write "mine" to "a.txt" if it is unchanged
      Then the call fails with FS_STALE_VERSION
      And "a.txt" does not exist

    @documented @from-R @from-D
    Scenario: A file that was never seen is not overwritten
      When I write "mine" to "a.txt" if it is absent
      Then the call fails with FS_NOT_OBSERVED
      And the file "a.txt" holds "seen"

    @documented @from-D
    Scenario: A mutation's version guards the next one
      Given I write "first" to "a.txt"
      And I keep that version
      When I replace "first" with "second" in "a.txt" if it is unchanged
      Then the file "a.txt" holds "second"

    @documented @from-D
    Scenario: Of callers who saw the same version, exactly one wins
      Given I have seen "a.txt"
      When 20 callers at once write their own number to "a.txt" if it is unchanged
      Then the call succeeds for exactly one, and fails with FS_STALE_VERSION for the rest
      And the file "a.txt" holds the winner's number

    @hardened
    Scenario: A rewrite that no timestamp shows is noticed
      Given "." is a coarse-times mount
      When 10 times, "a.txt" is rewritten in the clock tick in which I read it, and I write it if it is unchanged
      Then the call fails with FS_STALE_VERSION

  @FS-07
  Rule: The version is checked again just before publication

    Background:
      Given I write "seen" to "a.txt"
      And I have seen "a.txt"
      And writes are held at their fsync

    @documented @from-E
    Scenario Outline: <A mutation> loses to a change that is made while it is staged
      Given I start to <call>
      And the write is held
      When the user runs `printf theirs > a.txt`
      And the write is let go
      Then the call fails with FS_STALE_VERSION
      And the file "a.txt" holds "theirs"
      And the folder "." holds only "a.txt"

      Examples:
        | A mutation      | call                                                     |
        | A guarded write | write "mine" to "a.txt" if it is unchanged               |
        | A guarded edit  | replace "seen" with "mine" in "a.txt" if it is unchanged |

    @hardened
    Scenario: An unguarded edit does not overwrite such a change either
      Given I start to replace "seen" with "mine" in "a.txt"
      And the write is held
      When the user runs `printf theirs > a.txt`
      And the write is let go
      Then the call fails with FS_STALE_VERSION or FS_EDIT_NOT_FOUND
      And the file "a.txt" holds "theirs"
