"""xvfb-run -a uv run --group bench python -m tests.benchmarks [PART...]"""

import os
import sys
from importlib import import_module

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's Python compiles each module only once

for name in sys.argv[1:] or ("analyze", "strategies", "planning", "reading", "window", "throw", "package"):
    print(f"\n{name}", flush=True)
    import_module(f"tests.benchmarks.{name}").main()
