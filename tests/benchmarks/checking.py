"""The referee, beside the least that any reader must do: find the numbers in each line."""

import re
from functools import partial
from itertools import count, islice

from core.checking.referee.ruling import referee
from tests.benchmarks.measure import show, timed, typical
from tests.core.checking.generator import program

LINES = 2_000
PRINTOUTS = 40


def main():
    long_enough = (made.text.splitlines() for made in map(program, count()) if made.text.count("\n") >= 1_000)
    # Two programs never share a wording, so a printout is lengthened with its own lines.
    texts = ["\n".join((lines * 2)[:LINES]) + "\n" for lines in islice(long_enough, PRINTOUTS)]
    seconds = sorted(typical(partial(timed, partial(referee, text))) for text in texts)
    baseline = typical(lambda: timed(lambda: [re.findall(r"\d+", line) for line in texts[0].splitlines()]))
    beside = f"slowest of {PRINTOUTS}: {seconds[-1]:.2f} s; finding its numbers: {baseline:.3f} s"
    show(f"A printout of {LINES:,} lines", f"{seconds[PRINTOUTS // 2]:.2f} s", beside)
