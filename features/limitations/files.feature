@files
Feature: The limitations of files

  @LIM-01
  Rule: new-file-0600

    @limited @documented @from-E
    Scenario: A new file is private, and cannot be run until its mode is changed
      When I write "#!/bin/sh\necho ran\n" to "new.sh"
      Then "new.sh" has the mode 600
      And the user's own `chmod +x new.sh && ./new.sh` prints "ran\n"

    @lifted @hardened
    Scenario: A new file has the mode that the umask gives
      When I write "text" to "new.txt"
      Then "new.txt" has the mode 644

  @LIM-03
  Rule: rename-window

    @limited @documented @from-E
    Scenario: A change between the last check and the rename is overwritten
      Given I write "seen" to "a.txt"
      And I keep that version
      And writes are held before publication
      When I start to write "mine" to "a.txt" if it is unchanged
      And the write is held
      And the user runs `printf theirs > a.txt`
      And the write is let go
      Then the file "a.txt" holds "mine"

  @LIM-04
  Rule: no-directory-fsync

    Background:
      Given I write "old" to "a.txt"
      And system calls are traced
      When I write "new" to "a.txt"

    @limited @documented @from-E
    Scenario: The file is fsynced, and its folder is not
      Then the new "a.txt" was fsynced before its publication
      But the folder of "a.txt" was not fsynced after its publication

    @lifted @hardened
    Scenario: The folder is fsynced too
      Then the folder of "a.txt" was fsynced after its publication

  @LIM-12
  Rule: edit-in-memory

    @limited @documented @from-E
    Scenario: Changing one word of an 8 MiB file takes 8 MiB of memory
      Given the setting maxReadBytes is 20000000
      And the setting execTimeoutMs is 60000
      And the user runs `{ echo needle; yes {63 times x} | head -c 8388608; } > big.txt`
      And I write "" to "first.txt"
      And the bridge's memory is noted
      And writes are held at their fsync
      When I start to replace "needle" with "thread" in "big.txt"
      And the write is held
      Then one of the bridge's processes has grown by 8 MiB
