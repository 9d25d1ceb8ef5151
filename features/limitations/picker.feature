@picker
Feature: The limitations of the picker

  @LIM-15
  Rule: picker-newline

    Background:
      Given a folder "a\nb"
      And a folder "c\n"
      And a folder "plain"
      When I browse "/home/dev/project"

    @limited @documented @from-E
    Scenario: A name with a newline is offered as its tail, and one that ends in a newline not at all
      Then the level's folders are:
        | name  | path                    |
        | b     | /home/dev/project/b     |
        | plain | /home/dev/project/plain |

    @lifted @hardened
    Scenario: Names with newlines are offered whole
      Then the level offers "a\nb", "c\n" and "plain"

  @LIM-29
  Rule: implicit-start

    Background:
      Given Ubuntu stops
      When I open the picker

    @limited @documented @from-R
    Scenario: Browsing a stopped distro starts it
      Then the level is "/home/dev", and the home "/home/dev"
      And Ubuntu is now running

    @lifted @documented @from-S
    Scenario: Browsing a stopped distro leaves it stopped
      Then the call fails with DISTRO_STOPPED
      And Ubuntu was never started
