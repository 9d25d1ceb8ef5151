@tools @TOL-08 @hardened
Feature: The tools take files as people have them

  Scenario: A CRLF file that is read and written back is still CRLF, unless LF is asked for
    Given a file "a.txt" with "one\r\ntwo\r\n"
    When I use wslx-read to read "a.txt"
    Then the tool mentions "CRLF"
    When I use wslx-write to write "one\n2\n" to "a.txt"
    Then the file "a.txt" holds "one\r\n2\r\n"
    When I use wslx-write to write "one\n2\n" to "a.txt", with lineEnds "lf"
    Then the file "a.txt" holds "one\n2\n"

  Scenario Outline: <Encoding> with a BOM is read, searched, edited and written as such
    Given a file "a.log" with "<before>"
    When I use wslx-read to read "a.log"
    Then the tool gives 1 lines that match `1\s+hé$`
    When I use wslx-search to find "hé"
    Then the tool mentions "a.log:1:hé"
    When I use wslx-edit to replace "h" with "n" in "a.log"
    Then the file "a.log" holds "<after>"
    When I use wslx-write to write "hé\n" to "a.log"
    Then the file "a.log" holds "<before>"

    Examples:
      | Encoding | before                             | after                                 |
      | UTF-16LE | \xff\xfeh\x00\xe9\x00\r\x00\\n\x00 | \xff\xfe\x6e\x00\xe9\x00\r\x00\\n\x00 |
      | UTF-16BE | \xfe\xff\x00h\x00\xe9\x00\r\x00\\n | \xfe\xff\x00n\x00\xe9\x00\r\x00\\n    |

  Scenario: A legacy encoding is named once, and kept
    Given a file "a.c" with "// \xc4\xe3\xba\xc3\nint a;\n"
    When I use wslx-read to read "a.c", with encoding "gbk"
    Then the tool gives 1 lines that match `// 你好`
    When I use wslx-search to find "你好", with encoding "gbk"
    Then the tool gives 1 lines that match `a.c:1:// 你好`
    When I use wslx-edit to replace "你好" with "好" in "a.c"
    Then the file "a.c" holds "// \xba\xc3\nint a;\n"
    When I use wslx-edit to replace "好" with "😀" in "a.c"
    Then the call fails with FS_NOT_TEXT
    And the file "a.c" holds "// \xba\xc3\nint a;\n"

  Scenario: With no encoding named, stray bytes are shown as such and an edit keeps them
    Given a file "a.c" with "// caf\xe9\nint a = 1;\n"
    When I use wslx-read to read "a.c"
    Then the tool gives 1 lines that match `// caf<0xE9>`
    When I use wslx-edit to replace "a = 1" with "a = 2" in "a.c"
    Then the file "a.c" holds "// caf\xe9\nint a = 2;\n"
    When I use wslx-edit to replace "int" with "/* é */ int" in "a.c"
    Then the call fails with FS_NOT_TEXT
    And the error mentions "encoding"
    When I use wslx-write to write "// caf<0xE9>\n" to "a.c"
    Then the file "a.c" holds "// caf\xe9\n"

  Scenario: Names that are not UTF-8 stay distinct, and can be used as they are shown
    Given the user runs `echo needle one > "$(printf 'caf\351')"; echo needle two > "$(printf 'caf\350')"`
    When I use wslx-search to find "needle"
    Then the tool gives 2 lines that match `^caf<0xE9>:1:needle one|^caf<0xE8>:1:needle two`
    When I use wslx-edit to replace "two" with "2" in "caf<0xE8>"
    Then the user's own `cat caf*` prints "needle 2\nneedle one\n"

  Scenario: A picture is given as a picture
    Given a file "shot.png" with "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
    When I use wslx-read to read "shot.png"
    Then the tool gives a picture of the type "image/png" that holds "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", or else mentions "read_image"
