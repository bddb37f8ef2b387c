# Runs each step of .ci/run as a job. To add or change a step, edit that script.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      steps: ${{ steps.list.outputs.steps }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: list
        shell: bash
        run: |
          steps=$(.ci/run --list | jq --raw-input --null-input --compact-output '[inputs]')
          echo "steps=$steps" >>"$GITHUB_OUTPUT"

  step:
    name: ${{ matrix.step }}
    needs: list
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      # The tests of record need orphans to be reaped, and ThreadSanitizer needs "setarch -R".
      options: --init --security-opt seccomp=unconfined
    strategy:
      fail-fast: false
      matrix:
        step: ${{ fromJSON(needs.list.outputs.steps) }}
    steps:
      - name: Install git, without which the checkout has no history
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v5
        with:
          # The step compat builds the latest release from its commit.
          fetch-depth: 0
          persist-credentials: false
      - run: .ci/run "$STEP"
        env:
          STEP: ${{ matrix.step }}
