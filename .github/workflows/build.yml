name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  installer:
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    container:
      image: debian:12
      # It makes a Debian 13 root, and namespaces for the tests.
      options: --init --privileged
    env:
      XDG_CACHE_HOME: /var/cache
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # A release builds its libraries afresh, from Debian's latest sources.
      - if: github.ref_type != 'tag'
        id: libraries
        uses: actions/cache/restore@v5
        with:
          path: /var/cache/cursor-remote
          key: windows-${{ hashFiles('installer/windows/cross/*') }}
      - name: Build the installer
        run: bash installer/windows/build
      # Before the tests, so that one that fails does not cost the libraries.
      - if: github.ref_type != 'tag' && steps.libraries.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: /var/cache/cursor-remote
          key: ${{ steps.libraries.outputs.cache-primary-key }}
      - name: Test it under Wine
        run: bash installer/windows/test
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: build/dist/
          if-no-files-found: error

  try-installer:
    needs: installer
    runs-on: windows-2022
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: windows
          path: build/dist
      - name: Install the app, start it, upgrade it and uninstall it
        shell: powershell
        run: .\installer\msvc\try-installer.ps1 (Get-Item build\dist\*-setup.exe).FullName

  msvc:
    runs-on: windows-2022
    timeout-minutes: 90
    env:
      QT_VERSION: 6.8.3
    defaults:
      run:
        # Windows PowerShell 5.1, which is what a new machine has.
        shell: powershell
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install Qt
        run: >-
          pipx run --spec aqtinstall==3.3.0 aqt install-qt windows desktop $env:QT_VERSION win64_msvc2022_64
          --outputdir C:\Qt --external 7z --modules qthttpserver qtmultimedia qtspeech qtwebsockets
      - name: Build, test and package
        run: .\installer\run.ps1 -Test -NoStart
      - name: Try the installer
        run: .\installer\msvc\try-installer.ps1 (Get-Item build\dist\*-setup.exe).FullName
      - name: Keep the libraries' build logs
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: vcpkg-logs
          path: build/vcpkg/buildtrees/*/*.log
          if-no-files-found: ignore

  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      image: debian:12
      # The tests wait for processes that have lost their parent, which only an init clears away.
      options: --init
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: [try-installer, linux]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: windows
      - name: Check the files against the tag
        run: |
          if [[ ! -e CursorRemote-${GITHUB_REF_NAME#v}-setup.exe ]]; then
              echo "The tag $GITHUB_REF_NAME is not the version in CMakeLists.txt; change one to match." >&2
              exit 1
          fi
          sha256sum --check CursorRemote-*-sha256.txt
      - name: Attach them to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
              gh release upload "$GITHUB_REF_NAME" --clobber CursorRemote-*
          else
              gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes CursorRemote-*
          fi
