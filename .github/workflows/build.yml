name: Test and build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a Linux build needs a glibc at least as new as its builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: uv run pytest
      - if: runner.os != 'Linux'
        run: uv run pyinstaller --noconfirm build.spec
      - name: Pack, keeping permissions and links
        shell: bash
        run: |
          case "$RUNNER_OS" in
            Linux) app=Craps ;;
            Windows) app=Craps.exe ;;
            macOS) app=Craps.app ;;
          esac
          tar -czf "Craps-$RUNNER_OS.tar.gz" -C dist "$app"
      - uses: actions/upload-artifact@v4
        with:
          name: Craps-${{ runner.os }}
          path: Craps-${{ runner.os }}.tar.gz
