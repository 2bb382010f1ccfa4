"""`craps rolls` as a whole process, on each kind of text log that is not among the waits."""

import json
import random
import tempfile
from pathlib import Path

from core.game.dice import ROLLS
from tests.benchmarks.measure import REFUSED, craps, show_usage

FORMS = {
    "totals on one line": lambda rolls: " ".join(str(r.total) for r in rolls),
    "a total a line": lambda rolls: "\n".join(str(r.total) for r in rolls),
    "ten faces a line": lambda rolls: "\n".join(
        " ".join(map(str, rolls[n : n + 10])) for n in range(0, len(rolls), 10)
    ),
    "one key a roll": lambda rolls: "".join("23456789TEB"[r.total - 2] for r in rolls),
    "CSV with faces in one column": lambda rolls: (
        "shooter,roll,dice\n"
        + "".join(f'Player {n // 8 % 9},{n},"{list(r)}"\n' for n, r in enumerate(rolls, 1))
    ),
    "a printout": lambda rolls: "".join(
        f"You rolled {r.total}\n" + "Bankroll: $90\n" * (r.total == 7) for r in rolls
    ),
    "JSON pairs": json.dumps,
}


def a_million_rolls():
    return random.Random(0).choices(ROLLS, k=1_000_000)


def main():
    rolls = a_million_rolls()
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.txt"
        for name, write in FORMS.items():
            log.write_text(write(rolls))
            show_usage(f"a million rolls, {name}", craps("rolls --json", log))
        for name, separator in (("keys", ""), ("spaces", " "), ("lines", "\n")):
            log.write_text((separator.join("68597") + separator) * (10_000_000 // (1 + len(separator))))
            show_usage(f"50 MB of single digits refused, {name}", craps("rolls", log, statuses=[REFUSED]))
