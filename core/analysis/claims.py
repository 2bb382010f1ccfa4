"""Check someone's count of wins against the rules, and against the usual mistakes in a craps program."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from core.analysis.binomial import MOST_EXACT, p_value
from core.game.dice import FACES, TOTALS
from core.game.rules import POINTS, Event, chance_of_winning, event_of
from core.stats.estimates import likely_counts
from core.text.errors import InputError
from core.text.formatting import counted, one_in, percent
from core.text.parsing import parse_count

Chances = Mapping[int, Fraction]  # the chance of each total
_FITS = 0.05  # a count with at least this p-value fits the rules
_DOUBTFUL = 0.01  # and one with less than this does not


def _sums(first: range, second: range) -> Chances:
    """Return the chance of each total of two dice with these faces."""
    ways = Counter(a + b for a in first for b in second)
    return {total: Fraction(count, ways.total()) for total, count in ways.items()}


def _wins(rule: Callable[[int | None, int], Event], chances: Chances, point: int | None = None) -> Fraction:
    """Return the chance of winning from this point, where `rule(point, total)` says what each roll does."""
    won = again = Fraction(0)
    for total, chance in chances.items():
        event = rule(point, total)
        if event is Event.POINT_SET:
            won += chance * _wins(rule, chances, total)
        elif event.wins:
            won += chance
        elif event is Event.OTHER:
            again += chance
    # A roll that changes nothing is made again, so only the others count.
    return won / (1 - again)


def _changed(come_out: Mapping[int, Event], later: Mapping[int, Event]) -> Fraction:
    """Return the chance of winning if these totals mean something else, on the come-out and after it."""

    def rule(point: int | None, total: int) -> Event:
        return (come_out if point is None else later).get(total, event_of(point, total))

    return _wins(rule, _sums(FACES, FACES))


def _swapped(point: int | None, total: int) -> Event:
    """Play by a mistaken rule, in which the 7 wins and the point loses."""
    event = event_of(point, total)
    return {Event.POINT_MADE: Event.SEVEN_OUT, Event.SEVEN_OUT: Event.POINT_MADE}.get(event, event)


def _one_try(point: int | None, total: int) -> Event:
    """Play by a mistaken rule, in which any roll that misses the point loses."""
    event = event_of(point, total)
    return Event.SEVEN_OUT if event is Event.OTHER else event


@cache
def mistakes() -> dict[str, Fraction]:
    """Return the usual mistakes in a craps program, each with the chance of winning that it gives."""
    win, lose = Event.NATURAL, Event.CRAPS
    fair = _sums(FACES, FACES)
    craps = {total: lose for total in TOTALS if event_of(None, total) is lose}
    return {
        "One die from 2 to 12 is thrown, in place of two dice": _wins(event_of, _sums(TOTALS, range(1))),
        "One die is thrown and doubled": _wins(event_of, _sums(range(2, 13, 2), range(1))),
        "Each die runs from 0 to 5": _wins(event_of, _sums(range(6), range(6))),
        "Each die runs from 1 to 5": _wins(event_of, _sums(range(1, 6), range(1, 6))),
        "Each die runs from 0 to 6": _wins(event_of, _sums(range(7), range(7))),
        "The point and the 7 are swapped: the 7 wins and the point loses": _wins(_swapped, fair),
        "Only one roll is allowed for the point": _wins(_one_try, fair),
        "The first roll is compared with itself, so every point is made": _changed(
            dict.fromkeys(POINTS, win), {}
        ),
        "11 still wins after the come-out": _changed({}, {11: win}),
        "11 loses after the come-out, as the 7 does": _changed({}, {11: lose}),
        "2, 3 and 12 still lose after the come-out": _changed({}, craps),
        "11 does not win on the come-out, and becomes a point": _changed({11: Event.POINT_SET}, {}),
        "12 does not lose on the come-out, and becomes a point": _changed({12: Event.POINT_SET}, {}),
        "12 does not lose on the come-out, and is rolled again": _changed({12: Event.OTHER}, {}),
        "12 wins on the come-out": _changed({12: win}, {}),
        "Wins and losses are counted the wrong way round": 1 - chance_of_winning(),
    }


class Suspect(NamedTuple):
    """A mistake that would explain a count of wins."""

    mistake: str
    chance: Fraction  # of winning a game, in a program with that mistake
    p: float  # the p-value of the count, in such a program


@dataclass(frozen=True)
class Claim:
    """Someone's report that their program won this many of that many games, and our verdict on it."""

    wins: int
    games: int

    @cached_property
    def p(self) -> float:
        """The two-sided p-value: the chance that a correct program gives a count as unlikely as this one."""
        return p_value(self.wins, self.games, float(chance_of_winning()))

    @cached_property
    def suspects(self) -> list[Suspect]:
        """The mistakes that fit the count, best fit first. There are none if the count fits the rules."""
        if self.p >= _FITS:
            return []
        found = []
        for mistake, chance in mistakes().items():
            p = p_value(self.wins, self.games, float(chance))
            if p >= max(_DOUBTFUL, self.p):
                found.append(Suspect(mistake, chance, p))
        return sorted(found, key=lambda suspect: -suspect.p)

    @property
    def headline(self) -> str:
        """The verdict in a few words, with no full stop."""
        if self.p >= _FITS:
            return "That fits the rules of craps"
        if self.p >= _DOUBTFUL:
            return "That is unusual, but may be luck"
        return "That does not fit the rules of craps"

    @property
    def reason(self) -> str:
        """The figures behind the verdict, and what to do next."""
        chance = float(chance_of_winning())
        low, high = likely_counts(self.games, chance)
        luck = percent(self.p, 0) if self.p >= 0.02 else one_in(self.p)
        words = [
            f"{counted(self.wins, 'win')} in {counted(self.games, 'game')} is "
            f"{percent(self.wins / self.games)}, "
            f"where {percent(chance)} is expected.",
            f"A correct program wins from {low:,} to {high:,} in 19 runs of 20.",
            f"Its chance of a count as unlikely as this one is {luck}.",
        ]
        if self.games > MOST_EXACT:
            words.append("At this size that chance comes from the normal approximation.")
        hidden = any(low <= self.games * p <= high for p in mistakes().values())
        if self.p >= _FITS and (hidden or self.games < 100):
            words.append("A run this short could also hide a mistake: try a million games.")
        elif self.p < _FITS and not self.suspects:
            words.append("None of the usual mistakes fits it. Count the wins and the games again.")
        return " ".join(words)

    @property
    def rows(self) -> list[tuple[str, str]]:
        """The suspects as rows of text, under a row of headings."""
        rows = [(suspect.mistake, percent(suspect.chance)) for suspect in self.suspects]
        return [("Mistakes that would fit", "Wins"), *rows]

    def as_json(self) -> dict[str, Any]:
        """Return the verdict as `craps check --json` prints it."""
        return {
            "wins": self.wins,
            "games": self.games,
            "p_value": self.p,
            "method": "exact binomial" if self.games <= MOST_EXACT else "normal approximation",
            "fits": self.p >= _FITS,
            "verdict": f"{self.headline}. {self.reason}",
            "mistakes": [
                {"mistake": words, "p_win": float(p), "p_value": fit} for words, p, fit in self.suspects
            ],
        }


def claim_of(wins: object, games: object) -> Claim:
    """Make a Claim from counts as a person typed them, or raise an InputError that says what is wrong."""
    claim = Claim(parse_count(wins, "number of wins", least=0), parse_count(games))
    if claim.wins > claim.games:
        raise InputError(f"There cannot be more wins ({claim.wins:,}) than games ({claim.games:,}).")
    return claim
