"""Where each spot lies on the felt, and what is printed on it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from core.game.dice import Roll
from core.game.rules import points
from core.table.bets import bets_of
from core.table.definition import winning_totals
from core.table.house_rules import HouseRules
from core.table.odds_sheet import pays

_WIDTH, _HEIGHT = 732, 424  # of the whole layout
CENTRE, HOPS = "Centre bets", "Hop bets"

_LEFT, _RIGHT, _TOP, _MIDDLE, _BOTTOM = 8, 724, 8, 170, 378
_CENTRE = 458
_HORN = {"two": Roll(1, 1), "three": Roll(1, 2), "eleven": Roll(5, 6), "twelve": Roll(6, 6)}
_SPELLED = {6: "SIX", 9: "NINE"}  # as on a real table, where they are read from both sides


class Place(NamedTuple):
    """One spot, and its printing."""

    name: str
    box: QRectF
    title: str
    size: float = 10
    note: str = ""
    ink: str = "plain"
    dice: Roll | None = None
    numbers: tuple[int, ...] = ()  # that a side bet marks
    panel: str = ""  # shown only while this panel is


def _across(box: QRectF, *weights: float) -> list[QRectF]:
    unit, x, cells = box.width() / sum(weights), box.left(), []
    for weight in weights:
        cells.append(QRectF(x, box.top(), weight * unit, box.height()))
        x += weight * unit
    return cells


def _down(box: QRectF, *weights: float) -> list[QRectF]:
    flipped = _across(QRectF(box.top(), box.left(), box.height(), box.width()), *weights)
    return [QRectF(cell.top(), cell.left(), cell.height(), cell.width()) for cell in flipped]


def _gutter(rules: HouseRules) -> int:
    return 36 if rules.crapless else 72


def puck_rest(rules: HouseRules) -> QRectF:
    """Where it lies on a come-out."""
    return QRectF(_LEFT, _TOP, _gutter(rules) - 4, 42)


def panel_tabs() -> dict[str, QRectF]:
    """Where the two panels' buttons lie."""
    return dict(
        zip((CENTRE, HOPS), _across(QRectF(_CENTRE, _MIDDLE, _RIGHT - _CENTRE, 21), 1, 1), strict=True)
    )


def _numbers(rules: HouseRules) -> Iterator[Place]:
    numbers, left = points(crapless=rules.crapless), _LEFT + _gutter(rules)
    if not rules.crapless:
        yield Place(
            "dont come",
            QRectF(_LEFT, 52, left - _LEFT - 4, 112),
            "DON'T\nCOME",
            13,
            f"bar {rules.bar}",
            "dont",
        )
    strip = QRectF(left, _TOP, _RIGHT - left + 3, 156)
    for n, whole in zip(numbers, _across(strip, *[1] * len(numbers)), strict=True):
        rows = _down(whole.adjusted(0, 0, -3, 0), 22, 0 if rules.crapless else 22, 47, 21, 22, 22)
        spelled = n in _SPELLED and not rules.crapless
        yield Place(
            f"place {n}", rows[2], _SPELLED[n] if spelled else str(n), 17 if spelled else 22, "place", "gold"
        )
        yield Place(f"buy {n}", rows[3], "Buy", ink="quiet")
        for box, ink, halves in (
            (rows[0], "dont", (("lay", "Lay"), ("place to lose", "Lose" if rules.crapless else "To lose"))),
            (rows[1], "dont", (("dont come", "Don't"), ("dont come odds", "Odds"))),
            (rows[4], "quiet", (("come", "Come"), ("come odds", "Odds"))),
            (rows[5], "quiet", (("put", "Put"), ("put odds", "Odds"))),
        ):
            offered = [(f"{kind} {n}", title) for kind, title in halves if f"{kind} {n}" in bets_of(rules)]
            for (name, title), cell in zip(
                offered, _across(box, *[1] * len(offered)) if offered else (), strict=True
            ):
                yield Place(name, cell, title, ink=ink)


def _lines(rules: HouseRules) -> Iterator[Place]:
    area = QRectF(_LEFT, _MIDDLE, _CENTRE - _LEFT - 6, _BOTTOM - _MIDDLE)
    come, field, line = _down(area, 50, 66, 52 if rules.crapless else 92)
    yield Place("come", come, "COME", 26, ink="red")
    bigs, field = _across(field, 68, 376)
    for n, box in zip((6, 8), _down(bigs, 1, 1), strict=True):
        yield Place(f"big {n}", box, f"BIG {n}", 12, ink="red")
    yield _field(rules, field)
    yield from _line_only(rules, line)


def _centre(rules: HouseRules, others: Sequence[str] = ()) -> Iterator[Place]:
    def place(name: str, box: QRectF, title: str = "", dice: Roll | None = None, ink: str = "plain") -> Place:
        return Place(
            name, box, title, 11, ink=ink, dice=dice, panel=HOPS if name.startswith("hop") else CENTRE
        )

    def price(name: str) -> str:
        return pays(rules, bets_of(rules)[name])

    area = QRectF(_CENTRE, _MIDDLE + 23, _RIGHT - _CENTRE, _BOTTOM - _MIDDLE - 23)
    seven, upper, lower, singles, highs, splits, craps = _down(area, 22, 26, 26, 36, 29, 24, 22)
    yield place("any seven", seven, f"ANY SEVEN  {price('any seven')}", ink="red")
    for n, box in zip((6, 10, 8, 4), (*_across(upper, 1, 1), *_across(lower, 1, 1)), strict=True):
        yield place(f"hard {n}", box, f"Hard {n}  {price(f'hard {n}')}", Roll(n // 2, n // 2))
    for (name, dice), box, high in zip(
        _HORN.items(), _across(singles, 1, 1, 1, 1), _across(highs, 1, 1, 1, 1), strict=True
    ):
        yield place(name, box, price(name), dice)
        yield place(f"horn high {dice.total}", high, f"Horn\nhigh {dice.total}")._replace(
            size=10, ink="quiet"
        )
    for name, title, box in zip(
        ("horn", "world", "c and e"), ("HORN", "WORLD", "C & E"), _across(splits, 1, 1, 1), strict=True
    ):
        yield place(name, box, title)
    yield place("any craps", craps, f"ANY CRAPS  {price('any craps')}", ink="red")
    hops = [
        Roll(*map(int, str(bet.number).split("-"))) for bet in bets_of(rules).values() if bet.kind == "hop"
    ]
    strips = _down(area, *[1] * -(-(len(hops) + len(others)) // 3))
    cells = (cell for strip in strips for cell in _across(strip, 1, 1, 1))
    for dice in sorted(hops, key=lambda roll: roll.total):
        yield place(f"hop {dice}", next(cells), price(f"hop {dice}"), dice)
    for name in others:
        yield place(name, next(cells), name.title())._replace(panel=HOPS)


def _side_bets(rules: HouseRules) -> Iterator[Place]:
    sides = [
        (name, side) for name in ("fire", "small", "all", "tall") if (side := bets_of(rules)[name].collection)
    ]
    strip = QRectF(_LEFT, _BOTTOM + 5, _RIGHT - _LEFT + 4, _HEIGHT - _BOTTOM - 12)
    for (name, side), box in zip(
        sides, _across(strip, *(len(side.numbers) + 3 for _, side in sides)), strict=True
    ):
        title = f"{name.upper()}  {'/'.join(map(str, side.pays.values()))}:1"
        yield Place(name, box.adjusted(0, 0, -4, 0), title, 10, ink="gold", numbers=side.numbers)


def _whole_table(rules: HouseRules) -> list[Place]:
    """A bet that has no spot of its own gets one among the hops."""
    outer = [*_lines(rules), *_numbers(rules), *_side_bets(rules)]
    placed = {place.name for place in (*outer, *_centre(rules))}
    return [*outer, *_centre(rules, [name for name in bets_of(rules) if name not in placed])]


def _line_only(rules: HouseRules, area: QRectF) -> Iterator[Place]:
    dont, line = _down(area, 0 if rules.crapless else 40, 52)
    if not rules.crapless:
        flat, odds = _across(dont, 3, 1.2)
        yield Place("dont pass", flat, "DON'T PASS", 15, f"bar {rules.bar}", "dont")
        yield Place("dont pass odds", odds, "Lay odds", 12, ink="dont")
    flat, odds = _across(line, 3, 1.2)
    yield Place("pass", flat, "PASS LINE", 24)
    yield Place("pass odds", odds, "Odds", 14)


def _field(rules: HouseRules, box: QRectF) -> Place:
    bet = bets_of(rules)["field"]
    return Place(
        "field", box, f"FIELD\n{' · '.join(map(str, winning_totals(bet)))}", 16, pays(rules, bet), "gold"
    )


def _simple(rules: HouseRules) -> Iterator[Place]:
    numbers, left = points(crapless=rules.crapless), _LEFT + _gutter(rules)
    for n, whole in zip(
        numbers, _across(QRectF(left, _TOP, _RIGHT - left + 3, 76), *[1] * len(numbers)), strict=True
    ):
        number, travelled = _down(whole.adjusted(0, 0, -3, 0), 52, 24)
        come, odds = _across(travelled, 1, 1)
        yield Place(f"place {n}", number, str(n), 22, "place", "gold")
        yield Place(f"come {n}", come, "Come", ink="quiet")
        yield Place(f"come odds {n}", odds, "Odds", ink="quiet")
    come, field = _across(QRectF(_LEFT, 89, _RIGHT - _LEFT, 64), 2, 3)
    yield Place("come", come, "COME", 26, ink="red")
    yield _field(rules, field)
    yield from _line_only(rules, QRectF(_LEFT, 158, _RIGHT - _LEFT, 84))


class FeltLayout(NamedTuple):
    """A set of spots, in a space of its own units. `least` is its smallest size in pixels."""

    width: int
    height: int
    least: tuple[int, int]
    places: Callable[[HouseRules], Iterable[Place]]


WHOLE = FeltLayout(_WIDTH, _HEIGHT, (590, 340), _whole_table)
SIMPLE = FeltLayout(_WIDTH, 250, (590, 194), _simple)
LINE = FeltLayout(400, 108, (330, 96), lambda rules: _line_only(rules, QRectF(8, 8, 384, 92)))
