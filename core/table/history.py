"""The rolls of a game, one line of JSON each. A line is parsed only when it is looked at."""

import json
from functools import lru_cache
from typing import NamedTuple

from core.dice import Roll
from core.game import Event
from core.table.net_path import NetPath, net_path
from core.table.record import BetResult, RollRecord


class Entry(NamedTuple):
    record: RollRecord
    net: int
    expected: float


@lru_cache(1024)
def _entry(line: bytes) -> Entry:
    roll = json.loads(line)
    results = tuple(BetResult(*result) for result in roll["bets"])
    record = RollRecord(Roll(*roll["dice"]), roll["point"], Event(roll["event"]), results)
    return Entry(record, roll["net"], roll["expected"])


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

    def path(self) -> NetPath:
        return net_path(len(self), lambda at: (self[at].net, self[at].expected))

    def as_rows(self) -> list[list[object]]:
        """A log that the roll reader takes."""
        rows: list[list[object]] = [["Roll #", "Die 1", "Die 2", "Total"]]
        for number, line in enumerate(self.lines, 1):
            dice = Roll(*json.loads(line)["dice"])
            rows.append([number, *dice, dice.total])
        return rows
