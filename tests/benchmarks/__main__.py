"""xvfb-run -a uv run python -m tests.benchmarks [PART...]"""

import os
import sys
from importlib import import_module

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's Python compiles each module only once

PARTS = (
    "analyze",
    "strategies",
    "planning",
    "trip",
    "reading",
    "checking",
    "window",
    "store",
    "throw",
    "package",
)

for name in sys.argv[1:] or PARTS:
    print(f"\n{name}", flush=True)
    import_module(f"tests.benchmarks.{name}").main()
