"""Run the `craps` command as `python -m core`."""

import sys

from core.cli import main

if __name__ == "__main__":
    sys.exit(main())
