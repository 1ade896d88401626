# Tests on Linux, macOS and Windows. On a tag it also builds every package, and attaches them to the release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Pinned, since a newer Clippy has new warnings. The image of `packages` repeats it.
  RUST: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - name: Install Rust
        run: rustup default "$RUST"
      - name: Install a virtual display, and choose Chrome
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb xdotool libgl1 libgl1-mesa-dri libxi6 libxkbcommon0
          echo CHROMIUM=/usr/bin/google-chrome >> "$GITHUB_ENV"
      - run: cargo xtask test

  # As root on Debian, the two tasks install their own compilers, emulators and browsers.
  packages:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install Python
        run: |
          apt-get update
          apt-get install --yes python3-venv
          git config --global --add safe.directory "$PWD"
      - run: cargo xtask test-platforms
      - run: cargo xtask dist
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "target/dist/hitkit-${GITHUB_REF_NAME#v}".{crate,tgz}
      - uses: actions/upload-artifact@v6
        with:
          name: packages
          path: target/dist
      - uses: actions/upload-artifact@v6
        with:
          name: hashes
          path: target/platforms/hashes.txt

  # The very wheels that will be released, on real machines. Each must give the hashes that Linux x86-64 does.
  wheels:
    needs: packages
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v7
        with:
          name: packages
          path: packages
      - uses: actions/download-artifact@v7
        with:
          name: hashes
      - run: python -m pip install --no-index --only-binary=hitkit --find-links packages hitkit
      - name: Play the parity scenes
        run: python bindings/parity/play.py save | tr -d '\r' | diff - hashes.txt

  release:
    if: github.ref_type == 'tag'
    needs: [test, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: packages
          path: packages
      - name: Attach the packages to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" packages/* --clobber

  # Off until the owner sets the repository's variable PUBLISH to true: see docs/shipping.md.
  publish:
    if: vars.PUBLISH == 'true'
    needs: release
    # A job for each registry, so that one can be run again without the others.
    strategy:
      fail-fast: false
      matrix:
        registry: [crates, pypi, npm]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          name: packages
          path: target/dist
      - if: matrix.registry == 'crates'
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        run: |
          rustup default "$RUST"
          cargo publish --workspace --locked
      - if: matrix.registry == 'pypi'
        env:
          TWINE_USERNAME: __token__
          TWINE_PASSWORD: ${{ secrets.PYPI_TOKEN }}
        run: pipx run twine upload --skip-existing target/dist/*.whl target/dist/*.tar.gz
      - if: matrix.registry == 'npm'
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry="$(npm config get registry)"
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm publish ./target/dist/*.tgz
