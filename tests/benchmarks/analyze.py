"""`craps analyze` as a whole process, beside a plain C loop."""

import subprocess
import tempfile
from pathlib import Path

from tests.benchmarks.measure import craps, show, typical

CHANGES = (
    "--sevens 6.5",
    "--loses-on 2,3,11,12",
    "--sides 8 --wins-on 9,15 --loses-on 2,3,16 --out 9",
    "--sides 20",
    "--sides 20 --out 2",
)


def seconds(line):
    return typical(lambda: craps(line).clock)


def main():
    with tempfile.TemporaryDirectory() as folder:
        loop = Path(folder) / "scalar"
        subprocess.run(
            ["gcc", "-O3", "-march=native", Path(__file__).with_name("scalar.c"), "-o", loop], check=True
        )
        baseline = typical(lambda: float(subprocess.check_output([loop]).split()[0]))
    show("C loop, one core", f"{baseline / 1e6:,.0f} M games/s")

    def show_rate(flags, took):
        rate = 1e9 / took
        show(
            f"craps analyze 1e9 {flags}", f"{rate / 1e6:,.0f} M games/s", f"{rate / baseline:.1f}x the C loop"
        )

    for flags in ("", "--workers 1"):
        show_rate(flags, seconds(f"analyze 1e9 {flags}"))
    for change in CHANGES:
        show_rate(f"--workers 1 {change}", craps(f"analyze 1e9 --workers 1 {change}").clock)
    show("1,000 games", f"{seconds('analyze 1000'):.2f} s")
    show("10,000 runs of 1,000 games", f"{seconds('analyze 1000 --runs 10000'):.2f} s")
    show("memory for 1e9 games", f"{craps('analyze 1e9').megabytes:.0f} MB")
