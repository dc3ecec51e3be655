name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, whose Chromium is an ordinary package.
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
