# Runs every check on Linux, and builds the Python wheels.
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
  # Pinned, since a newer Clippy has new warnings.
  RUST: "1.95"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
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
      - name: Install a virtual display
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb xdotool libgl1 libgl1-mesa-dri libxi6 libxkbcommon0
      - run: cargo xtask test
        env:
          CHROMIUM: /usr/bin/google-chrome

  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
          rust-toolchain: ${{ env.RUST }}
      - name: Try the wheel
        shell: bash
        run: |
          python -m pip install dist/*.whl
          python -c "import hitkit as hk; dot = hk.Shape.circle(1); assert hk.overlaps(dot, (0, 0), dot, (1, 0))"
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.runner }}
          path: dist
