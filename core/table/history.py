"""The rolls of a game, one line of JSON each. A line is parsed only when it is looked at."""

import json
from functools import lru_cache
from typing import NamedTuple

from core.dice import Roll
from core.game import Event
from core.table.record import BetResult, RollRecord

_CHART_POINTS = 400


class Entry(NamedTuple):
    record: RollRecord
    net: int
    expected: float


@lru_cache(2 * _CHART_POINTS)
def _entry(line: bytes) -> Entry:
    roll = json.loads(line)
    results = tuple(BetResult(*result) for result in roll["bets"])
    record = RollRecord(Roll(*roll["dice"]), roll["point"], Event(roll["event"]), results)
    return Entry(record, roll["net"], roll["expected"])


def chart_rolls(rolls: int) -> list[int]:
    """Counts of rolls to plot. The stride doubles as they grow, so most stay the same from roll to roll."""
    stride = 1 << (rolls // _CHART_POINTS).bit_length()
    return [*range(stride, rolls, stride), rolls] if rolls else []


class History:
    def __init__(self, lines: list[bytes] | None = None) -> None:
        self.lines = lines or []

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> Entry:
        return _entry(self.lines[index])

    def add(self, record: RollRecord, net: int, expected: float) -> None:
        roll = {
            "dice": record.dice,
            "point": record.point,
            "event": record.event.value,
            "net": net,
            "expected": round(expected, 3),
            "bets": [[r.bet, r.result, r.stake_cents, r.gain_cents] for r in record.results],
        }
        self.lines.append(json.dumps(roll, separators=(",", ":")).encode())

    def path(self) -> tuple[list[int], list[int], list[float]]:
        """Rolls, net and expected net from the start, thinned to what a chart can show."""
        rolls = chart_rolls(len(self))
        entries = [self[n - 1] for n in rolls]
        return [0, *rolls], [0, *(e.net for e in entries)], [0, *(e.expected for e in entries)]

    def as_rows(self) -> list[list[object]]:
        """A log that the roll reader takes."""
        rows: list[list[object]] = [["Roll #", "Die 1", "Die 2", "Total"]]
        for number, line in enumerate(self.lines, 1):
            dice = Roll(*json.loads(line)["dice"])
            rows.append([number, *dice, dice.total])
        return rows
