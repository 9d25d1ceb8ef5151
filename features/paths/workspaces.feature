@paths @PTH-03
Feature: Connecting a folder as a workspace

  @documented @from-R @from-S
  Scenario: A Linux folder registers under the share
    Given a folder `\\wsl.localhost\Debian\home\dev\app`
    When I connect "/home/dev/app" in Debian
    Then the Windows path is `\\wsl.localhost\Debian\home\dev\app`

  @documented @from-R
  Scenario: A folder on a drive registers under its Windows path
    Given a folder `D:\work\app`
    When I connect "/mnt/d/work/app" in Debian
    Then the Windows path is `D:\work\app`
    And the result names the distro "Debian"

  @hardened
  Scenario Outline: <what> is refused by name
    Given a file "~/a.txt" with ""
    When I connect "<path>" in Ubuntu
    Then the call fails with WORKSPACE_MISSING
    And the error mentions "<path>"

    Examples:
      | what             | path            |
      | A missing folder | /home/dev/gone  |
      | A file           | /home/dev/a.txt |

  @needs-commands
  Rule: A workspace on a drive remembers its distro

    Background:
      Given the workspace is `C:\app`
      And I connect "/mnt/c/app" in Debian

    @documented @from-R
    Scenario: Its commands run there, not in the default distro
      When I run `echo $WSL_DISTRO_NAME`
      Then it prints "Debian\n"

    @hardened
    Scenario: It does so after a restart, however the drive letter is written
      Given the bridge restarts
      And the workspace is `c:\app\`
      When I run `echo $WSL_DISTRO_NAME`
      Then it prints "Debian\n"

    @hardened
    Scenario: Another folder on the drive is not affected
      Given the workspace is `C:\app2`
      When I run `echo $WSL_DISTRO_NAME`
      Then it prints "Ubuntu\n"

    @hardened
    Scenario: Connecting it again changes the distro
      Given I connect "/mnt/c/app" in Ubuntu
      When I run `echo $WSL_DISTRO_NAME`
      Then it prints "Ubuntu\n"
