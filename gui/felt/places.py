"""Where each betting spot lies on the felt, and what is printed on it.

Lengths are in the layout's own units, which `Felt` scales to pixels.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from core.game.dice import Roll
from core.game.rules import points
from core.table.bets import bets_of
from core.table.definition import winning_totals
from core.table.house_rules import HouseRules
from core.table.odds_sheet import pays

_WIDTH, _HEIGHT = 732, 424  # of the whole layout
CENTRE, HOPS, REPEATERS = PANELS = ("Centre bets", "Hop bets", "Repeaters")
_TAB_WIDTHS = {CENTRE: 70, HOPS: 58, REPEATERS: 86}

_LEFT, _RIGHT, _TOP, _MIDDLE, _BOTTOM = 8, 724, 8, 170, 378
_CENTRE = 458  # the left edge of the panels
_PANEL = QRectF(_CENTRE, _MIDDLE + 23, _RIGHT - _CENTRE, _BOTTOM - _MIDDLE - 23)
_HOPS_IN_A_ROW = 3
_ALONG_THE_BOTTOM = ("fire", "small", "all", "tall")
_BESIDE_COME = {"ride the line": 116, "low dice": 98, "high dice": 98}  # with their widths
_HORN = {"two": Roll(1, 1), "three": Roll(1, 2), "eleven": Roll(5, 6), "twelve": Roll(6, 6)}
_SPELLED = {6: "SIX", 9: "NINE"}  # as on a real table, where they are read from both sides


class Place(NamedTuple):
    """A place is the box and the printing of one bet's spot. `name` is the bet's name."""

    name: str
    box: QRectF
    title: str
    size: float = 10  # of the title's letters
    note: str = ""
    ink: str = "plain"  # the name of the printing's colour
    dice: Roll | None = None
    numbers: tuple[int, ...] = ()  # that a side bet marks
    panel: str = ""  # shown only while this panel is


def _across(box: QRectF, *weights: float) -> list[QRectF]:
    """Cut a box into columns, from left to right, with widths in proportion to the weights."""
    unit, x, cells = box.width() / sum(weights), box.left(), []
    for weight in weights:
        cells.append(QRectF(x, box.top(), weight * unit, box.height()))
        x += weight * unit
    return cells


def _down(box: QRectF, *weights: float) -> list[QRectF]:
    """Cut a box into rows, from top to bottom, with heights in proportion to the weights."""
    flipped = _across(QRectF(box.top(), box.left(), box.height(), box.width()), *weights)
    return [QRectF(cell.top(), cell.left(), cell.height(), cell.width()) for cell in flipped]


def _equal_columns(box: QRectF, count: int) -> list[QRectF]:
    return _across(box, *[1] * count)


def _gutter(rules: HouseRules) -> int:
    """Return the width that is kept to the left of the numbers, for the puck and what lies under it."""
    return 46 if rules.crapless else 72


def puck_rest(rules: HouseRules) -> QRectF:
    """Return the box where the puck lies on a come-out."""
    return QRectF(_LEFT, _TOP, _gutter(rules) - 4, 42)


def more_button(rules: HouseRules) -> QRectF:
    """Return the box of the button that shows the put and place-to-lose boxes."""
    return QRectF(_LEFT, 143, _gutter(rules) - 4, 21)


def panel_tabs(panels: Sequence[str]) -> dict[str, QRectF]:
    """Return the box of the button that turns to each of these panels."""
    strip = QRectF(_CENTRE, _MIDDLE, _RIGHT - _CENTRE, 21)
    return dict(zip(panels, _across(strip, *(_TAB_WIDTHS[name] for name in panels)), strict=True))


def _numbers(rules: HouseRules, *, rare: bool) -> Iterator[Place]:
    """Yield the top of the felt: Don't Come, and a column of bets for each point number."""
    numbers = points(crapless=rules.crapless)
    left = _LEFT + _gutter(rules)
    if not rules.crapless:
        box = QRectF(_LEFT, 52, left - _LEFT - 4, 88)
        yield Place("dont come", box, "DON'T\nCOME", 13, f"bar {rules.bar}", "dont")
    strip = QRectF(left, _TOP, _RIGHT - left + 3, 156)
    for number, box in zip(numbers, _equal_columns(strip, len(numbers)), strict=True):
        yield from _number_column(rules, number, box.adjusted(0, 0, -3, 0), rare=rare)


def _offered_in_a_row(rules: HouseRules, row: QRectF, ink: str, titles: dict[str, str]) -> Iterator[Place]:
    """Share a row between those of the titled bets that the table takes."""
    offered = [name for name in titles if name in bets_of(rules)]
    if offered:
        for name, cell in zip(offered, _equal_columns(row, len(offered)), strict=True):
            yield Place(name, cell, titles[name], ink=ink)


def _travelled(rules: HouseRules, number: int, come: QRectF, dont_come: QRectF) -> Iterator[Place]:
    """Yield the two rows to which come and don't come bets travel, each with its odds."""
    against = {f"dont come {number}": "Don't", f"dont come odds {number}": "Odds"}
    yield from _offered_in_a_row(rules, dont_come, "dont", against)
    yield from _offered_in_a_row(
        rules, come, "quiet", {f"come {number}": "Come", f"come odds {number}": "Odds"}
    )


def _number_column(rules: HouseRules, number: int, box: QRectF, *, rare: bool) -> Iterator[Place]:
    """Yield the bets on one number. Those against it lie above its figure, and the rest below.

    Few players make put and place-to-lose bets, so they have boxes only with `rare`.
    """
    dont_come_height = 0 if rules.crapless else 22
    put_height = 22 if rare else 0
    lay, dont_come, place, buy, come, put = _down(box, 22, dont_come_height, 47, 21, 22, put_height)
    if number in _SPELLED and not rules.crapless:
        yield Place(f"place {number}", place, _SPELLED[number], 17, "place", "gold")
    else:
        yield Place(f"place {number}", place, str(number), 22, "place", "gold")
    yield Place(f"buy {number}", buy, "Buy", ink="quiet")
    against = {f"lay {number}": "Lay"}
    if rare:
        against[f"place to lose {number}"] = "Lose" if rules.crapless else "To lose"
        yield from _offered_in_a_row(
            rules, put, "quiet", {f"put {number}": "Put", f"put odds {number}": "Odds"}
        )
    yield from _offered_in_a_row(rules, lay, "dont", against)
    yield from _travelled(rules, number, come, dont_come)


def _lines(rules: HouseRules) -> Iterator[Place]:
    """Yield the left of the felt: Come, Big 6 and 8, the field and the line bets."""
    area = QRectF(_LEFT, _MIDDLE, _CENTRE - _LEFT - 6, _BOTTOM - _MIDDLE)
    come, field, line = _down(area, 50, 66, 52 if rules.crapless else 92)
    yield from _come_and_side_bets(rules, come)
    bigs, field = _across(field, 68, 376)
    for n, box in zip((6, 8), _down(bigs, 1, 1), strict=True):
        yield Place(f"big {n}", box, f"BIG {n}", 12, ink="red")
    yield _field(rules, field)
    yield from _line_only(rules, line)


def _come_and_side_bets(rules: HouseRules, row: QRectF) -> Iterator[Place]:
    """Yield the come box, which gives up room to those of its neighbours that the house offers."""
    widths = {name: width for name, width in _BESIDE_COME.items() if name in bets_of(rules)}
    come, *boxes = _across(row, row.width() - sum(widths.values()), *widths.values())
    yield Place("come", come, "COME", 26, ink="red")
    for name, box in zip(widths, boxes, strict=True):
        title = name.replace(" the ", " ").capitalize()  # short enough to be read beside a chip
        yield Place(name, box, title, 11, _short_price(rules, name), "gold")


def _price(rules: HouseRules, name: str) -> str:
    return pays(rules, bets_of(rules)[name])


def _centre_bets(rules: HouseRules) -> Iterator[Place]:
    """Yield the panel of hardways and one-roll bets."""
    place = partial(Place, size=11, panel=CENTRE)
    seven, upper, lower, singles, highs, splits, craps = _down(_PANEL, 21, 25, 25, 42, 30, 21, 21)
    yield place("any seven", seven, f"ANY SEVEN  {_price(rules, 'any seven')}", ink="red")
    hardways = _equal_columns(upper, 2) + _equal_columns(lower, 2)
    for number, box in zip((6, 10, 8, 4), hardways, strict=True):
        name = f"hard {number}"
        yield place(name, box, f"Hard {number}  {_price(rules, name)}", dice=Roll(number // 2, number // 2))
    for name, box, high in zip(_HORN, _equal_columns(singles, 4), _equal_columns(highs, 4), strict=True):
        dice = _HORN[name]
        yield place(name, box, _price(rules, name), dice=dice)
        yield place(f"horn high {dice.total}", high, f"Horn\nhigh {dice.total}", size=10, ink="quiet")
    horn, world, c_and_e = _equal_columns(splits, 3)
    yield place("horn", horn, "HORN")
    yield place("world", world, "WORLD")
    yield place("c and e", c_and_e, "C & E")
    yield place("any craps", craps, f"ANY CRAPS  {_price(rules, 'any craps')}", ink="red")


def _hop_bets(rules: HouseRules, others: Sequence[str] = ()) -> Iterator[Place]:
    """Yield the panel of hop bets, in the order of their totals, and then the `others`."""
    hops = []
    for bet in bets_of(rules).values():
        if bet.kind == "hop":
            die1, die2 = str(bet.number).split("-")
            hops.append(Roll(int(die1), int(die2)))
    rows = math.ceil((len(hops) + len(others)) / _HOPS_IN_A_ROW)
    boxes = []
    for row in _down(_PANEL, *[1] * rows):
        boxes += _equal_columns(row, _HOPS_IN_A_ROW)
    for dice in sorted(hops, key=lambda roll: roll.total):
        name = f"hop {dice}"
        yield Place(name, boxes.pop(0), _price(rules, name), 11, dice=dice, panel=HOPS)
    for name in others:
        yield Place(name, boxes.pop(0), name.title(), 11, panel=HOPS)


def _side_bets_along_the_bottom(rules: HouseRules) -> Iterator[Place]:
    """Yield the side bets that mark off numbers. One with more numbers to make is wider."""
    side_bets = {}
    for name in _ALONG_THE_BOTTOM:
        if name in rules.side_bets and (machine := bets_of(rules)[name].machine):
            side_bets[name] = machine
    if not side_bets:
        return
    strip = QRectF(_LEFT, _BOTTOM + 5, _RIGHT - _LEFT + 4, _HEIGHT - _BOTTOM - 12)
    widths = [len(bet.numbers) + 3 for bet in side_bets.values()]
    for (name, bet), box in zip(side_bets.items(), _across(strip, *widths), strict=True):
        title = f"{name.upper()}  {'/'.join(map(str, bet.pays.values()))}:1"
        yield Place(name, box.adjusted(0, 0, -4, 0), title, 10, ink="gold", numbers=bet.numbers)


def _repeaters(rules: HouseRules) -> Iterator[Place]:
    """Yield the panel of repeaters, if the house offers them. Two that pay alike share a row."""
    repeaters = [bet for bet in bets_of(rules).values() if bet.kind == "repeater"]
    if not repeaters:
        return
    for at, row in enumerate(_down(_PANEL, *[1] * (len(repeaters) // 2))):
        for bet, box in zip((repeaters[at], repeaters[-1 - at]), _equal_columns(row, 2), strict=True):
            price = _price(rules, bet.name)
            yield Place(bet.name, box, f"Repeat {bet.number}", 11, price, "gold", panel=REPEATERS)


def _short_price(rules: HouseRules, name: str) -> str:
    """Say what a side bet pays in a few characters. Of several payouts, give only the best."""
    side_bet = bets_of(rules)[name].machine
    if side_bet and len(side_bet.pays) > 1:
        return f"up to {max(side_bet.pays.values())}:1"
    return _price(rules, name)


def _every_bet(rules: HouseRules) -> list[Place]:
    """Return a place for every bet. One that has no spot of its own gets one among the hops."""
    fixed = [*_lines(rules), *_numbers(rules, rare=True), *_side_bets_along_the_bottom(rules)]
    fixed += [*_centre_bets(rules), *_repeaters(rules)]
    placed = {place.name for place in (*fixed, *_hop_bets(rules))}
    others = [name for name in bets_of(rules) if name not in placed]
    return [*fixed, *_hop_bets(rules, others)]


def _usual_bets(rules: HouseRules) -> list[Place]:
    """Return a place for every bet but put and place to lose, whose room goes to the bets beside them."""
    numbers = list(_numbers(rules, rare=False))
    replaced = {place.name for place in _numbers(rules, rare=True)}
    return [*numbers, *(place for place in _every_bet(rules) if place.name not in replaced)]


def _line_only(rules: HouseRules, area: QRectF) -> Iterator[Place]:
    """Yield the pass line and, unless the game is crapless, don't pass, each with its odds."""
    dont, line = _down(area, 0 if rules.crapless else 44, 48)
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
    """Yield a beginner's felt, which has only the place, come, don't come, field and line bets."""
    numbers = points(crapless=rules.crapless)
    left = _LEFT + _gutter(rules)
    strip = QRectF(left, _TOP, _RIGHT - left + 3, 98)
    dont_come_height = 0 if rules.crapless else 23
    for number, box in zip(numbers, _equal_columns(strip, len(numbers)), strict=True):
        dont_come, place, come = _down(box.adjusted(0, 0, -3, 0), dont_come_height, 52, 23)
        yield Place(f"place {number}", place, str(number), 22, "place", "gold")
        yield from _travelled(rules, number, come, dont_come)
    middle = QRectF(_LEFT, 111, _RIGHT - _LEFT, 62)
    dont_come, come, field = _across(middle, 0 if rules.crapless else 1.1, 1.5, 2.6)
    if not rules.crapless:
        yield Place("dont come", dont_come, "DON'T\nCOME", 13, f"bar {rules.bar}", "dont")
    yield Place("come", come, "COME", 26, ink="red")
    yield _field(rules, field)._replace(size=14)
    yield from _line_only(rules, QRectF(_LEFT, 178, _RIGHT - _LEFT, 84))


class FeltLayout(NamedTuple):
    """A layout is a set of places, measured in its own units. `least` is its smallest size in pixels."""

    width: int
    height: int
    least: tuple[int, int]
    places: Callable[[HouseRules], Iterable[Place]]


WHOLE = FeltLayout(_WIDTH, _HEIGHT, (560, 340), _usual_bets)
WITH_RARE_BETS = WHOLE._replace(places=_every_bet)
SIMPLE = FeltLayout(_WIDTH, 270, (560, 204), _simple)
LINE = FeltLayout(400, 108, (330, 96), lambda rules: _line_only(rules, QRectF(8, 8, 384, 92)))
