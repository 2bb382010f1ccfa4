"""Play many games in lockstep and count what happens."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from core.game.dice import FAIR, TOTALS, Dice
from core.game.rules import POINTS, Event, event_of, point_after

Decision = tuple[Event, int | None]  # how a game ended, and on which point


@dataclass(frozen=True)
class Tally:
    """Counts that add up across batches, in any order."""

    totals: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    decisions: Counter[Decision] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.totals + other.totals, self.lengths + other.lengths, self.decisions + other.decisions
        )

    @property
    def games(self) -> int:
        """Finished."""
        return self.lengths.total()

    @property
    def wins(self) -> int:
        """Games won."""
        return sum(count for (event, _), count in self.decisions.items() if event.wins)


_STATES = (None, *POINTS)
_ENDS = {p: [t for t in TOTALS if event_of(p, t).decides] for p in _STATES}
_GOES_ON = {p: [(t, point_after(p, t)) for t in TOTALS if t not in _ENDS[p]] for p in _STATES}


def play(games: int, roll: Callable[[int, int | None], list[int]]) -> Tally:
    """Games that share a point are interchangeable, so each round rolls once for every game in a group."""
    rolled: dict[int | None, list[list[int]]] = {point: [] for point in _STATES}
    lengths: Counter[int] = Counter()
    playing: dict[int | None, int] = {None: games}
    length = 0
    while games:
        length += 1
        survivors: dict[int | None, int] = dict.fromkeys(POINTS, 0)
        for point, count in playing.items():
            if count:
                counts = roll(count, point)
                rolled[point].append(counts)
                for total, following in _GOES_ON[point]:
                    survivors[following] += counts[total]
        playing = survivors
        lengths[length] = games - sum(survivors.values())
        games -= lengths[length]
    totals: Counter[int] = Counter()
    decisions: Counter[Decision] = Counter()
    for point, rounds in rolled.items():
        by_total = Counter(dict(enumerate(map(sum, zip(*rounds, strict=True)))))
        totals += by_total
        for total in _ENDS[point]:
            decisions[event_of(point, total), point] += by_total[total]
    return Tally(totals, +lengths, +decisions)


def play_batch(seed: int, batch: int, games: int, dice: Dice = FAIR) -> Tally:
    """The games of one batch. This is what a worker process does."""
    # Imported here, so that a process that only adds up tallies does not wait for NumPy.
    from core.analysis.bitdice import BitDice
    from core.analysis.loaded_dice import LoadedDice

    return play(games, (BitDice(seed, batch) if dice.fair else LoadedDice(seed, batch, dice)).roll)
