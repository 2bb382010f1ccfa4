"""xvfb-run -a uv run --group bench python -m tests.benchmarks [PART...]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("analyze", "strategies", "planning", "reading", "window", "package"):
    print(f"\n{name}", flush=True)
    import_module(f"tests.benchmarks.{name}").main()
