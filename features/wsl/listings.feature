@WSL-02 @launcher @hardened
Feature: Listings

  Rule: With distros installed

    Background:
      Given the installed distros are:
        | name           | state   | version | default |
        | docker-desktop | stopped | 2       | no      |
        | Ubuntu         | running | 2       | yes     |

    @smoke
    Scenario Outline: The table has the default first, in UTF-16 with no BOM, and in English in every language
      Given Windows is set to <language>
      When wsl.exe runs with `-l -v`
      Then the launcher prints these CRLF lines in UTF-16:
        """
          NAME              STATE           VERSION
        * Ubuntu            Running         2
          docker-desktop    Stopped         2
        """
      And the launcher's exit code is 0

      Examples:
        | language |
        | en-US    |
        | zh-CN    |
        | de-DE    |

    Scenario: The table ignores --running
      When wsl.exe runs with `--list --running --verbose`
      Then the launcher's stdout contains "docker-desktop    Stopped" in UTF-16

    Scenario Outline: The plain list is translated
      Given Windows is set to <language>
      When wsl.exe runs with `-l`
      Then the launcher prints these CRLF lines in UTF-16:
        """
        <header>
        Ubuntu (<mark>)
        docker-desktop
        """

      Examples:
        | language | header                                      | mark     |
        | en-US    | Windows Subsystem for Linux Distributions:  | Default  |
        | zh-CN    | 适用于 Linux 的 Windows 子系统分发:         | 默认值   |
        | de-DE    | Windows Subsystem für Linux-Distributionen: | Standard |

    Scenario Outline: The quiet list has names only
      When wsl.exe runs with `<line>`
      Then the launcher's stdout is "<names>" in UTF-16

      Examples:
        | line            | names                          |
        | -l -q           | Ubuntu\r\ndocker-desktop\r\n   |
        | -l -q --all     | Ubuntu\r\ndocker-desktop\r\n   |
        | -l --running -q | Ubuntu\r\n                     |

    Scenario: WSL_UTF8=1 gives UTF-8, still with CRLF
      Given Windows is set to de-DE
      And the Windows variable WSL_UTF8 is "1"
      When wsl.exe runs with `-l --running`
      Then the launcher prints "Windows Subsystem für Linux-Distributionen:\r\nUbuntu (Standard)\r\n"

    Scenario: Any other value of WSL_UTF8 changes nothing
      Given the Windows variable WSL_UTF8 is "true"
      When wsl.exe runs with `-l -q --running`
      Then the launcher's stdout is "Ubuntu\r\n" in UTF-16

    Scenario Outline: Options that contradict each other give the usage text
      When wsl.exe runs with `-l <options>`
      Then the launcher fails with "Usage: wsl.exe" and no code

      Examples:
        | options         |
        | -qv             |
        | --all --running |

    Scenario: A listing starts nothing
      When wsl.exe has run with `-l -v`
      Then docker-desktop was never started

    Scenario: With none running, --running is an error unless it is quiet
      Given wsl.exe has run with `-t Ubuntu`
      When wsl.exe runs with `-l --running`
      Then the launcher fails with "There are no running distributions." and no code
      When wsl.exe runs with `-l --running -q`
      Then the launcher prints ""

    Scenario Outline: --status names the defaults
      Given Windows is set to <language>
      When wsl.exe runs with `--status`
      Then the launcher's stdout starts with "<distro>: Ubuntu\r\n<version>: 2\r\n" in UTF-16

      Examples:
        | language | distro               | version         |
        | en-US    | Default Distribution | Default Version |
        | zh-CN    | 默认分发             | 默认版本        |
        | de-DE    | Standarddistribution | Standardversion |

    Scenario: --version has seven labelled lines
      Given the Windows variable WSL_UTF8 is "1"
      When wsl.exe runs with `--version`
      Then the launcher's stdout matches `^WSL version: \S+\r\nKernel version: \S+\r\n(\w+ version: \S+\r\n){5}$`

  Rule: With none installed

    Background:
      Given no distro is installed

    Scenario Outline: A listing or a launch is an error with no code
      Given Windows is set to <language>
      When wsl.exe runs with `<line>`
      Then the launcher fails with "<text>" and no code

      Examples:
        | language | line    | text                                                                         |
        | en-US    | -l      | Windows Subsystem for Linux has no installed distributions.                  |
        | en-US    | -e true | Windows Subsystem for Linux has no installed distributions.                  |
        | zh-CN    | -l -v   | 适用于 Linux 的 Windows 子系统没有已安装的分发。                             |
        | de-DE    | -l -v   | Windows-Subsystem für Linux verfügt über keine installierten Distributionen. |

    Scenario: The quiet list is empty, and succeeds
      When wsl.exe runs with `-l -q --all`
      Then the launcher prints ""
