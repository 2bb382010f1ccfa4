"""The size and the start of the built app."""

import time

from tests.benchmarks.measure import show, typical
from tests.built_app import running
from tests.helpers import ROOT

APP = ROOT / "dist" / "Craps"


def start():
    began = time.perf_counter()
    with running(APP):
        return time.perf_counter() - began


def main():
    if not APP.exists():
        show("dist/Craps", "not built", "uv run pyinstaller build.spec")
        return
    show("dist/Craps", f"{APP.stat().st_size / 1e6:.1f} MB")
    show("from launch to its window", f"{typical(start):.2f} s")
