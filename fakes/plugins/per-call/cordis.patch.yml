- insert:
    - id: per-call-wsl
      name: dsh-per-call-wsl
