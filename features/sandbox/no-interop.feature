@sandbox @SBX-12 @documented @from-E @needs-commands
Feature: A distro with interop turned off

  Scenario Outline: Under <mode> a command runs, and a Windows program in the workspace does not
    Given wsl.conf holds "[interop]\nenabled=false\n"
    And a Windows program at "tool"
    And the mode is <mode>
    When I run `echo ran; ./tool`
    Then stdout is "ran\n"
    And the command fails
    And no Windows program has started

    Examples:
      | mode               |
      | workspace-write    |
      | danger-full-access |
