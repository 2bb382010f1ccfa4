"""Find the numbers that only repeat a roll, a die or the point."""

from functools import cached_property
from operator import add, ne
from typing import NamedTuple

from core.checking.referee.play import Play
from core.checking.referee.shapes import Slot

POINT = "the point"
ROLL = "the roll again"
EARLIER_ROLL = "the roll before"


class Echo(NamedTuple):
    """What a slot comes nearest to repeating, and the pieces where it does not."""

    name: str
    misses: list[int]


class Echoes:
    """What can be repeated after each roll. Each list ends with what comes before the first roll."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._latest = play.rolls.latest

    @cached_property
    def _totals(self) -> list[tuple[str, list[int | None]]]:
        rolls = self._play.rolls.all
        totals = [roll.total for roll in rolls]
        points = [totals[game.first] for game in self._play.game_of]
        return [
            (ROLL, [*totals, None]),
            (POINT, [*points, None]),
            (ROLL, [*totals[1:], None, *totals[:1]]),
            (POINT, [*points[1:], None, *points[:1]]),
            (EARLIER_ROLL, [None, *totals[:-1], None]),
        ]

    @cached_property
    def _faces(self) -> list[tuple[str, list[int | None]]]:
        found: list[tuple[str, list[int | None]]] = []
        for die in (0, 1):
            faces = [roll.faces[die] if roll.faces else None for roll in self._play.rolls.all]
            found += [("a die again", [*faces, None]), ("a die again", [*faces[1:], None, *faces[:1]])]
        return found

    def of(self, slot: Slot) -> Echo:
        """Return what a slot comes nearest to repeating."""
        ats = slot.shape.ats
        indices = [self._latest[at] for at in ats]
        ways = [(name, slot.values, wanted) for name, wanted in self._totals + self._faces]
        for beside in slot.shape.slots[max(0, slot.place - 1) : slot.place + 2]:
            if beside is not slot and beside.varies:
                sums = tuple(map(add, slot.values, beside.values))
                ways += [("a die", sums, wanted) for name, wanted in self._totals if name == ROLL]
        best = Echo("", ats)
        for name, values, wanted in ways:
            differs = map(ne, values, map(wanted.__getitem__, indices))
            misses = [index for index, is_missed in enumerate(differs) if is_missed]
            if name == POINT and max(values) > 0:  # a table shows 0 while no point is on
                misses = [index for index in misses if values[index] > 0]
            if len(misses) < len(best.misses):
                best = Echo(name, [ats[index] for index in misses])
                if not misses:
                    return best
        return self._as_recap(slot) or best

    def _as_recap(self, slot: Slot) -> Echo | None:
        """Return the echo of a list that goes over a game's rolls again, once the game is over."""
        if not slot.shape.is_listed:
            return None
        for at, value in zip(slot.shape.ats, slot.values, strict=True):
            if self._latest[at] not in self._play.said or self._latest[at] < 0:
                return None
            game = self._play.game_of[self._latest[at]]
            rolls = self._play.rolls.all[game.first : game.last + 1]
            if not any(value == roll.total or value in roll.faces for roll in rolls):
                return None
        return Echo(ROLL, [])
