"""Define the side bets, which a table may offer or not.

To add one, write a function that yields it, and name that function in SIDE_BETS. A bet that takes many rolls
is a `StateMachine`, from which its settlement, its odds and its saved state all follow.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from core.game.rules import Event, points
from core.table.definition import LOSE, Ban, Bet, Decide, Outcome, StateMachine, When, win
from core.text.formatting import listed

_SMALL = (2, 3, 4, 5, 6)
_TALL = (8, 9, 10, 11, 12)
_MOST_FIRE_POINTS = 6
# A repeater pays by how often its number must come: twice for the 2 and 12, up to six times for the 6 and 8.
_REPEATER_PAYS = {2: 39, 3: 49, 4: 64, 5: 79, 6: 89}
_RIDE_THE_LINE_PAYS = {3: 1, 4: 2, 5: 3, 6: 6, 7: 10, 8: 20, 9: 30, 10: 40, 11: 100}  # by the line's wins

Marked = tuple[int, ...]  # the numbers that have been marked off, lowest first


class SideRules(Protocol):
    """The house rules that side bets read. `HouseRules` has them, and takes its choices from SIDE_BETS."""

    @property
    def crapless(self) -> bool: ...
    @property
    def fire_pays(self) -> tuple[int, ...]: ...
    @property
    def small_tall_pays(self) -> int: ...
    @property
    def all_pays(self) -> int: ...


class _MarksNumbers(StateMachine[Marked]):
    """A side bet that marks off different numbers, and is paid by how many it has."""

    start = ()

    def marked(self, state: Marked) -> Marked:
        return state

    def _with(self, marked: Marked, number: int) -> Marked | Outcome:
        """Mark the number if the bet still needs it. The last mark ends the bet."""
        if number in marked or number not in self.numbers:
            return marked
        if len(marked) + 1 == self.complete:
            return self.outcome(self.complete)
        return tuple(sorted((*marked, number)))


class _Fire(_MarksNumbers):
    """The fire bet marks each point that the shooter makes, until the seven-out."""

    def after(self, state: Marked, total: int, event: Event) -> Marked | Outcome:
        if event is Event.SEVEN_OUT:
            return self.outcome(len(state))
        if event is Event.POINT_MADE:
            return self._with(state, total)
        return state

    def terms(self) -> str:
        return (
            f"Wins if {min(self.pays)} or more of {listed(self.numbers)} are made as points, "
            "and loses if a seven-out comes first."
        )


class _EveryNumber(_MarksNumbers):
    """Small, tall and all mark each of their numbers as it rolls, and lose on any 7."""

    def after(self, state: Marked, total: int, event: Event) -> Marked | Outcome:
        if total == 7:
            return LOSE
        return self._with(state, total)

    def terms(self) -> str:
        return f"Wins if all of {listed(self.numbers)} are rolled, and loses if a 7 comes first."


class _Counts(StateMachine[int]):
    """A side bet that counts how often something has happened, and is paid by the count."""

    start = 0

    def _one_more(self, count: int) -> int | Outcome:
        """Add one to the count. The highest count that is paid ends the bet."""
        if count + 1 == self.complete:
            return self.outcome(self.complete)
        return count + 1


@dataclass(frozen=True, eq=False, kw_only=True)
class _Repeater(_Counts):
    """A repeater counts the rolls of one number, and loses on any 7."""

    number: int

    def after(self, state: int, total: int, event: Event) -> int | Outcome:
        if total == 7:
            return LOSE
        if total == self.number:
            return self._one_more(state)
        return state

    def progress(self, state: int) -> str:
        return f"{state} of {self.complete}"

    def terms(self) -> str:
        return f"Wins if {self.number} is rolled {self.complete} times, and loses if a 7 comes first."


class _RideTheLine(_Counts):
    """Ride the line counts the pass line's wins, naturals and points alike, until the seven-out."""

    def after(self, state: int, total: int, event: Event) -> int | Outcome:
        if event is Event.SEVEN_OUT:
            return self.outcome(state)
        if event.wins:
            return self._one_more(state)
        return state

    def progress(self, state: int) -> str:
        return "1 win" if state == 1 else f"{state} wins"

    def terms(self) -> str:
        fewest = min(self.pays)
        return (
            f"Wins if the pass line wins {fewest} or more times, and loses if a seven-out comes first. "
            f"From {fewest} to {self.complete} wins bring {listed(list(self.pays.values()))} to 1."
        )


# A bet that takes many rolls is under way, and so closed, at all but these moments.
_FOR_A_HAND = Ban(When.NOT_NEW_SHOOTER, "The {bet} bet is made before a shooter's first roll.")
_UNTIL_A_SEVEN = Ban(
    When.NOT_AFTER_SEVEN, "The {bet} bet is made before a shooter's first roll or just after a 7."
)


def _many_rolls(kind: str, machine: StateMachine[Any], closed: Ban, number: int | None = None) -> Bet:
    """Return a side bet that its state machine decides. Once under way, it cannot be changed."""
    return Bet(
        kind,
        lambda *_: None,  # no roll decides it alone
        number,
        from_a_dollar=True,
        machine=machine,
        closed=closed,
        contract=Ban(closed.when, "The {bet} bet is under way"),
        played_out=closed.when,
    )


def on_totals(pays: Mapping[int, float]) -> Decide:
    """Decide a one-roll bet that pays so much to 1 on each of these totals, and loses on any other."""
    return lambda _, roll: win(Fraction(pays[roll.total])) if roll.total in pays else LOSE


def _fire(rules: SideRules) -> Iterator[Bet]:
    # The last payout is for six points, so a longer list of payouts starts at fewer points.
    fewest = _MOST_FIRE_POINTS - len(rules.fire_pays) + 1
    pays = dict(enumerate(rules.fire_pays, fewest))
    yield _many_rolls("fire", _Fire(pays, points(crapless=rules.crapless)), _FOR_A_HAND)


def _every_number(kind: str, numbers: tuple[int, ...], pays: int) -> Bet:
    return _many_rolls(kind, _EveryNumber({len(numbers): pays}, numbers), _UNTIL_A_SEVEN)


def _small(rules: SideRules) -> Iterator[Bet]:
    yield _every_number("small", _SMALL, rules.small_tall_pays)


def _tall(rules: SideRules) -> Iterator[Bet]:
    yield _every_number("tall", _TALL, rules.small_tall_pays)


def _all(rules: SideRules) -> Iterator[Bet]:
    yield _every_number("all", _SMALL + _TALL, rules.all_pays)


def _repeaters(rules: SideRules) -> Iterator[Bet]:
    for number in _SMALL + _TALL:
        times = 7 - abs(number - 7)
        repeater = _Repeater({times: _REPEATER_PAYS[times]}, number=number)
        yield _many_rolls("repeater", repeater, _UNTIL_A_SEVEN, number)


def _ride_the_line(rules: SideRules) -> Iterator[Bet]:
    yield _many_rolls("ride the line", _RideTheLine(_RIDE_THE_LINE_PAYS), _FOR_A_HAND)


def _low_dice(rules: SideRules) -> Iterator[Bet]:
    yield Bet("low dice", on_totals({2: 5, 3: 1, 4: 1, 5: 1, 6: 1}), from_a_dollar=True)


def _high_dice(rules: SideRules) -> Iterator[Bet]:
    yield Bet("high dice", on_totals({8: 1, 9: 1, 10: 1, 11: 1, 12: 5}), from_a_dollar=True)


# The names that `HouseRules.side_bets` chooses from, in the order in which they are shown.
SIDE_BETS: dict[str, Callable[[SideRules], Iterator[Bet]]] = {
    "fire": _fire,
    "small": _small,
    "tall": _tall,
    "all": _all,
    "repeaters": _repeaters,
    "ride the line": _ride_the_line,
    "low dice": _low_dice,
    "high dice": _high_dice,
}
