"""Read the columns that the user named. Nothing has to be proved, but every value must be a roll."""

from collections.abc import Sequence
from itertools import chain, compress

from core.rolls.log import Log
from core.rolls.reader.document import Document
from core.rolls.reader.fields import Field, Records, most
from core.rolls.reader.lists.read import in_twos
from core.rolls.reader.proof import RollFields, adds_up
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.records import Reading
from core.rolls.reader.values import face, faces


def _as_one_roll(fields: Sequence[Field], recipe: Recipe) -> RollFields | None:
    """Return the parts that named fields play in one roll, or None if each holds rolls of its own."""
    if len(fields) == 1:
        is_one_die = recipe.read_as == "faces" and fields[0].has_faces
        return None if is_one_die else RollFields((), fields[0])
    if recipe.down or recipe.read_as in ("totals", "keys"):
        return None
    for sums in fields:
        dice = tuple(field for field in fields if field is not sums)
        if len(dice) <= 2 and adds_up(dice, sums):
            return RollFields(dice, sums)
    are_dice = all(field.has_faces for field in fields)
    if recipe.read_as == "faces":
        are_dice = not any(most(faces, field.sample) for field in fields)
    return RollFields(tuple(fields)) if len(fields) == 2 and are_dice else None


def read_columns(document: Document, recipe: Recipe, records: Records) -> Log:
    """Return the rolls in the recipe's columns, or in every column of rolls if it names none."""
    fields = [records.field(name) for name in recipe.columns]
    fields = fields or [field for field in records.fields if field.in_range] or records.fields
    reading = Reading(document, recipe, records)
    if roll := _as_one_roll(fields, recipe):
        reading.take_records(reading.rolls_of(roll), fields)
    else:
        _take_cells(reading, fields)
    for line in records.other_lines:
        reading.skip(line, "a title or a note")
    return reading.finish(fields)


def _take_cells(reading: Reading, fields: Sequence[Field]) -> None:
    """Take rolls from every cell of some fields, across or down."""
    recipe = reading.recipe
    records = reading.records
    if recipe.read_as == "faces" and all(field.has_faces for field in fields):
        for field in fields:  # the second die of a pair gives no roll of its own
            reading.use(compress(records.lines, map(str.strip, field.cells)))
        fields = _paired(fields, down=recipe.down)
    columns = [reading.rolls_of(RollFields((), field)) for field in fields]
    by_record = [b"".join(cells) for cells in zip(*columns, strict=True)]
    reading.take_records(by_record, fields)
    if recipe.down:
        reading.log.rolls.clear()
        reading.log.labels.clear()
        del reading.log.lines[:]
        down = list(chain.from_iterable(columns))
        reading.take(list(records.lines) * len(fields), down)
        if recipe.by:
            reading.label(reading.labels_in(recipe.by) * len(fields), down)


def _paired(fields: Sequence[Field], *, down: bool) -> list[Field]:
    """Return fields of single dice with each two dice joined, in the cell of the first."""
    records = range(len(fields[0].cells))
    if down:
        order = [(field, record) for field in fields for record in records]
    else:
        order = [(field, record) for record in records for field in fields]
    joined = in_twos([[field.value(record)] if field.value(record) else [] for field, record in order])
    cells = {field: [""] * len(records) for field in fields}
    for (field, record), values in zip(order, joined, strict=True):
        if values:
            cells[field][record] = f"{values[0]}-?" if face(values[0]) else values[0]
    return [Field(field.position, field.name, cells[field]) for field in fields]
