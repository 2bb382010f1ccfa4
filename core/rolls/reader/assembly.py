"""Read the rolls out of the chosen columns, and account for all the rest."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from core.errors import InputError, quoted
from core.rolls.log import MOST_ROLLS, Log, Marked
from core.rolls.reader import values
from core.rolls.reader.columns import Column, Layout, roll_in
from core.rolls.reader.questions import AS_TOTALS, READ_NOTES, SKIP_BAD, SKIP_NOTES, Answers, Choice, Question
from core.rolls.reader.records import SAMPLE, Records
from core.rolls.reader.roles import Role
from core.rolls.reader.runs import FORMS, LOOSE, adds_up, calls_repeat, form_of, in_pairs, other_forms
from core.rolls.reader.shapes import Shape
from core.rolls.reader.values import SPOILT, UNSTORED
from core.rolls.reader.weighing import Source, Weighing

_PREVIEWED = 60  # records
_GAP = slice(0, 0)


@dataclass(eq=False, slots=True)
class _Row:
    """What all the records with the same values come to."""

    values: tuple[str, ...]
    layout: Layout | None = None
    rolls: bytes = b""
    note: str = ""  # why it is skipped
    faults: Sequence[str] = ()


class _Rows(dict[tuple[str, ...], _Row]):
    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def __missing__(self, found: tuple[str, ...]) -> _Row:
        row = self[found] = _Row(tuple(value.lower() for value in found[:-1]), self.layout)
        return row


def _read_dice(row: _Row, layout: Layout) -> None:
    dice, total = row.values[: len(layout.dice)], row.values[len(layout.dice)] if layout.total else ""
    total = "" if total == UNSTORED and any(dice) else total
    if not any(dice):
        # Beside empty dice, a formula's total is 0.
        row.rolls = values.as_total(total) or b""
        row.faults = [] if row.rolls or total in ("", "0") else [values.why_not(total, "totals")]
    elif (roll := roll_in(dice)) is None:
        wrong = next(value for value in dice if len(dice) == 1 or not values.face(value))
        row.rolls = (len(dice) == 1 and total in ("", wrong) and values.as_total(wrong)) or b""
        row.faults = [] if row.rolls else [values.why_not(wrong, "face" if dice[1:] else "faces")]
    elif total and values.total(total) != roll.total:
        row.faults = [values.disagreement(roll, total)]
    else:
        row.rolls = bytes([roll.code])


def _multiply(row: _Row) -> None:
    times = values.number(row.values[-1] or "0")
    if times is None or times < 0 or times % 1:
        row.rolls, row.faults = b"", [f"{quoted(row.values[-1])} is not a count"]
    elif times > MOST_ROLLS:
        raise too_many_rolls()
    elif times and not (row.rolls or row.faults):
        row.faults = ["a count has no roll beside it"]
    else:
        row.rolls, row.faults = row.rolls * int(times), row.faults if times else ()


def too_many_rolls() -> InputError:
    """The error for a log past the limit."""
    return InputError(f"The log has too many rolls: the limit is {MOST_ROLLS:,}.")


class Assembly:
    """One reading of a log's records, on these answers."""

    def __init__(self, records: Records, answers: Answers) -> None:
        self._records, self._answers, self._log = records, answers, Log()
        self._weighing = Weighing(records, answers)
        self._sources = list(dict.fromkeys(self._weighing.taken.values()))
        self._other_ways: list[Choice] = []
        self._form = "totals"

    def log(self) -> Log:
        """The rolls, or a question."""
        log = self._log
        for source in self._sources:
            if source.finding.doubt:
                start = self._records.where(source.table.sample[0][0])
                raise Question(f"From {start}, {source.finding.doubt}.", *source.finding.choices)
        if down := next((source.layout for source in self._sources if source.layout.down), None):
            for column in down.runs:
                self._take({down.runs[0]: column}, first=column is down.runs[0])
        else:
            self._take({}, first=True)
        if len(log) > MOST_ROLLS:
            raise too_many_rolls()
        self._describe()
        return log

    def _places(self, shape: Shape, layout: Layout) -> list[slice] | None:
        """None for a record with more values than its layout has room for."""
        places = [column.places(shape) for column in layout.columns]
        if layout.runs and not (layout.times or layout.once):
            return [place for found in places for place in found]
        return None if max(map(len, places)) > 1 else [found[0] if found else _GAP for found in places]

    def _reader(self, shape: Shape, rows: dict[Source, _Rows]) -> Callable[[str], _Row]:
        source = self._weighing.taken.get(shape)
        if source is None:
            row = self._not_taken(shape)
            return lambda _: row
        known, table = rows[source], source.table
        places = self._places(shape, known.layout)
        beyond = any(cell.values for cell in shape.cells[len(table.headings) :]) and not shape.words
        if places is None or (table.headings and beyond and len(source.layout.runs) < 2):
            fault = f"there are {shape.values} values, where the other rows have {table.sample[0][2].values}"
            crowded = _Row((), faults=[fault])
            return lambda _: crowded
        pick = itemgetter(*places, _GAP) if places else lambda _: ("",)
        if (
            shape.is_row
            and not shape.cells[0].values
            and shape.words
            and source.columns[0].share(values.is_number) > 0.5
        ):
            return partial(self._prose_row, pick, known, shape)
        return lambda text: known[pick(text)]

    def _prose_row(self, pick: Callable[[str], Any], known: _Rows, shape: Shape, text: str) -> _Row:
        """Two faces beside prose are hardly an accident, but one number can be."""
        found = pick(text)
        if " " not in text[shape.cells[0].place] or (
            known.layout.dice and roll_in(found[: len(known.layout.dice)])
        ):
            return known[found]
        if values.is_roll(found[0].lower()) and self._weighing.ask([shape], "could be rolls or a note"):
            return known[found]
        return _Row((), note="a note")

    def _not_taken(self, shape: Shape) -> _Row:
        if shape in self._weighing.echoes:
            return _Row((), note="it repeats a roll")
        for source in self._sources if shape.is_row and len(shape.words) > 1 else ():
            # A row like the others, but for a word where its roll should be.
            is_alike = any(other.words[:1] == shape.words[:1] for other in source.table.shapes)
            if is_alike and source.layout.rolls[0].places(shape):
                return _Row((), faults=[values.why_not(shape.words[-1], "totals")])
        has_content = shape.words or shape.values or shape.asides
        return _Row((), note="a note" if has_content else "")

    def _take(self, narrowed: dict[Column, Column], *, first: bool) -> None:
        """With `narrowed`, only one column of a table that is read downwards."""
        known = {}
        for source in self._sources:
            column = narrowed.get(source.layout.rolls[0])
            known[source] = _Rows(Layout(runs=[column]) if column else source.layout)
        records = self._records
        readers = {shape: self._reader(shape, known) for shape in dict.fromkeys(records.shapes)}
        if len(set(records.texts[:SAMPLE])) < SAMPLE / 2 < len(records.texts):
            # Lines repeat, so each different one is read once.
            lines = dict(zip(records.texts, records.shapes, strict=True))
            rows = list(
                map({text: readers[shape](text) for text, shape in lines.items()}.__getitem__, records.texts)
            )
        else:
            rows = [readers[shape](text) for text, shape in zip(records.texts, records.shapes, strict=True)]
        times = Counter(rows)
        self._read_runs(rows, times)
        for row in times:
            if row.layout and row.layout.dice:
                _read_dice(row, row.layout)
            if row.layout and row.layout.times:
                _multiply(row)
            elif row.layout and not (row.rolls or row.faults or row.note or narrowed):
                row.note = "no roll in this row"
        if any(row.note or row.faults for row in times):
            self._report(rows, with_notes=first)
        if any(source.layout.once for source in self._sources):
            rows = [row for row, _ in groupby(row for row in rows if row.rolls)]
        if sum(len(row.rolls) * count for row, count in times.items()) > 2 * MOST_ROLLS:
            raise too_many_rolls()
        self._add(_joined(rows), len(rows) - 1)

    def _add(self, rolls: bytes, last: int) -> None:
        if self._form == LOOSE:
            if len(rolls) % 2:
                self._refuse(last, "the last die has no partner")
            rolls = in_pairs(rolls)
        self._log.rolls += rolls

    def _read_runs(self, rows: list[_Row], times: Counter[_Row]) -> None:
        runs = {
            row: row.values[:1] if row.layout.times or row.layout.once else row.values
            for row in times
            if row.layout and row.layout.runs
        }
        start = next((at for at, row in enumerate(rows) if row in runs), None)
        if start is None:
            return
        for row, run in list(runs.items()):
            before_all = row is rows[start] and times[row] == 1 and len(runs) > 1
            if len(run) == 1 and (
                values.is_day(run[0])
                or (before_all and re.fullmatch(SPOILT, run[0]) and not self._sources[0].table.headings)
            ):
                row.note = "a date"
                del runs[row]
        seen: Counter[str] = Counter()
        for row, run in runs.items():
            seen.update(
                run if times[row] == 1 else {value: times[row] * run.count(value) for value in set(run)}
            )
        del seen[""]
        sources = [source for source in self._sources if source.layout.runs]
        self._form = form = form_of(
            seen,
            self._answers,
            f"From {self._records.where(start)}",
            in_twos=seen.total() > 2 and {len(run) for run in runs.values()} == {2},
            headed_total=all(
                source.layout.runs[0].role is Role.TOTAL or source.layout.times for source in sources
            ),
        )
        self._other_ways = other_forms(seen, form)
        if form == LOOSE and len(sources) < len(self._sources):
            self._form = form = "totals"
        read = {value: FORMS[form].read(value) for value in seen} | {"": b""}
        read |= dict.fromkeys(
            self._not_rolls(
                [v for row in rows[start : start + 999] for v in runs.get(row, ())[:999]], seen, start
            ),
            b"",
        )
        for row, run in runs.items():
            found = list(map(read.__getitem__, run))
            if None in found:
                wrong = [at for at, roll in enumerate(found) if roll is None]
                row.faults = [values.why_not(run[at], form) for at in wrong]
                for at in wrong if form == LOOSE and len(found) % 2 == 0 else ():
                    found[at ^ 1] = None  # its partner is no roll alone
            row.rolls = b"".join(filter(None, found))

    def _not_rolls(self, run: list[str], seen: Counter[str], start: int) -> list[str]:
        """Values that may only say again what stands beside them, or be a date."""
        where, answers = self._records.where(start), self._answers
        if adds_up(run) and answers.read_as != "totals":
            raise Question(
                f"From {where}, the totals seem to stand beside their own faces. Give each roll a line.",
                AS_TOTALS,
            )
        days = [value for value in seen if re.fullmatch(r"\d/\d", value)]
        if days and 2 * sum(seen[day] for day in days) < seen.total() and self._form == "totals":
            suspects, cause = days, f"{quoted(days[0])} could be two faces or a date"
        elif calls_repeat(run):
            suspects = list(filter(values.is_call, seen))
            cause = f"{quoted(suspects[0])} could be a roll, or the name of the one beside it"
        else:
            return []
        if not answers.notes:
            raise Question(f"From {where}, {cause}.", READ_NOTES, SKIP_NOTES)
        if answers.notes == "read":
            return []
        self._log.left_out += [quoted(value) for value in suspects]
        return suspects

    def _refuse(self, at: int, cause: str) -> None:
        if not self._answers.skip_bad:
            guessed = any(c.role is not Role.DIE for source in self._sources for c in source.layout.dice[1:])
            ways = [*self._other_ways, SKIP_BAD, *[AS_TOTALS] * guessed]
            raise Question(
                f"{'In' if self._records.from_json else 'On'} {self._records.where(at)}, {cause}.", *ways
            )
        self._log.skip(self._records.line_of(at), cause, self._records.texts[at])

    def _report(self, rows: list[_Row], *, with_notes: bool) -> None:
        records = self._records
        for at, row in enumerate(rows):
            if row.note and records.shares_line(at):
                self._log.left_out += [quoted(records.texts[at].strip())] * (len(self._log.left_out) < 20)
            elif row.note and with_notes:
                self._log.skip(records.line_of(at), row.note, records.texts[at])
            for fault in row.faults:
                self._refuse(at, fault)

    def _describe(self) -> None:
        log, records, taken = self._log, self._records, self._weighing.taken
        if self._sources:
            main = max(self._sources, key=lambda source: len(source.table.sample))
            in_columns = main.table.is_delimited or main.layout.dice or main.layout.times
            log.source = str(main.layout) if in_columns else FORMS[self._form].source
            log.ordered = not main.layout.times
        unread = [
            column
            for source in self._sources
            for column in source.columns
            if column not in source.layout.columns
        ]
        names = [
            f"column {column}" for column in unread if any(c.isdigit() for c in "".join(column.values[:50]))
        ]
        log.left_out = list(
            dict.fromkeys([*log.left_out, *names, *(aside for shape in taken for aside in shape.asides)])
        )
        for text, shape in zip(records.texts[:_PREVIEWED], records.shapes, strict=False):
            columns = taken[shape].layout.rolls if shape in taken else ()
            places = [
                place for column in columns for place in column.places(shape)[:300] if place.stop <= 300
            ]
            log.preview.append(Marked(text[:300], sorted(places, key=attrgetter("start"))))


def _joined(rows: list[_Row]) -> bytes:
    """In parts, since a join holds 80 bytes for each piece."""
    parts = (rows[start : start + 10**5] for start in range(0, len(rows), 10**5))
    return b"".join(b"".join([row.rolls for row in part]) for part in parts)
