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
          # A Linux build needs a glibc as new as its builder's, so it is made on Debian 12.
          - name: Linux
            os: ubuntu-24.04
            container: debian:12
            app: Craps
            start: xvfb-run -a
            program: Craps
          - name: Windows
            os: windows-latest
            app: Craps.exe
            program: Craps.exe
          - name: macOS-Apple-silicon
            os: macos-latest
            app: Craps.app
            program: Craps.app/Contents/MacOS/Craps
          - name: macOS-Intel
            os: macos-15-intel
            app: Craps.app
            program: Craps.app/Contents/MacOS/Craps
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Install Python, and the libraries that the build copies for Wayland and for printing
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends \
            ca-certificates git python3 libpython3.11 libwayland-client0 libwayland-cursor0 libcups2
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
            tar -czf "packed/Craps-${{ matrix.name }}.tar.gz" -C dist ${{ matrix.app }}
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: Craps-${{ matrix.name }}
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
