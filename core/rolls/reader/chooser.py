"""Which of a table's columns hold the rolls. Every form of log comes here."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from core.errors import InputError, quoted
from core.formatting import listed, shell_word
from core.game import POINTS
from core.rolls.log import TOTAL_OF_BYTE
from core.rolls.reader import values
from core.rolls.reader.columns import Column, Layout, agreement
from core.rolls.reader.questions import AS_FACES, AS_TALLY, AS_TOTALS, Answers, Choice
from core.rolls.reader.records import Table
from core.rolls.reader.roles import NAMES_ROLLS, Role

_NOT_ROLLS = (Role.OTHER, Role.COUNT, Role.LABEL)


class Finding(NamedTuple):
    """A table's layout. With a `doubt` it is only a guess, and the choices are the ways to settle it."""

    layout: Layout
    doubt: str = ""
    choices: Sequence[Choice] = ()


def _named(columns: list[Column], answers: Answers) -> Layout:
    chosen: list[Column] = []
    for name in answers.columns:
        matches = [c for c in columns if name.strip().lower() in (str(c.number), c.name.lower())]
        if not matches:
            raise InputError(f"There is no column {quoted(name)}. The columns are {listed(columns[:20])}.")
        chosen += [column for column in matches if column.cell == matches[0].cell]
    if answers.read_as == "tally" and len(chosen) == 2:
        return Layout(runs=chosen[:1], times=chosen[1])
    if answers.read_as in (None, "faces") and not answers.down:
        dice = [column for column in chosen if column.holds_faces]
        if len(chosen) in (2, 3) and (len(dice) > 1 or answers.read_as) and not chosen[0].holds_pairs:
            dice = dice[:2] if len(dice) > 1 else chosen[:2]
            return Layout(dice, next((column for column in chosen if column not in dice), None))
    return Layout(runs=chosen, down=answers.down)


def _tally(columns: list[Column], answers: Answers) -> Finding | None:
    """Rolls that are each listed once, beside how often they came."""
    numbers = [
        c for c in columns if (c.share(values.is_number) > 0.8 or c.role is Role.COUNT) and not c.is_list
    ]
    headed = [c for c in numbers if c.role is Role.COUNT and not (c.counts and len(c.rows) > 2)]
    labels = [c for c in columns if c not in headed[:1] and c.share(values.is_roll) > 0.6 and not c.is_list]
    dice = [column for column in labels if column.role is Role.DIE][:2]
    keys = list(zip(*(column.firsts for column in (dice if len(dice) == 2 else labels[:1])), strict=True))
    times = next((c for c in [*headed, *numbers] if labels and c is not labels[0] and c not in dice), None)
    if answers.read_as not in (None, "tally") or not keys or not times or len(set(keys)) < len(keys):
        return None
    if len(dice) == 2:
        return Finding(Layout(dice, times=times)) if headed else None
    label, layout = labels[0], Layout(runs=labels[:1], times=times)
    if headed and sorted(label.firsts) == list("123456"):
        raise InputError(
            "This counts the faces of single dice. A check needs both dice of each roll, or their total."
        )
    in_order = (
        label.steps and (min(label.steps) > 0 or max(label.steps) < 0) and label.share(values.total) == 1
    )
    if answers.read_as or (headed and len(keys) > 1) or (in_order and len(keys) > 8):
        return Finding(layout)
    if in_order and len(keys) > 3 and len(numbers) == 2:
        return Finding(layout, f"column {label} is in order, like a tally of totals", (AS_TALLY, AS_TOTALS))
    return None


def _checked(dice: Sequence[Column], columns: list[Column]) -> Layout:
    others = [c for c in columns if c not in dice and c.share(values.total)]
    totals = [c for c in others if agreement(dice, c) >= 0.5 or c.role is Role.TOTAL]
    return Layout(dice, max(totals, key=partial(agreement, dice), default=None))


def _by_sums(columns: list[Column], candidates: list[Column]) -> Layout | None:
    """Two faces and their total, which no heading is needed to recognise."""
    faces = [c for c in columns if c.share(values.face) >= 0.5 and not c.is_list and c.role not in _NOT_ROLLS]
    faces = faces or [c for c in candidates if c.holds_faces and c.part != slice(None)]
    trios = [
        (two, c) for two in combinations(faces[:8], 2) for c in columns[:24] if c not in two and not c.is_list
    ]
    if not trios:
        return None
    two, total = max(trios, key=lambda trio: agreement(*trio))
    share, rows = agreement(two, total), len(total.rows)
    if set(candidates) <= {*two, total}:
        by_chance = rows == 1 and two[0].cell == total.cell and total.role is Role.NONE
        return Layout(two, total) if share >= 0.5 and not by_chance else None
    together = two[0].cell == two[1].cell != total.cell
    return Layout(two, total) if share >= 0.75 and (rows > 3 or together) else None


def _two_faces(table: Table, likely: list[Column], answers: Answers) -> bool:
    """Whether these are the two dice, where nothing names them so or adds them up."""
    if len(likely) != 2 or any(column.is_list for column in likely):
        return False
    both = likely[0].values + likely[1].values
    not_faces, not_totals = (sum(not test(value) for value in both) for test in (values.face, values.total))
    rows, cell = len(table.sample), table.shapes[0].cells[min(likely[0].cell, len(table.shapes[0].cells) - 1)]
    # Among faces, a stray 7 is a slip and no sign of totals.
    if answers.read_as == "faces" or (not_totals and not_faces <= not_totals):
        return 2 * not_faces <= len(both)
    if cell.bracket and (rows > 1 or (cell.role is Role.ROLL and cell.before[-1:] != ("rolls",))):
        return 4 * not_faces <= len(both)
    return not not_faces and (rows > 3 or bool(table.headings))


def _ends_hands(runs: list[list[str]]) -> bool:
    """Whether each run but the last is a shooter's, which ends on a 7."""
    ends = [values.as_total(run[-1]) for run in runs if run]
    sevens = [end is not None and TOTAL_OF_BYTE[end[0]] == 7 for end in ends]
    return sum(sevens) > 1 and all(sevens[:-1]) and len(set(map(len, runs))) > 1


def _choice(
    columns: Sequence[Column], words: str, read_as: str | None = None, *, down: bool = False
) -> Choice:
    numbers = tuple(dict.fromkeys(str(column.number) for column in columns))
    flag = f"--columns {shell_word(','.join(numbers))}" + (f" --as {read_as}" if read_as else "")
    answers: dict[str, object] = {"columns": numbers} | ({"read_as": read_as} if read_as else {})
    return Choice(words, flag + " --down" * down, answers | ({"down": True} if down else {}))


def _which(candidates: list[Column]) -> Finding:
    dice = [column for column in candidates if column.holds_faces][:3]
    as_written = "totals" if candidates[0].share(values.as_total) > 0.5 else None
    choices = [_choice(two, f"Faces from columns {listed(two)}", "faces") for two in combinations(dice, 2)]
    choices.append(_choice(candidates, "All of these, one column after the other", down=True))
    choices.append(_choice(candidates, "All of these, row by row", as_written))
    choices += [_choice([c], f"Rolls from column {c}") for c in candidates[:4] if c.role is not Role.DIE]
    return Finding(
        Layout(runs=candidates), f"columns {listed(candidates[:8])} could each hold the rolls", choices
    )


def _side_by_side(table: Table, columns: list[Column], candidates: list[Column], answers: Answers) -> Finding:
    """Several columns of rolls: a row for each shooter, a column for each, or a question."""
    across = [
        [value for row in rows for value in row] for rows in zip(*(c.rows for c in candidates), strict=True)
    ]
    if answers.down or (
        table.is_delimited and _ends_hands([c.values for c in candidates]) and not _ends_hands(across)
    ):
        return Finding(Layout(runs=candidates, down=True))
    filled = [[bool(row) for row in column.rows] for column in candidates]
    hangs = (
        all(each == sorted(each, reverse=True) for each in filled)
        and max(map(sum, filled)) > min(map(sum, filled)) + 1
    )
    cells = {column.cell for column in candidates}
    if table.is_delimited:
        beside_others = any(column.values for column in columns if column not in candidates)
        unclear = len(cells) > 1 and (bool(table.headings) or hangs or beside_others)
    else:
        # After a row's number and a comma may come a roll and a bet. After a space, it is a hand.
        numbered = re.match(r"\s*\d+[,;|\t]", table.sample[0][1]) and any(
            column.cell in cells for column in columns if column not in candidates
        )
        unclear = (numbered and len(across) > 3) or (
            len(across) > 2 and len(cells) > 1 and any(c.name for c in candidates[1:])
        )
    unlike = 0 < sum(column.creeps for column in candidates) < len(candidates)
    if (unclear or unlike) and not _ends_hands(across) and (table.headings or answers.read_as != "totals"):
        return _which(candidates)
    return Finding(Layout(runs=candidates))


def _candidates(table: Table, columns: list[Column]) -> list[Column]:
    def may_hold_rolls(column: Column) -> bool:
        if column.role is Role.LABEL or not column.values:
            return False
        spoilt = column.share(values.is_spoilt)
        share = column.share(
            lambda value: values.is_roll(value) or (len(value) > 4 and values.as_keys(value))
        )
        headed = bool(table.headings) and column.role in (Role.TOTAL, Role.DIE)
        return headed or (share + spoilt >= 0.4 and share > 0 and not column.counts)

    found = list(filter(may_hold_rolls, columns))
    if table.shapes[0].words and not table.is_delimited:
        cells = table.shapes[0].cells
        found = [
            c
            for c in found
            if cells[c.cell].bracket == "[" and cells[c.cell].values[1:] and c.role not in _NOT_ROLLS
        ] or found
    elif not table.is_delimited and (len(table.sample) < 3 or not found):
        # In a few bare lines, a value that is no roll is a slip and not a column of something else.
        found = [c for c in columns if c.role is not Role.LABEL and not (c.counts and columns[1:])]
    if table.headings and not found:
        # So that a column of dates or formulas is refused with its cause.
        return [c for c in columns if c.role is Role.ROLL and (not c.counts or len(columns) == 1)][:1]
    return [column for column in found if column.role not in _NOT_ROLLS] or found


def _likeliest(candidates: list[Column]) -> list[Column]:
    """Without those that only follow the shooter or the point."""

    def follows_point(column: Column) -> bool:
        gaps = sum(not row for row in column.rows) > 0.2 * len(column.rows) and not column.rows[0]
        return gaps and column.share(lambda value: values.total(value) in POINTS) == 1

    likely = [c for c in candidates if c.role in NAMES_ROLLS[:2] or not (c.creeps or follows_point(c))]
    return likely or candidates


def _dice(table: Table, columns: list[Column], candidates: list[Column], answers: Answers) -> Layout | None:
    named = [column for column in columns if column.role is Role.DIE and column.values]
    if len(named) == 2 and answers.read_as != "keys":
        return _checked(sorted(named, key=lambda column: "2" in column.name), columns)
    if answers.read_as in ("totals", "keys"):
        return None
    likely = _likeliest(candidates) if len(candidates) > 2 else candidates
    pairs = [column for column in likely if column.holds_pairs]
    if len(pairs) == 1:
        layout = _checked(pairs, columns)
        beside = {column.cell for column in likely if column not in layout.columns}
        # Bare lines may mix pairs and totals freely.
        return layout if layout.total or (pairs[0].cell not in beside and pairs[0].name) else None
    if layout_by_sums := _by_sums(columns, candidates):
        return layout_by_sums
    faces = [column for column in likely if column.role is not Role.TOTAL]
    faces = [column for column in faces if column.role is Role.ROLL] if len(faces) > 2 else faces
    return _checked(faces, columns) if _two_faces(table, faces, answers) else None


def _one_column(column: Column, columns: list[Column], answers: Answers) -> Finding:
    layout = Layout(runs=[column])
    counters = [c for c in columns if c.counts and c.holds_faces and not c.name and c.role is Role.NONE]
    if counters and column.holds_faces and column.role is Role.NONE and answers.read_as != "totals":
        if answers.read_as == "faces" or column.share(values.total) < 1:
            return Finding(Layout(sorted([counters[0], column], key=attrgetter("number"))))
        return Finding(layout, "these could be numbered totals or pairs of faces", (AS_TOTALS, AS_FACES))
    return Finding(layout)


def choose(table: Table, columns: list[Column], answers: Answers) -> Finding | None:
    """None for a table with nothing like a roll in it."""
    if answers.columns:
        return Finding(_named(columns, answers))
    if tally := _tally(columns, answers):
        return tally
    candidates = _candidates(table, columns)
    if dice := _dice(table, columns, candidates, answers):
        rest = [column for column in columns if column not in dice.columns and column.role not in _NOT_ROLLS]
        if dice.total and len(table.sample) > 1 and (more := _by_sums(rest, rest)):
            choices = [_choice(each.columns, f"Rolls {each}", "faces") for each in (dice, more)]
            return Finding(dice, f"columns {listed([*dice.dice, *more.dice])} each hold dice", choices)
        return Finding(dice)
    if not candidates:
        return None
    likely = _likeliest(candidates) if table.is_delimited or len(columns) > len(candidates) else candidates
    for role in (Role.TOTAL, Role.ROLL):
        if named := [column for column in likely if column.role is role]:
            likely = candidates = named
            break
    if len(likely) == 1:
        return _one_column(likely[0], columns, answers)
    return _side_by_side(table, columns, candidates, answers)
