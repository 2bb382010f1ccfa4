"""Which of a table's columns are the two dice of a roll. The surest sign is a third with their total."""

from collections.abc import Sequence
from itertools import combinations

from core.rolls.reader import values
from core.rolls.reader.columns import Column, Layout
from core.rolls.reader.roles import Role


def _agreement(layout: Layout) -> float:
    """The share of the first records in which the dice make the total."""
    records = list(zip(*(column.firsts[:60] for column in layout.columns), strict=True))
    made = [layout.total and fields[-1] and values.pair(layout.values(fields)[0]) for fields in records]
    return sum(map(bool, made)) / len(records)


def _checked(dice: Sequence[Column], columns: list[Column]) -> Layout:
    """These dice, with the column that holds their total if there is one."""
    others = [c for c in columns[:24] if c not in dice and not c.is_list and c.share(values.total)]
    layouts = [Layout(dice, are_dice=True, total=column) for column in others]
    fitting = [each for each in layouts if _agreement(each) >= 0.5 or each.columns[-1].role is Role.TOTAL]
    return max(fitting, key=_agreement, default=Layout(dice, are_dice=True))


def dice_by_sums(columns: list[Column], candidates: list[Column]) -> Layout | None:
    """Two faces and their total, which no heading is needed to recognise."""
    dice = [column for column in candidates if column.share(values.face) >= 0.5 and not column.is_list][:8]
    best = max((_checked(two, columns) for two in combinations(dice, 2)), key=_agreement, default=None)
    if not best or not best.total:
        return None
    if set(candidates) <= set(best.columns):
        return best if _agreement(best) >= 0.5 else None
    set_apart = best.rolls[0].cell == best.rolls[1].cell != best.total.cell and len(candidates) < 8
    return best if _agreement(best) >= 0.75 and (set_apart or len(best.total.rows) > 3) else None


def _look_like_dice(first: Column, second: Column, read_as: str | None) -> bool:
    both, table = first.values + second.values, first.table
    not_faces, not_totals = (sum(not test(value) for value in both) for test in (values.face, values.total))
    # Among faces, a stray 7 is a slip and no sign of totals.
    is_slip = not_totals and not_faces <= not_totals and not (first.is_background or second.is_background)
    if read_as == "faces" or is_slip:
        return 2 * not_faces <= len(both)
    if any(cell.bracket for cell in table.shapes[0].cells) and (table.sample[1:] or first.name != "rolls"):
        return 4 * not_faces <= len(both)
    return not not_faces and (len(table.sample) > 3 or bool(table.headings))


def dice_among(columns: list[Column], candidates: list[Column], read_as: str | None) -> Layout | None:
    """By their names, as pairs, by their sums or by their looks."""
    named = [column for column in columns if column.role is Role.DIE and column.values]
    if len(named) == 2 and read_as != "keys":
        return _checked(sorted(named, key=lambda column: "2" in column.name), columns)
    if read_as in ("totals", "keys"):
        return None
    likely = [column for column in candidates if not column.is_background] if candidates[2:] else candidates
    if len(pairs := [column for column in likely if column.holds_pairs]) == 1:
        layout = _checked(pairs, columns)
        # Bare lines may mix pairs and totals freely.
        is_alone = pairs[0].name and [column.cell for column in likely].count(pairs[0].cell) == 1
        return layout if layout.total or is_alone else None
    if by_sums := dice_by_sums(columns, candidates):
        return by_sums
    faces = [column for column in likely if column.role is not Role.TOTAL]
    if len(faces) > 2:
        faces = [column for column in faces if column.role is Role.ROLL]
    if len(faces) != 2 or faces[0].is_list or faces[1].is_list:
        return None
    return _checked(faces, columns) if _look_like_dice(faces[0], faces[1], read_as) else None
