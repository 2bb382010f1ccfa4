"""Apply a recipe to a document. Whatever the recipe leaves open must be proved, or it raises a Doubt."""

from core.rolls.log import Log
from core.rolls.reader.columns import read_columns
from core.rolls.reader.document import Document
from core.rolls.reader.fields import Records
from core.rolls.reader.lists.read import read_list
from core.rolls.reader.patterns import read_pattern
from core.rolls.reader.printouts import Shape
from core.rolls.reader.proof import by_sums, roll_fields
from core.rolls.reader.questions import Doubt, NoRolls
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.records import read_proved
from core.rolls.reader.tallies import read_tally, tally_in
from core.text.errors import InputError

UNPROVED = "Nothing shows which numbers are the rolls."
_MOST_IN_ONE_RECORD = 4  # a counter, two dice and their total


def apply(document: Document, recipe: Recipe) -> Log:
    """Return the rolls that a recipe reads from a document."""
    if recipe.notes == "read" and document.hidden_rows:
        document = document.with_hidden_rows()
    if recipe.pattern is not None:
        if recipe.columns or recipe.down or recipe.drop:
            raise InputError("--pattern cannot go with --columns, --down or --drop.")
        return read_pattern(document, recipe, recipe.pattern)
    if recipe.read_as == "tally":
        if log := _as_tally(document, recipe):
            return log
        raise InputError("This is no tally: it needs each total once, beside its count or above it.")
    if recipe.columns or recipe.down:
        return read_columns(document, recipe, columns_of(document))
    if recipe.drop:
        return read_list(document, recipe)
    if recipe.read_as is None and (log := _as_tally(document, recipe)):
        return log
    return _as_grid(document, recipe) or _as_list_or_printout(document, recipe)


def columns_of(document: Document) -> Records:
    """Return the records whose fields `--columns` counts: the grid's, or the commonest line's numbers."""
    grid = document.grid
    if grid and grid.of_numbers and (grid.is_a_grid or grid.of_numbers == grid.fields):
        return grid
    shapes = document.start.printout.commonest_shapes()
    if not shapes:
        raise NoRolls
    return document.printout.records(shapes[0])


def _as_tally(document: Document, recipe: Recipe) -> Log | None:
    start = document.start
    looks_like_one = start.grid and start.grid.is_a_grid and tally_in(start.grid, recipe)
    if looks_like_one and document.grid and (tally := tally_in(document.grid, recipe)):
        return read_tally(document, recipe, document.grid, tally)
    if start is document and not document.is_json:
        for shape in document.printout.commonest_shapes()[:1]:
            records = document.printout.records(shape)
            if len(shape) == 2 and (tally := tally_in(records, recipe)):
                return read_tally(document, recipe, records, tally)
    return None


def _as_grid(document: Document, recipe: Recipe) -> Log | None:
    """Read a grid whose roll is proved, or return None. One column under a title is left to be a list."""
    start = document.start.grid
    if start and start.is_a_grid and (len(start.fields) > 1 or document.is_json) and roll_fields(start):
        is_said_to_be_a_list = recipe.read_as is not None and start.heading is None
        has_only_a_title = sum(1 for field in start.fields if field.name) == 1 and len(start.of_numbers) > 1
        is_a_list = is_said_to_be_a_list or (has_only_a_title and not any(by_sums(start)))
        if not is_a_list and document.grid and (roll := roll_fields(document.grid)):
            return read_proved(document, recipe, document.grid, roll)
    if document.is_json:
        raise Doubt(UNPROVED)
    return None


def _as_list_or_printout(document: Document, recipe: Recipe) -> Log:
    """Read a list, or else a printout. Faces that add up to a total are never taken for a list of totals."""
    start = document.start.printout
    shapes = [shape for shape in start.commonest_shapes() if roll_fields(start.records(shape))]
    if shapes and recipe.read_as is None and _adds_up(start.records(shapes[0])):
        try:
            return _as_printout(document, recipe, shapes[0])
        except Doubt:
            log = _as_list_of_faces(document, recipe)
            if log is None:
                raise
            return log
    try:
        if shapes:  # fail on the start of a long printout, before all of it is cut up as a list
            read_list(document.start, recipe)
        return read_list(document, recipe)
    except (Doubt, NoRolls) as trouble:
        is_mostly_records = shapes and len(start.records(shapes[0]).lines) > 1
        if is_mostly_records or (shapes and isinstance(trouble, NoRolls)):
            return _as_printout(document, recipe, shapes[0])
        if isinstance(trouble, NoRolls):
            raise Doubt(UNPROVED) from None
        raise


def _adds_up(records: Records) -> bool:
    """Tell whether records hold faces and their total. In one long line, some numbers always add up."""
    is_one_long_line = len(records.lines) == 1 and len(records.fields) > _MOST_IN_ONE_RECORD
    return not is_one_long_line and any(by_sums(records))


def _as_list_of_faces(document: Document, recipe: Recipe) -> Log | None:
    try:
        log = read_list(document, recipe)
    except (Doubt, NoRolls):
        return None
    return log if log.has_faces else None


def _as_printout(document: Document, recipe: Recipe, shape: Shape) -> Log:
    records = document.printout.records(shape)
    roll = roll_fields(records)
    if roll is None:
        raise Doubt(UNPROVED)
    return read_proved(document, recipe, records, roll)
