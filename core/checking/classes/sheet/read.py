"""Read a class sheet's students, or ask which columns to read."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from core.checking.classes.sheet.columns import Columns, listed_columns, parse_columns
from core.checking.classes.sheet.counts import Counter
from core.checking.classes.sheet.files import open_file, open_text
from core.checking.classes.sheet.guesses import likely_columns
from core.checking.classes.sheet.hand_ins import latest_rows
from core.checking.classes.sheet.layout import Layout, layout_of
from core.checking.classes.sheet.people import People
from core.checking.classes.sheet.proof import Unproved, columns_in_order, proved_columns
from core.checking.classes.sheet.question import Answer, SheetQuestion
from core.checking.classes.sheet.source import SheetSource
from core.checking.classes.sheet.students import BadRow, ClassSheet, Student
from core.text.errors import InputError

__all__ = ["open_file", "open_text", "question_about", "read_file", "read_sheet", "read_text", "try_columns"]

_MOST_ANSWERS = 6
_MOST_TRIED = 40
_SAMPLE = 30  # rows on which a guess is tried first
_OPENING = 2  # counts that an answer shows
_UNDER_OTHERS = "It stands under other headings. Mark that part of the sheet by itself."


def _left_out(layout: Layout) -> Iterator[str]:
    for row in layout.titles:
        if row.figures >= 2:
            yield f"Line {row.line} is left out, as it stands above the headings."
    for row in layout.summaries:
        yield f"Line {row.line} is left out, as it sums up the others."


def _read_by(layout: Layout, columns: Columns) -> ClassSheet:
    """Read each student's latest row as a count, or else as a bad row."""
    people = People(layout, columns.names, list(columns.figures.values()))
    counter = Counter(layout, columns)
    rows, repeats = (
        (layout.rows, []) if layout.is_export else latest_rows(people, layout.rows, counter.is_empty)
    )
    students, bad_rows = [], []
    for row in rows:
        name, identity = people.name_in(row), people.identity_in(row)
        try:
            students.append(Student(name or f"Line {row.line}", counter.count(row), identity))
        except InputError as error:
            bad_rows.append(BadRow(row.line, name, str(error), identity))
    for row in layout.under_others:
        bad_rows.append(BadRow(row.line, people.name_in(row), _UNDER_OTHERS, people.identity_in(row)))
    if not students:
        raise InputError(f"No row could be marked. Line {bad_rows[0].line}: {bad_rows[0].cause}")
    used = f"Read with {replace(columns, names=tuple(people.names)).words(layout)}."
    return ClassSheet(students, bad_rows, list(_left_out(layout)), used, columns.text(layout), repeats)


def try_columns(layout: Layout, columns: Columns) -> Answer:
    """Read a sheet by these columns and say what they give, or raise an InputError."""
    students = _read_by(layout, columns).students
    counts = [student.count for student in students[:_OPENING]]
    opening = ", ".join(f"{count.wins:,} won of {count.games:,}" for count in counts)
    words = columns.words(layout)
    more = " …" if len(students) > _OPENING else ""
    return Answer(columns.text(layout), words[0].upper() + words[1:], len(students), opening + more)


def _answers(layout: Layout) -> Iterator[Answer]:
    """Yield the likely choices that read most rows, but for those that read them as an earlier one does."""
    sample = replace(layout, rows=[row for row in layout.rows if row.figures][:_SAMPLE])
    seen = []
    for columns in likely_columns(layout, People(layout).other_numbers)[:_MOST_TRIED]:
        counter = Counter(sample, columns)
        counts = counter.counts()
        if counts not in seen and counter.share_read() >= 0.5:
            seen.append(counts)
            try:
                yield try_columns(layout, columns)
            except InputError:
                continue


def _question(cause: str, source: SheetSource, layout: Layout) -> SheetQuestion:
    return SheetQuestion(cause, tuple(islice(_answers(layout), _MOST_ANSWERS)), source.with_columns(""))


def _columns_of(source: SheetSource, layout: Layout) -> Columns:
    if not source.columns.strip():
        return proved_columns(layout, People(layout).other_numbers)
    if chosen := listed_columns(source.columns, layout):
        return columns_in_order(layout, chosen)
    return parse_columns(source.columns, layout)


def read_sheet(source: SheetSource) -> ClassSheet:
    """Read the students, or raise a SheetQuestion if the columns are neither given nor proved."""
    layout = layout_of(source.rows)
    try:
        sheet = _read_by(layout, _columns_of(source, layout))
    except Unproved as doubt:
        raise _question(str(doubt), source, layout) from None
    return sheet._replace(notes=[*sheet.notes, *source.notes])


def question_about(source: SheetSource) -> SheetQuestion:
    """Return a question for a teacher who wants other columns. Any present reading is its first answer."""
    layout = layout_of(source.rows)
    question = _question("Choose another way to read this sheet, or click its columns.", source, layout)
    try:
        present = try_columns(layout, _columns_of(source, layout))
    except (Unproved, InputError):
        return question
    others = (answer for answer in question.answers if answer.columns != present.columns)
    return SheetQuestion(question.cause, (present, *others), question.source)


def read_text(text: str, columns: str = "") -> ClassSheet:
    """Open a sheet's text and read it."""
    return read_sheet(open_text(text).with_columns(columns))


def read_file(path: Path | str, columns: str = "") -> ClassSheet:
    """Open a file and read it."""
    return read_sheet(open_file(path).with_columns(columns))
