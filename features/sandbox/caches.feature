@sandbox @SBX-19 @hardened @needs-commands @unless-LIM-21
Feature: Caches, installed tools and temp files are where the user has them

  Background:
    Given the drives have Windows' rules

  Scenario Outline: The user's cache is warm, and what a command writes there stays its own, on <place>
    Given the workspace is "<workspace>"
    And a file "~/.cache/tool/a" with "warm"
    When I run `cat ~/.cache/tool/a; echo ${XDG_CACHE_HOME:-unset} ${GOPATH:-unset} ${npm_config_cache:-unset}; echo own > ~/.cache/tool/a`
    Then it prints "warmunset unset unset\n"
    And the file "~/.cache/tool/a" holds "warm"
    When the bridge restarts
    And I run `cat ~/.cache/tool/a`
    Then it prints "own\n"
    When the workspace is "~/other"
    And I run `cat ~/.cache/tool/a`
    Then it prints "warm"

    Examples:
      | place             | workspace         |
      | the distro's disk | /home/dev/project |
      | a drive           | /mnt/c/project    |

  Scenario: What the user adds to a cache shows in the next command
    Given a file "~/.npm/old" with "1"
    And I run `cat ~/.npm/old ~/.npm/new`
    And the user runs `echo 2 > ~/.npm/new && echo 3 > ~/.npm/next && mv ~/.npm/next ~/.npm/old`
    When I run `cat ~/.npm/old ~/.npm/new`
    Then it prints "3\n2\n"

  Scenario: What the user adds to a cache shows although a process that was left running has looked for it
    Given a file "~/.npm/old" with "1"
    And I run `(until [ -e go ]; do sleep 0.02; done; cat ~/.npm/new; touch looked; exec sleep 300) >/dev/null 2>&1 &`
    And the user runs `touch ~/project/go`
    And "looked" soon exists
    And the user runs `echo 2 > ~/.npm/new`
    When I run `cat ~/.npm/new`
    Then it prints "2\n"

  Scenario: A tool that a command installs is the one that runs, until the user installs another
    Given a script "~/go/bin/tool" that runs `echo old`
    And the user runs `echo 'PATH=~/go/bin:$PATH' >> ~/.profile`
    When I run `sed -i s/old/new/ ~/go/bin/tool && tool`
    Then it prints "new\n"
    And the user's own `~/go/bin/tool` prints "old\n"
    When the user runs `sed -i s/old/newest/ ~/go/bin/tool`
    And I run `tool`
    Then it prints "newest\n"

  Scenario: A workspace inside a cache is still the user's own folder
    Given the workspace is "~/.cache/checkout"
    When I run `touch inside ~/.cache/beside`
    Then "~/.cache/checkout/inside" exists
    And "~/.cache/beside" does not exist

  Scenario: Temp files work where the profile points them
    Given the user runs `mkdir ~/tmp && echo 'export TMPDIR=~/tmp XDG_CACHE_HOME=/tmp/user/cache' >> ~/.profile`
    When I run `dirname $(mktemp) && touch $XDG_CACHE_HOME/a`
    Then it prints "/home/dev/tmp\n"
    And the user's own `ls ~/tmp` prints ""

  Scenario: A read-only command has scratch space, and nothing more
    Given the mode is read-only
    And a folder "~/.cache"
    When I run `wc -l <<<"$(seq 30000)"; test -f $(mktemp) && ! touch ~/.cache/a 2>/dev/null`
    Then it prints "30000\n"

  Scenario: The system's ssh configuration applies
    Given the distro has "ssh"
    And root runs `mkdir -p /etc/ssh/ssh_config.d && echo 'Include /etc/ssh/ssh_config.d/*.conf' > /etc/ssh/ssh_config`
    And I run `true`
    And root runs `echo 'ServerAliveInterval 30' > /etc/ssh/ssh_config.d/20-site.conf`
    When I run `ssh -TG localhost | grep serveraliveint`
    Then it prints "serveraliveinterval 30\n"

  Scenario: No variable names a display that the sandbox hides
    When I run `echo ${DISPLAY:-none} ${WAYLAND_DISPLAY:-none}; ls /dev/dxg`
    Then it prints "none none\n/dev/dxg\n"
    When the mode is danger-full-access
    And I run `echo $DISPLAY`
    Then it prints ":0\n"

  Scenario: What commands have written to the caches can be dropped
    Given a file "~/.cache/a" with "warm"
    And I run `echo own > ~/.cache/a`
    When I have the doctor reset the caches
    And I run `cat ~/.cache/a`
    Then it prints "warm"
