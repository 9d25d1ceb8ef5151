@files
Feature: Reading files

  @FS-03 @documented @from-D
  Rule: A file is read as lines, as text, as bytes or as a stream

    @smoke
    Scenario: Lines come numbered
      Given a file "a.txt" with "one\n\nthrée\n"
      When I read "a.txt"
      Then the lines are "one", "" and "thrée"
      And the page has lines 1 to 3 of 3

    Scenario: Lines have no BOM and no line ends, and the last needs none
      Given a file "a.txt" with "\uFEFFone\r\ntwo"
      When I read "a.txt"
      Then the lines are "one" and "two"

    Scenario: A page holds 2,000 lines
      Given the user runs `seq 2500 > a.txt`
      When I read "a.txt"
      Then the page has lines 1 to 2000 of 2500

    Scenario: A page starts where it is asked to
      Given the user runs `seq 2500 > a.txt`
      When I read 2 lines of "a.txt" from line 2400
      Then the lines are "2400" and "2401"
      And the page has lines 2400 to 2401 of 2500

    Scenario: A line is cut at 2,000 characters, and says so
      Given a file "a.txt" with "{2001 times é}\n{2000 times é}\n"
      When I read "a.txt"
      Then line 1 is "{2000 times é}", marked as cut
      And line 2 is "{2000 times é}"

    Scenario: Text loses its BOM and keeps its line ends
      Given a file "a.txt" with "\uFEFFone\r\ntwo\n"
      When I read the text of "a.txt"
      Then the content is "one\r\ntwo\n"

    Scenario: Bytes are exact
      Given a file "a.bin" with "\uFEFF\x00\xff\r\n\x1a"
      When I read the bytes of "a.bin"
      Then the content is "\uFEFF\x00\xff\r\n\x1a"

    Scenario: A stream never splits a character
      Given a file "a.txt" with "\uFEFFx{100000 times 项}"
      When I stream "a.txt"
      Then the content is "x{100000 times 项}"

    Scenario: A link is followed
      Given a file "~/real.txt" with "behind the link"
      And a link "a.txt" to "../real.txt"
      When I read "a.txt"
      Then the lines are "behind the link"

    Scenario: A read sees a change at once
      Given a file "a.txt" with "one"
      And I read "a.txt"
      When the user runs `printf two > a.txt`
      And I read "a.txt"
      Then the lines are "two"

    Scenario Outline: Reading <what> fails with <code>
      Given a file "dir/a.txt" with "x"
      And a link "dangling" to "nowhere"
      When I read "<path>"
      Then the call fails with <code>

      Examples:
        | what                | path        | code                |
        | a missing file      | b.txt       | FS_NOT_FOUND        |
        | a dangling link     | dangling    | FS_NOT_FOUND        |
        | a path under a file | dir/a.txt/b | FS_NOT_FOUND        |
        | a folder            | dir         | FS_NOT_REGULAR_FILE |

    Scenario: A blank path names no file
      When I read the text of " "
      Then the call fails with FS_NOT_FOUND

  @FS-10
  Rule: What is not text, or is too large, is refused and never cut

    @documented @from-D
    Scenario Outline: A file with <what> is not text
      Given a file "a.bin" with "<content>"
      When I <read> "a.bin"
      Then the call fails with FS_NOT_TEXT

      Examples:
        | what                   | content              | read             |
        | a NUL                  | a\x00b               | read             |
        | a Latin-1 letter       | caf\xe9\n            | read             |
        | UTF-16                 | \xff\xfea\x00        | read the text of |
        | a cut character        | ok\xe9\xa1           | read the text of |
        | a bad byte far into it | {200000 times a}\xff | stream           |

    @documented @from-D
    Scenario: A NUL past the first 8,192 bytes does not stop a read
      Given a file "a.log" with "{1024 times 1234567\n}a\x00b\n"
      When I read "a.log"
      Then line 1025 is "a\x00b"

    @documented @from-D
    Scenario: A NUL anywhere stops an edit
      Given a file "a.log" with "old{9000 times .}\x00"
      When I replace "old" with "new" in "a.log"
      Then the call fails with FS_NOT_TEXT
      And the file "a.log" holds "old{9000 times .}\x00"

    @hardened
    Scenario: By default 2,000,000 bytes are read whole
      Given a file "a.txt" with "{2000000 times a}"
      When I read the text of "a.txt"
      Then the content is "{2000000 times a}"

    @hardened
    Scenario Outline: Past maxReadBytes, a read of the <form> is refused
      Given the setting maxReadBytes is 1000
      And a file "a.txt" with "{1001 times a}"
      When I read the <form> of "a.txt"
      Then the call fails with FS_TOO_LARGE

      Examples:
        | form  |
        | text  |
        | bytes |

    @documented @from-D
    Scenario: A caller's own cap is inclusive
      Given a file "a.bin" with "12345"
      When I read at most 5 bytes of "a.bin"
      Then the content is "12345"
      When I read at most 4 bytes of "a.bin"
      Then the call fails with FS_TOO_LARGE

    @documented @from-D
    Scenario: A page is read from a file past the cap
      Given the setting maxReadBytes is 1000
      And the user runs `seq 500000 > a.txt`
      When I read 1 lines of "a.txt" from line 499999
      Then the lines are "499999"

    @documented @from-D
    Scenario: A file past the cap is streamed
      Given the setting maxReadBytes is 1000
      And a file "a.txt" with "{300000 times line\n}"
      When I stream "a.txt"
      Then the content is "{300000 times line\n}"

    @hardened
    Scenario: A file that reports no size is read to its end
      When I read "/proc/sys/kernel/ostype"
      Then the lines are "Linux"

    Scenario Outline: A call to <act> a FIFO does not hang
      Given the user runs `mkfifo pipe`
      When I <call> "pipe"
      Then the call fails with FS_NOT_REGULAR_FILE

      @documented @from-D
      Examples:
        | act   | call                    |
        | read  | read                    |
        | write | write "x" to            |
        | edit  | replace "a" with "b" in |

    @hardened
    Scenario: A device that never ends is not read
      When I read "/dev/zero"
      Then the call fails with FS_NOT_REGULAR_FILE
