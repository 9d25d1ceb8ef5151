@viewer @VEW-01 @documented @from-M
Feature: The viewer needs nothing of Windows

  Scenario: A file is shown where powershell.exe is not on the distro's PATH
    Given wsl.conf holds "[interop]\nappendWindowsPath=false\n"
    And a file "a.txt" with "shown in the browser"
    When I GET "view?path=/home/dev/project/a.txt"
    Then the response is 200 and mentions "shown in the browser"
    And no Windows program has started
