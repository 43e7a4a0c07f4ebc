# A tag such as v0.2.0 is tested on three systems, and then its binaries and its site are published.
name: Release

on:
  push:
    tags: ["v*"]
  # A run that is started by hand builds and tests everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux, so that the binary needs an older glibc.
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu, archive: tar.gz }
          - { system: macos-15, target: aarch64-apple-darwin, archive: tar.gz }
          - { system: windows-2025, target: x86_64-pc-windows-msvc, archive: zip }
    runs-on: ${{ matrix.system }}
    env:
      TARGET: ${{ matrix.target }}
      NAME: keyglass-${{ matrix.target }}
      # A student's Windows may lack the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: cargo test --locked --target "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Run a lesson with the binary
        run: |
          "target/$TARGET/release/keyglass" run tour
      - name: Gather the binary and its notices
        env:
          PROGRAM: ${{ runner.os == 'Windows' && 'keyglass.exe' || 'keyglass' }}
        run: |
          mkdir "$NAME"
          cp "target/$TARGET/release/$PROGRAM" README.md README.ko.md LICENSE "$NAME"
          node assets/web/notices.ts "$TARGET" "$NAME/NOTICES.txt"
      - if: matrix.archive == 'zip'
        run: 7z a "$NAME.zip" "$NAME"
      - if: matrix.archive == 'tar.gz'
        run: tar czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.${{ matrix.archive }}
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the site, and test it in Chrome
        shell: bash -el {0}
        run: .ci/site
      - run: (cd target && zip -qr ../keyglass-site.zip site)
      - uses: actions/upload-artifact@v4
        with:
          name: keyglass-site
          path: keyglass-site.zip
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  attach:
    if: github.event_name == 'push'
    needs: [binary, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: keyglass-*
          merge-multiple: true
      - run: sha256sum keyglass-* > SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >-
          gh release create "$GITHUB_REF_NAME" keyglass-* SHA256SUMS --verify-tag
          --notes "CHANGELOG.md says what changed, and how to upgrade."

  publish-site:
    if: github.event_name == 'push'
    needs: [binary, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
