"""Count the sevens under each label of a log, and say whether any label does better than chance.

A label is a name that throws carry, such as the shooter or the way the dice were set. Among many labels one
will look good by luck, so each is judged with the number of labels in mind.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from core.game.dice import FAIR
from core.rolls.fairness import LEVEL
from core.stats.binomial import chance_of_at_most
from core.stats.estimates import Estimate, wilson

NO_LABEL = "No label"
_SEVEN = float(FAIR.chance(7))

# A run is the index of its first roll, and the label that rolls carry from there on.
Run = tuple[int, str]


def rolls_per_seven(sevens: int, rolls: int) -> Estimate:
    """Return the number of rolls for each 7, with its 95% interval. It is infinite if no 7 came."""
    value, low, high = (1 / share if share else math.inf for share in wilson(sevens, rolls))
    return Estimate(value, high, low)


class Group(NamedTuple):
    """All the rolls that carry one label, or that are on one page of the practice book."""

    name: str
    rolls: int
    sevens: int
    p: float  # the chance of so few sevens from fair dice, times the number of groups, and at most 1

    @property
    def rolls_per_seven(self) -> Estimate:
        """The group's number of rolls for each 7, with its own 95% interval."""
        return rolls_per_seven(self.sevens, self.rolls)

    @property
    def beats_chance(self) -> bool:
        """True if the group has too few sevens for luck, even among this many groups."""
        return self.p <= LEVEL


@lru_cache(4096)
def chance_of_so_few(sevens: int, rolls: int) -> float:
    """Return the chance that fair dice throw at most this many sevens in this many rolls."""
    return chance_of_at_most(sevens, rolls, _SEVEN)


def stretches(runs: Sequence[Run], rolls: int) -> list[tuple[str, int, int]]:
    """Return the label, start and end of each run that has rolls. Those before the first have NO_LABEL."""
    starts = [(0, NO_LABEL), *runs]
    ends = [start for start, _ in runs] + [rolls]
    found = []
    for (start, label), end in zip(starts, ends, strict=True):
        if end > start:
            found.append((" ".join(label.split()) or NO_LABEL, start, end))
    return found


def groups_of(totals: bytearray, runs: Sequence[Run]) -> list[Group]:
    """Gather the rolls by label, in order of first appearance. 'Ann' and 'ann' are one label.

    Each p-value is multiplied by the number of groups (Bonferroni's rule), so fair dice have any group
    called better than chance in at most 1 log in 20.
    """
    if not runs:
        return []
    counts: dict[str, tuple[str, int, int]] = {}
    for label, start, end in stretches(runs, len(totals)):
        name, rolls, sevens = counts.get(label.casefold(), (label, 0, 0))
        counts[label.casefold()] = (name, rolls + end - start, sevens + totals.count(7, start, end))
    return [
        Group(name, rolls, sevens, min(1.0, len(counts) * chance_of_so_few(sevens, rolls)))
        for name, rolls, sevens in counts.values()
    ]
