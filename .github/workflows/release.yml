# Builds every package and tries it on each system. A tag also gets a draft release. Nothing is published to a registry.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Built once, since it is the same on every system.
  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --package domshell-bundle --example bundle -- release dist/extension
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version dist/extension/manifest.json)"
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: dist/extension

  program:
    needs: extension
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      DOMSHELL_EXTENSION: ${{ github.workspace }}/dist/extension
      # Windows does not come with Visual C++'s runtime.
      RUSTFLAGS: ${{ contains(matrix.target, 'windows') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - uses: actions/download-artifact@v5
        with:
          name: extension
          path: dist/extension
      - run: cargo build --locked --release --target "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.target }}
          path: target/${{ matrix.target }}/release/domshell${{ contains(matrix.target, 'windows') && '.exe' || '' }}
          if-no-files-found: error

  package:
    needs: program
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v5
        with:
          path: dist
      - run: npm ci --ignore-scripts --prefix src/package
      - run: |
          programs=()
          for folder in dist/program-*; do
            programs+=("${folder#dist/program-}=$(find "$folder" -type f)")
          done
          node src/package/main.js packages "${programs[@]}"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: packages

  smoke-test:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: packages
      - run: npm ci --ignore-scripts --prefix tests && npm ci --ignore-scripts --prefix src/package
      # The other runners have Chrome or Edge. Chrome on Linux ignores --load-extension, which one test needs.
      - name: Get Chromium
        if: runner.os == 'Linux'
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          PLAYWRIGHT_BROWSERS_PATH=$RUNNER_TEMP/browser npx --yes playwright install --with-deps --no-shell chromium
          echo "DOMSHELL_CHROME=$(find "$RUNNER_TEMP/browser" -type f -name chrome)" >> "$GITHUB_ENV"
      - run: node --test tests/e2e/packages.test.js
        env:
          DOMSHELL_PACKAGES: packages

  draft:
    needs: smoke-test
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.* npm/*
        env:
          GH_TOKEN: ${{ github.token }}
