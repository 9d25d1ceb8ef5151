name: Gangway conformance
description: Holds a bridge between DeepSeek Harness and WSL to the specification, on the fake (Linux) or on real WSL 2 (Windows).

inputs:
  impl:
    description: The command that starts the implementation. With neither this nor dsh-plugin, Gangway is judged.
  dsh-plugin:
    description: A DSH plugin's folder, tarball or npm name.
  known-failing:
    description: A file that lists the scenarios that are known to fail.
  tags:
    description: Only scenarios whose tags fit, such as '@documented'.
  shard:
    description: Only part I/N of the scenarios.
  target:
    description: On Linux, auto, container or local.
    default: auto
  report:
    description: The name of the uploaded report. Each job of a workflow needs its own.
    default: conformance

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: '1.26'
        cache: false
    - if: inputs.dsh-plugin != ''
      uses: actions/setup-node@v5
      with:
        node-version: 24 # for DSH
        package-manager-cache: false # It would need the package manager that the plugin's package.json names.
    - if: runner.os == 'Windows'
      uses: actions/cache@v4
      with:
        path: ~\AppData\Local\gangway\rootfs.tar.gz
        key: gangway-rootfs-debian-1.26-${{ runner.arch }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        IMPL: ${{ inputs.impl }}
        DSH_PLUGIN: ${{ inputs.dsh-plugin }}
        KNOWN_FAILING: ${{ inputs.known-failing }}
        TAGS: ${{ inputs.tags }}
        SHARD: ${{ inputs.shard }}
        TARGET: ${{ inputs.target }}
    - if: always()
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.report }}
        path: ${{ runner.temp }}/conformance
