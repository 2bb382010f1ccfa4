"""What the records of a log come to. Records with the same fields share a row, which is worked out once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from operator import itemgetter

from core.errors import quoted
from core.rolls.reader import runs, values
from core.rolls.reader.columns import Layout
from core.rolls.reader.records import SAMPLE, Records
from core.rolls.reader.shapes import Shape
from core.rolls.reader.weighing import Weighing

_NOTHING = slice(0)


@dataclass(eq=False, slots=True)
class Row:
    """Values to be read as rolls, a note that says why there are none, or faults."""

    values: Sequence[str] = ()
    times: int = 1
    note: str = ""
    faults: Sequence[str] = ()
    rolls: bytes = b""

    def read(self, rolls_of: Mapping[str, bytes | None], form: runs.Form) -> None:
        """Fill in the rolls, and a fault for each value that has none."""
        found = list(map(rolls_of.__getitem__, self.values))
        if None in found:
            wrong = [at for at, roll in enumerate(found) if roll is None]
            self.faults = [values.why_not(self.values[at], form.name) for at in wrong]
            for at in wrong if form is runs.LOOSE and len(found) % 2 == 0 else ():
                found[at ^ 1] = None  # its partner is no roll alone
        self.rolls = b"".join(filter(None, found))


def _row(layout: Layout, fields: tuple[str, ...]) -> Row:
    found = layout.values(fields[2:])
    if not layout.times:
        return Row(found, note="" if any(found) else "no roll in this row")
    times = values.number(fields[-1].lower() or "0")
    if times is None or times < 0 or times % 1:
        return Row(faults=[f"{quoted(fields[-1])} is not a count"])
    if times and not any(found):
        return Row(faults=["a count has no roll beside it"])
    return Row(found, int(times)) if times else Row()


def rows_of(records: Records, weighing: Weighing) -> list[Row]:
    """One for each record."""
    row_of = {layout.table: cache(partial(_row, layout)) for layout in weighing.layouts}

    def reader(shape: Shape) -> Callable[[str], Row]:
        if (layout := weighing.taken.get(shape)) is None:
            note = "it repeats a roll" if shape in weighing.echoes else "a note"
            row = Row(note=note if shape.words or shape.values or shape.asides else "")
        elif layout.is_overrun_by(shape):
            row = Row(faults=[f"there are {shape.values} values under {len(layout.table.headings)} headings"])
        else:
            # With fewer than two places, a getter would not give a tuple.
            fields_of, known = itemgetter(_NOTHING, _NOTHING, *layout.places(shape)), row_of[layout.table]
            return lambda text: known(fields_of(text))
        return lambda _: row

    texts, readers = records.texts, {shape: reader(shape) for shape in set(records.shapes)}
    pairs = zip(texts, records.shapes, strict=True)
    if len(set(texts[:SAMPLE])) < SAMPLE / 2 < len(texts):  # lines repeat, so each is read once
        known = {text: readers[shape](text) for text, shape in dict(pairs).items()}
        return list(map(known.__getitem__, texts))
    return [readers[shape](text) for text, shape in pairs]
