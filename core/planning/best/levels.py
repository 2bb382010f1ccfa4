"""Choose the amounts of money that get a move of their own, which are called levels.

Money is in chips. The amounts from one level up to the next are its "band", and all make its move. Bands are
one chip wide near the bankroll, the goal and the table minimum, and double in width with the distance from
those.
"""

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.step import Way
from core.stats.arrays import Array

_LEAST_FINENESS = 16


class Levels:
    """At most about `most` levels, as close together as that allows."""

    def __init__(self, chips: Chips, most: int) -> None:
        playing = chips.playing
        distances = np.abs(playing - np.array([[chips.least], [chips.start], [chips.goal]])).min(axis=0)
        fineness = len(playing)  # a band is no wider than its distance over this
        while True:
            widths = 1 << np.log2(np.maximum(distances // fineness, 1)).astype(int)
            self.money = playing[(playing - chips.goal) % widths == 0]
            if len(self.money) <= most or fineness <= _LEAST_FINENESS:
                break
            fineness = fineness * 3 // 4
        self._count = chips.count
        self._doublings = np.log2(np.diff(self.money, append=playing[-1] + 1)).astype(int)

    def averaged(self, outlook: Array) -> Array:
        """Return an outlook whose rows go on with their averages over bands of 2 chips, of 4, and so on.

        A move is judged by what it does for its whole band. Judged at the level alone, it would be chosen to
        land on some other level, which does nothing for the amounts between.
        """
        parts = [outlook]
        for doubling in range(self._doublings.max()):
            half, narrower = 2**doubling, parts[-1]
            further = np.hstack([narrower[:, half:], narrower[:, -1:].repeat(half, axis=1)])
            parts.append((narrower + further) / 2)
        return np.hstack(parts)

    def over_bands(self, ways: list[Way], at: Array | slice) -> list[Way]:
        """Point the ways from the levels with these indexes at their own part of an `averaged` outlook."""
        offsets = self._count * self._doublings[at]
        return [way._replace(ends=np.minimum(way.ends, self._count - 1) + offsets) for way in ways]
