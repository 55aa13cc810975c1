# Builds and tries the release for a tag such as v1.2.0, and keeps the files with the run. Publishing them is done by hand.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the version comes from the tag
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          install-only: true
      - run: .ci/release
      - run: .ci/archives --built
      - uses: actions/upload-artifact@v4
        with:
          name: chessprolog-${{ github.ref_name }}
          path: |
            dist/chessprolog_*
            dist/checksums.txt
          if-no-files-found: error
