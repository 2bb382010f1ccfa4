"""Whether a table is a tally: rolls that are each listed once, beside how often they came."""

from core.rolls.reader import values
from core.rolls.reader.columns import Column
from core.rolls.reader.layouts import Layout, in_doubt
from core.rolls.reader.questions import AS_TALLY, AS_TOTALS
from core.rolls.reader.roles import Role
from core.text.errors import InputError


def tally_in(columns: list[Column], *, is_said: bool) -> Layout | None:
    """By a heading or by its order, unless the person has said so."""
    headed = [
        c for c in columns if c.role is Role.COUNT and c.values and not (c.counts and len(c.values) > 2)
    ]
    others = [c for c in columns if c not in headed and c.share(values.is_roll) > 0.8]
    dice = [column for column in others if column.role is Role.DIE]
    rolls = dice or [column for column in others if len(set(column.fields)) == len(column.fields)][:1]
    counts = headed[:1] or [c for c in columns if c not in rolls and c.share(str.isdigit) > 0.8]
    keys = list(zip(*(column.fields for column in rolls), strict=False))
    if not keys or not counts or not len(set(keys)) == len(keys) == len(counts[0].fields):
        return None
    names = [Role.ROLL] if dice else [Role.ROLL, Role.TOTAL]
    if any(c.role in names and c.holds(values.total) for c in others if c not in rolls + counts):
        return None  # it stands beside the log itself
    if headed and sorted(rolls[0].fields) == list("123456"):
        raise InputError("This counts the faces of single dice. A check needs both dice of each roll.")
    totals = [values.total(key[0]) or 0 for key in keys]
    are_totals = all(totals) and len(totals) > 3 and not dice
    in_order = are_totals and sorted(totals) in (totals, totals[::-1])
    if is_said or (headed and len(keys) > 1) or (in_order and len(keys) > 8):
        return Layout(rolls, dice, times=counts[0])
    falls = counts[0].fields[0] and max(counts[0].steps, default=1) == 0 and min(counts[0].steps) < 0
    commonest_first = are_totals and len(keys) > 4 and falls
    if len(counts) == 1 and (in_order or commonest_first):
        return in_doubt(rolls, f"column {rolls[0]} is like a tally of totals", AS_TALLY, AS_TOTALS)
    return None
