"""Read the rolls out of records, from fields that were proved or that the user named."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, count, filterfalse
from operator import not_

from core.rolls.log import Log
from core.rolls.reader.document import SHOWN_LINES, Document
from core.rolls.reader.fields import Field, Records, is_value, most, split_cell
from core.rolls.reader.names import Role, role_of
from core.rolls.reader.proof import Game, RollFields, doubtful_lines, objection
from core.rolls.reader.prose import loose_rolls
from core.rolls.reader.questions import READ_NOTES, SKIP_NOTES, Doubt
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.taking import Taking
from core.rolls.reader.values import (
    NOTATIONS,
    Notation,
    as_faces,
    as_one_roll,
    face,
    faces,
    joint,
    total,
    why_not,
)
from core.text.errors import quoted
from core.text.formatting import listed
from core.text.workbooks import UNSTORED

_FOOTER = re.compile(r"\s*(?:grand |sub)?(?:totals?|sum|summe|average|mean|count|all)\b[\s:]*", re.IGNORECASE)
_MOST_LABELS = 50


def footers(records: Records) -> set[int]:
    """Return the records that begin with a word such as 'Total', and so sum up the others."""
    if records.is_printout:
        return set()
    cells = records.fields[0].cells
    words = set(filterfalse(str.isdecimal, cells))
    found = set(filter(_FOOTER.fullmatch, words))
    return {at for at, cell in enumerate(cells) if cell in found} if found else set()


def _empty(items: Iterable[str | bytes]) -> Iterator[int]:
    """Yield the position of each item that is empty."""
    return compress(count(), map(not_, items))


def _joined(cells: Sequence[str], roll: RollFields) -> str:
    """Write the cells of one record's roll as one value, such as 2-4=6."""
    values = [cell.strip().lower() for cell in cells]
    dice = values[: len(roll.dice)]
    stated = values[-1] if roll.total else ""
    if not any(dice):
        return "" if dice and stated in ("0", UNSTORED) else stated  # a formula adds empty dice up to 0
    one_die = face if len(dice) == 2 else faces
    both = "-".join(str(one_die(die) or die or "?") for die in dice)
    return both if stated in ("", UNSTORED) else f"{both}={total(stated) or stated}"


def _notation(field: Field, read_as: str | None) -> Notation:
    """Return how the cells of one field are written. A cell may hold a whole hand."""
    if read_as == "keys" or (read_as == "faces" and most(as_faces, field.sample)):
        return NOTATIONS[read_as]
    like_faces = most(lambda value: faces(value) and not total(value), field.sample)
    could_be_short_hands = field.name.lower().endswith("rolls") and not all(map(faces, field.sample))
    if like_faces and read_as != "totals" and not could_be_short_hands:
        return as_faces
    is_a_hand = any(len(split_cell(value)) > 1 and not as_one_roll(value) for value in field.sample)
    has_pairs = most(lambda value: joint(value) is not None, field.sample)
    is_plural = field.name.lower().endswith("s")
    return _as_hand if is_a_hand and (is_plural or read_as or not has_pairs) else as_one_roll


def _as_hand(value: str) -> bytes | None:
    """Read a cell that lists several rolls."""
    if total(value):
        return as_one_roll(value)
    rolls = [as_one_roll(part) or b"" for part in split_cell(value)]
    return b"".join(rolls) if all(rolls) else None


class Reading(Taking):
    """The reading of some records."""

    def __init__(self, document: Document, recipe: Recipe, records: Records) -> None:
        super().__init__(document, recipe)
        self.records = records
        self.footers = footers(records)
        if records.heading is not None:
            self.use([records.heading])
        for at in records.run_on:  # told, because a stray quote could swallow rolls in this way
            self.skip(at, "the rest of a quoted cell, read with the row above")

    def rolls_of(self, roll: RollFields) -> list[bytes]:
        """Return the rolls of each record, which are none for one that is empty, bad or a footer."""
        notation = as_one_roll if roll.dice else _notation(roll.all[0], self.recipe.read_as)

        @cache
        def rolls_in(*cells: str) -> bytes:
            return notation(_joined(cells, roll)) or b""

        rolls = list(map(rolls_in, *(field.cells for field in roll.all)))
        for record in self.footers:
            rolls[record] = b""
        for record in _empty(rolls):
            value = _joined([field.cells[record] for field in roll.all], roll)
            if value and not self._is_no_record(record):
                self.bad(self.records.lines[record], why_not(value, notation))
        return rolls

    def _is_no_record(self, record: int) -> bool:
        """Tell whether a row is a footer, the headings again, or has no word or figure."""
        line = self.document.lines[self.records.lines[record]]
        heading = self.records.heading
        if heading is not None and line.lower().split() == self.document.lines[heading].lower().split():
            return True
        return record in self.footers or not re.search(r"[^\W_]", line)

    def labels_in(self, column: str) -> list[str]:
        """Return each record's label, as it was typed."""
        field = self.records.field(column)
        labels = list(map(str.strip, field.cells))
        if self.document.typed:
            for record, line in enumerate(self.records.lines):
                if labels[record] and self.document.typed[line] != self.document.lines[line]:
                    start = self.records.places(line)[field.position].start
                    labels[record] = self.document.as_typed(line, labels[record], start)
        return labels

    def take_records(self, rolls: Sequence[bytes], fields: Sequence[Field]) -> None:
        """Put each record's rolls in the log, with their labels and their places."""
        self.take(self.records.lines, rolls)
        if self.recipe.by:
            self.label(self.labels_in(self.recipe.by), rolls)
        for line in compress(self.records.lines[:SHOWN_LINES], rolls):
            places = self.records.places(line)
            self.mark(line, [places[field.position] for field in fields if field.position < len(places)])

    def finish(self, fields: Sequence[Field], checked_by: Field | None = None) -> Log:
        """Return the log, with an account of the fields that were read and left out."""
        others = [
            field for field in self.records.fields if field.sample and field not in (*fields, checked_by)
        ]
        self.log.left_out += [str(field) for field in others if field.has_numbers or field.name]
        if self.records.is_printout and not self.recipe.columns:
            first = self.document.lines[self.records.lines[0]].strip()
            return self.finished(f"from lines like {quoted(first, 40)}")
        for field in others:
            if field.name and 1 < len(set(field.sample)) <= min(_MOST_LABELS, len(field.sample) - 1):
                self.log.label_choices.append(field.name)
        noun = "column" if len(fields) == 1 else "columns"
        source = f"from {noun} {listed(field.title for field in fields)}"
        if checked_by:
            source += f", checked against {checked_by}"
        for field in others:
            if field.counts_down:
                source += f" ({field} counts down, so the newest roll may be first)"
        return self.finished(source)


class _ProvedReading(Reading):
    """A reading that must also rule out every number that it does not take."""

    def read(self, roll: RollFields) -> Log:
        if len(self.records.numbered_rolls) > 2:  # two could be the dice
            raise Doubt("Several columns could each hold rolls.")
        rolls = self.rolls_of(roll)
        if self.footers and any(rolls[min(self.footers) :]) and self.recipe.notes != "skip":
            line = self.records.lines[min(self.footers)] + 1
            raise Doubt(f"Line {line} could end the rolls, but more rows follow it.", SKIP_NOTES)
        if roll.dice and roll.total:
            self._settle_totals_without_dice(roll.dice[0], roll.total, rolls)
        elif not roll.dice:
            self._check_kinds_of_record(rolls)
        self.take_records(rolls, roll.all)
        game = Game(self.log)
        for field in self.records.of_numbers:
            if field not in roll.all:
                self._rule_out(field, game)
        if self.records.is_printout:
            self._settle_other_lines(game)
            self.settle_comments()
        else:
            self.skip_titles(self.records.other_lines)
            self._check_rows_without_rolls(rolls)
        return self.finish(roll.dice, roll.total) if roll.dice else self.finish(roll.all)

    def _rule_out(self, field: Field, game: Game) -> None:
        line = objection(field, self.records.lines, game, in_prose=self.records.is_printout)
        if line is not None and field.role is Role.POINT:
            raise Doubt(f"On line {line + 1}, {field} is not the point that the rolls make.")
        if line is not None:
            raise Doubt(f"Several columns could each hold rolls: nothing rules out {field}.")

    def _settle_totals_without_dice(self, die: Field, sums: Field, rolls: list[bytes]) -> None:
        """Decide whether records with a total and no dice are rolls, or only repeat one."""
        bare = [at for at in _empty(map(str.strip, die.cells)) if rolls[at]]
        numbered = any(field.is_counter and "roll" in field.name.lower() for field in self.records.fields)
        if not bare or self.recipe.notes == "read" or (numbered and self.recipe.notes is None):
            return
        for record in bare:
            rolls[record] = b""
        rest = Taking(self.document, self.recipe)
        rest.take(self.records.lines, rolls)
        game = Game(rest.log)
        for record in bare:
            line = self.records.lines[record]
            if self.recipe.notes is None and not game.is_a_repeat(line, sums.value(record)):
                raise Doubt(f"Line {line + 1} has a total but no dice.", READ_NOTES, SKIP_NOTES)
            self.skip(line, "a total with no dice")

    def _check_kinds_of_record(self, rolls: Sequence[bytes]) -> None:
        """Ask if a field calls only some of the records rolls, as a log of events does."""
        for field in self.records.fields:
            if not field.has_numbers:
                kinds = {role_of(cell) is Role.ROLL for cell in set(compress(field.cells, rolls))}
                if len(kinds) > 1:
                    raise Doubt(f"By {field}, only some of the records are rolls.")

    def _check_rows_without_rolls(self, rolls: Sequence[bytes]) -> None:
        """Ask about a row with no roll in its place, if its words could hold one."""

        @cache
        def could_hold_a_roll(cell: str, among_numbers: bool) -> bool:
            return not (among_numbers and is_value(cell) and " " not in cell) and bool(loose_rolls(cell))

        for record in _empty(rolls):
            if self.recipe.skip_bad or self._is_no_record(record):
                continue
            for field in self.records.fields:
                if could_hold_a_roll(field.value(record), field.has_numbers):
                    self.skip_titles([self.records.lines[record]])

    def _settle_other_lines(self, game: Game) -> None:
        """Rule out the numbers on a printout's other lines, and report those lines."""
        if self.recipe.notes == "read":
            raise Doubt("Say which of the other lines hold rolls, with a pattern.")
        if self.recipe.notes is None:
            line = min(doubtful_lines(self.document.printout, self.records, game), default=None)
            if line is not None:
                text = quoted(self.document.lines[line].strip(), 40)
                raise Doubt(f"On line {line + 1}, {text} could be a roll, or does not fit them.", SKIP_NOTES)
        for line in self.records.other_lines:
            self.skip(line, "not a line with a roll")


def read_proved(document: Document, recipe: Recipe, records: Records, roll: RollFields) -> Log:
    """Return the rolls of fields that were proved to hold them, or raise a Doubt about another number."""
    return _ProvedReading(document, recipe, records).read(roll)
