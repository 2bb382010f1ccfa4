"""Read a list: apart from titles, dates, footers and labels, every value is a roll in one notation."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from core.rolls.log import Log
from core.rolls.reader.document import SHOWN_WIDTH, Document
from core.rolls.reader.fields import SAMPLE
from core.rolls.reader.lists import doubts as list_doubts
from core.rolls.reader.lists.lines import ListLine, cut, places_of
from core.rolls.reader.names import Role, could_count_rolls, could_have_rolled, role_of
from core.rolls.reader.prose import called_total, is_a_mark, is_named_otherwise, loose_rolls
from core.rolls.reader.questions import READ_NOTES, SKIP_BAD, SKIP_NOTES, Doubt, NoRolls, Way
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.taking import Taking
from core.rolls.reader.values import (
    CALLS,
    NOTATIONS,
    Notation,
    as_faces,
    could_be_roll,
    face,
    number,
    total,
    why_not,
)
from core.text.errors import InputError, quoted

_SOURCES = {"totals": "in a list", "faces": "in a list", "keys": "one key a roll"}


def read_list(document: Document, recipe: Recipe) -> Log:
    """Return the rolls of a list, or raise a Doubt."""
    try:
        return _List(document, recipe).read()
    except Doubt as doubt:
        if recipe.drop or not _has_names_in_front(document, recipe):
            raise
        cause = "The lines begin with words, which could be names."
        raise Doubt(cause, *_ways_to_read_names(document, recipe), *doubt.ways) from None


def _ways_to_read_names(document: Document, recipe: Recipe) -> list[Way]:
    """Return the ways to take names as labels. Several like 'Seat 2' put the numbered way first."""
    named, numbered = replace(recipe, drop="name"), replace(recipe, drop="numbered")
    lines = document.start.lines[:SAMPLE]
    heads = [cut(line, named) for line in lines if cut(line, named).label != cut(line, numbered).label]
    # 'Shooter' alone could head a hand, so its numbers must show that they are no rolls.
    are_numbered = any(not could_have_rolled(head.label) or not total(head.values[0]) for head in heads)
    drops = ("numbered", "name") if len(heads) > 1 and are_numbered else ("name", "numbered")
    return [{"drop": drop} for drop in drops]


def _has_names_in_front(document: Document, recipe: Recipe) -> bool:
    """Tell whether many lines with rolls begin with words that no colon proves to be a label."""
    named = replace(recipe, drop="name")
    lines = [(cut(line, recipe), cut(line, named)) for line in document.start.lines[:SAMPLE]]
    gain_a_label = [
        after.label != before.label for before, after in lines if after.values and not after.is_note
    ]
    return any(gain_a_label) and 2 * sum(gain_a_label) >= len(gain_a_label)


class _List(Taking):
    """The reading of a list. `listed` holds the numbers of the lines that are taken for rolls."""

    def __init__(self, document: Document, recipe: Recipe) -> None:
        super().__init__(document, recipe)
        self.different = {line: cut(line, recipe) for line in set(document.lines)}
        self.lines = list(map(self.different.__getitem__, document.lines))
        self.listed = [at for at, line in enumerate(self.lines) if line.values and not line.is_note]

    def read(self) -> Log:
        if not self.listed and self.recipe.notes != "read":
            raise NoRolls
        has_labels = any(
            (line.label or line.earlier_label) and not line.is_note for line in self.different.values()
        )
        if has_labels:
            self._settle_rolls_before_labels()
        if has_labels and self.recipe.drop not in ("name", "numbered"):
            self._settle_labels()
        self._settle_lone_numbers()
        self._settle_notes()
        rows = self._rows()
        if not rows:
            raise NoRolls
        name = self.recipe.read_as or self._proved_notation(rows)
        rolls = self._rolls(rows, NOTATIONS[name])
        if self.recipe.by:
            raise InputError("A list has no columns for --by. Its labels are what stands before each colon.")
        self.take(self.listed, rolls)
        self.use(self.listed)  # the second die of a pair gives no roll of its own
        self.settle_comments()
        if has_labels:
            self._label_rows(rolls, NOTATIONS[name])
            self.log.left_out.append("the labels, as rolls")
        if any(line.has_aside and not line.is_note for line in self.different.values()):
            self.log.left_out.append("dates and comments")
        if self.recipe.drop in ("first", "last"):
            self.log.left_out.append(f"the {self.recipe.drop} value of each line")
        self._mark(NOTATIONS[name])
        return self.finished(_SOURCES[name])

    def _leave(self, lines: set[int]) -> None:
        """Take these lines off the list, and report them."""
        for at in sorted(lines):
            self.skip(at, "a note")
            self.lines[at] = ListLine("", [])
        self.listed = [at for at in self.listed if at not in lines]

    def _settle_rolls_before_labels(self) -> None:
        """Ask about numbers before a colon that could be rolls, as in 'Bob 6 8 7 Cy: 5 9'."""
        doubtful = [at for at in self.listed if self.lines[at].before_label]
        if self.recipe.notes == "skip":
            self._leave(set(doubtful))
        elif doubtful and self.recipe.notes is None:
            line = self.lines[doubtful[0]]
            ways = [READ_NOTES, {"drop": "label"}]
            if len(line.before_label) == 1 and line.before_label != ("7",) and len(line.before_label[0]) <= 2:
                ways.reverse()
            cause = (
                f"On line {doubtful[0] + 1}, {quoted(line.label, 40)} could be a label, or could hold rolls."
            )
            raise Doubt(cause, *ways, SKIP_NOTES)

    def _label_rows(self, rolls: list[bytes], notation: Notation) -> None:
        """Label the rolls of each line. Those before its label go to the name in front of them."""
        labels, parts = [], []
        for at, of_line in zip(self.listed, rolls, strict=True):
            line = self.lines[at]
            early = 0
            if line.before_label:
                values = list(line.before_label)
                values = in_twos([values])[0] if notation is as_faces else values
                early = sum(len(notation(value) or b"") for value in values)
                labels.append(self.document.as_typed(at, line.earlier_label))
                parts.append(of_line[:early])
            labels.append(self.document.as_typed(at, line.label))
            parts.append(of_line[early:])
        self.label(labels, parts)

    def _settle_labels(self) -> None:
        """Leave out figures such as 'Bankroll: 10', and ask about labelled lines that are unlike the rest."""
        if len(self.listed) > 1:
            self._leave({at for at in self.listed if _is_a_figure(self.lines[at])})
        size = sum(len(self.lines[at].values) for at in self.listed)
        self._leave({at for at in self.listed if _is_the_count(self.lines[at], size - 1)})
        odd = set(self._oddly_labelled())
        if odd:
            self.doubt_note(min(odd))
            if self.recipe.notes == "skip":
                self._leave(odd)

    def _oddly_labelled(self) -> Iterator[int]:
        lines = [self.lines[at] for at in self.listed]
        kinds = Counter[str]()
        for line in lines:
            kinds[_kind_of_label(line.label)] += len(line.values)
        usual = max(kinds, key=kinds.__getitem__, default="")
        labels = Counter(line.label for line in lines)
        has_longer_lines = any(len(line.values) > 1 for line in lines)
        for at, line in zip(self.listed, lines, strict=True):
            is_alone = len(line.values) == 1 and labels[line.label] == 1 and bool(line.label)
            is_a_hand = len(line.values) > 1 and list_doubts.ends_in_seven(line.values)  # as in 'Max: 6 7'
            if (
                _kind_of_label(line.label) != usual
                or (role_of(line.label) in (Role.POINT, Role.OTHER) and not is_a_hand)
                or (len(line.values) == 1 and could_count_rolls(line.label))
            ):
                yield at
            elif is_alone and has_longer_lines and role_of(line.label) is not Role.TURN:
                yield at  # as in 'Beers: 3'
            elif is_alone and usual == "number" and "1" not in labels:
                yield at  # as in a tally

    def _settle_lone_numbers(self) -> None:
        unlabelled = [at for at in self.listed[:SAMPLE] if not self.lines[at].label]
        if not list_doubts.lone_numbers_alternate([self.lines[at].values for at in unlabelled]):
            return
        if self.recipe.notes == "skip":
            self._leave({at for at in self.listed if len(self.lines[at].values) == 1})
        elif self.recipe.notes is None and self.recipe.read_as is None:
            raise Doubt("The numbers on lines of their own could be rolls or notes.", SKIP_NOTES, READ_NOTES)

    def _settle_notes(self) -> None:
        """Report the lines of words, and ask about any that could hold a roll."""
        notes = [at for at, line in enumerate(self.lines) if line.is_note]
        is_a_column = bool(notes) and all(len(self.lines[at].values) == 1 for at in self.listed)
        inside = range(self.listed[0], self.listed[-1]) if self.listed else range(0)
        for at in notes:
            text = self.document.lines[at][:SHOWN_WIDTH]
            values = [each.value for each in loose_rolls(text)] or self._call_on(at)
            is_in_place_of_a_roll = is_a_column and at in inside and len(self.lines[at].values) == 1
            if values or (is_in_place_of_a_roll and re.search(r"\w", text) and not self.recipe.skip_bad):
                self.doubt_note(at)
            elif is_a_mark(" ".join(self.lines[at].values)) and self.lines[at].label:
                self.bad(at, f"{quoted(self.lines[at].values[0])} could stand for a roll")
            if values and self.recipe.notes == "read":
                self.lines[at] = ListLine(self.lines[at].label, values)
                self.listed.append(at)
            else:
                self.skip(at, "a title or a note")
        self.listed.sort()

    def _call_on(self, at: int) -> list[str]:
        """Return the roll that a line calls in words, unless it only repeats the line above."""
        called = called_total(self.document.lines[at][:SHOWN_WIDTH])
        above = self.lines[at - 1].values[-1:] if at else []
        if called is None or (called == 7 and above == ["7"]):
            return []
        return [str(called)]

    def _rows(self) -> list[list[str]]:
        """Return the values of each listed line, less any that the recipe drops."""
        rows = [self.lines[at].values for at in self.listed]
        if self.recipe.drop:
            return [[row[at] for at in self._kept(row)] for row in rows]
        return rows

    def _kept(self, row: list[str]) -> list[int]:
        """Return the positions of a line's values, without the first or the last number if it is dropped."""
        numbers = [at for at, value in enumerate(row) if re.search(r"\d", value)]
        dropped = {"first": numbers[:1], "last": numbers[-1:]}.get(self.recipe.drop or "", [])
        return [at for at in range(len(row)) if at not in dropped]

    def _proved_notation(self, rows: list[list[str]]) -> str:
        """Return the list's notation, after asking about any layout that puts a value in doubt."""
        filled = list(filter(None, rows[:SAMPLE]))
        # A number after a name that never changes could be part of it, as in 'Pit 2' and 'Pit 3'.
        has_one_name = self.recipe.drop == "name" and len({self.lines[at].label for at in self.listed}) == 1
        if self.recipe.drop in (None, "label") or has_one_name:
            list_doubts.check_columns(self.document.start.grid, filled)
            list_doubts.check_title(self.lines[self.listed[0] - 1], filled)
            list_doubts.check_ends(filled, SKIP_BAD if has_one_name else {})
        counts = Counter(chain.from_iterable(rows))
        name = list_doubts.notation_of(rows, counts)
        if name == "totals":
            list_doubts.check_sums([value for row in filled for value in row[:SAMPLE]])
            if counts.keys() & CALLS.keys():
                list_doubts.check_calls(rows)
        return name

    def _rolls(self, rows: list[list[str]], notation: Notation) -> list[bytes]:
        """Return the rolls of each row."""
        different = set(chain.from_iterable(rows))
        if notation is as_faces and any(map(face, different)):
            rows = in_twos(rows)
            different = set(chain.from_iterable(rows))
        rolls = {value: notation(value) or b"" for value in different}
        if not all(rolls.values()):
            for at, row in zip(self.listed, rows, strict=True):
                for value in row:
                    if not rolls[value]:
                        self._bad_value(at, value, row, notation)
        return [rolls[row[0]] if len(row) == 1 else b"".join(map(rolls.__getitem__, row)) for row in rows]

    def _bad_value(self, at: int, value: str, row: list[str], notation: Notation) -> None:
        """Ask about a value that is no roll. One that opens a line may be a name with a number after it."""
        opens_a_line = value == row[0] and len(row) > 2
        ways = [{"drop": "first", "skip_bad": True}] if opens_a_line else []
        if not value[0].isdigit():  # a word or a mark can go without taking a roll with it
            ways.insert(0, SKIP_BAD)
        self.bad(at, why_not(value, notation), *ways)

    def _mark(self, notation: Notation) -> None:
        shown = self.document.start.lines
        are_dice = notation is as_faces
        for at in self.listed[: len(shown)]:
            if at >= len(shown):
                break
            places = places_of(shown[at], self.recipe)
            values = [shown[at][place].strip().lower() for place in places]
            for kept in self._kept(values):
                if notation(values[kept]) or (are_dice and face(values[kept])):
                    self.mark(at, [places[kept]])


def in_twos(rows: list[list[str]]) -> list[list[str]]:
    """Join single dice into pairs. A pair runs over two rows only where each row has one value."""
    is_a_column = all(len(row) <= 1 for row in rows)
    joined: list[list[str]] = []
    waiting: list[str] | None = None  # the row that ends with a die whose partner is yet to come
    for row in rows:
        joined.append([])
        if not is_a_column:
            waiting = None
        for value in row:
            found = number(value)
            if found is None or not 0 <= found < 10:
                joined[-1].append(value)
                waiting = None
            elif waiting is None:
                waiting = joined[-1]
                waiting.append(f"{found:g}")
            else:
                waiting[-1] += f"-{found:g}"
                waiting = None
    return joined


def _is_a_figure(line: ListLine) -> bool:
    """Tell whether a line is one number whose label says that it is no roll, as in 'Bankroll: 10'."""
    return (
        len(line.values) == 1 and is_named_otherwise(line.label.lower()) and not could_have_rolled(line.label)
    )


def _is_the_count(line: ListLine, rolls: int) -> bool:
    """Tell whether a line only counts the rolls, as in 'Rolls: 8'."""
    if len(line.values) > 1 or not could_count_rolls(line.label):
        return False
    return number(line.values[0]) == rolls or not could_be_roll(line.values[0])


def _kind_of_label(label: str) -> str:
    """Sort labels so that those of one list are alike: none, a number, a name, or one word for a roll."""
    if not label:
        return "none"
    if label.isdecimal():
        return "number"
    if re.search(r"\b(?:roll|throw|total|sum|dice|die)", label.lower()):
        return re.sub(r"[\W\d]", "", label.lower())
    return "name"
