name: Real WSL

on:
  push:
    branches: [main]
  schedule:
    - cron: '17 3 * * 1' # The runners take each new release of WSL.
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: wsl-${{ github.ref }}
  cancel-in-progress: true

jobs:
  shard:
    runs-on: windows-2025
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    steps:
      - uses: actions/checkout@v5
      - uses: ./ci/action
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          report: wsl-shard-${{ matrix.shard }}

  verdict:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v5
        with:
          pattern: wsl-shard-*
          path: bin/shards
      - run: go run ./harness/cmd/gangway-conform merge bin/shards/* --out reports/out
      - if: always()
        run: cat reports/out/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: wsl
          path: reports/out
