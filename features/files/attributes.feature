@files @FS-15 @hardened
Feature: A mutation keeps what the user has set on a file

  Scenario Outline: <A mutation> leaves a read-only file as it is
    Given the user runs `printf old > a.txt && chmod 444 a.txt`
    When I <call> "a.txt"
    Then the call fails with FS_PERMISSION_DENIED
    And the file "a.txt" holds "old"

    Examples:
      | A mutation | call                        |
      | A write    | write "new" to              |
      | An edit    | replace "old" with "new" in |

  Rule: An ACL and other attributes are kept, or the mutation is refused

    Background:
      Given the distro has "python3"
      # Root may read and write, and the file's group may not. Without the ACL, the group would have root's rights.
      And a file "~/marks.py" with:
        """
        import os, struct, sys
        def acl(owner):
            entries = [(1, owner, -1), (2, 6, 0), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
            return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *e) for e in entries)
        marks = {"user.origin": b"kept", "system.posix_acl_access": acl(6)}
        if sys.argv[1] == "set":
            for name, value in marks.items(): os.setxattr("a.txt", name, value)
        if sys.argv[1] == "hand-down":
            os.setxattr(".", "system.posix_acl_default", acl(7))  # as setfacl -d does, so that a new folder can be entered
        print(all(name in os.listxattr("a.txt") and os.getxattr("a.txt", name) == value for name, value in marks.items()))
        """
      And a file "a.txt" with "old"
      And this kernel lets the user run `python3 ~/marks.py set`

    Scenario: With full access an edit keeps them
      Given the mode is danger-full-access
      When I replace "old" with "new" in "a.txt"
      Then the file "a.txt" holds "new"
      And the user's own `python3 ~/marks.py check` prints "True\n"

    Scenario: Confined, an edit does not drop them either
      Given a file "plain.txt" with "old"
      When I replace "old" with "new" in "plain.txt"
      And I replace "old" with "new" in "a.txt"
      Then the call may fail
      And the file "plain.txt" holds "new"
      And the user's own `python3 ~/marks.py check` prints "True\n"

    Scenario: Confined, an edit goes through where the ACL is the folder's default
      Given this kernel lets the user run `python3 ~/marks.py hand-down`
      When I replace "old" with "new" in "a.txt"
      Then the file "a.txt" holds "new"
      And the user's own `python3 ~/marks.py check` prints "True\n"
