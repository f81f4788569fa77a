# Pushing a tag such as v0.2.0 makes a release, with that version's part of the changelog and ready programs.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

jobs:
  release:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: taiki-e/create-gh-release-action@v1
        with:
          changelog: CHANGELOG.md
          token: ${{ secrets.GITHUB_TOKEN }}

  programs:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs on the Linux that built it and on later ones, so this is not the latest.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: universal-apple-darwin }
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup default 1.100
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: milepost,milepost-window
          archive: milepost-$target
          target: ${{ matrix.target }}
          include: README.md,LICENSE,docs
          locked: true
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}
        env:
          CARGO_PROFILE_RELEASE_STRIP: symbols
