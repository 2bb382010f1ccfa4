"""What a log's rolls say about the dice and the shooters."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np

from core.game.dice import FACES, FAIR, ROLLS, TOTALS
from core.game.rules import POINTS, Event, chance_of_winning, event_of, point_after
from core.rolls import fairness
from core.rolls.log import Log
from core.rolls.reader.questions import Answers
from core.rolls.reader.read import read_file, read_text
from core.stats.arrays import Array
from core.stats.estimates import Bar, Estimate, wilson

_STATES = (None, *POINTS)
_HAND_BINS = ((2, 3), (4, 5), (6, 7), (8, 10), (11, 15), (16, 20), (21, 30))


@cache
def _hand_step() -> Array:
    """The chance of going from each point to each other without a seven-out."""
    step = np.zeros((len(_STATES), len(_STATES)))
    for at, point in enumerate(_STATES):
        for total in TOTALS:
            if event_of(point, total) is not Event.SEVEN_OUT:
                step[at, _STATES.index(point_after(point, total))] += FAIR.chance(total)
    return step


def chance_of_hand(rolls: int) -> float:
    """The chance that a shooter rolls at least this many times."""
    return float(np.linalg.matrix_power(_hand_step(), max(0, rolls - 1))[0].sum())


POINT_MADE = sum(FAIR.chance(n) * chance_of_winning(n) for n in POINTS) / sum(map(FAIR.chance, POINTS))


@dataclass(frozen=True)
class Check:
    """A log's counts, and its tests."""

    log: Log
    totals: dict[int, int]
    faces: dict[int, int] | None
    totals_test: fairness.Test
    faces_test: fairness.Test | None
    hands: dict[int, int]  # how many ended after each count of rolls
    unfinished: int  # rolls by a last shooter who had not sevened out
    points_made: int

    @property
    def rolls(self) -> int:
        """In the log."""
        return len(self.log)

    @property
    def tests(self) -> int:
        """How many were made: of totals, and of faces if known."""
        return 2 if self.faces_test else 1

    @property
    def p(self) -> float:
        """Two tests are two chances of a false alarm, so the smaller p is doubled."""
        return min(1.0, self.tests * min(self.totals_test.p, self.faces_test.p if self.faces_test else 1))

    @property
    def rolls_needed(self) -> int:
        """To catch a dice setter's bias."""
        return fairness.rolls_needed(fairness.LEVEL / self.tests)

    @property
    def rolls_per_seven(self) -> Estimate:
        """With its interval."""
        value, low, high = (1 / share if share else math.inf for share in wilson(self.totals[7], self.rolls))
        return Estimate(value, high, low)

    @property
    def seven_outs(self) -> int:
        """Hands that were finished."""
        return sum(self.hands.values())

    @property
    def shooters(self) -> int:
        """An unfinished last one included."""
        return self.seven_outs + bool(self.unfinished)

    @property
    def longest_hand(self) -> int:
        """In rolls."""
        return max([self.unfinished, *self.hands])

    @property
    def chance_of_longest(self) -> float:
        """The chance that at least one of this many shooters rolls so long."""
        one = chance_of_hand(self.longest_hand)
        return -math.expm1(self.shooters * math.log1p(-one)) if one < 1 - 1e-12 else 1.0

    def face_bars(self) -> list[Bar]:
        """None for a log of totals."""
        return [
            Bar(str(n), count, 2 * self.rolls, Fraction(1, len(FACES)))
            for n, count in (self.faces or {}).items()
        ]

    def hand_bars(self) -> list[Bar]:
        """The lengths of hands, in groups."""
        bars = []
        for least, most in (*_HAND_BINS, (_HAND_BINS[-1][1] + 1, None)) if self.hands else ():
            count = sum(c for rolls, c in self.hands.items() if least <= rolls <= (most or rolls))
            exact = chance_of_hand(least) - (chance_of_hand(most + 1) if most else 0)
            bars.append(
                Bar(f"{least}–{most}" if most else f"{least}+", count, self.seven_outs, Fraction(exact))
            )
        return bars

    def farthest(self) -> tuple[str, Bar]:
        """The total or the face that is most standard deviations from fair, and which of the two it is."""

        def distance(bar: Bar) -> float:
            return abs(bar.hits - bar.trials * bar.exact) / math.sqrt(
                bar.trials * bar.exact * (1 - bar.exact)
            )

        bars = [("total", Bar(str(n), count, self.rolls, FAIR.chance(n))) for n, count in self.totals.items()]
        return max(bars + [("face", bar) for bar in self.face_bars()], key=lambda pair: distance(pair[1]))


def _hands(totals: bytearray) -> tuple[dict[int, int], int, int]:
    # Row p is the point (0 for off); the entry is the next point, and whether it was made (1) or missed (2).
    ends = {Event.POINT_MADE: 1, Event.SEVEN_OUT: 2}
    steps = [
        [(point_after(p or None, t) or 0, ends.get(event_of(p or None, t), 0)) for t in range(13)]
        for p in range(13)
    ]
    hands: dict[int, int] = {}
    point = made = start = 0
    for at, total in enumerate(totals, 1):
        point, end = steps[point][total]
        if end == 1:
            made += 1
        elif end:
            hands[at - start], start = hands.get(at - start, 0) + 1, at
    return dict(sorted(hands.items())), len(totals) - start, made


def check(log: Log) -> Check:
    """Count a log, and test it against fair dice."""
    rolled = log.totals
    totals = {total: rolled.count(total) for total in TOTALS}
    totals_test = fairness.chi_square(list(totals.values()), [float(FAIR.chance(total)) for total in TOTALS])
    faces = faces_test = None
    if log.has_faces:
        # Pooled, because people do not keep track of which die is which.
        counts = np.bincount(np.frombuffer(log.rolls, np.uint8), minlength=len(ROLLS)).tolist()
        faces = {face: sum(counts[roll.code] * roll.count(face) for roll in ROLLS) for face in FACES}
        faces_test = fairness.chi_square(list(faces.values()), [1 / len(FACES)] * len(FACES))
    return Check(log, totals, faces, totals_test, faces_test, *_hands(rolled if log.ordered else bytearray()))


def examine(source: Path | str, answers: Answers) -> Check:
    """Check a file, or text that was pasted."""
    return check(read_file(source, answers) if isinstance(source, Path) else read_text(source, answers))
