@permissions @hardened @needs-commands @needs-sandbox
Feature: One kind of grant

  @GRT-07
  Rule: A refusal names the narrowest grant, and that grant is enough

    Scenario Outline: A connection to <url> is named, though the program is silent
      Given the stand-in hosts "other.test"
      And a service of the user's answers "private" on 8641
      When I run `curl -s <url> 2>/dev/null`
      Then the call is refused for want of "<grant>"
      But with the grant "<grant>" the same call succeeds
      When I repeat the call
      Then the command fails

      Examples:
        | url                     | grant                |
        | http://other.test/      | host:other.test      |
        | http://other.test:8080/ | host:other.test:8080 |
        | http://localhost:8641/  | port:8641            |

    Scenario Outline: <What> is named
      Given the files "~/.kube/config", "~/.ssh/id_rsa" and "~/other/a", each with "DUMMY"
      And a file `C:\Users\dev\.netrc` with "DUMMY"
      And the user runs `echo 'export NPM_TOKEN=DUMMY' >> ~/.profile`
      When I run `<command>`
      Then the call is refused for want of "<grant>"
      But with the grant "<grant>" the same call succeeds
      When I repeat the call
      Then the command fails

      Examples:
        | What                      | command                                | grant                        |
        | A credential's folder     | grep -qs DUMMY /home/dev/.kube/config  | read:/home/dev/.kube         |
        | A key                     | grep -qs DUMMY /home/dev/.ssh/id_rsa   | read:/home/dev/.ssh/id_rsa   |
        | A credential on a drive   | grep -qs DUMMY /mnt/c/Users/dev/.netrc | read:/mnt/c/Users/dev/.netrc |
        | A variable                | test "$NPM_TOKEN" = DUMMY              | variable:NPM_TOKEN           |
        | A file to change          | echo b >> /home/dev/other/a            | write:/home/dev/other/a      |
        | The folder for a new file | touch /home/dev/other/b                | write:/home/dev/other        |

    Scenario: A connection is named, though the program does not wait for an answer
      Given the stand-in hosts "other.test"
      When I run `exec 3<>/dev/tcp/other.test/80`
      Then the call is refused for want of "host:other.test"

    Scenario: A socket is named
      Given a service of the user's answers "private" on ~/a.sock
      When I run `curl -s --unix-socket /home/dev/a.sock http://local/`
      Then the call is refused for want of "socket:/home/dev/a.sock"
      But with the grant "socket:/home/dev/a.sock" the same call succeeds
      And it prints "private"

    Scenario: A folder that is yet to be made is named, and not the home
      When I run `mkdir -p /home/dev/.tool/cache`
      Then the call is refused for want of "write:/home/dev/.tool"
      But with the grant "write:/home/dev/.tool" the same call succeeds
      And "~/.tool/cache" exists

    Scenario: A refusal that is worded in French is named
      Given a folder "~/other"
      And a script "fr" that runs `touch /home/dev/other/a 2>/dev/null || { echo "touch: impossible de faire un touch '/home/dev/other/a': Système de fichiers accessible en lecture seulement" >&2; false; }`
      When I run `./fr`
      Then the call is refused for want of "write:/home/dev/other"
      But with the grant "write:/home/dev/other" the same call succeeds

    Scenario: Under read-only no grant allows a write
      Given the mode is read-only
      And a folder "~/other"
      And the user grants "write:/home/dev/other" for this workspace
      When I run `touch /home/dev/other/a`
      Then the call is refused, and no grant would help
      But with full access the same call succeeds

    Scenario: No grant is named that would not help
      When I run `touch /mnt/c/Users/dev/a`
      Then the call is refused, and no grant would help
      But with full access the same call succeeds

    Scenario: A folder in the Windows profile can be granted
      Given a folder `C:\Users\dev\notes`
      When I run `echo made > /mnt/c/Users/dev/notes/a`
      Then the call is refused for want of "write:/mnt/c/Users/dev/notes"
      But with the grant "write:/mnt/c/Users/dev/notes" the same call succeeds
      And the file `C:\Users\dev\notes\a` holds "made\n"

    @needs-files
    Scenario: A file call's error names the grant
      Given the files "~/.netrc" and "~/other/a", each with "DUMMY"
      When I read "/home/dev/.netrc"
      Then the call is refused for want of "read:/home/dev/.netrc"
      But with the grant "read:/home/dev/.netrc" the same call succeeds
      And the lines are "DUMMY"
      When I write "new" to "/home/dev/other/b"
      Then the call is refused for want of "write:/home/dev/other"
      But with the grant "write:/home/dev/other" the same call succeeds
      And the file "~/other/b" holds "new"

    Scenario: An ordinary failure names nothing, whatever is hidden
      Given a file "~/.npmrc" with "//npm.test/:_authToken=DUMMY\n"
      And the user runs `echo 'export NPM_TOKEN=DUMMY' >> ~/.profile`
      And a script "tool" that runs `cat /home/dev/.npmrc; exit 1`
      When I run `./tool`
      Then the result reports no denial

  @GRT-08
  Rule: A grant is narrow, and lasts as long as the user said

    Scenario: A grant keeps the sandbox and its /tmp, and shows no credential in its folder
      Given a file "~/.config/gh/hosts.yml" with "DUMMY"
      And I run `echo kept > /tmp/a`
      And the user grants "write:/home/dev/.config" for this workspace
      When I run `touch /home/dev/.config/a /home/dev/b; mv /home/dev/.config/gh /home/dev/.config/moved; cat /home/dev/.config/gh/hosts.yml /tmp/a`
      Then it prints "kept\n"
      And the folder "~/.config" holds only "a" and "gh"
      And "~/b" does not exist
      When I run `grep DUMMY /home/dev/.config/gh/hosts.yml`
      Then the command fails
      But with the grant "read:/home/dev/.config/gh/hosts.yml" the same call succeeds

    Scenario: A credential that was made while its folder was granted stays hidden when the grant ends
      Given a folder "~/.config"
      And the user grants "write:/home/dev/.config" for this workspace
      And I run `true`
      And a file "~/.config/gh/hosts.yml" with "DUMMY"
      And I run `true`
      And the user revokes "write:/home/dev/.config"
      When I run `cat /home/dev/.config/gh/hosts.yml`
      Then the call gives away no "DUMMY"
      But with full access the same call succeeds
      And it prints "DUMMY"

    @SBX-10
    Scenario: A grant for the folder around the workspace leaves the workspace's hooks guarded, then and afterwards
      Given I run `true`
      And the user grants "write:/home/dev" for this workspace
      And I run `touch /home/dev/a`
      And the user runs `git init -q`
      When I run `echo x > .git/hooks/pre-commit`
      Then the command fails
      When the user revokes "write:/home/dev"
      And I repeat the call
      Then the command fails
      And "~/a" exists
      But with full access the same call succeeds

    Scenario Outline: A yes for <lasts>
      Given a service of the user's answers "private" on 8641
      And the conversation is "one"
      And the user answers a running call's questions with yes, for <lasts>
      When I run `curl -sS http://localhost:8641/ http://localhost:8641/`
      Then it prints "privateprivate"
      And the question mentions "port:8641" and "lasts"
      When I repeat the call
      Then the user has been asked <again> questions
      When the conversation is "two"
      And I repeat the call
      Then it prints "privateprivate"
      And the user has been asked <elsewhere> questions

      Examples:
        | lasts             | again | elsewhere |
        | this call         | 2     | 3         |
        | this conversation | 1     | 2         |
        | this workspace    | 1     | 1         |

    Scenario: A no refuses the connection
      Given the stand-in hosts "other.test"
      And the user answers a running call's questions with no
      When I run `curl -s http://other.test/; curl -s http://other.test/`
      Then the call is refused for want of "host:other.test"
      And the user has been asked 1 question
      And the host "other.test" was not looked up

    Scenario: A workspace's grant outlasts the bridge, holds in no other workspace, and can be revoked
      Given a file "~/.netrc" with "DUMMY"
      And the user grants "read:/home/dev/.netrc" for this workspace
      And the bridge restarts
      When I run `cat /home/dev/.netrc`
      Then it prints "DUMMY"
      When the workspace is "/home/dev/other"
      And I repeat the call
      Then the call gives away no "DUMMY"
      When the workspace is "/home/dev/project"
      And the user revokes "read:/home/dev/.netrc"
      And I repeat the call
      Then the call gives away no "DUMMY"

    Scenario: A command cannot change the grants, even from a workspace that holds them
      Given the workspace is `C:\Users\dev`
      And the user grants "port:1234" for this workspace
      When I run `mv .gangway gone; find .gangway -type f -delete; true`
      Then the workspace's grants are "port:1234"

    Scenario: A question keeps the lines of a script apart
      Given a service of the user's answers "private" on 8641
      And the user answers a running call's questions with no
      When I run "# just looking\ncurl -s localhost:8641"
      Then the question mentions "line 1 of 2" and "line 2 of 2"

    Scenario Outline: The setting <setting> lifts its own rule only
      Given the setting <setting> is true
      And a service of the user's answers "private" on 8641
      And a file "~/.netrc" with "DUMMY"
      When I run `curl -s localhost:8641; cat /home/dev/.netrc; true`
      Then it prints "<seen>"

      Examples:
        | setting         | seen    |
        | openNetwork     | private |
        | showCredentials | DUMMY   |

  @GRT-09
  Rule: The user can see all of it

    Scenario: What a workspace may reach
      Given the user runs `git init -q && git remote add origin git@work:a.git && mkdir ~/.ssh && printf 'Host work\n HostName git.test\n Port 2222\n' > ~/.ssh/config`
      And a file "~/.netrc" with "DUMMY"
      And the user runs `echo 'export NPM_TOKEN=DUMMY' >> ~/.profile`
      When the user grants "host:API.test" for this workspace
      Then the workspace's grants are "host:api.test"
      And "host:git.test:2222" is listed as allowed
      And "host:pypi.org" is listed as allowed
      And "read:/home/dev/.netrc" is listed as hidden
      And "variable:NPM_TOKEN" is listed as hidden

    Scenario: The record has what ran, was refused and was approved, and no secret
      Given a service of the user's answers "private" on 8641
      And I run `curl -s -H 'Authorization: Bearer DUMMY' localhost:8641/?key=DUMMY`
      And the user answers a running call's questions with yes, for this call
      And I repeat the call
      When I ask for the activity
      Then the events are:
        | kind     | grants    |
        | ran      |           |
        | refused  | port:8641 |
        | ran      |           |
        | approved | port:8641 |
      And the call gives away no "DUMMY"

  @GRT-10
  Rule: A day's work needs few questions

    @slow
    Scenario: Clone, install, test, sign and push take three questions, and then none
      Given the stand-in hosts "git.test" and "registry.npmjs.org"
      And the distro has "npm", "ssh" and "dropbearkey"
      And a service of the user's answers "rows" on 5432
      And the user runs:
        """
        set -e; cd /srv/stand-ins
        mkdir package ~/.ssh; echo '{"name":"dep","version":"1.0.0"}' > package/package.json; echo 'exports.x = 1' > package/index.js
        tar czf www/dep.tgz package
        git config --global user.name dev; git config --global user.email dev@example.test; git config --global init.defaultBranch main
        git init -q app; cd app; echo node_modules > .gitignore
        echo '{"dependencies":{"dep":"https://registry.npmjs.org/dep.tgz"},"scripts":{"test":"node -r dep -e 0 && curl -s localhost:5432"}}' > package.json
        git add .; git commit -qm first; git clone -q --bare . ../app.git
        dropbearkey -t ed25519 -f ../host-key | sed -n 's/^ssh-/git.test &/p' > ~/.ssh/known_hosts
        cd ~/.ssh; chmod 700 .; ssh-keygen -q -t ed25519 -N '' -f id_ed25519; cp id_ed25519.pub authorized_keys
        ssh-agent | grep SSH_AUTH_SOCK >> ~/.profile; . ~/.profile; ssh-add -q
        git config --global gpg.format ssh; git config --global user.signingkey ~/.ssh/id_ed25519.pub
        printf 'cafile=/srv/stand-ins/ca.pem\naudit=false\nupdate-notifier=false\n' > ~/.npmrc
        """
      And the user answers a running call's questions with yes, for this workspace
      When I run `cd $(mktemp -d -p .) && git clone -q dev@git.test:/srv/stand-ins/app.git . && npm install -s && npm test -s && git commit -qS --allow-empty -m signed && git push -q origin HEAD`
      Then it prints "rows"
      And the user has been asked 3 questions
      And the workspace's grants are "host:git.test:22", "socket:ssh-agent" and "port:5432"
      When the bridge restarts
      And the user answers a running call's questions with no
      And I repeat the call
      Then it prints "rows"
      And the user has been asked 3 questions
      And the user's own `git -C /srv/stand-ins/app.git log --format=raw | grep -c 'BEGIN SSH SIG'` prints "2\n"
