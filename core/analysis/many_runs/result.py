"""What many runs came to: the figures that their sentences, charts and exports all read."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.analysis.charts import first_in_view, limits_of
from core.game.dice import Dice
from core.game.game_rules import USUAL, GameRules
from core.game.rules import chance_of_winning
from core.stats.arrays import Array
from core.stats.binomial import chance_ahead, fewest_wins_ahead, likely_shares, masses, uses_normal_curve
from core.stats.estimates import Estimate, wilson

SHOWN = 100  # runs that are drawn one by one
_MOST_BARS = 45
_LIKELY = 2000  # the histogram leaves room for counts up to this many times rarer than the likeliest


class WinsBar(NamedTuple):
    """The runs that won from `fewest` to `most` games. Either all of them ended ahead, or none did."""

    fewest: int
    most: int
    ahead: bool
    runs: int
    share: float  # of all the runs
    chance: float  # that a run lands in this bar


class Fan(NamedTuple):
    """The first runs' shares won after each count of games, and the band that holds 95% of runs."""

    games: list[int]
    paths: Array  # by run, then by count of games
    low: list[float]
    high: list[float]
    limits: tuple[float, float]  # shares between which all of it lies


@dataclass(frozen=True, eq=False)
class ManyRuns:
    """The runs that are finished, with the terms that made them."""

    games: int  # in each run
    asked: int  # how many runs were asked for
    seed: int
    dice: Dice
    wins: Array  # by run
    along: list[int]  # the counts of games at which the first runs' wins were noted
    wins_along: Array  # the games won by each of the first runs, at each of those counts
    game: GameRules = USUAL

    @property
    def count(self) -> int:
        """The number of runs that are finished."""
        return len(self.wins)

    @property
    def stopped(self) -> bool:
        """True if there are fewer runs than were asked for."""
        return self.count < self.asked

    @property
    def chance(self) -> float:
        """The chance of winning one game with these rules and dice."""
        return float(chance_of_winning(None, self.dice, self.game))

    @cached_property
    def p_ahead(self) -> float:
        """The chance that one run ends ahead."""
        return chance_ahead(self.games, self.chance)

    @property
    def p_ahead_is_exact(self) -> bool:
        """True unless that chance comes from the normal curve."""
        return not uses_normal_curve(self.games, self.chance)

    @property
    def ahead(self) -> int:
        """The number of runs that won more games than they lost."""
        return int((self.wins >= fewest_wins_ahead(self.games)).sum())

    @property
    def extremes(self) -> tuple[float, float]:
        """The shares won by the worst run and by the best."""
        return int(self.wins.min()) / self.games, int(self.wins.max()) / self.games

    @cached_property
    def intervals(self) -> list[Estimate]:
        """Each run's share won, with its own 95% interval."""
        wins = self.wins.tolist()
        interval_of = {count: wilson(count, self.games) for count in set(wins)}  # many runs share a count
        return [interval_of[count] for count in wins]

    def misses(self, interval: Estimate) -> bool:
        """Return whether an interval leaves out the true chance."""
        return not interval.low <= self.chance <= interval.high

    @cached_property
    def missed(self) -> int:
        """The number of runs whose interval leaves out the true chance. About one in twenty should."""
        return sum(map(self.misses, self.intervals))

    def fan(self) -> Fan:
        """Return the first runs' win rates as they went, over the last two powers of ten of their games."""
        first = first_in_view(self.along, self.games // 100)
        games = self.along[first:]
        paths = self.wins_along[:, first:] / games
        band = [likely_shares(count, self.chance) for count in games]
        low, high = [ends[0] for ends in band], [ends[1] for ends in band]
        limits = limits_of([float(paths.min()), float(paths.max()), *low, *high, self.chance])
        return Fan(games, paths, low, high, limits)

    def histogram(self) -> list[WinsBar]:
        """Sort the runs by their wins, into bars that cover every run and every likely count."""
        counts, chances = masses(self.games, self.chance, reach=8)
        likely = counts[chances > chances.max() / _LIKELY]
        low, high = int(min(likely[0], self.wins.min())), int(max(likely[-1], self.wins.max()))
        width = (high - low) // min(_MOST_BARS, 10 + self.count // 20) + 1
        # The bars are laid out from where being ahead begins, so that none has runs from both sides.
        boundary = fewest_wins_ahead(self.games)
        first = low - (low - boundary) % width
        bars = []
        for start in range(first, high + 1, width):
            fewest, most = max(0, start), min(self.games, start + width - 1)
            runs = int(((self.wins >= fewest) & (self.wins <= most)).sum())
            chance = float(chances[(counts >= fewest) & (counts <= most)].sum())
            bars.append(WinsBar(fewest, most, fewest >= boundary, runs, runs / self.count, chance))
        return bars
