"""Check the totals that a program prints at the end of a run against its own games."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from core.checking.referee.decision import Finding
from core.checking.referee.money import Money, is_money
from core.checking.referee.play import Played
from core.checking.referee.scores import Score, is_share, rounds_to
from core.checking.referee.shapes import Piece, Slot, with_a_point
from core.checking.referee.words import AVERAGE, BALANCE, NET, NO_FIGURE, PART, PERCENT, RATE, word_for
from core.checking.rulings import Ruling
from core.game.rules import chance_of_winning
from core.text.formatting import counted, percent

_USUAL_STAKES = (1, 5, 10)  # tried if the printout shows none
_ROWS = 6  # of a table
_USUAL_STARTS = (0, 100, 1000)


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
            found |= {abs(won - lost), won - lost}
            self.gross |= {won + lost, won, lost}
            found |= {start + won - lost for start in {*self._labels, *_USUAL_STARTS, *self.balances[:1]}}
            found |= {last + signs[self.games[-1]] * stakes[self.games[-1]] for last in self.balances[-1:]}
        if balances := self.balances:
            found |= {*balances[-2:], balances[0], max(balances), min(balances)}
            for start in {balances[0], *self._labels, *_USUAL_STARTS}:
                found |= {balances[-1] - start, start - balances[-1]}
        return {round(amount, 2) for amount in found}

    def is_main(self, stated: Stated) -> bool:
        """Say whether a number is what the homework asks for: the games, wins, share, average or money."""
        games = len(self.games)
        is_unnamed = word_for(stated.label) is None and not stated.is_average
        is_a_sum = round(stated.value, 2) in self.sums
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
            return round(stated.value, 2) in self.gross and not NET.search(stated.label)
        if len(stated.piece.shape.ats) > 2 and self._is_in_table(stated):
            return True
        if stated.is_count:
            return stated.value in self.counts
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
        return all(a < b for a, b in pairwise(stated.slot.values[:_ROWS]))  # the rows' headings


def _finding(ruling: Ruling, stated: Stated, words: str) -> Finding:
    return Finding(ruling, f"Line {stated.piece.line:,} {words}", stated.piece.line, stated.piece.shape.name)


def _wrong_count(summary: list[Stated], strange: list[Stated], truth: Truth) -> Iterator[Finding]:
    """Yield a count of wins or of losses that is wrong, though the summary is of these very games."""
    games = len(truth.games)
    true = {True: truth.wins, False: truth.losses}
    counts = [stated for stated in summary if stated.is_count]
    named = {won: [s for s in counts if word_for(s.label) is won and s.value != games] for won in true}
    halves = [(a, b) for a, b in combinations(counts, 2) if a.value + b.value == games]
    known = {*named[True], *named[False], *(stated for pair in halves for stated in pair)}
    if any(s.is_count and s not in known and not s.is_average and not RATE.search(s.label) for s in strange):
        return  # the summary may be of other games
    is_of_these = bool(halves) or any(stated.value == games for stated in counts)
    is_of_these |= any(stated.value == true[won] for won in true for stated in named[won])
    for won, noun in ((True, "wins"), (False, "losses")):
        if all(stated.value != true[won] for stated in named[won]):
            for stated in named[won]:
                is_wrong = stated in strange or stated.value == true[not won]
                is_alone = [each for each in strange if each.is_count] == [stated] and stated.value < true[
                    won
                ]
                if is_wrong and (is_of_these or is_alone) and not PART.search(stated.label):
                    words = (
                        f"reports {stated.written} {noun}, but the program's own games have {true[won]:,}."
                    )
                    yield _finding(Ruling.WRONG, stated, words)
    for a, b in halves:
        if (a in strange or b in strange) and not {truth.wins, truth.losses} & {s.value for s in counts}:
            own = f"{counted(truth.wins, 'win')} and {truth.losses:,} lost"
            words = f"splits the games into {a.written} and {b.written}, but the program's own have {own}."
            yield _finding(Ruling.WRONG, a, words)


def _wrong_figure(summary: list[Stated], strange: list[Stated], truth: Truth) -> Iterator[Finding]:
    """Yield a percentage, an average or a sum of money that is wrong, where no other gives the true one."""
    games = len(truth.games)
    if any(stated.is_count and not stated.is_average and not RATE.search(stated.label) for stated in strange):
        return  # the summary may be of other games

    def is_given(part: int) -> bool:
        return any(is_share(part, games, stated.written) for stated in summary if not stated.is_count)

    for stated in summary:
        won = word_for(stated.label)
        is_a_share = stated.is_percentage or (
            won is not None and not stated.is_money and (not stated.is_count or RATE.search(stated.label))
        )
        is_swapped = is_a_share and won and is_share(truth.losses, games, stated.written)
        is_of_wins = (
            word_for(stated.piece.shape.name) is not None or won is not None or RATE.search(stated.label)
        )
        is_a_known_slip = not stated.value or is_share(truth.wins, truth.losses, stated.written)
        is_a_share = is_a_share and (is_of_wins or is_a_known_slip) and not PART.search(stated.label)
        if is_a_share and (stated in strange or is_swapped) and not is_given(truth.wins):
            own = f"won {truth.wins:,} of {games:,} games, or {percent(truth.wins / games, 1)}"
            words = f"reports {stated.written}{'%' * stated.is_percentage}, but the program {own}."
            yield _finding(Ruling.WRONG, stated, words)
        elif stated not in strange:
            continue
        elif stated.is_average and not stated.is_money and won is None and not is_given(truth.rolls):
            own = f"{truth.rolls:,} rolls in {games:,} games make {truth.rolls / games:.2f}"
            yield _finding(Ruling.WRONG, stated, f"reports an average of {stated.written}, but {own}.")
        elif stated.is_money and not any(each.is_money and truth.is_main(each) for each in summary):
            yield from _wrong_money(stated, truth)


def _wrong_money(stated: Stated, truth: Truth) -> Iterator[Finding]:
    score = f"{counted(truth.wins, 'game')} won and {truth.losses:,} lost"
    if NET.search(stated.label) and (truth.balances or stated.value in truth.gross):
        yield _finding(Ruling.WRONG, stated, f"reports a net {stated.written}, which {score} do not make.")
    elif BALANCE.search(stated.label) and truth.balances and not PART.search(stated.label):
        words = f"ends with {stated.written}, but the last balance was {truth.balances[-1]:,.10g}."
        yield _finding(Ruling.WRONG, stated, words)


def _has_its_main_figure(stated: Stated, summary: list[Stated], truth: Truth) -> bool:
    """Say whether the summary also gives the main figure that this number could be mistaken for."""

    def gives_share(part: int) -> bool:
        return any(not each.is_count and is_share(part, len(truth.games), each.written) for each in summary)

    is_of_a_result = word_for(stated.label) is not None
    if stated.is_money:
        return any(each.is_money and truth.is_main(each) for each in summary)
    if stated.is_average or not (stated.is_count or stated.is_percentage or stated.value < 1):
        return is_of_a_result or gives_share(truth.rolls)
    if not stated.is_count and (is_of_a_result or not stated.value):
        return gives_share(truth.wins)
    return gives_share(truth.wins) or any(each.is_count and each.value == truth.wins for each in summary)


def _strange(summary: list[Stated], truth: Truth, labels: set[float]) -> list[Stated]:
    """Return the numbers that are no figure of the games.

    A mistake often gives a lesser figure in place of a main one, such as the wins on the first roll for all
    the wins. So a lesser figure must be named as one, or stand beside the main figure of its kind.
    """
    strange = []
    for stated in summary:
        is_a_result = word_for(stated.label) is not None or stated.is_percentage or NET.search(stated.label)
        if truth.is_main(stated) or (stated.value in labels and not is_a_result):
            continue
        is_named = PART.search(stated.label) or len(stated.slot.values) >= _ROWS
        if not (truth.is_lesser(stated) and (is_named or _has_its_main_figure(stated, summary, truth))):
            strange.append(stated)
    return strange


def _judged(summary: list[Stated], truth: Truth, labels: set[float]) -> list[Finding]:
    strange = _strange(summary, truth, labels)
    wrong = [*_wrong_count(summary, strange, truth), *_wrong_figure(summary, strange, truth)]
    if wrong or not strange:
        return wrong
    words = (
        f"has {strange[0].written}, which is no figure of the {counted(len(truth.games), 'game')} printed "
        f"({truth.wins:,} won). Print every game, or choose to ignore the line's numbers in the key."
    )
    return [_finding(Ruling.UNSURE, strange[0], words)]


def _is_no_figure(slot: Slot) -> bool:
    """Say whether a number is something else than a result, such as the seconds that a run took."""
    return bool(NO_FIGURE.search(slot.before.rpartition(",")[2]) or NO_FIGURE.match(slot.after.lstrip()))


def check_summaries(score: Score, money: Money, slots: list[Slot], labels: set[float]) -> Iterator[Finding]:
    """Yield what is wrong with each run's summary, which may be of that run or of all the games so far."""
    play = score.play
    latest, pieces = play.rolls.latest, play.rolls.printout.pieces
    summaries: dict[int, list[Stated]] = {}
    for at, _, slot in sorted((at, each.place, each) for each in slots for at in each.shape.ats):
        if latest[at] >= 0 and not _is_no_figure(slot):
            summaries.setdefault(latest[at], []).append(Stated(pieces[at], slot))
    done = score.counts["games"]
    earlier = [-1]
    for index, summary in summaries.items():
        restart = max((end for end in play.rolls.run_ends if end < index), default=-1)
        starts = dict.fromkeys(done[since] for since in (max(earlier[-1], restart), restart, -1))
        ways = []
        for start in starts:
            if games := play.finished[start : done[index]]:
                ways.append(_judged(summary, Truth(score, money, games, labels), labels))
                if not ways[-1]:
                    break
        if ways and ways[-1]:
            yield ways[0][0]
            return
        earlier.append(index)
