"""Play many games in lockstep, and count what happens.

Games that have the same point are interchangeable, so no game is followed by itself. It is enough to know how
many games have each point, and how often each total comes when they all roll once.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from core.game.dice import FAIR, TOTALS, Dice
from core.game.game_rules import USUAL, GameRules
from core.game.rules import POINTS, Event, event_of, point_after

Decision = tuple[Event, int | None]  # how a game ended, and on which point


@dataclass(frozen=True)
class Tally:
    """The counts from some games: of each total rolled, each length of game and each way of ending.

    Tallies add up with +, in any order.
    """

    totals: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    decisions: Counter[Decision] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.totals + other.totals, self.lengths + other.lengths, self.decisions + other.decisions
        )

    @property
    def games(self) -> int:
        """The number of games that were finished."""
        return self.lengths.total()

    @property
    def wins(self) -> int:
        """The number of games won."""
        return sum(count for (event, _), count in self.decisions.items() if event.wins)


def _totals_that_go_on(point: int | None) -> list[tuple[int, int | None]]:
    """Return each total that leaves a game with this point undecided, with the point that is then on."""
    return [(total, point_after(point, total)) for total in TOTALS if not event_of(point, total).decides]


_STATES = (None, *POINTS)  # None is the come-out
_GOES_ON = {point: _totals_that_go_on(point) for point in _STATES}


def play(games: int, roll: Callable[[int, int | None], list[int]]) -> Tally:
    """Play this many usual games to their end. In each round, every game that is still going rolls once.

    `roll(count, point)` must roll `count` times, and return how often each total came, indexed by total.
    """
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
    return _tally_of(rolled, lengths)


def _tally_of(rolled: dict[int | None, list[list[int]]], lengths: Counter[int]) -> Tally:
    """Add up the counts of totals that each round gave with each point on."""
    totals: Counter[int] = Counter()
    decisions: Counter[Decision] = Counter()
    for point, rounds in rolled.items():
        for total, counts in enumerate(zip(*rounds, strict=True)):
            count = sum(counts)
            if count:
                totals[total] += count
                event = event_of(point, total)
                if event.decides:
                    decisions[event, point] += count
    return Tally(totals, +lengths, decisions)  # the + drops the lengths that no game had


def play_batch(seed: int, batch: int, games: int, dice: Dice = FAIR, game: GameRules = USUAL) -> Tally:
    """Play one batch of a run's games, on that batch's own dice. This is what a worker process does."""
    # Imported here, so that a process that only adds up tallies does not wait for NumPy.
    from core.analysis.bitdice import BitDice
    from core.analysis.loaded_dice import LoadedDice
    from core.analysis.other_games import play_other_game

    if not game.is_usual:
        return play_other_game(seed, batch, games, dice, game)
    if dice.fair:
        return play(games, BitDice(seed, batch).roll)
    return play(games, LoadedDice(seed, batch, dice).roll)
