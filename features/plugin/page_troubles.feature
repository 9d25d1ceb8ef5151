@plugin @exclusive @hardened
Feature: DSH's page when something is amiss

  @PLG-04
  Scenario: A wrong setting leaves Add workspace its cause and its controls
    Given the setting substrate is "share"
    When I open DSH in the browser
    And I click "Add workspace"
    Then the page shows "Gangway has a wrong setting" and "substrate"
    And the page offers "Cancel" and "Local folder"
    And a picture wrong-setting is taken
    When I click "Cancel"
    Then the focus is on the page's content
    When DSH's page opens the path "/etc/hosts"
    Then DSH itself is asked to open it
    When I click "Add workspace"
    And I click "Local folder"
    Then the page shows "Select Workspace Directory"

  @PLG-01
  Scenario: Settings asks before it leaves a change that is not saved
    When I open DSH in the browser
    And the window is 1280 by 800 pixels
    And I click "Settings"
    And I click "WSL"
    And I click "Config"
    And I fill "Memory" with "4GB"
    And every confirmation is declined
    And I press the Escape key
    Then the words "Review and save" are in sight
    And a picture unsaved is taken
    When the system's theme turns dark
    Then the page is dark, and all its text is readable
    And a picture dark is taken
    When every confirmation is accepted
    And I press the Escape key
    Then the page offers "Add workspace"

  Rule: In an open workspace

    Background:
      Given a file "a.txt" with "old"
      And a file "~/a.txt" with "at home"
      And a decoy share, where "a.txt" holds "decoy"

    @PLG-04
    Scenario Outline: <Trouble> shows its cause, and keeps the message
      When I open DSH in the browser
      And I click "Add workspace"
      And I click "project"
      And I click "Confirm"
      And I tell the model "First"
      Then the page shows "The script has ended."
      When <it happens>
      And the user changes the plugin's config to have `{"startTimeoutMs": <deadline>}`
      And I tell the model "Second"
      Then the page shows "Second" and "<cause>"
      And a picture <picture> is taken

      Examples:
        | Trouble               | it happens             | deadline | cause         | picture |
        | A distro that is gone | Ubuntu is unregistered | 100000   | no distro     | gone    |
        | A wsl.exe that hangs  | new launches hang      | 1000     | did not start | hung    |

    @PLG-04 @PLG-05 @VEW-02 @needs-sandbox
    Scenario: A card outlasts a config edit, a script is shown by its lines, and links lead to their files
      Given a folder "~/lib"
      And the model will call:
        | tool      | arguments                                                                                                                      |
        | read      | {"file_path": "~/a.txt"}                                                                                                       |
        | bash      | {"command": "touch ~/b", "description": "Touch", "sandbox_permissions": "danger-full-access", "justification": "first reason"} |
        | bash      | {"command": "touch ~/lib/c", "description": "Build", "grants": ["write:/home/dev/lib"], "justification": "second reason"}      |
        | wslx-run  | {"command": "# just listing\\nls /root\\nfalse", "asRoot": true}                                                               |
        | wslx-edit | {"path": "a.txt", "oldString": "old", "newString": "new"}                                                                      |
      When I open DSH in the browser
      And I click "Add workspace"
      And I click "project"
      And I click "Confirm"
      And I tell the model "Go"
      Then the page shows "first reason"
      When the user changes the plugin's config to have `{"execTimeoutMs": 20000}`
      And I click "Allow once"
      Then the page shows "second reason" and "write:/home/dev/lib"
      And "~/b" exists
      And a picture grant is taken
      When I click "Allow once"
      Then the page shows "[line 2 of 3]"
      And "~/lib/c" exists
      And a picture script is taken
      When I click "Allow once"
      Then the page shows "The script has ended."
      And a picture cards is taken
      When I click "~/a.txt"
      Then a new tab shows "at home"
      When I click "Open sidebar"
      Then the page shows "project (Ubuntu)"

  @VEW-02
  Scenario: A file on a network share is left to DSH
    When I open DSH in the browser
    And DSH's page opens the path `\\nas\team\proj\a.txt`
    Then DSH itself is asked to open it
