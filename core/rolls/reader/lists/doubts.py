"""Ask about a list whose every value could be a roll, but whose layout says that some may not be."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from core.game.rules import point_after
from core.rolls.reader.fields import Records
from core.rolls.reader.lists.lines import ListLine
from core.rolls.reader.names import Role, role_of
from core.rolls.reader.questions import Doubt, Way
from core.rolls.reader.values import (
    CALLS,
    as_faces,
    as_keys,
    as_totals,
    face,
    faces,
    is_dashed,
    joint,
    number,
    pair,
    total,
)

AS_TOTALS: Way = {"read_as": "totals"}
AS_FACES: Way = {"read_as": "faces"}
AS_KEYS: Way = {"read_as": "keys"}
_FEWEST_FACES = 6  # fewer small numbers than this, such as 4 4, are totals
_FEWEST_IN_A_PATTERN = 4  # lines or triples, below which a pattern is often chance
_FEWEST_RISING_HANDS = 8  # the first rolls of fewer hands too often rise by chance
Rows = Sequence[list[str]]  # the values of each line


def notation_of(rows: Rows, counts: Counter[str]) -> str:
    """Return the name of the one notation that most values are in, or ask if there could be two."""

    def how_many(test: Callable[[str], object]) -> int:
        return sum(count for value, count in counts.items() if test(value))

    size = counts.total()
    if how_many(face) >= 0.75 * size and not how_many(lambda value: total(value) and not face(value)):
        return _notation_of_small_numbers(rows, counts)
    if how_many(total) == size == how_many(as_faces):
        raise Doubt("These could be totals or pairs of faces.", AS_TOTALS, AS_FACES)
    runs = [value for value in counts if len(value) > 2 and as_keys(value)]
    if how_many(as_keys) == size and 2 * sum(counts[run] for run in runs) >= size:
        if how_many(as_faces) == size or sum(map(len, runs)) < _FEWEST_IN_A_PATTERN:
            raise Doubt("These could be one key a roll, or something else.", AS_KEYS, AS_FACES)
        return "keys"
    kinds = {_kind(value) for value in counts if as_totals(value)}
    if len(kinds) > 1 and how_many(as_faces) < size:
        raise Doubt("The rolls are written in more than one way.", AS_TOTALS, AS_FACES)
    if len({joint(value) for value in counts if pair(value)}) > 1:
        raise Doubt("The faces are joined by more than one sign, so some could be dates.", AS_FACES)
    like_faces = how_many(lambda value: as_faces(value) or joint(value) is not None)
    if like_faces and like_faces >= how_many(lambda value: total(value) or is_dashed(value)):
        if "total" in kinds and any(map(pair, counts)):
            raise Doubt("Some values could be totals or pairs of faces.", AS_TOTALS, AS_FACES)
        return "faces"
    return "totals"


def _kind(value: str) -> str:
    if pair(value):
        return "pair"
    return "dashed" if is_dashed(value) or joint(value) else "total"


def _notation_of_small_numbers(rows: Rows, counts: Counter[str]) -> str:
    """Tell totals from the faces of single dice, where no number is too large for a die."""
    widths = set(map(len, rows))
    could_be_totals = all(map(total, counts))
    is_two_a_line = widths == {2} and len(rows) > 1
    if counts.total() < _FEWEST_FACES and not is_two_a_line:
        return "totals"
    if could_be_totals:
        raise Doubt("These could be totals or pairs of faces.", AS_TOTALS, AS_FACES)
    if len(rows) == 2 and len(widths) == 1 and not is_two_a_line:
        raise Doubt("Each line could be one die.", AS_FACES | {"down": True}, AS_FACES)
    return "faces"


def ends_in_seven(row: list[str]) -> bool:
    """Tell whether the last value of a line is a 7, as a total or as two faces."""
    roll = faces(row[-1])
    return (roll.total if roll else total(row[-1])) == 7


def are_hands(rows: Rows) -> bool:
    """Tell whether each line runs up to a 7, as a hand does. The last of several may be unfinished."""
    return len(rows) > 1 and all(map(ends_in_seven, rows if len(rows) == 2 else rows[:-1]))


def check_ends(rows: Rows, with_drop: Way) -> None:
    """Ask if the first or the last value of each line could be something other than a roll.

    `with_drop` is whatever else the answer that drops such a value needs.
    """
    if len(rows) < 2 or all(len(row) == 1 for row in rows):
        return
    ends = {"first": 0, "last": -1}
    if are_hands(rows):
        # The last value is the seven-out, and the first values of only two hands are no pattern.
        ends = {"first": 0} if len(rows) > 2 else {}
    for end, at in ends.items():
        if what := _what_an_end_does(rows, at):
            cause = f"The {end} value of each line {what}, so it may not be a roll."
            raise Doubt(cause, {"drop": end} | with_drop, AS_TOTALS, AS_FACES)


def _what_an_end_does(rows: Rows, at: int) -> str | None:
    if all(len(row) <= 2 for row in rows) and _is_the_point(rows, at):
        return "is the point"
    ends = [number(row[at].rstrip(".)")) for row in rows]
    numbers = [each for each in ends if each is not None]
    if len(numbers) < len(ends):
        return None
    steps = {after - before for before, after in pairwise(numbers)}
    if steps == {0}:
        return "is the same"
    fewest = _FEWEST_RISING_HANDS if are_hands(rows) else _FEWEST_IN_A_PATTERN
    if steps == {1} or (min(steps) >= 0 and len(rows) >= fewest):
        return "counts up"
    if steps == {-1} and len(rows) > 2:
        return "counts down"
    if all(each == len(row) - 1 for each, row in zip(numbers, rows, strict=True)):
        return "counts the line"
    return None


def _is_the_point(rows: Rows, at: int) -> bool:
    """Tell whether one end of each line of two values is the point that the other values make."""
    point = None
    for row in rows:
        before = point
        point = point_after(point, total(row[-1 - at]) or 7)
        if len(row) == 2 and (total(row[at]) or 0) not in (before, point):
            return False
    return True


def lone_numbers_alternate(rows: Rows) -> bool:
    """Tell whether lines of one number take turns with longer lines, as bets or page numbers would."""
    is_lone = [len(row) == 1 and number(row[0]) is not None for row in rows]
    if not any(is_lone) or all(len(row) == 1 for row in rows) or are_hands(rows):
        return False
    if len(rows) > 2 and len({len(row) for row in rows[:-1]}) == 1 and not is_lone[0]:
        return False  # lines of one length, and what was left over
    neighbours = set(pairwise(is_lone))
    return (True, True) not in neighbours or (False, False) not in neighbours


def check_sums(values: Sequence[str]) -> None:
    """Ask if totals come in threes, of which two add up to the third."""
    numbers = [total(value) or 0 for value in values]
    triples = list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=False))
    adding_up = [each for each in triples if all(each) and 2 * max(each) == sum(each)]
    if len(triples) > 1 and len(adding_up) > 0.8 * len(triples):
        ways = [{"pattern": "{die1} {die2} {total}"}, {"pattern": "{total} {die1} {die2}"}, AS_TOTALS]
        raise Doubt("These could be totals, or faces beside their totals.", *ways)


def check_calls(rows: Rows) -> None:
    """Ask about a call straight after its own total, which could be the same roll."""
    for row in rows:
        for before, value in pairwise(row):
            if value in CALLS and number(before) == CALLS[value]:
                raise Doubt(f"'{before} {value}' could be one roll or two.", AS_TOTALS)


def check_title(above: ListLine, rows: Rows) -> None:
    """Ask if the line above a list is really the headings of columns that are lined up with spaces."""
    known = [word for word in above.values if role_of(word) is not Role.UNKNOWN]
    is_headings = above.is_note and len(known) > 1 and 2 * len(known) > len(above.values)
    if is_headings and len(rows) > 1 and 1 < max(map(len, rows)) <= len(above.values):
        raise Doubt("Several columns could each hold rolls.", AS_TOTALS, AS_FACES)


def check_columns(grid: Records | None, rows: Rows) -> None:
    """Ask if a list stands in columns that have headings or gaps, since they could be different things."""
    if grid is None:
        return
    fields = grid.of_numbers
    if len(fields) == 1 and fields[0].role in (Role.OTHER, Role.POINT, Role.DIE, Role.COUNT):
        raise Doubt(f"The heading of {fields[0]} does not say that it holds rolls.", AS_TOTALS, AS_FACES)
    if len(fields) < 2:
        return
    if sum(1 for field in fields if field.name) > 1:
        raise Doubt("Several columns could each hold rolls.", AS_TOTALS, AS_FACES)
    if grid.separator is None or are_hands(rows):
        return
    for record, line in enumerate(grid.lines[:-1]):
        filled = [bool(field.value(record)) for field in fields]
        if any(filled) and not all(filled) and len(grid.places(line)) == len(grid.fields):
            raise Doubt("The columns have gaps, so they could run across or down.", AS_TOTALS, AS_FACES)
