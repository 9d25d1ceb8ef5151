@distros
Feature: Listing distros

  @DST-01
  Rule: Every distro is listed

    @documented @from-R @from-S @smoke
    Scenario: Stopped distros are listed too, each with its state, version and default mark
      Given the installed distros are:
        | name         | state   | version | default |
        | Alpine       | stopped | 2       | no      |
        | Ubuntu-24.04 | running | 2       | yes     |
        | Centos       | stopped | 1       | no      |
      When I list the distros
      Then the distros are:
        | name         | state   | version | default |
        | Alpine       | stopped | 2       | no      |
        | Ubuntu-24.04 | running | 2       | yes     |
        | Centos       | stopped | 1       | no      |

    @hardened
    Scenario Outline: The list is the same in <language> with WSL_UTF8=<utf8>
      Given the installed distros are:
        | name   | state   |
        | Ubuntu | stopped |
      And Windows is set to <language>
      And the Windows variable WSL_UTF8 is "<utf8>"
      When I list the distros
      Then the distros are:
        | name   | state   | version | default |
        | Ubuntu | stopped | 2       | yes     |

      Examples:
        | language | utf8 |
        | en-US    | 0    |
        | en-US    | 1    |
        | zh-CN    | 0    |
        | de-DE    | 1    |

    @hardened
    Scenario: Names that look like the words of wsl.exe's table are still names
      Given the installed distros are:
        | name    | state   |
        | Running | stopped |
        | NAME    | stopped |
        | 2       | stopped |
      When I list the distros
      Then the distros are:
        | name    | state   | default |
        | Running | stopped | yes     |
        | NAME    | stopped | no      |
        | 2       | stopped | no      |

    @hardened
    Scenario Outline: With none installed, the list is empty and has a hint, in <language>
      Given no distro is installed
      And Windows is set to <language>
      When I list the distros
      Then there are no distros, WSL is supported, and there is a hint

      Examples:
        | language |
        | en-US    |
        | zh-CN    |

  @DST-02
  Rule: The list is cached

    @documented @from-R
    Scenario: A second listing within the cache time launches nothing
      Given the setting distroCacheMs is 600000
      And I list the distros
      And Debian stops
      When I list the distros
      Then that took no launch
      And the distros are:
        | name   | state   |
        | Ubuntu | running |
        | Debian | running |

    @documented @from-R
    Scenario: A refresh bypasses the cache
      Given the setting distroCacheMs is 600000
      And I list the distros
      And Debian stops
      When I refresh the distros
      Then the distros are:
        | name   | state   |
        | Ubuntu | running |
        | Debian | stopped |

    @documented @from-R
    Scenario: The cache runs out
      Given the setting distroCacheMs is 50
      And I list the distros
      And Debian stops
      When I list the distros
      Then the distros are soon:
        | name   | state   |
        | Ubuntu | running |
        | Debian | stopped |

    @hardened
    Scenario: A distro that is newer than the cached list can be used at once
      Given the setting distroCacheMs is 600000
      And I list the distros
      And Fedora is newly installed
      And the calls name the distro "Fedora"
      And there is no workspace
      When I warm the distro
      Then the result names the distro "Fedora"

    @hardened
    Scenario: A distro that the bridge has started is listed as running at once
      Given the setting distroCacheMs is 600000
      And Ubuntu stops
      And I list the distros
      When I warm the distro
      And I list the distros
      Then the distros are:
        | name   | state   |
        | Ubuntu | running |
        | Debian | running |

  @DST-08
  Rule: With no usable wsl.exe, the answer says so

    @documented @from-S
    Scenario: Without WSL the list is empty
      When I list the distros
      Then the distros are:
        | name   |
        | Ubuntu |
        | Debian |
      When WSL is absent
      And the bridge restarts
      And I list the distros
      Then there are no distros

    @hardened
    Scenario Outline: WSL is <state>
      Given WSL is <state>
      And the setting execTimeoutMs is 3000
      When I list the distros
      Then there are no distros, WSL is not supported, and there is a hint

      Examples:
        | state               |
        | absent              |
        | only the Store stub |
        | without its service |

    @hardened @needs-commands
    Scenario: A command is refused with the cause
      Given WSL is absent
      When I run `touch ran`
      Then the call fails with WSL_UNAVAILABLE
      And the error mentions "wsl"

    @hardened
    Scenario: WSL that is mended is believed without a restart
      Given WSL is without its service
      And I list the distros
      When WSL is in order
      And I refresh the distros
      Then the distros are:
        | name   |
        | Ubuntu |
        | Debian |

  @DST-09 @hardened
  Rule: A tool's own distro is no place for a project

    Scenario: Utility distros are marked
      Given the installed distros are:
        | name                | state   |
        | docker-desktop      | stopped |
        | docker-desktop-data | stopped |
        | rancher-desktop     | stopped |
        | my-docker-desktop   | stopped |
      When I list the distros
      Then the distros are:
        | name                | utility |
        | docker-desktop      | yes     |
        | docker-desktop-data | yes     |
        | rancher-desktop     | yes     |
        | my-docker-desktop   | no      |

    @DST-05 @needs-commands
    Scenario: A utility distro that is WSL's default is passed over
      Given the installed distros are:
        | name           | state   | default |
        | docker-desktop | stopped | yes     |
        | Ubuntu         | stopped | no      |
      When I run `echo $WSL_DISTRO_NAME`
      Then it prints "Ubuntu\n"
      And docker-desktop was never started

    @needs-commands
    Scenario: With only utility distros, a call that names none is refused
      Given the installed distros are:
        | name           | state   |
        | docker-desktop | stopped |
      When I run `true`
      Then the call fails with DISTRO_NOT_FOUND
      And docker-desktop was never started
