"""xvfb-run -a uv run --group bench python -m tests.benchmarks [analyze strategies reading window package]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or ("analyze", "strategies", "reading", "window", "package"):
    print(f"\n{name}", flush=True)
    import_module(f"tests.benchmarks.{name}").main()
