- insert:
    - id: gangway
      name: gangway-dsh
