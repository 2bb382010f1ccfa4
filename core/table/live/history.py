"""Keep the rolls played at a table, as one line of JSON each. A line is parsed only when it is looked at."""

import json
from functools import lru_cache
from typing import NamedTuple

from core.game.dice import Roll
from core.game.rules import Event
from core.table.live.net_path import NetPath, net_path
from core.table.record import BetResult, RollRecord


class Entry(NamedTuple):
    """An entry is one roll, with the player's net and expected net after it, in cents."""

    record: RollRecord
    net: int
    expected: float
    faces_known: bool = True  # or else only the total was typed, and the faces stand in
    loaded: str = ""  # the warning, if it was thrown with loaded dice

    @property
    def dice(self) -> str:
        """The roll as text: '3-4', or '7' if only the total was typed."""
        return str(self.record.dice if self.faces_known else self.record.total)


@lru_cache(1024)
def _entry(line: bytes) -> Entry:
    roll = json.loads(line)
    results = tuple(BetResult(*result) for result in roll["bets"])
    record = RollRecord(Roll(*roll["dice"]), roll["point"], Event(roll["event"]), results)
    return Entry(record, roll["net"], roll["expected"], not roll.get("total_only"), roll.get("loaded", ""))


class History:
    """A history is a sequence of entries, oldest first."""

    def __init__(self, lines: list[bytes] | None = None) -> None:
        self.lines = lines or []

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> Entry:
        return _entry(self.lines[index])

    def add(self, entry: Entry) -> None:
        """Append the latest roll."""
        record, net, expected, faces_known, loaded = entry
        roll: dict[str, object] = {
            "dice": record.dice,
            "point": record.point,
            "event": record.event.value,
            "net": net,
            "expected": round(expected, 3),
            "bets": [[r.bet, r.result, r.stake_cents, r.gain_cents] for r in record.results],
        }
        if not faces_known:
            roll["total_only"] = True
        if loaded:
            roll["loaded"] = loaded
        self.lines.append(json.dumps(roll, separators=(",", ":")).encode())

    def path(self) -> NetPath:
        """Return the net and the expected net over time, for a chart."""
        return net_path(len(self), lambda at: (self[at].net, self[at].expected))

    def as_rows(self) -> list[list[object]]:
        """Return the rolls as the rows of a log that can be read back, under any warnings of loaded dice."""
        rows: list[list[object]] = [["Roll #", "Die 1", "Die 2", "Total"]]
        warnings: dict[str, None] = {}
        for number, roll in enumerate(map(json.loads, self.lines), 1):
            dice = Roll(*roll["dice"])
            faces = ("", "") if roll.get("total_only") else dice
            rows.append([number, *faces, dice.total])
            warnings[roll.get("loaded", "")] = None
        for warning in filter(None, warnings):
            rows.insert(0, [f"# {warning}", "", "", ""])
        return rows
