@files
Feature: Editing files

  @FS-08
  Rule: An edit replaces one exact string, or all

    @documented @from-S @from-D @smoke
    Scenario: The one match is replaced
      Given a file "a.txt" with "one\ntwo\nthree\n"
      When I replace "two\nthree" with "2" in "a.txt"
      Then the file "a.txt" holds "one\n2\n"

    @documented @from-S @from-D
    Scenario: Both strings are literal
      Given a file "a.txt" with `abc a.*[c]`
      When I replace `a.*[c]` with `$1 \0 & $&` in "a.txt"
      Then the file "a.txt" holds `abc $1 \0 & $&`

    @documented @from-D
    Scenario: Every match is replaced on request, and what is put in is not searched
      Given a file "a.txt" with "a-a-a"
      When I replace every "a" with "aa" in "a.txt"
      Then the file "a.txt" holds "aa-aa-aa"

    @documented @from-D
    Scenario: Matches do not overlap
      Given a file "a.txt" with "aaa"
      When I replace "aa" with "" in "a.txt"
      Then the file "a.txt" holds "a"

    @documented @from-D
    Scenario: Several matches are refused, with their count
      Given a file "a.txt" with "{17 times x }"
      When I replace "x" with "y" in "a.txt"
      Then the call fails with FS_AMBIGUOUS_EDIT
      And the error mentions "17"
      And the file "a.txt" holds "{17 times x }"

    @documented @from-D
    Scenario Outline: <What> is no match
      Given a file "a.txt" with "one two"
      When I replace "<old>" with "x" in "a.txt"
      Then the call fails with FS_EDIT_NOT_FOUND
      And the file "a.txt" holds "one two"

      Examples:
        | What                | old      |
        | Another letter case | One      |
        | Other spacing       | one  two |

    @documented @from-D
    Scenario: An empty string is no match
      Given a file "a.txt" with "one"
      When I replace every "" with "x" in "a.txt"
      Then the call fails with FS_EDIT_NOT_FOUND
      And the file "a.txt" holds "one"

    @documented @from-D
    Scenario: A missing file is not created
      When I replace "a" with "b" in "a.txt"
      Then the call fails with FS_STALE_VERSION
      And "a.txt" does not exist

    @documented @from-D
    Scenario: Edits of one file at once all land
      Given a file "a.txt" with "a b c d e f g h"
      When callers at once replace each of "a", "b", "c", "d", "e", "f", "g" and "h" with "X" in "a.txt"
      Then the file "a.txt" holds "X X X X X X X X"

  @FS-09 @hardened
  Rule: Only the matched bytes change

    Scenario Outline: <Rule>
      Given a file "a.txt" with "<before>"
      When I replace "<old>" with "<new>" in "a.txt"
      Then the file "a.txt" holds "<after>"

      Examples:
        | Rule                                    | before                | old    | new     | after                    |
        | A BOM stays                             | \uFEFFa\n             | a      | b       | \uFEFFb\n                |
        | A missing final newline stays missing   | a\nb                  | a      | x       | x\nb                     |
        | Mixed line ends stay mixed              | a\r\nb\nc\r\nd\re     | c      | x       | a\r\nb\nx\r\nd\re        |
        | An LF pattern matches CRLF text         | a\r\nb\r\n            | a\nb   | a\nx\nb | a\r\nx\r\nb\r\n          |
        | A CRLF pattern does not double the CR   | a\r\nb\r\n            | a\r\nb | x\r\ny  | x\r\ny\r\n               |
        | A new line among CRLF lines gets CRLF   | 1\n2\n3\na\r\nb\r\n   | b      | b\nx    | 1\n2\n3\na\r\nb\r\nx\r\n |
        | A new line among LF lines gets LF       | 1\r\n2\r\n3\r\na\nb\n | b      | b\nx    | 1\r\n2\r\n3\r\na\nb\nx\n |
        | Deleting a CRLF line takes its CR along | a\r\nb\r\nc\r\n       | \nb    |         | a\r\nc\r\n               |

    Scenario: Text that is read and written back keeps its BOM
      Given a file "a.txt" with "\uFEFFé\n"
      And I read "a.txt"
      And the lines are "é"
      When I write "é\n" to "a.txt"
      Then the operation is update
      And the file "a.txt" holds "\uFEFFé\n"

    Scenario: Text that brings its own BOM does not get a second
      Given a file "a.txt" with "\uFEFFold"
      When I write "\uFEFFnew" to "a.txt"
      Then the file "a.txt" holds "\uFEFFnew"
