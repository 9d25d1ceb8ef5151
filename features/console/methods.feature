@web @WEB-01 @hardened
Feature: A link or an image cannot act

  Scenario Outline: GET <route> starts no distro
    Given Debian stops
    When I GET "<route>"
    Then the response is 405
    And Debian was never started

    Examples:
      | route                                    |
      | api/warm?distro=Debian                   |
      | api/connect?distro=Debian&path=/home/dev |
