"""Each bet's exact chances and edge, solved from its definition."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from core.dice import ROLLS, TOTALS, chance
from core.game import point_after, points
from core.table.bets import Bet, Collection, Outcome, Result, bets_of
from core.table.rules import HouseRules

_ENDS = 0  # in place of a number: the roll that ends a side bet


class Fate(NamedTuple):
    """How a working bet is decided, and after how many rolls on average."""

    chances: dict[Outcome, Fraction]
    rolls: Fraction

    @property
    def wins(self) -> Fraction:
        return sum((p for outcome, p in self.chances.items() if outcome.result is Result.WON), Fraction(0))


def _mixed(parts: list[tuple[Fraction, Fate]], rolls: Fraction | int = 0) -> Fate:
    """What follows, given that one of these parts does. `rolls` is the cost of each try at reaching one."""
    whole = sum(share for share, _ in parts)
    chances: dict[Outcome, Fraction] = defaultdict(Fraction)
    for share, fate in parts:
        rolls += share * fate.rolls
        for outcome, p in fate.chances.items():
            chances[outcome] += share * p / whole
    return Fate(dict(chances), Fraction(rolls) / whole)


def _decided(outcome: Outcome) -> Fate:
    return Fate({outcome: Fraction(1)}, Fraction(0))


@lru_cache(2048)
def fate_of(rules: HouseRules, name: str, point: int | None = None) -> Fate:
    bet = bets_of(rules)[name]
    if bet.collection:
        return _collected(bet.collection, rules)
    if bet.follows_point and bet.backs and point is None:
        # Odds start only once there is a point.
        return _mixed([(chance(n), fate_of(rules, name, n)) for n in points(crapless=rules.crapless)])
    ways: Counter[tuple[Outcome | None, int | None]] = Counter()
    for roll in ROLLS:
        following = point_after(point, roll.total, crapless=rules.crapless) if bet.follows_point else point
        ways[bet.decide(point, roll), following] += 1
    parts = []
    for (outcome, following), count in ways.items():
        if outcome:
            fate = fate_of(rules, outcome.to) if outcome.to else _decided(outcome)
        elif following != point:
            fate = fate_of(rules, name, following)
        else:
            continue
        parts.append((Fraction(count, len(ROLLS)), fate))
    return _mixed(parts, 1)


def _next_step(side: Collection, rules: HouseRules) -> tuple[dict[int, Fraction], Fraction]:
    """From a come-out: the chance of each mark, or of the end, before the next fresh start; and its rolls."""

    def step(point: int | None, total: int) -> int | None:
        if side.ends(point, total):
            return _ENDS
        return total if total in side.numbers and side.marks(point, total) else None

    chances: dict[int, Fraction] = defaultdict(Fraction)
    rolls = Fraction(1)
    for first in TOTALS:
        if (at_once := step(None, first)) is not None:
            chances[at_once] += chance(first)
        elif point := point_after(None, first, crapless=rules.crapless):
            later = [(then, chance(total)) for total in TOTALS if (then := step(point, total)) is not None]
            wait = 1 / Fraction(sum(p for _, p in later))
            rolls += chance(first) * wait
            for then, p in later:
                chances[then] += chance(first) * p * wait
    return chances, rolls


def _collected(side: Collection, rules: HouseRules) -> Fate:
    chances, rolls = _next_step(side, rules)

    # Numbers that are equally likely are interchangeable, which leaves few states.
    @cache
    def rest(unmarked: tuple[Fraction, ...]) -> Fate:
        marked = len(side.numbers) - len(unmarked)
        if marked == side.complete:
            return _decided(side.outcome(marked))
        parts = [(chances[_ENDS], _decided(side.outcome(marked)))]
        for p, count in Counter(unmarked).items():
            at = unmarked.index(p)
            parts.append((p * count, rest(unmarked[:at] + unmarked[at + 1 :])))
        return _mixed(parts, rolls)

    return rest(tuple(sorted(chances[number] for number in side.numbers)))


def exact_gain(bet: Bet, outcome: Outcome) -> Fraction:
    """For each dollar staked, after vig and before rounding."""
    return outcome.gain - (bet.vig if outcome.result is Result.WON else 0)


def mean_gain(rules: HouseRules, bet: Bet, point: int | None = None) -> Fraction:
    chances = fate_of(rules, bet.name, point if bet.follows_point else None).chances
    return sum((p * exact_gain(bet, outcome) for outcome, p in chances.items()), Fraction(0))


def edge(rules: HouseRules, bet: Bet, point: int | None = None) -> Fraction:
    """The house's share of each dollar, per bet decided. Vig paid up front is part of the bet."""
    if rules.vig == "up front":
        vig_on_losers = bet.vig * (1 - fate_of(rules, bet.name).wins) if bet.vig else 0
        return (vig_on_losers - mean_gain(rules, bet, point)) / (1 + bet.vig)
    return -mean_gain(rules, bet, point)


def as_made(rules: HouseRules, bet: Bet) -> Bet:
    """The bet as it was made: a come bet on a number started in the come box."""
    return bets_of(rules).get(bet.kind, bet) if bet.kind in ("come", "dont come") else bet
