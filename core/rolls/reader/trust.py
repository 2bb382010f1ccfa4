"""How surely a table holds rolls, from its values and the words around them."""

from enum import IntEnum
from itertools import groupby
from operator import itemgetter

from core.game.dice import TOTALS
from core.game.rules import POINTS
from core.rolls.reader import values
from core.rolls.reader.layouts import Layout, Totals
from core.rolls.reader.roles import NAMES_ROLLS, NOT_ROLLS, NUMBERED, STATES, Role, says

# Rolls are likely after words, as in 'Ann: 6 8 7', and plain with nothing but numbers.
# They are sure under a heading, or where faces add up.
Trust = IntEnum("Trust", "NONE DOUBTFUL LIKELY PLAIN SURE")


def trust_in(layout: Layout) -> Trust:
    """Whatever other tables the file has."""
    first, shape = layout.rolls[0], layout.rolls[0].shape
    if layout.total or "=" in first.fields[0] or (layout.dice and first.role in NAMES_ROLLS):
        return Trust.SURE
    if shape.is_row:
        is_a_shooter = first.name[-1:].isdigit() or (says(first.name, NUMBERED) and not layout.is_lone)
        is_misnamed = all(column.role in NOT_ROLLS for column in layout.columns) and not is_a_shooter
        return Trust.DOUBTFUL if is_misnamed else Trust.SURE
    if layout.times or not (shape.words or first.role is Role.LABEL):
        return Trust.LIKELY if layout.times else Trust.PLAIN
    if first.role in NOT_ROLLS:
        return Trust.DOUBTFUL if first.is_list and len(first.values) > 6 else Trust.NONE
    has_several = len({c.name for c in layout.rolls if not c.is_list}) > 1 and not layout.dice
    if has_several and len(first.table) < 4 and not shape.has_numbering:
        return Trust.DOUBTFUL if len(shape.values) >= 1.5 * len(shape.words) else Trust.NONE  # prose
    is_numbered = shape.has_numbering or (len(shape.cells) > 1 and len(first.table) > 1)
    if not layout.is_lone or is_numbered or first.role in NAMES_ROLLS or len(first.table) > 2:
        return Trust.LIKELY
    return Trust.DOUBTFUL if len(shape.words) < 3 else Trust.NONE


def vary(totals: set[object], role: Role) -> bool:
    """As rolls do, and as a bet or the point would not."""
    may_be_bets = role not in NAMES_ROLLS and totals <= {*POINTS, 12}
    return totals <= set(TOTALS) and len(totals) > 1 and not may_be_bets


def is_a_refrain(layout: Layout, said: Totals) -> bool:
    """Whether lines say the same each time, as a menu does. Only a 7 is so common."""
    lines = [tuple(total for _, total in line) for _, line in groupby(said, itemgetter(0))]
    is_named = layout.rolls[0].role in NAMES_ROLLS or not layout.rolls[0].shape.words
    return len(lines) > 1 + layout.is_lone and len(set(lines)) == 1 and lines[0] != (7,) and not is_named


def is_lively(layout: Layout) -> bool:
    """Whether its values vary as rolls do, and as a bet, the point or a running count would not."""
    first, said = layout.rolls[0], layout.first_totals()
    totals = {total for _, total in said}
    climbs = first.role is not Role.LABEL and first.steps and set(first.steps) <= {0, 1}
    varies = vary(totals, first.role) and (len(totals) > 2 or 7 in totals) and not climbs
    has_both_dice = (layout.dice and len(first.shape.values) > 1) or first.holds(values.pair)
    is_stuck = is_a_refrain(layout, said)
    return varies or bool(has_both_dice and totals <= set(TOTALS) and not is_stuck)


def is_rival(layout: Layout, trust: Trust, surest: Layout) -> bool:
    """Whether lines that are less sure than these could still be more of the same log."""
    first, model, words = layout.rolls[0], surest.rolls[0], layout.rolls[0].shape.words
    # As in 'win 6 8 6' and 'lose 4 7'.
    if says(first.name, STATES) and (says(model.name, STATES) or first.is_list):
        return True
    if first.role in NOT_ROLLS and not first.is_list and not layout.times:
        return is_lively(layout)
    if layout.times or not first.share(values.is_roll):
        return bool(layout.times) and trust is not Trust.NONE
    if trust is Trust.NONE:  # unless the roll leads in both, as in '4 - a winner' and '5 - roll again'
        return bool(words and model.shape.words) and surest.is_lone and not (first.name or model.name)
    if surest.times and trust >= Trust.LIKELY:
        return True
    if not words or words[0] in model.shape.words[:1] or first.is_list or layout.columns[1:]:
        return True
    if first.shape.has_numbering and model.shape.has_numbering:
        return True
    if first.role in NAMES_ROLLS or first.holds_pairs:
        is_remark = not model.shape.words or first.role is Role.TOTAL or "rolls" in words
        return len(first.table) > 1 or not is_remark
    if surest.dice or model.holds_pairs:
        return False
    if first.name:  # as 'Bob: 6' is among named shooters
        return bool(model.name) and not model.shape.is_row
    return surest.is_lone  # as '9 cold' is among totals that have a line each
