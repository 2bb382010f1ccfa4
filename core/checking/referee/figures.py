"""The numbers of a summary, and the true figures of the games that it may be giving."""

from collections import Counter
from functools import cache, cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from core.analysis.theory import mean_rolls
from core.checking.referee.money import Money, is_money
from core.checking.referee.play import Played
from core.checking.referee.scores import Score, is_share, rounds_to
from core.checking.referee.shapes import Piece, Slot, with_a_point
from core.checking.referee.words import AVERAGE, BALANCE, NET, PERCENT, RATE, word_for
from core.game.game_rules import GameRules
from core.game.rules import chance_of_winning

_USUAL_STAKES = (1, 5, 10)  # tried if the printout shows none
TABLE_ROWS = 6  # the fewest, for a line to be part of a table
_USUAL_STARTS = (0, 100, 1000)


@cache
def _exact_figures(game: GameRules) -> list[float]:
    """Return the chances of a win and of a loss, the edge, and the mean rolls of a game."""
    chance = float(chance_of_winning(game=game))
    return [chance, 1 - chance, abs(1 - 2 * chance), float(mean_rolls(game=game))]


class Stated(NamedTuple):
    """One number of a summary."""

    piece: Piece
    slot: Slot

    @property
    def value(self) -> float:
        """The number."""
        return self.piece.numbers[self.slot.place]

    @property
    def written(self) -> str:
        """The number as it was printed."""
        return self.piece.written[self.slot.place]

    @property
    def label(self) -> str:
        """The words that name it."""
        return self.slot.label

    @property
    def is_percentage(self) -> bool:
        """Whether it has a percent sign."""
        return bool(PERCENT.match(self.slot.after.lstrip())) or self.slot.before.endswith("%")

    @property
    def is_money(self) -> bool:
        """Whether it has a currency, or is called a balance."""
        return is_money(self.slot) or any(words.search(self.slot.before[-24:]) for words in (BALANCE, NET))

    @property
    def is_average(self) -> bool:
        """Whether it is called an average, as in 'Average: 3.4' or '3.4 rolls on average'."""
        is_last = self.slot.place == len(self.piece.numbers) - 1 and "." in with_a_point(self.written)
        return bool(AVERAGE.search(self.label) or (is_last and AVERAGE.search(self.slot.after)))

    @property
    def is_count(self) -> bool:
        """Whether it is a plain whole number."""
        return "." not in with_a_point(self.written) and not self.is_percentage and not self.is_money


class Truth:
    """The figures of some games that a summary might give."""

    def __init__(self, score: Score, money: Money, games: list[Played], labels: set[float]) -> None:
        """`labels` are the numbers that never change, such as a fixed bet or the money at the start."""
        self._score, self._money, self.games, self._labels = score, money, games, labels
        self._rolls = score.play.rolls.all[games[0].first : games[-1].last + 1]
        self.wins = sum(bool(game.won) for game in games)
        self.losses = len(games) - self.wins
        self.rolls = len(self._rolls)
        self.gross: set[float] = set()  # the money bet, won and lost
        self._lengths = {won: [g.last - g.first + 1 for g in games if g.won is won] for won in (True, False)}
        self._nets: set[float] = set()
        # The balance is paid up if it takes in the last game, and no bet is left on an unfinished one.
        is_cut_off = games[-1] is score.play.finished[-1] and games[-1] is not score.play.games[-1]
        self.is_paid_up = not is_cut_off and any(step.game is games[-1] for step in money.steps)
        self.sums = self._sums()

    @cached_property
    def _parts(self) -> list[int]:
        """The games of each kind."""
        endings = Counter(map(self._score.event_of, self.games))
        at_once = sum(game.first == game.last for game in self.games)
        return [self.wins, self.losses, at_once, len(self.games) - at_once, *endings.values()]

    @cached_property
    def counts(self) -> set[float]:
        """Everything that a program might count."""
        lengths = self._lengths[True] + self._lengths[False]
        streaks = [(won, len(list(run))) for won, run in groupby(game.won for game in self.games)]
        return {
            *self._parts,
            *(len(self.games), self.rolls, self.wins - self.losses, abs(self.wins - self.losses)),
            *(min(lengths), max(lengths), lengths[-1], *map(sum, self._lengths.values())),
            *(max((n for result, n in streaks if result is won), default=0) for won in (True, False)),
        }

    @cached_property
    def _ratios(self) -> list[tuple[float, float]]:
        games = len(self.games)
        at_once = self._parts[2]
        at_once_won = self._lengths[True].count(1)
        exact = float(chance_of_winning(game=self._score.play.rolls.game))
        return [
            *((part, games) for part in (*self._parts, self.rolls, self.wins - self.losses)),
            *((sum(lengths), len(lengths)) for lengths in self._lengths.values()),
            *(
                (self.losses - self.wins, games),
                (at_once_won, at_once),
                (self.wins - at_once_won, games - at_once),
            ),
            *((exact, 1), (1 - exact, 1), (1 - 2 * exact, 1), (abs(self.wins / games - exact), 1)),
        ]

    @cached_property
    def balances(self) -> list[float]:
        """The running balance during these games."""
        latest = self._score.play.rolls.latest
        first, last = self.games[0].first, self.games[-1].last
        return [amount for at, amount in self._money.amounts if first - 1 <= latest[at] <= last]

    @property
    def extremes(self) -> set[float]:
        """The first, the highest and the lowest balance."""
        return {self.balances[0], max(self.balances), min(self.balances)} if self.balances else set()

    def is_exact(self, stated: Stated) -> bool:
        """Say whether a number is one of the game's own exact figures, which a program may quote."""
        if stated.is_money or not stated.value:
            return False
        written = stated.written.lstrip("-")
        return any(is_share(figure, 1, written) for figure in _exact_figures(self._score.play.rolls.game))

    def _sums(self) -> set[float]:
        """The amounts of money that a program might end with, or report."""
        signs = {game: 1 if game.won else -1 for game in self.games}
        printed = [stakes for stakes in self._money.stakes() if signs.keys() <= stakes.keys()]
        fixed = {*self._labels, *(step.gain for step in self._money.steps[-1:])} if not printed else set()
        if not printed and not self.balances:
            fixed |= set(_USUAL_STAKES)
        found = set()
        for stakes in [*printed, *(dict.fromkeys(signs, stake) for stake in fixed)]:
            won, lost = (sum(stakes[g] for g in signs if signs[g] == sign) for sign in (1, -1))
            self._nets.add(round(won - lost, 2))
            self.gross |= {won + lost, won, lost}
            if self.is_paid_up:
                continue
            found |= {start + won - lost for start in {*self._labels, *_USUAL_STARTS, *self.balances[:1]}}
            found |= {last + signs[self.games[-1]] * stakes[self.games[-1]] for last in self.balances[-1:]}
        if balances := self.balances:
            found |= {balances[-1]} if self.is_paid_up else {*balances[-2:], *self.extremes}
            # The first balance may have been printed after the first game.
            bets = [stakes[self.games[0]] for stakes in printed] + list(fixed)
            for start in {
                balances[0],
                *self._labels,
                *(balances[0] - signs[self.games[0]] * n for n in bets),
            }:
                self._nets.add(round(balances[-1] - start, 2))
        return {round(amount, 2) for amount in found} | self._nets | set(map(abs, self._nets))

    def is_main(self, stated: Stated) -> bool:
        """Say whether a number is what the homework asks for: the games, wins, share, average or money."""
        games = len(self.games)
        is_unnamed = word_for(stated.label) is None and not stated.is_average
        is_a_sum = round(stated.value, 2) in self.sums
        if NET.search(stated.label):
            sign = -1 if word_for(stated.label) is False else 1  # a net loss is written without its sign
            is_a_sum = not self._nets.isdisjoint({round(stated.value, 2), round(sign * stated.value, 2)})
        if stated.is_money:
            return is_a_sum
        if is_a_sum and is_unnamed and not stated.is_percentage:
            return True
        if stated.is_count and stated.value in (games, self.wins, self.losses, self.rolls):
            return True
        if any(is_share(part, games, stated.written) for part in (self.wins, self.losses)):
            return not stated.is_count or is_unnamed or bool(RATE.search(stated.label))
        return (
            not stated.is_percentage
            and is_share(self.rolls, games, stated.written)
            and (not stated.is_count or word_for(stated.label) is None)
        )

    def is_lesser(self, stated: Stated) -> bool:
        """Say whether a number is some other figure of these games."""
        if stated.is_money:
            return round(stated.value, 2) in self.gross | self.extremes and not NET.search(stated.label)
        if len(stated.piece.shape.ats) > 2 and self._is_in_table(stated):
            return True
        if stated.is_count:
            return stated.value in self.counts | self.extremes
        is_odds = not stated.is_percentage and rounds_to(self.wins / max(1, self.losses), stated.written)
        return is_odds or any(is_share(*ratio, stated.written) for ratio in self._ratios)

    def _is_in_table(self, stated: Stated) -> bool:
        """Say whether a number is in a row of a table by total, by point or by the length of a game."""
        rows = self._score.play.rolls.latest
        shape = stated.piece.shape
        if len({rows[at] for at in shape.ats}) == len(shape.ats):
            return False
        rolls = self._score.play.rolls.all
        for heading in stated.piece.numbers:
            won, lost = (self._lengths[result].count(int(heading)) for result in (True, False))
            points = [game.won for game in self.games if rolls[game.first].total == heading]
            totals = sum(roll.total == heading for roll in self._rolls)
            parts = [(n, len(self.games)) for n in (won, lost, won + lost, len(points), points.count(False))]
            parts += [(totals, self.rolls), (points.count(True), len(points)), (won, won + lost)]
            if any(stated.value == part or is_share(part, whole, stated.written) for part, whole in parts):
                return True
        return all(a < b for a, b in pairwise(stated.slot.values[:TABLE_ROWS]))  # the rows' headings
