"""Several columns of rolls: a row for each shooter, a column for each, a plain block, or a question."""

from collections.abc import Sequence
from itertools import accumulate, combinations, islice, pairwise

from core.game.rules import POINTS, event_of
from core.rolls.reader import values
from core.rolls.reader.columns import Column, are_fields, together
from core.rolls.reader.layouts import Layout, in_doubt
from core.rolls.reader.questions import AS_FACES, AS_TOTALS, DOWN, Answers, Choice
from core.rolls.reader.roles import Role
from core.rolls.reader.runs import as_run
from core.text.formatting import listed


def _choice(columns: Sequence[Column], words: str, then: Choice | None = None) -> Choice:
    numbers = tuple(dict.fromkeys(str(column.number) for column in columns))
    choice = Choice(words, f"--columns {','.join(numbers)}", {"columns": numbers})
    return choice.then(then)._replace(words=words) if then else choice


def _which(rolls: list[Column]) -> Layout:
    """A question, with all the ways of taking these columns."""
    dice = combinations([column for column in rolls if column.holds_faces][:3], 2)
    choices = [
        *(_choice(two, f"Faces from columns {listed(two)}", AS_FACES) for two in dice),
        _choice(rolls, "All of these, one column after the other", DOWN),
        _choice(rolls, "All of these, row by row", AS_TOTALS if rolls[0].share(values.as_total) else None),
        *(_choice([c], f"Rolls from column {c}") for c in rolls[:4] if c.role is not Role.DIE),
    ]
    return in_doubt(rolls, f"columns {listed(rolls[:8])} could each hold the rolls", *choices)


def _is_a_game(point: int | None, later: list[int | None]) -> bool:
    *earlier, last = (event_of(point, total or 0).decides for total in later)
    return point in POINTS and last and not any(earlier)


def split_games(columns: list[Column]) -> Layout | None:
    """A question, if one column has each game's come-out and the next has the rest of that game."""
    for first, later in pairwise(columns):
        if later.is_run and not (first.is_run or first.counts or first.is_background):
            totals = map(values.total_of, later.values)
            rows = [list(islice(totals, length)) for length in later.lengths]
            points = map(values.total_of, first.fields)
            games = [_is_a_game(point, row) for point, row in zip(points, rows, strict=False) if row]
            if any(games[:1]) and all(games[:-1]):  # the last may be unfinished
                return _which([first, later])
    return None


def _are_hands(ends: list[str], lengths: list[int]) -> bool:
    """Whether each run but the last is a shooter's, which ends on a 7."""
    sevens = [values.total_of(end) == 7 for end in ends]
    return sum(sevens) > 1 and all(sevens[:-1]) and len(set(lengths)) > 1


def _is_block(columns: list[Column], rolls: list[Column]) -> bool:
    """Whether columns are alike, and stand beside no other figures."""
    first, heights = rolls[0], [len(column.values) for column in rolls]
    if not first.shape.is_row and len(first.table) < 3 and len({column.name for column in rolls}) > 1:
        return True  # a line or two of prose
    if first.turns or are_fields(rolls) or any(column.is_apart for column in rolls[1:]):
        return False
    figures = [column for column in columns if column not in rolls and column.share(values.number)]
    counters = [column for column in columns if column.counts]
    if counters[1:] and any(column.fields[0] not in ("0", "1", "2") for column in counters):
        return False  # lists side by side, each with its own numbers
    are_numbered = len(rolls) > 2 and all(column.counts or column.role is Role.LABEL for column in figures)
    hang = first.shape.is_row and max(heights) > min(heights) + 1
    are_alike = len({(c.name, c.is_list, c.is_background and len(rolls) < 6) for c in rolls}) == 1
    return are_alike and not hang and (are_numbered or not figures or bool(first.name))


def as_block(columns: list[Column], rolls: list[Column], answers: Answers) -> Layout:
    """`rolls` are those of a table's columns that could hold them."""
    run = together(rolls)
    if any(column.measures(rolls[-1]) for column in rolls):
        return _which(rolls)
    if run.shape.is_row and not answers.down:
        ends = [run.values[n - 1] for n in accumulate(filter(None, run.lengths)) if n <= len(run.values)]
        down = _are_hands([column.values[-1] for column in rolls], [len(column.values) for column in rolls])
        if down != _are_hands(ends, run.lengths) and not (down and any(column.is_list for column in rolls)):
            return as_run(rolls, answers)._replace(down=down)
    if answers.down or (answers.read_as and not rolls[-1].name) or _is_block(columns, rolls):
        return as_run(rolls, answers)
    return _which(rolls)
