"""How surely the lines of one shape hold rolls, from the words around their values."""

from enum import IntEnum
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from core.rolls.reader import values
from core.rolls.reader.columns import Column, Layout
from core.rolls.reader.roles import NAMES_ROLLS, NOT_ROLLS, Role, role_of
from core.rolls.reader.shapes import Shape

# Rolls are likely after words, as in 'Ann: 6 8 7', and plain with nothing but numbers.
# They are sure under a heading, or where faces add up.
Trust = IntEnum("Trust", "NONE DOUBTFUL LIKELY PLAIN SURE")


class Claim(NamedTuple):
    """That a shape holds rolls. It `is_lone` if all that it offers is one number, which could be anything."""

    layout: Layout
    trust: Trust
    is_lone: bool
    wording: object

    @property
    def kind(self) -> tuple[Trust, object]:
        """Lines of one kind are taken or left together."""
        return self.trust, self.wording


def _trust_in_row(layout: Layout, shape: Shape, count: int, leading: Column) -> Trust:
    """A row without its dice may tell of the roll before, and one that starts with words may be a footer."""
    lacks_dice = layout.total and shape.words and not count
    leads_with_numbers = leading not in layout.rolls and leading.share(values.number) > 0.5
    is_labelled = shape.cells[0].is_words and leads_with_numbers
    misnamed = layout.rolls[0].role in NOT_ROLLS and not layout.rolls[1:]
    return Trust.DOUBTFUL if lacks_dice or misnamed or (is_labelled and not layout.are_dice) else Trust.SURE


def _trust_in_line(layout: Layout, shape: Shape, count: int, *, is_lone: bool, is_usual: bool) -> Trust:
    first = layout.rolls[0]
    if first.role in NOT_ROLLS:
        return Trust.DOUBTFUL if count > 5 or layout.total else Trust.NONE
    if shape.words and count > len(layout.rolls) and first.rows[3:] and mode(map(len, first.rows)) == 1:
        return Trust.DOUBTFUL  # as 'Ann threw 6 2 in a row' is
    shows_dice = "=" in first.values[0] or (layout.are_dice and first.role in NAMES_ROLLS)
    if layout.total or (shows_dice and not is_lone):
        return Trust.DOUBTFUL if layout.are_dice and count != len(layout.rolls) else Trust.SURE
    if not shape.words or (shape.cells[-1].bracket == "[" and "]" not in layout.table.sample[0][0]):
        return Trust.PLAIN
    if len({column.cell for column in layout.rolls}) > 1 and not layout.are_dice:
        return Trust.DOUBTFUL if count >= 1.5 * len(shape.words) or is_usual else Trust.NONE
    is_numbered = "numbering" in shape.asides or shape.cells[0].role is Role.LABEL
    if not is_lone or is_usual or is_numbered or first.role in (Role.ROLL, Role.TOTAL):
        return Trust.LIKELY
    return Trust.DOUBTFUL if len(shape.words) < 3 or first.rows[2:] else Trust.NONE


def _usual_words(layout: Layout) -> set[tuple[str, ...]]:
    """Where shooters' names come on lines in turn, or before several rolls, other words stand out."""
    shapes = [shape for _, shape in layout.table.sample]
    in_turn = [one.words for one, other in pairwise(shapes) if one.words == other.words]
    if layout.rolls[0].is_list:
        return {shape.words for shape in shapes if shape.values > len(shape.cells)}
    if 2 * len(in_turn) >= len(shapes) or not shapes[2:]:
        return set(in_turn)
    return {shape.words for shape in layout.table.shapes}


def claims_of(layout: Layout, columns: list[Column], *, was_named: bool) -> dict[Shape, Claim]:
    """For each shape of a table. `was_named` says that the person chose its columns."""
    claims, first, usual = {}, layout.rolls[0], _usual_words(layout)
    for shape in layout.table.shapes:
        places = [place for column in layout.rolls for place in column.places(shape)]
        count, is_short = len(places), all(place.stop - place.start <= 2 for place in places)
        are_totals = not first.holds_pairs and len("".join(first.values[:1])) < 6
        is_lone = count == 1 and (are_totals or (is_short and first.share(values.PAIR.fullmatch) > 0.5))
        if was_named or layout.times:
            trust = Trust.SURE
        elif shape.is_row:
            trust = _trust_in_row(layout, shape, count, columns[0])
        else:
            trust = _trust_in_line(layout, shape, count, is_lone=is_lone, is_usual=shape.words in usual)
        # 'You rolled 6' and 'Your last roll was 6' cannot both be taken on trust.
        wording: object = shape.words if shape.is_row and trust < Trust.SURE else None
        if trust is Trust.LIKELY and is_lone and not first.is_list:
            names = [word for word in shape.words if role_of(word) in NAMES_ROLLS]
            wording = (*names[:1], shape.words[0] == "rolls", shape.cells[first.cell].name.stop > 0)
        claims[shape] = Claim(layout, trust, is_lone, wording)
    return claims


def is_rival(shape: Shape, claim: Claim, surer: dict[Shape, Layout]) -> bool:
    """Whether lines that are less sure than these could still be more of the same log."""
    first = claim.layout.rolls[0]
    if not surer:
        return claim.trust > Trust.NONE or not claim.is_lone or len(first.rows) > 2
    if claim.trust is Trust.NONE:
        return False
    if not shape.words or not claim.is_lone or any(each in surer for each in first.table.shapes):
        return first.share(values.is_roll) > 0
    if first.role in NAMES_ROLLS:
        is_footer = first.role is Role.TOTAL or "rolls" in shape.words
        return not is_footer or len(first.rows) > 1
    model, layout = next(iter(surer.items()))
    if layout.are_dice or layout.rolls[0].holds_pairs:
        return False
    # As 'Bob: 6' is among named shooters, and '9 cold' among totals that have a line each.
    if shape.cells[first.cell].name.stop:
        return bool(model.words) or len(first.rows) > 3
    return not (layout.rolls[1:] or layout.rolls[0].is_list)
