name: Test and build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu that is not deprecated: a Linux build needs a glibc as new as its builder's.
          - { os: ubuntu-24.04, app: Craps, start: xvfb-run -a, program: Craps }
          - { os: windows-latest, app: Craps.exe, program: Craps.exe }
          - { os: macos-latest, app: Craps.app, program: Craps.app/Contents/MacOS/Craps }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v8.2.0
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: |
          uv run pytest
          uv run pyinstaller --noconfirm build.spec
      - name: Start the build, and run one analysis
        run: ${{ matrix.start }} uv run python -m tests.start_build dist/${{ matrix.program }}
      - name: Pack, keeping permissions and links
        run: |
          mkdir packed
          if [ "$RUNNER_OS" = Windows ]; then
            cp dist/Craps.exe packed/
          else
            tar -czf "packed/Craps-$RUNNER_OS.tar.gz" -C dist ${{ matrix.app }}
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: Craps-${{ runner.os }}
          path: packed/*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: packed
          merge-multiple: true
      - name: Attach the builds to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" packed/* --clobber
