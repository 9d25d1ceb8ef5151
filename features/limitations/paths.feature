@paths
Feature: The limitations of paths

  @LIM-05 @needs-files
  Rule: backslash-names

    Background:
      Given a file `a\b.ts` with "with a backslash"
      And a file "a/b.ts" with "in a folder"

    @limited @documented @from-E
    Scenario: A name with a backslash silently addresses another file
      When I read the text of `a\b.ts`
      Then the content is "in a folder"

    @lifted @hardened
    Scenario: A name with a backslash addresses its own file, from Linux and from Windows
      When I read the text of `a\b.ts`
      Then the content is "with a backslash"
      When I convert `a\b.ts`
      Then the Windows path is "\\\\wsl.localhost\\Ubuntu\\home\\dev\\project\\a\uF05Cb.ts"
      When I read the text of "\\\\wsl.localhost\\Ubuntu\\home\\dev\\project\\a\uF05Cb.ts"
      Then the content is "with a backslash"

    @lifted @hardened
    Scenario: A name that has the escape itself is not given the other file's Windows path
      Given a file "a\uF05Cb.ts" with "with the escape itself"
      When I convert "a\uF05Cb.ts"
      Then the call fails
      When I read the text of "a\uF05Cb.ts"
      Then the content is "with the escape itself"

  @LIM-24 @needs-commands
  Rule: no-linux-working-directory

    Background:
      Given the workspace is "/home/dev/app"
      When I run `pwd`

    @limited @documented @from-R
    Scenario: A Linux path is not taken as the session's folder, but a command can cd to it
      Then the call fails
      When the workspace is `\\wsl.localhost\Ubuntu\home\dev\project`
      And I run `cd /home/dev/app && pwd`
      Then it prints "/home/dev/app\n"

    @lifted @hardened
    Scenario: A Linux path is taken as the session's folder
      Then it prints "/home/dev/app\n"
