"""Make the log from the records that are taken, and account for all the rest."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain, groupby, islice
from operator import attrgetter

from core.dice import TOTALS, Roll
from core.errors import InputError, quoted
from core.rolls.log import MOST_ROLLS, Log, Marked
from core.rolls.reader import doubts, runs
from core.rolls.reader.questions import AS_FACES, AS_TOTALS, SKIP_BAD, Answers, Question
from core.rolls.reader.records import SAMPLE, Records
from core.rolls.reader.roles import Role
from core.rolls.reader.rows import rows_of
from core.rolls.reader.weighing import Weighing

_PREVIEWED, _WIDEST = 60, 300  # records, and characters of each
TOO_MANY_ROLLS = f"The log has too many rolls: the limit is {MOST_ROLLS:,}."


class Assembly:
    """One reading of a log's records, on these answers."""

    def __init__(self, records: Records, answers: Answers) -> None:
        self._records, self._answers, self._log = records, answers, Log()
        self._weighing = Weighing(records, answers)
        self._layouts = self._weighing.layouts
        if questions := [layout.doubt for layout in self._layouts if layout.doubt]:
            raise questions[0]
        self._rows = rows_of(records, self._weighing)
        self._counts = Counter(self._rows)
        self._form, self._ways_out = runs.TOTALS, [SKIP_BAD, AS_TOTALS]
        self._kept = slice(None)  # of each record's values

    def log(self) -> Log:
        """The rolls, or a question."""
        self._trim_hands()
        rolls_of = self._read_values()
        for row in self._counts:
            row.read(rolls_of, self._form)
        size = sum(len(row.rolls) * row.times * count for row, count in self._counts.items())
        if size > MOST_ROLLS * (2 if self._form is runs.LOOSE else 1):
            raise InputError(TOO_MANY_ROLLS)
        for at, row in enumerate(self._rows) if any(row.note or row.faults for row in self._counts) else ():
            if row.note:
                self._log.skip(self._records.lines[at], row.note, self._records.texts[at])
            for fault in row.faults:
                self._refuse(at, fault)
        rolls, pieces = self._log.rolls, iter(self._in_order(rolls_of))
        while some := list(islice(pieces, 10**5)):  # a join holds 80 bytes for each piece
            rolls += b"".join(some)
        if self._form is runs.LOOSE:
            if len(rolls) % 2:
                self._refuse(len(self._rows) - 1, "the last die has no partner")
            self._log.rolls = bytearray(map(cache(lambda a, b: Roll(a, b).code), rolls[::2], rolls[1::2]))
        if self._log.skips and self._log.totals == bytes(TOTALS) and not self._answers.read_as:
            raise Question("The totals 2 to 12 are in order, like the headings of a chart.", AS_TOTALS)
        self._describe()
        return self._log

    def _lines(self, most: int | None = SAMPLE) -> list[list[str]]:
        """The values of those of the first records that have any."""
        return [[*filter(None, row.values)] for row in self._rows[:most] if any(row.values)]

    def _trim_hands(self) -> None:
        """Leave out a number that stands at one end of every hand, and is no roll."""
        lines = self._lines()
        if doubts.beside_lengths(lines) and (kept := doubts.beside_lengths(self._lines(None))):
            self._keep_only(kept, "the length of its hand", is_sure=len(lines) > 3)  # fewer can fit by luck
        elif kept := doubts.beside_others(lines):
            self._keep_only(kept, "a note on its hand", is_sure=False)

    def _keep_only(self, kept: slice, what: str, *, is_sure: bool) -> None:
        number = f"each line's {'first' if kept.start else 'last'} number"
        if is_sure or not self._answers.reads_notes(f"{number.capitalize()} could be a roll, or {what}."):
            self._kept = kept
            self._log.left_out.append(number)
            for row in self._counts:
                row.values = [*filter(None, row.values)][kept]

    def _read_values(self) -> dict[str, bytes | None]:
        """Settle how the values are written, and read each different one."""
        seen = Counter(chain.from_iterable(row.values for row in self._counts))
        for row, count in self._counts.items():
            for value in row.values if count > 1 else ():
                seen[value] += count - 1
        del seen[""]
        start = next((at for at, row in enumerate(self._rows) if row.values), 0)
        where, read_as = self._records.where(start), self._answers.read_as
        run = [value for row in self._rows[start : start + 999] for value in row.values[:999] if value]
        if read_as != "totals" and doubts.adds_up(run):
            cause = "the totals seem to stand beside their own faces. Give each roll a line"
            raise Question(f"From {where}, {cause}.", AS_TOTALS)
        if all(each.are_dice or each.times or each.rolls[0].role is Role.TOTAL for each in self._layouts):
            read_as = read_as or "totals"
        in_twos = seen.total() > 2 and {len(row.values) for row in self._counts if row.values} == {2}
        self._form = runs.form_of(seen, read_as, where, in_twos=in_twos)
        if self._form is runs.LOOSE and not read_as and doubts.may_be_a_die_each(self._lines()):
            cause = "each line could be one die. If so, start them with 'Die 1' and 'Die 2'"
            raise Question(f"From {where}, {cause}.", AS_FACES)
        rolls_of = {value: self._form.read(value) for value in seen} | {"": b""}
        if None in rolls_of.values():
            self._ways_out += [form.choice for form in (runs.KEYS, runs.LOOSE) if all(map(form.read, seen))]
        suspects, cause = doubts.suspects(run, seen)
        if suspects and not self._answers.reads_notes(f"From {where}, {quoted(suspects[0])} {cause}."):
            self._log.left_out += map(quoted, suspects)
            rolls_of |= dict.fromkeys(suspects, b"")
        return rolls_of

    def _in_order(self, rolls_of: Mapping[str, bytes | None]) -> Iterable[bytes]:
        rows = self._rows
        if width := max((len(layout.rolls) for layout in self._layouts if layout.down), default=0):
            return (
                rolls_of[v] or b"" for at in range(width) for row in rows for v in row.values[at : at + 1]
            )
        if any(layout.once for layout in self._layouts):
            return (row.rolls for row, _ in groupby(row for row in rows if row.rolls))
        if any(layout.times for layout in self._layouts):
            return (row.rolls * row.times for row in rows)
        return map(attrgetter("rolls"), rows)

    def _refuse(self, at: int, cause: str) -> None:
        if not self._answers.skip_bad:
            raise Question(f"On {self._records.where(at)}, {cause}.", *self._ways_out)
        self._log.skip(self._records.lines[at], cause, self._records.texts[at])

    def _describe(self) -> None:
        log, taken = self._log, self._weighing.taken
        for layout in sorted(self._layouts, key=lambda each: len(each.table.sample)):  # the largest last
            in_columns = layout.table.is_grid or layout.are_dice or layout.times
            log.source, log.ordered = str(layout) if in_columns else self._form.source, not layout.times
            unread = [c for c in self._weighing.columns[layout.table] if c not in layout.columns]
            if backwards := [column for column in unread if column.counts_down]:
                log.source += f", taken from the top although column {backwards[0]} counts down"
            log.left_out += [f"column {c}" for c in unread if any(map(str.isdigit, "".join(c.values)))]
        log.left_out = list(dict.fromkeys(chain(log.left_out, *(shape.asides for shape in taken))))
        for text, shape in zip(self._records.texts[:_PREVIEWED], self._records.shapes, strict=False):
            columns = taken[shape].rolls if shape in taken else ()
            places = [at for column in columns for at in column.places(shape)[:_WIDEST]]
            places = sorted(places, key=attrgetter("start"))[self._kept]
            log.preview.append(Marked(text[:_WIDEST], [at for at in places if at.stop <= _WIDEST]))
