"""xvfb-run -a uv run python -m tests.benchmarks [PART...] [--against PYTHON]"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's Python compiles each module only once
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the app

PARTS = (
    "waits",
    "analyze",
    "strategies",
    "planning",
    "reading",
    "checking",
    "window",
    "store",
    "throw",
    "package",
)

parser = ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
parser.add_argument(
    "--against", type=Path, metavar="PYTHON", help="another checkout's Python, to run the waits there too"
)
arguments = parser.parse_args()
parts = arguments.parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")
if arguments.against and not arguments.against.is_file():
    parser.error(f"{arguments.against} is not a program")

if len(parts) > 1:
    # A process for each, so that no part finds another's caches or memory.
    against = ["--against", arguments.against] if arguments.against else []
    sys.exit(max(subprocess.call([sys.executable, "-m", __package__, part, *against]) != 0 for part in parts))

(part,) = parts
print(f"\n{part}", flush=True)
main = import_module(f"{__package__}.{part}").main
if part == "waits":
    main(arguments.against and arguments.against.absolute())
else:
    main()
