"""Count what a log's rolls say about the dice and the shooters.

A hand is one shooter's turn with the dice: every roll up to and including the seven-out.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np

from core.game.dice import FACES, FAIR, ROLLS, TOTALS
from core.game.rules import POINTS, Event, chance_of_winning, event_of, point_after
from core.rolls import fairness
from core.rolls.labels import Group, Run, groups_of, rolls_per_seven, stretches
from core.rolls.log import Log
from core.rolls.offers import is_short, try_recipe
from core.rolls.reader.read import read_file, read_text
from core.rolls.reader.recipe import Recipe
from core.stats.arrays import Array
from core.stats.estimates import Bar, Estimate

_STATES = (None, *POINTS)
_HAND_BINS = ((2, 3), (4, 5), (6, 7), (8, 10), (11, 15), (16, 20), (21, 30))


@cache
def _hand_step() -> Array:
    """Return a matrix of the chances that one roll goes from each point to each, without a seven-out."""
    step = np.zeros((len(_STATES), len(_STATES)))
    for at, point in enumerate(_STATES):
        for total in TOTALS:
            if event_of(point, total) is not Event.SEVEN_OUT:
                step[at, _STATES.index(point_after(point, total))] += FAIR.chance(total)
    return step


def chance_of_hand(rolls: int) -> float:
    """Return the chance that a shooter with fair dice rolls at least this many times."""
    return float(np.linalg.matrix_power(_hand_step(), max(0, rolls - 1))[0].sum())


# The chance that a point, once set, is made.
POINT_MADE = sum(FAIR.chance(n) * chance_of_winning(n) for n in POINTS) / sum(map(FAIR.chance, POINTS))


@dataclass(frozen=True)
class Check:
    """A log's counts, and its tests against fair dice. The faces are None for a log of totals."""

    log: Log
    totals: dict[int, int]
    faces: dict[int, int] | None
    totals_test: fairness.Test
    faces_test: fairness.Test | None
    hands: dict[int, int]  # how many ended after each count of rolls
    unfinished: list[int]  # the rolls of each shooter who had not sevened out when a log or page ended
    points_made: int
    labels: list[Group]  # empty if the rolls carry no labels
    pages: list[Group]  # empty unless the log joins pages of the practice book

    @property
    def rolls(self) -> int:
        """The number of rolls in the log."""
        return len(self.log)

    @property
    def tests(self) -> int:
        """The number of tests that were made: one of the totals, and one of the faces if they are known."""
        return 2 if self.faces_test else 1

    @property
    def p(self) -> float:
        """The p-value of the whole check.

        Two tests are two chances of a false alarm, so the smaller of their p-values is doubled.
        """
        if self.faces_test is None:
            return self.totals_test.p
        return min(1.0, self.tests * min(self.totals_test.p, self.faces_test.p))

    @property
    def rolls_needed(self) -> int:
        """The number of rolls that this check needs to catch the bias that dice setters claim."""
        return fairness.rolls_needed(fairness.LEVEL / self.tests)

    @property
    def rolls_per_seven(self) -> Estimate:
        """The number of rolls for each 7, with its 95% interval. It is infinite if no 7 came."""
        return rolls_per_seven(self.totals[7], self.rolls)

    @property
    def seven_outs(self) -> int:
        """The number of hands that were finished."""
        return sum(self.hands.values())

    @property
    def shooters(self) -> int:
        """The number of shooters, counting any who had not sevened out."""
        return self.seven_outs + len(self.unfinished)

    @property
    def longest_hand(self) -> int:
        """The most rolls by one shooter, whether or not the hand was finished."""
        return max([*self.unfinished, *self.hands], default=0)

    @property
    def chance_of_longest(self) -> float:
        """The chance that at least one of this many shooters rolls so long."""
        one = chance_of_hand(self.longest_hand)
        return -math.expm1(self.shooters * math.log1p(-one)) if one < 1 - 1e-12 else 1.0

    def face_bars(self) -> list[Bar]:
        """Return a bar for each face, with its count beside its fair chance. A log of totals has no bars."""
        return [
            Bar(str(n), count, 2 * self.rolls, Fraction(1, len(FACES)))
            for n, count in (self.faces or {}).items()
        ]

    def hand_bars(self) -> list[Bar]:
        """Return a bar for each range of hand lengths, with its count beside its fair chance."""
        if not self.hands:
            return []
        bars = []
        for least, most in _HAND_BINS:
            count = sum(hands for rolls, hands in self.hands.items() if least <= rolls <= most)
            exact = chance_of_hand(least) - chance_of_hand(most + 1)
            bars.append(Bar(f"{least}–{most}", count, self.seven_outs, Fraction(exact)))
        longer = _HAND_BINS[-1][1] + 1
        count = sum(hands for rolls, hands in self.hands.items() if rolls >= longer)
        bars.append(Bar(f"{longer}+", count, self.seven_outs, Fraction(chance_of_hand(longer))))
        return bars

    def farthest(self) -> tuple[str, Bar]:
        """Return the bar that is most standard deviations from fair, after its kind: 'total' or 'face'."""

        def distance(bar: Bar) -> float:
            expected = bar.trials * bar.exact
            return abs(bar.hits - expected) / math.sqrt(expected * (1 - bar.exact))

        bars = [("total", Bar(str(n), count, self.rolls, FAIR.chance(n))) for n, count in self.totals.items()]
        return max(bars + [("face", bar) for bar in self.face_bars()], key=lambda pair: distance(pair[1]))


def _hands(totals: bytearray) -> tuple[dict[int, int], int, int]:
    """Follow the game through a log.

    Return how many hands ended at each length, the rolls of an unfinished last hand, and the points made.
    """
    # A log may have millions of rolls, so the rules are looked up: steps[point][total], with 0 for no point.
    numbers = range(max(TOTALS) + 1)
    steps = []
    for point in numbers:
        steps.append([(point_after(point or None, n) or 0, event_of(point or None, n)) for n in numbers])
    point_made, seven_out = Event.POINT_MADE, Event.SEVEN_OUT
    hands: dict[int, int] = {}
    point = points_made = hand_start = 0
    for rolls, total in enumerate(totals, 1):
        point, event = steps[point][total]
        if event is point_made:
            points_made += 1
        elif event is seven_out:
            length = rolls - hand_start
            hands[length] = hands.get(length, 0) + 1
            hand_start = rolls
    return hands, len(totals) - hand_start, points_made


def check(log: Log, pages: Sequence[Run] = ()) -> Check:
    """Count a log, and test it against fair dice. If it joins `pages`, each starts with a new shooter."""
    rolled = log.totals
    totals = {total: rolled.count(total) for total in TOTALS}
    totals_test = fairness.chi_square(list(totals.values()), [float(FAIR.chance(total)) for total in TOTALS])
    faces = faces_test = None
    if log.has_faces:
        # Pooled, because people do not keep track of which die is which.
        counts = np.bincount(np.frombuffer(log.rolls, np.uint8), minlength=len(ROLLS)).tolist()
        faces = {face: sum(counts[roll.code] * roll.count(face) for roll in ROLLS) for face in FACES}
        faces_test = fairness.chi_square(list(faces.values()), [1 / len(FACES)] * len(FACES))
    hands: Counter[int] = Counter()
    unfinished = []
    points_made = 0
    if log.ordered:
        for _, start, end in stretches(pages, len(log)):
            page_hands, last_rolls, page_points = _hands(rolled[start:end])
            hands.update(page_hands)
            points_made += page_points
            if last_rolls:
                unfinished.append(last_rolls)
    return Check(
        log,
        totals,
        faces,
        totals_test,
        faces_test,
        hands=dict(sorted(hands.items())),
        unfinished=unfinished,
        points_made=points_made,
        labels=groups_of(rolled, log.labels),
        pages=groups_of(rolled, pages),
    )


def widen_preview(log: Log, source: Path | str) -> None:
    """Make a short log's preview cover all of its lines, where the reader has kept only the first few."""
    if log.recipe is not None and is_short(source) and (again := try_recipe(source, log.recipe)):
        log.preview = again.preview


def examine(source: Path | str, recipe: Recipe) -> Check:
    """Check a file, which may be an exported page of the practice book, or a text."""
    if isinstance(source, str):
        return check(read_text(source, recipe))
    log = read_file(source, recipe)
    widen_preview(log, source)
    return check(log)
