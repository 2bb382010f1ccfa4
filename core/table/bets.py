"""Every bet, defined by what each roll does to it. No payout is stated anywhere else."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from core.game.dice import ROLLS, TOTALS, WAYS, Roll
from core.game.rules import POINTS, Event, event_of, points
from core.table.definition import LOSE, PUSH, Ban, Bet, Collection, Decide, Outcome, Result, When, spoken, win
from core.table.house_rules import HouseRules

VIG = Fraction(5, 100)
# Keyed by the number's distance from 7.
_PLACE_PAYS = {1: (7, 6), 2: (7, 5), 3: (9, 5), 4: (11, 4), 5: (11, 2)}
_PLACE_TO_LOSE_PAYS = {1: (4, 5), 2: (5, 8), 3: (5, 11)}
_HARDWAY_PAYS = {1: 9, 3: 7}
_HORN = {2: "two", 3: "three", 11: "eleven", 12: "twelve"}
_HORN_NICKNAMES = {2: ("aces", "snake eyes"), 3: ("ace deuce",), 11: ("yo",), 12: ("midnight", "boxcars")}


_CONTRACT = Ban(When.ALWAYS, "{Bet} is a contract")


def true_odds(number: int) -> Fraction:
    return Fraction(WAYS[7], WAYS[number])


def _race(number: int, pays: Fraction | int, *, against: bool = False) -> Decide:
    """The number before a 7, or with `against` a 7 before the number."""
    made, missed = (LOSE, win(pays)) if against else (win(pays), LOSE)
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
        if not event.decides:
            return None
        return win(1) if event.wins != dont else LOSE

    def come(_: int | None, roll: Roll) -> Outcome:
        return line(None, roll) or Outcome(Result.MOVED, to=f"{prefix}come {roll.total}")

    def line_odds(point: int | None, roll: Roll) -> Outcome | None:
        return _fair_race(point, against=dont)(point, roll) if point else None

    odds = partial(Bet, can_be_called=True, works_on_come_out=dont, from_a_dollar=True, lays=dont)
    on_the_line = partial(Bet, follows_point=True, played_out=When.POINT_ON)
    flat, names = f"{prefix}pass", (f"{prefix}pass line",)
    if dont:
        only_on_a_come_out = Ban(When.POINT_ON, "A {bet} bet is made or raised only on a come-out.")
        yield on_the_line(flat, line, push_stays=True, closed=only_on_a_come_out, nicknames=names)
    else:
        bound = Ban(When.POINT_ON, "With a point on, the {bet} bet is a contract")
        yield on_the_line(flat, line, push_stays=True, contract=bound, nicknames=names)
    yield odds(
        f"{flat} odds",
        line_odds,
        follows_point=True,
        backs=flat,
        closed=Ban(When.COME_OUT, f"{{Bet}} need a point, and a {spoken(flat)} bet."),
        played_out=When.POINT_ON,
        nicknames=(f"{flat} line odds",),
    )
    box = f"{prefix}come"
    yield Bet(
        box, come, push_stays=True, closed=Ban(When.COME_OUT, "A {bet} bet is made only with a point on.")
    )
    advice = ", and is never raised there." if dont else ". Bet in the come box, or make a put bet."
    travels = Ban(When.ALWAYS, f"A {spoken(box)} bet gets to its number only by travelling{advice}")
    on_a_number = partial(Bet, contract=None if dont else _CONTRACT, played_out=When.ALWAYS)
    kinds = {box: partial(on_a_number, closed=travels, starts_as=box)} | (
        {} if dont else {"put": on_a_number}
    )
    for kind, flat_bet in kinds.items():
        for n in points(crapless=rules.crapless):
            yield flat_bet(kind, _race(n, 1, against=dont), n)
        for n in points(crapless=rules.crapless):
            fair = _fair_race(n, against=dont)
            yield odds(f"{kind} odds", fair, n, backs=f"{kind} {n}", played_out=When.ALWAYS)


def _number_bets(rules: HouseRules) -> Iterator[Bet]:
    numbers = points(crapless=rules.crapless)
    standing = partial(Bet, stays_up=True, can_be_called=True)
    for n in numbers:
        pays = Fraction(*_PLACE_PAYS[abs(n - 7)])
        yield standing("place", _race(n, pays), n, works_on_come_out=False, proper_units=True)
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
    return lambda _, roll: win(pays[roll.total]) if roll.total in pays else LOSE


def _hop(faces: Roll) -> Decide:
    return lambda _, roll: win(30 if faces.hard else 15) if sorted(roll) == sorted(faces) else LOSE


def _split(*parts: Decide) -> Decide:
    """One stake shared equally between one-roll bets."""

    def decide(point: int | None, roll: Roll) -> Outcome:
        gain = Fraction(sum((part(point, roll) or PUSH).gain for part in parts), len(parts))
        if not gain:
            return PUSH
        return Outcome(Result.WON if gain > 0 else Result.LOST, gain)

    return decide


def _one_roll_bets(rules: HouseRules) -> Iterator[Bet]:
    field = dict.fromkeys((3, 4, 9, 10, 11), 1) | {2: rules.field_2, 12: rules.field_12}
    yield Bet("field", _on_totals(field))
    proposition = partial(Bet, from_a_dollar=True)
    seven = _on_totals({7: 4})
    craps = _on_totals({total: 7 for total in TOTALS if event_of(None, total) is Event.CRAPS})
    horn = {roll.total: _hop(roll) for roll in ROLLS if roll.total in _HORN}
    yield proposition("any seven", seven, nicknames=("any 7", "big red"))
    yield proposition("any craps", craps)
    for total, name in _HORN.items():
        yield proposition(name, horn[total], nicknames=_HORN_NICKNAMES[total])
    yield proposition("c and e", _split(craps, horn[11]))
    yield proposition("horn", _split(*horn.values()))
    for total in _HORN:
        yield proposition("horn high", _split(*horn.values(), horn[total]), total)
    yield proposition("world", _split(*horn.values(), seven), nicknames=("whirl",))
    for roll in ROLLS:
        if roll.die1 <= roll.die2:
            yield proposition("hop", _hop(roll), str(roll))


def _side_bets(rules: HouseRules) -> Iterator[Bet]:
    def side(kind: str, collection: Collection, under_way: When, made: str) -> Bet:
        return Bet(
            kind,
            lambda *_: None,
            from_a_dollar=True,
            collection=collection,
            closed=Ban(under_way, f"The {{bet}} bet is made {made}."),
            contract=Ban(under_way, "The {bet} bet is under way"),
            played_out=under_way,
        )

    fire = Collection(
        points(crapless=rules.crapless),
        lambda point, total: event_of(point, total) is Event.POINT_MADE,
        lambda point, total: event_of(point, total) is Event.SEVEN_OUT,
        dict(zip((4, 5, 6), rules.fire_pays, strict=True)),
    )
    yield side("fire", fire, When.NOT_NEW_SHOOTER, "before a shooter's first roll")
    small, tall = tuple(range(2, 7)), tuple(range(8, 13))
    for kind, numbers, pays in (
        ("small", small, rules.small_tall_pays),
        ("tall", tall, rules.small_tall_pays),
        ("all", small + tall, rules.all_pays),
    ):
        every_roll = replace(fire, marks=lambda *_: True, ends=lambda _, total: total == 7)
        collection = replace(every_roll, numbers=numbers, pays={len(numbers): pays})
        yield side(kind, collection, When.NOT_AFTER_SEVEN, "before a shooter's first roll or just after a 7")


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
