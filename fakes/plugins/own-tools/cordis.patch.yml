- insert:
    - id: own-tools-wsl
      name: dsh-own-tools-wsl
