@plugin
Feature: Escalation in DSH's own tools

  @documented @from-M @PRM-03
  Scenario Outline: Under <mode>, <tool> asks nobody for <asked>
    Given the mode is <mode>
    And the user rejects every question
    When I use <tool> with `{<arguments>, "sandbox_permissions": "<asked>", "justification": "to make a file"}`
    Then "a" exists
    And the user has been asked 0 questions

    Examples:
      | mode               | asked              | tool  | arguments                                    |
      | danger-full-access | workspace-write    | write | "file_path": "a", "content": "x"             |
      | danger-full-access | danger-full-access | bash  | "command": "touch a", "description": "Touch" |
      | workspace-write    | workspace-write    | bash  | "command": "touch a", "description": "Touch" |

  @documented @from-M @PRM-03
  Scenario: Dropping the fields does not widen the workspace
    When I use write with `{"file_path": "/home/dev/a", "content": "x", "sandbox_permissions": "workspace-write", "justification": "why"}`
    Then the call fails with FS_SANDBOX_DENIED
    And "~/a" does not exist

  @documented @from-M @PRM-04 @unless-LIM-25
  Scenario Outline: A wider mode for <tool> asks, and lasts for one call
    Given the user rejects every question
    When I use <tool> with `{<arguments>, "sandbox_permissions": "danger-full-access", "justification": "to keep a note"}`
    Then the call fails
    And "~/a" does not exist
    When the user approves every question
    And I repeat the call
    Then the question mentions "to keep a note"
    And "~/a" exists
    When I use write with `{"file_path": "/home/dev/b", "content": "x"}`
    Then the call fails with FS_SANDBOX_DENIED

    Examples:
      | tool  | arguments                                      |
      | write | "file_path": "/home/dev/a", "content": "x"     |
      | bash  | "command": "touch ~/a", "description": "Touch" |

  @documented @from-M @PRM-04
  Scenario Outline: <What> still fails, even with full access
    Given the mode is danger-full-access
    When I use write with `{"file_path": "a", "content": "x", <fields>}`
    Then the call fails
    And "a" does not exist

    Examples:
      | What                       | fields                                                         |
      | A missing justification    | "sandbox_permissions": "workspace-write"                       |
      | A blank justification      | "sandbox_permissions": "workspace-write", "justification": " " |
      | A mode that is not offered | "sandbox_permissions": "read-only", "justification": "why"     |

  @PLG-01
  Rule: The fix stands on its own

    Background:
      Given the mode is danger-full-access
      And the workspace is a Windows folder

    @documented @from-M
    Scenario: It works where DSH runs inside WSL, with no wsl.exe
      Given WSL is absent
      And the Windows variable WSL_DISTRO_NAME is "Ubuntu"
      When I use write with `{"file_path": "a", "content": "x", "sandbox_permissions": "workspace-write", "justification": "why"}`
      Then the file `C:\Users\dev\Desktop\a` holds "x"

    @hardened
    Scenario: It can be switched off
      Given the setting escalationFix is false
      When I use write with `{"file_path": "a", "content": "x", "sandbox_permissions": "workspace-write", "justification": "why"}`
      Then the call fails
      And the error mentions "not strictly wider"
