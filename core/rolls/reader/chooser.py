"""Which of a table's columns hold the rolls. Every form of log comes here."""

from collections.abc import Sequence
from itertools import chain, combinations

from core.errors import InputError, quoted
from core.formatting import listed, shell_word
from core.rolls.reader import values
from core.rolls.reader.columns import Column, Layout
from core.rolls.reader.dice import dice_among, dice_by_sums
from core.rolls.reader.questions import AS_FACES, AS_TALLY, AS_TOTALS, DOWN, Answers, Choice, Question
from core.rolls.reader.roles import NOT_ROLLS, Role


def _in_doubt(layout: Layout, cause: str, *choices: Choice) -> Layout:
    return layout._replace(doubt=Question(f"From {layout.table.start}, {cause}.", *choices))


def _choice(columns: Sequence[Column], words: str, then: Choice | None = None) -> Choice:
    numbers = tuple(dict.fromkeys(str(column.number) for column in columns))
    choice = Choice(words, f"--columns {shell_word(','.join(numbers))}", {"columns": numbers})
    return choice.then(then)._replace(words=words) if then else choice


def _as_answered(columns: list[Column], answers: Answers) -> Layout:
    chosen: list[Column] = []
    for name in answers.columns:
        matches = [c for c in columns if name.strip().lower() in (str(c.number), c.name.lower())]
        if not matches:
            raise InputError(f"There is no column {quoted(name)}. The columns are {listed(columns[:20])}.")
        chosen += [column for column in matches if column.cell == matches[0].cell]
    if answers.read_as == "tally" and len(chosen) == 2:
        return Layout(chosen[:1], times=chosen[1])
    dice = [column for column in chosen if column.holds_faces]
    are_dice = answers.read_as == "faces" or (len(dice) > 1 and not answers.read_as)
    if are_dice and len(chosen) in (2, 3) and not answers.down and not chosen[0].holds_pairs:
        dice = dice[:2] if len(dice) > 1 else chosen[:2]
        return Layout(dice, are_dice=True, total=next((c for c in chosen if c not in dice), None))
    return Layout(chosen, down=answers.down)


def _tally(columns: list[Column], *, is_said: bool) -> Layout | None:
    """Rolls that are each listed once, beside how often they came."""
    single = [column for column in columns if not column.is_list]
    headed = [c for c in single if c.role is Role.COUNT and not (c.counts and len(c.rows) > 2)][:1]
    labels = [column for column in single if column not in headed and column.share(values.is_roll) > 0.6]
    dice = [column for column in labels if column.role is Role.DIE]
    labels = dice if len(dice) == 2 else labels[:1]
    counts = headed or [c for c in single if c not in labels and len(c.steps) + 1 > 0.8 * len(c.values) > 0]
    keys = list(zip(*(column.firsts for column in labels), strict=True))
    if not keys or not counts or len(set(keys)) < len(keys):
        return None
    label, layout = labels[0], Layout(labels, are_dice=len(labels) == 2, times=counts[0])
    if headed and sorted(label.firsts) == list("123456"):
        raise InputError("This counts the faces of single dice. A check needs both dice of each roll.")
    in_order = len({step > 0 for step in label.steps}) == 1 and label.share(values.total) == 1
    if is_said or (headed and len(keys) > 1) or (in_order and len(keys) > 8):
        return layout
    if in_order and len(keys) > 3 and len(counts) == 1 and not layout.are_dice:
        return _in_doubt(layout, f"column {label} is in order, like a tally of totals", AS_TALLY, AS_TOTALS)
    return None


def _are_hands(runs: list[list[str]]) -> bool:
    """Whether each run but the last is a shooter's, which ends on a 7."""
    sevens = [values.total_of(run[-1]) == 7 for run in runs if run]
    return sum(sevens) > 1 and all(sevens[:-1]) and len(set(map(len, runs))) > 1


def _is_block(columns: list[Column], rolls: list[Column]) -> bool:
    """Whether columns are alike, and stand beside no other figures."""
    cells, lengths = {column.cell for column in rolls}, [len(column.values) for column in rolls]
    is_grid, are_many = rolls[0].table.is_grid, len(rolls) > 2 or rolls[-1].is_list
    figures = [column for column in columns if column not in rolls and column.share(values.number)]
    beside = [column for column in figures if is_grid or column.cell in cells]
    if any(not (column.counts and are_many) for column in beside):
        return False
    hang = is_grid and len(cells) > 1 and max(lengths) > min(lengths) + 1
    return not hang and len({column.is_background for column in rolls}) == 1


def _side_by_side(columns: list[Column], rolls: list[Column], answers: Answers) -> Layout:
    """Several columns of rolls: a row for each shooter, a column for each, or a question."""
    table, rows = rolls[0].table, zip(*(column.rows for column in rolls), strict=True)
    across = not answers.down and _are_hands([list(chain(*row)) for row in rows])
    down = answers.down or (table.is_grid and _are_hands([column.values for column in rolls]))
    if across != down:
        return Layout(rolls, down=down)
    apart = [column for column in rolls if column.cell != rolls[0].cell]
    # In free text, a bracket or a sign between single values parts them as surely as a name.
    are_single = not table.is_grid and not any(column.is_list for column in rolls)
    stand_apart = any(column.name or are_single for column in apart) and (table.is_grid or table.sample[2:])
    if not stand_apart and (answers.read_as == "totals" or _is_block(columns, rolls)):
        return Layout(rolls)
    dice = combinations([column for column in rolls if column.holds_faces][:3], 2)
    choices = [
        *(_choice(two, f"Faces from columns {listed(two)}", AS_FACES) for two in dice),
        _choice(rolls, "All of these, one column after the other", DOWN),
        _choice(rolls, "All of these, row by row", AS_TOTALS if rolls[0].share(values.as_total) else None),
        *(_choice([c], f"Rolls from column {c}") for c in rolls[:4] if c.role is not Role.DIE),
    ]
    return _in_doubt(Layout(rolls), f"columns {listed(rolls[:8])} could each hold the rolls", *choices)


def _one_column(first: Column, column: Column, read_as: str | None) -> Layout:
    """A `first` column that counts a few rows may just as well be a die."""
    nameless_faces = all(each.share(values.face) == 1 and not each.name for each in (first, column))
    if first is column or not (first.counts and nameless_faces) or first.role is Role.LABEL:
        return Layout([column])
    if read_as == "faces" or (column.share(values.total) < 1 and not read_as):
        return Layout([first, column], are_dice=True)
    cause = "these could be numbered totals or pairs of faces"
    return Layout([column]) if read_as else _in_doubt(Layout([column]), cause, AS_TOTALS, AS_FACES)


def _candidates(columns: list[Column]) -> list[Column]:
    """Those whose values could be rolls, or whose headings say that they should be."""
    table, shape = columns[0].table, columns[0].table.shapes[0]
    filled = [c for c in columns if c.values and c.role is not Role.LABEL and not (c.counts and columns[1:])]
    headed = [c for c in columns if c.values and table.headings and c.role in (Role.TOTAL, Role.DIE)]
    headed = [c for c in headed if not (c.counts and len(c.steps) > 8 and filled)]  # a tally beside the log
    found = [c for c in columns if c in headed or (c in filled and c.share(values.is_roll) >= 0.4)]
    if table.is_grid:
        # So that a column of dates or formulas is refused with its cause.
        found = found or [c for c in filled if c.role is Role.ROLL or c.share(values.is_roll)]
    elif shape.words:
        lists = [at for at, cell in enumerate(shape.cells) if cell.bracket == "[" and len(cell.values) > 1]
        found = [c for c in found if c.cell in lists] or [c for c in found if not c.counts]
    elif not found or len(table.sample) < 3:
        found = filled  # in a few bare lines, a value that is no roll is a slip
    return [column for column in found if column.role not in NOT_ROLLS] or found


def choose(columns: list[Column], answers: Answers) -> Layout | None:
    """None for a table with nothing like a roll in it."""
    if answers.columns:
        return _as_answered(columns, answers)
    if answers.read_as in (None, "tally") and (tally := _tally(columns, is_said=bool(answers.read_as))):
        return tally
    if not (candidates := _candidates(columns)):
        return None
    if dice := dice_among(columns, candidates, answers.read_as):
        rest = [column for column in candidates if column not in dice.columns]
        if dice.total and dice.table.sample[1:] and (more := dice_by_sums(rest, rest)):
            choices = [_choice(each.columns, f"Rolls {each}", AS_FACES) for each in (dice, more)]
            return _in_doubt(dice, f"columns {listed([*dice.rolls, *more.rolls])} each hold dice", *choices)
        return dice
    if len(columns) > 1 and columns == candidates and columns[0].cell == columns[-1].cell:
        return _side_by_side(columns, columns, answers)  # nothing but values that stand together
    likely = [column for column in candidates if not column.is_background] or candidates
    named = [c for c in likely if c.role is Role.TOTAL] or [c for c in likely if c.role is Role.ROLL]
    if len(named or likely) == 1:
        return _one_column(columns[0], (named or likely)[0], answers.read_as)
    return _side_by_side(columns, named or candidates, answers)
