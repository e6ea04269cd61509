# A tag such as v0.2.0 publishes the site on GitHub Pages, and drafts a release with downloads for each system.
# Started by hand, it only builds, and leaves the results with the run. docs/releasing.md says what it needs.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The `rust-version` of Cargo.toml.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: The tag is the version that the programs will report
        if: github.ref_type == 'tag'
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "chicane").version')
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml says $version."
            exit 1
          fi
      - run: cargo test --locked

  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/web
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web

  downloads:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on offer, since a program needs a C library at least as new as the one it was built with.
          - { name: linux-x86_64, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { name: macos-arm64, os: macos-15, target: aarch64-apple-darwin }
          - { name: macos-x86_64, os: macos-15, target: x86_64-apple-darwin, cross: true }
          # With the C runtime built in, nothing else needs installing.
          - { name: windows-x86_64, os: windows-2025, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: chicane-${{ matrix.name }}
      ENDING: ${{ startsWith(matrix.os, 'windows') && '.exe' || '' }}
      RUSTFLAGS: ${{ matrix.flags }}
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --locked --release --target "$TARGET" -p chicane -p chicane-editor -p chicane-server
      # The server serves the site that lies beside it.
      - uses: actions/download-artifact@v5
        with:
          name: site
          path: ${{ env.FOLDER }}/web
      - name: Gather the programs and the manual
        run: |
          cp "target/$TARGET/release/"chicane{,-editor,-server}"$ENDING" "$FOLDER"
          cp -R README.md LICENSE editor/assets/Inter-LICENSE.txt docs "$FOLDER"
      - name: The programs start, and the command plays a link
        if: ${{ !matrix.cross }}
        run: |
          "$FOLDER/chicane-editor" --version
          "$FOLDER/chicane-server" --help
          "$FOLDER/chicane" play "$(cat tests/released/2/links/game.link)" --seats random --seed 1
      - name: Pack them
        run: |
          mkdir packed
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.FOLDER }}
          path: packed
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [test, downloads]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: chicane-*
          path: packed
          merge-multiple: true
      - uses: actions/download-artifact@v5
        with:
          name: site
          path: chicane-site
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          zip -qr packed/chicane-site.zip chicane-site
          cd packed
          sha256sum chicane-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*

  publish-site:
    if: github.event_name == 'push'
    needs: [test, site]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
