@picker @PCK-01 @documented @from-R
Feature: The picker on a drive

  Scenario: A folder under /mnt, which the share refuses to show, is listed
    Given a folder `C:\work\app`
    When I browse "/mnt/c/work"
    Then the level offers "app"
