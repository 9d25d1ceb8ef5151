@files @hardened
Feature: A bad message is answered, and the bridge goes on serving

  Background:
    Given a file "a.txt" with "still serving"

  @RPC-01
  Scenario Outline: A line that is <what> is invalid
    When I send the line <line>
    Then the call fails with INVALID_MESSAGE
    And the answer's id is <id>
    When I read "a.txt"
    Then the lines are "still serving"

    Examples:
      | what                    | line                                                    | id   |
      | not JSON                | `hello`                                                 | null |
      | not UTF-8               | "\xff\xfe{\x00}\x00"                                    | null |
      | a batch                 | `[{"jsonrpc":"2.0","id":9001,"method":"fs.readLines"}]` | null |
      | nested without end      | `{100000 times [}`                                      | null |
      | a call without a method | `{"jsonrpc":"2.0","id":9001}`                           | 9001 |
      | not JSON-RPC 2.0        | `{"jsonrpc":"1.0","id":9001,"method":"fs.readLines"}`   | 9001 |

  @RPC-01
  Scenario: A line of more than 128 MiB is too large
    When I send the line `{"jsonrpc":"2.0","id":9001,"method":"fs.readLines","params":{"path":"{134217728 times a}"}}`
    Then the call fails with TOO_LARGE
    When I read "a.txt"
    Then the lines are "still serving"

  @RPC-01
  Scenario: A line may end in CRLF
    When I send the line "{\"jsonrpc\":\"2.0\",\"id\":9001,\"method\":\"fs.readLines\",\"params\":{\"path\":\"/etc/passwd\"}}\r"
    Then the answer's id is 9001
    When I read "a.txt"
    Then the lines are "still serving"

  @RPC-02
  Scenario: An unknown method is named
    When I send the line `{"jsonrpc":"2.0","id":9001,"method":"fs.shred","params":{}}`
    Then the call fails with UNKNOWN_METHOD
    And the error mentions "fs.shred"
    When I read "a.txt"
    Then the lines are "still serving"

  @RPC-02
  Scenario Outline: <What> is named
    When I send the line `{"jsonrpc":"2.0","id":9001,"method":"fs.readLines","params":<params>}`
    Then the call fails with INVALID_PARAMS
    And the error mentions "<name>"
    When I read "a.txt"
    Then the lines are "still serving"

    Examples:
      | What                      | params                                     | name   |
      | An unknown parameter      | {"path":"/etc/passwd","ofset":2}           | ofset  |
      | A value of the wrong type | {"path":"/etc/passwd","offset":"2"}        | offset |
      | A negative number         | {"path":"/etc/passwd","offset":-1}         | offset |
      | An unknown mode           | {"path":"/etc/passwd","mode":"everything"} | mode   |

  @RPC-02 @needs-commands
  Scenario Outline: A command with <what> is not run
    When I send the line `{"jsonrpc":"2.0","id":9001,"method":"shell.run","params":{"workspace":"/home/dev/project","command":"rm a.txt<rest>}}`
    Then the call fails with INVALID_PARAMS
    And the file "a.txt" holds "still serving"

    Examples:
      | what                   | rest                  |
      | a NUL in it            | \u0000.old"           |
      | a negative timeout     | ","timeoutMs":-1      |
      | a negative output cap  | ","maxOutputBytes":-1 |
      | = in a variable's name | ","env":{"A=B":"c"}   |

  @RPC-02
  Scenario Outline: A write with <what> changes nothing
    When I send the line `{"jsonrpc":"2.0","id":9001,"method":"fs.write","params":{"workspace":"/home/dev/project","path":"a.txt"<rest>}}`
    Then the call fails with INVALID_PARAMS
    And the file "a.txt" holds "still serving"
    When I write "written" to "a.txt"
    Then the file "a.txt" holds "written"

    Examples:
      | what                    | rest                                             |
      | no content              |                                                  |
      | both text and bytes     | ,"text":"x","bytes":"eA=="                       |
      | an unknown guard        | ,"text":"x","intent":{"kind":"createIfMissing"}  |
      | a guard with no version | ,"text":"x","intent":{"kind":"replaceIfVersion"} |
