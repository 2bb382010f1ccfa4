"""Which of a table's columns hold the rolls. Every form of log comes here."""

from itertools import pairwise

from core.rolls.reader import values
from core.rolls.reader.blocks import as_block, split_games
from core.rolls.reader.columns import Column
from core.rolls.reader.dice import by_looks, by_sums, checked
from core.rolls.reader.layouts import Layout, in_doubt
from core.rolls.reader.questions import READ_NOTES, SKIP_NOTES, Answers
from core.rolls.reader.roles import NOT_ROLLS, Role
from core.rolls.reader.runs import as_run
from core.rolls.reader.tallies import tally_in
from core.text.errors import InputError, quoted
from core.text.formatting import listed


def as_answered(columns: list[Column], answers: Answers) -> Layout:
    """From the columns that the person named."""
    chosen: list[Column] = []
    for name in answers.columns:
        matches = [c for c in columns if name.strip().lower() in (str(c.number), c.name.lower())]
        if not matches:
            raise InputError(f"There is no column {quoted(name)}. The columns are {listed(columns[:20])}.")
        chosen += [column for column in matches if column.number == matches[0].number]
    if answers.read_as == "tally" and len(chosen) == 2:
        return Layout(chosen[:1], times=chosen[1])
    dice = [column for column in chosen if column.holds_faces]
    are_dice = answers.read_as == "faces" or (len(dice) > 1 and not answers.read_as)
    if are_dice and len(chosen) in (2, 3) and not answers.down and not chosen[0].holds_pairs:
        dice = dice[:2] if len(dice) > 1 else chosen[:2]
        return Layout(dice, dice, next((column for column in chosen if column not in dice), None))
    return as_run(chosen, answers)


def _counts_something(column: Column, columns: list[Column]) -> bool:
    """The rows, or the rolls of a hand. A lone run of totals that climbs is still rolls."""
    is_length = len(column.values) > 3 and any(map(column.measures, columns))
    if is_length or (column.role is Role.LABEL and columns[1:]):
        return True
    if column.name and column.values[:7] == list("1234567"):  # along a line
        return True
    return column.counts and bool(columns[1:] or (column.shape.words and not column.holds(values.total)))


def _candidates(columns: list[Column]) -> list[Column]:
    """Those that nothing else explains: they count nothing, and their names and values fit."""
    shape, filled = columns[0].shape, [c for c in columns if c.values and not _counts_something(c, columns)]
    if not shape.words and not shape.is_row and len(columns[0].table) < 3:
        return filled  # in a few bare lines, a value that is no roll is a slip
    found = [column for column in filled if column.share(values.is_roll) >= 0.4]
    if len(shape.values) > len(shape.cells) and (lists := {c.name for c in found if "[" in c.marks}):
        found = [column for column in found if column.name in lists]
    # Failing those, a column of dates or formulas must be refused with its cause.
    spoilt = [c for c in filled if not shape.words or (shape.is_row and c.role in (Role.TOTAL, Role.ROLL))]
    for some in (found, spoilt):
        if fitting := [column for column in some if column.role not in NOT_ROLLS]:
            return fitting
    return found


def _stands_alone(column: Column, columns: list[Column]) -> bool:
    """Whether it has one value, in a row where the others have none, as a closing count of rolls has."""
    shapes = [shape for shape, places in column.places.items() if places]
    others = [other for other in columns if other.values[1:]]
    return bool(others) and not column.values[1:] and not any(c.places.get(s) for c in others for s in shapes)


def _likeliest(candidates: list[Column], read_as: str | None) -> list[Column]:
    """By their names. 'Rolls' that have a 1 may only number them, unless they are one of two dice."""
    totals = [column for column in candidates if column.role is Role.TOTAL]
    if totals and read_as:
        return totals
    rolls = [column for column in candidates if column.role is Role.ROLL]
    if totals or len(rolls) == 1:
        rolls = [column for column in rolls if "1" not in column.values]
    named = [column for column in candidates if column in totals + rolls]
    return [column for column in named if not _stands_alone(column, candidates)] or candidates


def _layout(columns: list[Column], answers: Answers) -> Layout | None:
    read_as = answers.read_as
    if read_as in (None, "tally") and (tally := tally_in(columns, is_said=bool(read_as))):
        return tally
    named = [column for column in columns if column.role is Role.DIE and column.values]
    if len(named) == 2 and read_as != "keys":
        return checked(sorted(named, key=lambda column: "2" in column.name), columns)
    if games := split_games(columns):
        return games
    candidates = _candidates(columns)
    summed = by_sums(columns, candidates)
    if summed and (read_as not in ("totals", "keys") or len(summed.dice) == 1):
        return summed
    likely = _likeliest(candidates, read_as)
    rolls = [column for column in likely if not column.is_background or column.role is Role.TOTAL] or likely
    if not rolls:
        return None
    if dice := by_looks(columns, rolls, read_as):
        return dice
    is_one_run = columns == candidates and not columns[0].shape.is_row and len({c.name for c in columns}) == 1
    if len(likely if is_one_run else rolls) > 1:
        return as_block(columns, likely, answers)
    return as_run(rolls, answers)


def _numbering(columns: list[Column], layout: Layout) -> Column | None:
    """The column that stands still only where a roll is repeated, as with a record for each bet."""
    same = [one == other for one, other in pairwise(zip(*(c.fields for c in layout.rolls), strict=False))]
    if all(same):
        return None
    for column in columns:
        stalls = [repeats for repeats, step in zip(same, column.steps, strict=False) if step == 0]
        if column not in layout.columns and len(stalls) > 2 and all(stalls) and min(column.steps) == 0:
            return column
    return None


def choose(columns: list[Column], answers: Answers) -> Layout | None:
    """None for a table with nothing like a roll in it."""
    layout = _layout(columns, answers)
    if not layout or layout.doubt or answers.notes == "read":
        return layout
    once = _numbering(columns, layout)
    if once and not answers.notes:
        return in_doubt(layout.rolls, f"several lines share a roll, by column {once}", READ_NOTES, SKIP_NOTES)
    return layout._replace(once=once)
