"""Every bet, defined by what each roll does to it. No payout is stated anywhere else."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from core.dice import ROLLS, TOTALS, WAYS, Roll
from core.game import POINTS, Event, event_of, points
from core.table.rules import HouseRules

VIG = Fraction(5, 100)
# Keyed by the number's distance from 7.
_PLACE_PAYS = {1: (7, 6), 2: (7, 5), 3: (9, 5), 4: (11, 4), 5: (11, 2)}
_PLACE_TO_LOSE_PAYS = {1: (4, 5), 2: (5, 8), 3: (5, 11)}
_HARDWAY_PAYS = {1: 9, 3: 7}
_HORN = {2: "two", 3: "three", 11: "eleven", 12: "twelve"}


class Result(IntEnum):
    WON = 1
    LOST = 2
    PUSHED = 3
    RETURNED = 4  # odds that were off when their flat bet was decided
    MOVED = 5


class Outcome(NamedTuple):
    result: Result
    gain: Fraction = Fraction(0)  # for each dollar staked, before vig and rounding
    to: str | None = None


LOSE = Outcome(Result.LOST, Fraction(-1))
PUSH = Outcome(Result.PUSHED)
Decide = Callable[[int | None, Roll], Outcome | None]


@dataclass(frozen=True)
class Collection:
    """A side bet: it marks numbers until a roll ends it, and pays by how many it has."""

    numbers: tuple[int, ...]
    marks: Callable[[int | None, int], bool]  # does this total, with this point, mark its number?
    ends: Callable[[int | None, int], bool]
    pays: Mapping[int, int]

    @property
    def complete(self) -> int:
        return max(self.pays)

    def outcome(self, marked: int) -> Outcome:
        return _win(self.pays[marked]) if marked in self.pays else LOSE


@dataclass(frozen=True, eq=False)
class Bet:
    kind: str
    decide: Decide
    number: int | str | None = None
    stays_up: bool = False  # after a win
    push_stays: bool = False
    follows_point: bool = False  # decided by the table's point
    can_be_called: bool = False
    works_on_come_out: bool = True
    from_a_dollar: bool = False
    vig: Fraction = Fraction(0)  # for each dollar staked
    backs: str | None = None  # the flat bet behind which these odds go
    lays: bool = False
    collection: Collection | None = None

    @cached_property
    def name(self) -> str:
        return self.kind if self.number is None else f"{self.kind} {self.number}"

    def works(self, point: int | None, call: bool | None) -> bool:
        return (point is not None or self.works_on_come_out) if call is None else call


def _win(gain: Fraction | int) -> Outcome:
    return Outcome(Result.WON, Fraction(gain))


def true_odds(number: int) -> Fraction:
    return Fraction(WAYS[7], WAYS[number])


def _race(number: int, pays: Fraction | int, *, against: bool = False) -> Decide:
    """The number before a 7, or with `against` a 7 before the number."""
    made, missed = (LOSE, _win(pays)) if against else (_win(pays), LOSE)
    ends = {Event.POINT_MADE: made, Event.SEVEN_OUT: missed}
    return lambda _, roll: ends.get(event_of(number, roll.total))


def _fair_race(number: int, *, against: bool) -> Decide:
    return _race(number, 1 / true_odds(number) if against else true_odds(number), against=against)


def _line_bets(rules: HouseRules, *, dont: bool) -> Iterator[Bet]:
    prefix = "dont " if dont else ""

    def line(point: int | None, roll: Roll) -> Outcome | None:
        event = event_of(point, roll.total, crapless=rules.crapless)
        if dont and event is Event.CRAPS and roll.total == rules.bar:
            return PUSH
        return (_win(1) if event.wins != dont else LOSE) if event.decides else None

    def come(_: int | None, roll: Roll) -> Outcome:
        return line(None, roll) or Outcome(Result.MOVED, to=f"{prefix}come {roll.total}")

    def line_odds(point: int | None, roll: Roll) -> Outcome | None:
        return _fair_race(point, against=dont)(point, roll) if point else None

    odds = partial(Bet, can_be_called=True, works_on_come_out=dont, from_a_dollar=True, lays=dont)
    yield Bet(f"{prefix}pass", line, follows_point=True, push_stays=True)
    yield odds(f"{prefix}pass odds", line_odds, follows_point=True, backs=f"{prefix}pass")
    yield Bet(f"{prefix}come", come, push_stays=True)
    for kind in ("dont come",) if dont else ("come", "put"):
        for n in points(crapless=rules.crapless):
            yield Bet(kind, _race(n, 1, against=dont), n)
        for n in points(crapless=rules.crapless):
            yield odds(f"{kind} odds", _fair_race(n, against=dont), n, backs=f"{kind} {n}")


def _number_bets(rules: HouseRules) -> Iterator[Bet]:
    numbers = points(crapless=rules.crapless)
    standing = partial(Bet, stays_up=True, can_be_called=True)
    for n in numbers:
        yield standing("place", _race(n, Fraction(*_PLACE_PAYS[abs(n - 7)])), n, works_on_come_out=False)
    for n in numbers:
        yield standing("buy", _fair_race(n, against=False), n, works_on_come_out=False, vig=VIG)
    for n in numbers:
        yield standing("lay", _fair_race(n, against=True), n, vig=VIG / true_odds(n), lays=True)
    for n in POINTS:
        pays = Fraction(*_PLACE_TO_LOSE_PAYS[abs(n - 7)])
        yield standing("place to lose", _race(n, pays, against=True), n, lays=True)
    for n in (6, 8):
        yield Bet("big", _race(n, 1), n, stays_up=True)
    for n in (4, 6, 8, 10):
        works = rules.hardways_work_on_come_out
        yield standing("hard", _hardway(n), n, works_on_come_out=works, from_a_dollar=True)


def _hardway(number: int) -> Decide:
    race = _race(number, _HARDWAY_PAYS[abs(number - 7)])
    return lambda point, roll: LOSE if roll.total == number and not roll.hard else race(point, roll)


def _on_totals(pays: Mapping[int, int]) -> Decide:
    return lambda _, roll: _win(pays[roll.total]) if roll.total in pays else LOSE


def _hop(faces: Roll) -> Decide:
    return lambda _, roll: _win(30 if faces.hard else 15) if sorted(roll) == sorted(faces) else LOSE


def _split(*parts: Decide) -> Decide:
    """One stake shared equally between one-roll bets."""

    def decide(point: int | None, roll: Roll) -> Outcome:
        gain = Fraction(sum((part(point, roll) or PUSH).gain for part in parts), len(parts))
        return Outcome(Result.WON if gain > 0 else Result.LOST if gain < 0 else Result.PUSHED, gain)

    return decide


def _one_roll_bets(rules: HouseRules) -> Iterator[Bet]:
    field = dict.fromkeys((3, 4, 9, 10, 11), 1) | {2: rules.field_2, 12: rules.field_12}
    yield Bet("field", _on_totals(field))
    proposition = partial(Bet, from_a_dollar=True)
    seven = _on_totals({7: 4})
    craps = _on_totals({total: 7 for total in TOTALS if event_of(None, total) is Event.CRAPS})
    horn = {roll.total: _hop(roll) for roll in ROLLS if roll.total in _HORN}
    yield proposition("any seven", seven)
    yield proposition("any craps", craps)
    for total, name in _HORN.items():
        yield proposition(name, horn[total])
    yield proposition("c and e", _split(craps, horn[11]))
    yield proposition("horn", _split(*horn.values()))
    for total in _HORN:
        yield proposition("horn high", _split(*horn.values(), horn[total]), total)
    yield proposition("world", _split(*horn.values(), seven))
    for roll in ROLLS:
        if roll.die1 <= roll.die2:
            yield proposition("hop", _hop(roll), str(roll))


def _side_bets(rules: HouseRules) -> Iterator[Bet]:
    side = partial(Bet, decide=lambda *_: None, from_a_dollar=True)
    fire = Collection(
        points(crapless=rules.crapless),
        lambda point, total: event_of(point, total) is Event.POINT_MADE,
        lambda point, total: event_of(point, total) is Event.SEVEN_OUT,
        dict(zip((4, 5, 6), rules.fire_pays, strict=True)),
    )
    yield side("fire", collection=fire)
    small, tall = tuple(range(2, 7)), tuple(range(8, 13))
    for kind, numbers, pays in (
        ("small", small, rules.small_tall_pays),
        ("tall", tall, rules.small_tall_pays),
        ("all", small + tall, rules.all_pays),
    ):
        every_roll = replace(fire, marks=lambda *_: True, ends=lambda _, total: total == 7)
        yield side(kind, collection=replace(every_roll, numbers=numbers, pays={len(numbers): pays}))


@lru_cache(16)
def bets_of(rules: HouseRules) -> dict[str, Bet]:
    """The bets that a table with these rules takes, by name."""
    bets = (
        *_line_bets(rules, dont=False),
        *(() if rules.crapless else _line_bets(rules, dont=True)),
        *_number_bets(rules),
        *_one_roll_bets(rules),
        *_side_bets(rules),
    )
    return {bet.name: bet for bet in bets}


def payout(bet: Bet, point: int | None) -> Fraction:
    """What a dollar on the bet wins at best with this point on, or 0 where it cannot win."""
    return max([Fraction(0), *(outcome.gain for roll in ROLLS if (outcome := bet.decide(point, roll)))])


def depends_on_faces(bet: Bet) -> bool:
    return len({(roll.total, bet.decide(None, roll)) for roll in ROLLS}) > len(TOTALS)


def winning_totals(bet: Bet) -> list[int]:
    return sorted({roll.total for roll in ROLLS if (bet.decide(None, roll) or LOSE).result is Result.WON})
