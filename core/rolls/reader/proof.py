"""Prove which fields of some records hold the roll, and rule the other numbers out."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from core.game.dice import TOTALS
from core.game.rules import point_after
from core.rolls.log import Log
from core.rolls.reader.fields import Field, Records, holds_rolls, most
from core.rolls.reader.names import VERBS, Role, could_count_rolls, words_of
from core.rolls.reader.printouts import LONGEST_LINE, Printout
from core.rolls.reader.prose import EMPTY_BRACKETS, called_total, is_a_mark, is_named_otherwise
from core.rolls.reader.values import face, faces, number, pair, total

_FEWEST_SUMS = 3  # records, below which numbers with no names could add up by chance
_MOST_FIELDS = 12  # that are tried for sums


class RollFields(NamedTuple):
    """The fields that hold the roll: two dice, one field with both, a total, or dice and their total."""

    dice: tuple[Field, ...] = ()
    total: Field | None = None

    @property
    def all(self) -> list[Field]:
        """The dice and then the total."""
        return [*self.dice, self.total] if self.total else list(self.dice)


def _sum_of(dice: Sequence[str]) -> int | None:
    if len(dice) == 1:
        roll = faces(dice[0])
        return roll.total if roll else None
    both = list(map(face, dice))
    return sum(filter(None, both)) if all(both) else None


def adds_up(dice: Sequence[Field], sums: Field) -> bool:
    """Tell whether dice make a field's totals. A few records that disagree are asked about later."""
    opening = zip(*(field.opening for field in (sums, *dice)), strict=True)
    records = [(stated, thrown) for stated, *thrown in opening if stated and thrown[0]]
    agreeing = sum(1 for stated, thrown in records if (total(stated) or 0) == _sum_of(thrown))
    named = [field for field in (*dice, sums) if field.role in (Role.ROLL, Role.DIE)]
    is_named = any(not could_count_rolls(field.name) for field in named)
    if agreeing < _FEWEST_SUMS:
        return is_named and agreeing == len(records) > 0
    return agreeing >= 0.75 * len(records)


def by_sums(records: Records) -> Iterator[RollFields]:
    """Yield each two faces, in one field or two, that add up to another field."""
    fields = [field for field in records.fields if field.in_range][:_MOST_FIELDS]
    for both, sums in permutations(fields, 2):
        if most(faces, both.sample) and adds_up([both], sums):
            yield RollFields((both,), sums)
    for dice in combinations([field for field in fields if field.has_faces], 2):
        for sums in fields:
            if sums not in dice and adds_up(dice, sums):
                yield RollFields(_in_order(dice), sums)


def _in_order(dice: Sequence[Field]) -> tuple[Field, ...]:
    """Put 'Die 1' before 'Die 2', wherever their columns are."""
    return tuple(sorted(dice, key=lambda die: die.role is Role.DIE and die.name.endswith("2")))


def _could_be_lengths(field: Field, records: Records) -> bool:
    """Tell whether a field called 'Rolls' could say how many rolls each game or shooter had."""
    if not could_count_rolls(field.name) or not all(map(number, field.sample)):
        return False
    turns = [each.sample for each in records.fields if each.role is Role.TURN]
    return records.is_printout or any(len(set(turn)) == len(turn) > 1 for turn in turns)


def roll_fields(records: Records) -> RollFields | None:
    """Return the fields that are proved to hold the roll, by their sums or their names, or None."""
    dice = [field for field in records.fields if field.role is Role.DIE and field.sample]
    summed = [roll for roll in by_sums(records) if len(dice) != 2 or set(roll.dice) == set(dice)]
    if summed:
        return summed[0]
    named = [field for field in records.fields if field.role is Role.ROLL and field.in_range]
    named = [field for field in named if not field.is_counter and not _could_be_lengths(field, records)]
    if len(dice) == 2:
        return RollFields(_in_order(dice), named[0] if named else None)
    with_both = [field for field in named if most(pair, field.sample)]
    totals = [field for field in named if field not in with_both]
    if with_both:
        return RollFields((with_both[0],), totals[0] if totals else None)
    return RollFields((), totals[0]) if totals else None


class Game:
    """The game that a log's rolls make. It tells what a number on any line could be repeating."""

    def __init__(self, log: Log) -> None:
        self._lines = log.lines
        self._totals = log.totals

    @cached_property
    def _points(self) -> list[int | None]:
        """The point before each roll, and then after the last."""
        points: list[int | None] = [None]
        for rolled in self._totals:
            points.append(point_after(points[-1], rolled))
        return points

    def last_roll(self, line: int) -> int | None:
        """Return the total that was rolled on a line, or last before it."""
        rolled = bisect_right(self._lines, line + 1)
        return self._totals[rolled - 1] if rolled else None

    def is_the_point(self, line: int, value: str) -> bool:
        """Tell whether a value is the point just before or just after the last roll."""
        rolled = bisect_right(self._lines, line + 1)
        return (total(value) or 0) in self._points[max(0, rolled - 1) : rolled + 1]

    def is_a_repeat(self, line: int, value: str) -> bool:
        """Tell whether a value only repeats the last roll or the point."""
        return (total(value) or 0) == self.last_roll(line) or self.is_the_point(line, value)


def _is_ruled_out(field: Field, *, in_prose: bool) -> bool:
    """Tell whether a field is no roll: as a counter, by its name or by its range."""
    if field.is_counter:
        return True
    if in_prose:
        return is_named_otherwise(field.name) or not any(map(holds_rolls, field.sample))
    if field.role is Role.COUNT:  # the records could be a tally
        return False
    return field.role in (Role.TURN, Role.OTHER) or not field.in_range or _is_money(field)


def _is_money(field: Field) -> bool:
    """Tell whether a field runs past the totals, with some values that could not be two faces."""
    large = [value for value in field.sample if (number(value) or 0) > TOTALS[-1]]
    return 4 * len(large) > len(field.sample) and not all(map(faces, large))


def objection(field: Field, lines: Sequence[int], game: Game, *, in_prose: bool) -> int | None:
    """Return the first line on which a field could hold a roll, or None if the field is ruled out."""
    is_point = field.role is Role.POINT
    if not is_point and _is_ruled_out(field, in_prose=in_prose):
        return None
    for record, line in enumerate(lines):
        value = field.value(record)
        if is_point and total(value) and not game.is_the_point(line, value):
            return line
        if not is_point and value and not game.is_a_repeat(line, value):
            return line
    return None


def _has_mark_for_roll(line: str, roll_names: set[str]) -> bool:
    """Tell whether a mark follows the name of the roll, as in 'Total: ?'."""
    pairs = re.findall(r"(\w+)[\s:=]++(?=(\S++)(?!\s*\d))", re.sub(EMPTY_BRACKETS, "?", line.lower()))
    return any(word in roll_names and is_a_mark(after) for word, after in pairs)


def doubtful_lines(printout: Printout, records: Records, game: Game) -> Iterator[int]:
    """Yield lines of a printout, other than its records, that could hold a roll or contradict the game."""
    lines_of = defaultdict(list)
    for line in records.other_lines:
        lines_of[printout.lines[line]].append(line)
    roll_names = {field.name for field in records.fields if field.role is Role.ROLL}
    entries: dict[tuple[int, str], list[tuple[int, str]]] = defaultdict(list)
    for text, lines in lines_of.items():
        numbers = printout.numbers[text]
        lacks_its_roll = not numbers and roll_names & VERBS & set(words_of(text))
        if len(text) > LONGEST_LINE or lacks_its_roll or _has_mark_for_roll(text, roll_names):
            yield lines[0]
        elif not numbers and (called := called_total(text)):
            yield from (line for line in lines if called != game.last_roll(line))
        for position, each in enumerate(numbers):
            entries[position, each.name] += [(line, each.value) for line in lines]
    for (position, name), found in entries.items():
        found.sort()
        lines = [line for line, _ in found]
        field = Field(position, name, [value for _, value in found])
        if name in roll_names:  # it is named as the rolls are, in a line of another shape
            yield lines[0]
        elif (objected := objection(field, lines, game, in_prose=True)) is not None:
            yield objected
