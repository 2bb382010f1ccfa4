"""What lines say of the game that the rolls around them make. Most only repeat a roll or the point."""

import re
from bisect import bisect_left
from collections import defaultdict
from heapq import merge
from operator import itemgetter

from core.game.rules import Event, event_of, point_after
from core.rolls.reader.layouts import Layout, Totals
from core.rolls.reader.records import SAMPLE
from core.rolls.reader.roles import says

Wordings = dict[str, Totals]
_ENDING = re.compile(r"seven out$|\b(?:rolled|threw) (?:a seven|an eleven|(?:your|the|his|her) point)\b")


def wordings_of(layout: Layout) -> Wordings:
    """A table's first rolls, by the words of their lines."""
    shapes, said = layout.rolls[0].records.shapes, defaultdict[str, Totals](list)
    for at, total in layout.first_totals():
        said[shapes[at].wording].append((at, total))
    return said


class Story:
    """The first rolls of these lines, in the order of the log, and the point before each."""

    def __init__(self, *lines: Totals) -> None:
        rolls = list(merge(*lines, key=itemgetter(0)))
        self.records = [at for at, _ in rolls]
        self.totals = [total if isinstance(total, int) else 0 for _, total in rolls]
        self._points: list[int | None] = [None]
        for total in self.totals:
            self._points.append(point_after(self._points[-1], total) if total else None)

    def _placed(self, said: Totals) -> Totals:
        """Each after the number of rolls before it. Past the sample, nothing is known."""
        placed = [(bisect_left(self.records, at), total) for at, total in said]
        return [(before, total) for before, total in placed if before < SAMPLE - 1]

    def recalled(self, wording: str, said: Totals) -> int:
        """How many these are, if each is the roll before it, or nearly each is the point."""
        placed = self._placed(said)
        if all(before and total == self.totals[before - 1] for before, total in placed):
            return len(placed)
        points = sum(total in self._points[max(0, before - 1) : before + 1] for before, total in placed)
        takes_a_roll = says(wording, "made hit win wins won winner")
        return points if points >= 0.8 * len(placed) and not takes_a_roll else 0

    def _foretold(self, said: Totals) -> int:
        """How many these are, if each is the next roll, or each roll comes again in turn."""
        placed = self._placed(said)
        are_next = all(self.totals[before : before + 1] == [total] for before, total in placed)
        are_in_turn = self.totals[: len(placed)] == [total for _, total in placed]
        return len(placed) if len(placed) > 1 and (are_next or are_in_turn) else 0

    def echoes(self, wordings: Wordings) -> dict[str, int]:
        """For each wording of another table, how many of its values only repeat this story."""
        return {w: self.recalled(w, said) or self._foretold(said) for w, said in wordings.items()}

    def event_at(self, record: int) -> Event | None:
        """Of the last roll in or before this record, if that is known."""
        last = bisect_left(self.records, record + 1) - 1
        return event_of(self._points[last], self.totals[last]) if 0 <= last < SAMPLE - 1 else None

    def lacks_the_end(self, record: int, wording: str) -> bool:
        """Whether words alone tell of a game's last roll, and the rolls so far have no such one."""
        event = self.event_at(record)
        return bool(event and not event.decides and _ENDING.search(wording))


def echoes_within(wordings: Wordings) -> dict[str, int]:
    """For each wording of one table, how many of its values only repeat the other wordings."""
    echoes = {}
    for wording, said in wordings.items():
        others = Story(*(each for each in wordings.values() if each is not said))
        if len(set(others.totals)) > 1:  # dice that are stuck repeat with no echo
            echoes[wording] = others.recalled(wording, said)
    return echoes
