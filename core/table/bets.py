"""Define every bet by what each roll does to it. No payout is stated anywhere else, but in `side_bets`.

To add a bet, yield it from the function for its family. `registry` refuses a name that is in use.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from core.game.dice import ROLLS, TOTALS, WAYS, Roll
from core.game.rules import POINTS, Event, event_of, points
from core.table.definition import (
    LOSE,
    PUSH,
    Ban,
    Bet,
    Decide,
    Outcome,
    Result,
    When,
    proper_step,
    spoken,
    win,
)
from core.table.house_rules import HouseRules
from core.table.registry import register
from core.table.side_bets.definitions import SIDE_BETS, on_totals

VIG = Fraction(5, 100)
# Keyed by the number's distance from 7.
_PLACE_PAYS = {1: (7, 6), 2: (7, 5), 3: (9, 5), 4: (11, 4), 5: (11, 2)}
_PLACE_TO_LOSE_PAYS = {1: (4, 5), 2: (5, 8), 3: (5, 11)}
ONE_ROLL_TOTALS = {2: "two", 3: "three", 11: "eleven", 12: "twelve"}  # the bet that is named for each
_HORN_NICKNAMES = {2: ("aces", "snake eyes"), 3: ("ace deuce",), 11: ("yo",), 12: ("midnight", "boxcars")}


_CONTRACT = Ban(When.ALWAYS, "{Bet} is a contract")


def true_odds(number: int) -> Fraction:
    """Return the fair payout, to 1, for rolling this number before a 7."""
    return Fraction(WAYS[7], WAYS[number])


def _race(number: int, pays: Fraction | int, *, against: bool = False) -> Decide:
    """Decide a bet that the number comes before a 7, or with `against` that a 7 comes first."""
    made, missed = (LOSE, win(pays)) if against else (win(pays), LOSE)
    ends = {Event.POINT_MADE: made, Event.SEVEN_OUT: missed}
    return lambda _, roll: ends.get(event_of(number, roll.total))


def _fair_race(number: int, *, against: bool) -> Decide:
    """Decide a race between the number and a 7 that pays the true odds."""
    pays = 1 / true_odds(number) if against else true_odds(number)
    return _race(number, pays, against=against)


def _odds_bet(*, dont: bool) -> partial[Bet]:
    """Return a maker of odds bets. Laid odds work on the come-out, and taken odds do not."""
    return partial(Bet, can_be_called=True, works_on_come_out=dont, from_a_dollar=True, lays=dont)


def _line(rules: HouseRules, *, dont: bool) -> Decide:
    """Decide a bet that the shooter wins the game, or with `dont` that the shooter loses it."""

    def decide(point: int | None, roll: Roll) -> Outcome | None:
        event = event_of(point, roll.total, crapless=rules.crapless)
        if dont and event is Event.CRAPS and roll.total == rules.bar:
            return PUSH
        if not event.decides:
            return None
        wins = event.loses if dont else event.wins
        return win(1) if wins else LOSE

    return decide


def _line_bets(rules: HouseRules, *, dont: bool) -> Iterator[Bet]:
    """Yield the pass bet and its odds, or with `dont` the don't pass bet and its odds."""

    def line_odds(point: int | None, roll: Roll) -> Outcome | None:
        return _fair_race(point, against=dont)(point, roll) if point else None

    flat = "dont pass" if dont else "pass"
    line_bet = Bet(
        flat,
        _line(rules, dont=dont),
        follows_point=True,
        played_out=When.POINT_ON,
        push_stays=True,
        nicknames=(f"{flat} line",),
    )
    if dont:
        yield replace(
            line_bet, closed=Ban(When.POINT_ON, "A {bet} bet is made or raised only on a come-out.")
        )
    else:
        yield replace(line_bet, contract=Ban(When.POINT_ON, "With a point on, the {bet} bet is a contract"))
    yield _odds_bet(dont=dont)(
        f"{flat} odds",
        line_odds,
        follows_point=True,
        backs=flat,
        closed=Ban(When.COME_OUT, f"{{Bet}} need a point, and a {spoken(flat)} bet."),
        played_out=When.POINT_ON,
        nicknames=(f"{flat} line odds",),
    )


def _come_bets(rules: HouseRules, *, dont: bool) -> Iterator[Bet]:
    """Yield the come or don't come bet, and the bets that it becomes by travelling to a number."""
    box = "dont come" if dont else "come"
    line = _line(rules, dont=dont)

    def come(_: int | None, roll: Roll) -> Outcome:
        return line(None, roll) or Outcome(Result.MOVED, to=f"{box} {roll.total}")

    needs_a_point = Ban(When.COME_OUT, "A {bet} bet is made only with a point on.")
    yield Bet(box, come, push_stays=True, closed=needs_a_point)
    advice = ", and is never raised there." if dont else ". Bet in the come box, or make a put bet."
    travels = Ban(When.ALWAYS, f"A {spoken(box)} bet gets to its number only by travelling{advice}")
    yield from _flat_bets_with_odds(rules, box, dont=dont, closed=travels, starts_as=box)


def _flat_bets_with_odds(
    rules: HouseRules, kind: str, *, dont: bool, closed: Ban | None = None, starts_as: str | None = None
) -> Iterator[Bet]:
    """Yield an even-money bet of this kind on each number, and then the odds behind each."""
    numbers = points(crapless=rules.crapless)
    for number in numbers:
        yield Bet(
            kind,
            _race(number, 1, against=dont),
            number,
            contract=None if dont else _CONTRACT,
            played_out=When.ALWAYS,
            closed=closed,
            starts_as=starts_as,
        )
    odds = _odds_bet(dont=dont)
    for number in numbers:
        fair = _fair_race(number, against=dont)
        yield odds(f"{kind} odds", fair, number, backs=f"{kind} {number}", played_out=When.ALWAYS)


def _number_bets(rules: HouseRules) -> Iterator[Bet]:
    """Yield the bets on one number that stay up after a win: place, buy, lay, big 6 and 8, and hardways."""
    numbers = points(crapless=rules.crapless)
    standing = partial(Bet, stays_up=True, can_be_called=True)
    for n in numbers:
        pays = Fraction(*_PLACE_PAYS[abs(n - 7)])
        placed = standing("place", _race(n, pays), n, works_on_come_out=False, proper_units=True)
        if rules.auto_buy and n in (4, 10):
            # True odds less the vig never pay less than 9 to 5, whatever the stake and the rounding.
            bought = _fair_race(n, against=False)
            yield replace(placed, decide=bought, vig=VIG, customary_step=proper_step(placed))
        else:
            yield placed
    buy = partial(standing, "buy", works_on_come_out=False, vig=VIG, vig_up_front=rules.vig == "up front")
    for n in numbers:
        yield buy(_fair_race(n, against=False), n)
    lay = partial(standing, "lay", lays=True, vig_up_front=rules.vig != "on win")
    for n in numbers:
        yield lay(_fair_race(n, against=True), n, vig=VIG / true_odds(n))
    for n in POINTS:
        pays = Fraction(*_PLACE_TO_LOSE_PAYS[abs(n - 7)])
        yield standing("place to lose", _race(n, pays, against=True), n, lays=True)
    for n in (6, 8):
        yield Bet("big", _race(n, 1), n, stays_up=True)
    for n in (4, 6, 8, 10):
        works = rules.hardways_work_on_come_out
        yield standing("hard", _hardway(rules, n), n, works_on_come_out=works, from_a_dollar=True)


def _hardway(rules: HouseRules, number: int) -> Decide:
    """Decide a bet that the number comes as a pair before it comes any other way, and before a 7."""
    pays = rules.hard_6_8_pays if number in (6, 8) else rules.hard_4_10_pays
    race = _race(number, Fraction(pays))
    return lambda point, roll: LOSE if roll.total == number and not roll.hard else race(point, roll)


def _hop(rules: HouseRules, faces: Roll) -> Decide:
    """Decide a one-roll bet on these two faces, in either order."""
    won = win(Fraction(rules.hard_hop_pays if faces.hard else rules.easy_hop_pays))
    return lambda _, roll: won if sorted(roll) == sorted(faces) else LOSE


def _split(*parts: Decide) -> Decide:
    """Decide a bet whose stake is shared equally between several one-roll bets, as the horn's is."""

    def decide(point: int | None, roll: Roll) -> Outcome:
        gain = Fraction(sum((part(point, roll) or PUSH).gain for part in parts), len(parts))
        if not gain:
            return PUSH
        return Outcome(Result.WON if gain > 0 else Result.LOST, gain)

    return decide


def _one_roll_bets(rules: HouseRules) -> Iterator[Bet]:
    """Yield the field, and the proposition bets in the centre of the table."""
    field = dict.fromkeys((3, 4, 9, 10, 11), 1) | {2: rules.field_2, 12: rules.field_12}
    yield Bet("field", on_totals(field))
    proposition = partial(Bet, from_a_dollar=True)
    seven = on_totals({7: rules.any_seven_pays})
    craps = on_totals(
        {total: rules.any_craps_pays for total in TOTALS if event_of(None, total) is Event.CRAPS}
    )
    horn_pays = dict.fromkeys((2, 12), rules.two_twelve_pays) | dict.fromkeys(
        (3, 11), rules.three_eleven_pays
    )
    horn = {total: on_totals({total: horn_pays[total]}) for total in ONE_ROLL_TOTALS}
    yield proposition("any seven", seven, nicknames=("any 7", "big red"))
    yield proposition("any craps", craps)
    for total, name in ONE_ROLL_TOTALS.items():
        yield proposition(name, horn[total], nicknames=_HORN_NICKNAMES[total])
    yield proposition("c and e", _split(craps, horn[11]))
    yield proposition("horn", _split(*horn.values()))
    for total in ONE_ROLL_TOTALS:
        yield proposition("horn high", _split(*horn.values(), horn[total]), total)
    yield proposition("world", _split(*horn.values(), seven), nicknames=("whirl",))
    for roll in ROLLS:
        if roll.die1 <= roll.die2:
            yield proposition("hop", _hop(rules, roll), str(roll))


@lru_cache(16)
def bets_of(rules: HouseRules) -> dict[str, Bet]:
    """Return the bets that a table with these rules takes, by name."""
    bets = [
        *_line_bets(rules, dont=False),
        *_come_bets(rules, dont=False),
        *_flat_bets_with_odds(rules, "put", dont=False),
    ]
    if not rules.crapless:
        bets += _line_bets(rules, dont=True)
        bets += _come_bets(rules, dont=True)
    bets += _number_bets(rules)
    bets += _one_roll_bets(rules)
    for name in rules.side_bets:
        bets += SIDE_BETS[name](rules)
    return register(bets)
