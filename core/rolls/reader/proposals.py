"""Propose recipes for a file whose reading is not proved. Every proposal has been tried on the whole file.

The rule is general: each field whose values could be rolls, each two that could be faces, and each way out
that the doubt itself names.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, pairwise

from core.game.dice import ROLLS, TOTALS, WAYS
from core.rolls.log import Log
from core.rolls.reader.applying import apply
from core.rolls.reader.document import Document
from core.rolls.reader.fields import SAMPLE, Field
from core.rolls.reader.names import Role
from core.rolls.reader.patterns import number_places, patterns_of
from core.rolls.reader.printouts import LONGEST_LINE
from core.rolls.reader.questions import Doubt, Proposal, Way
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.values import face, total
from core.text.errors import InputError, quoted

_MOST_PROPOSALS = 8
_MOST_FOR_A_LONG_FILE = 3
_MOST_TRIES = 8  # of one recipe, as its answer leads to further doubts
_MOST_FIELDS = 8
_OPENING = 8  # rolls
_READ_AS = {
    "totals": "as totals",
    "faces": "as pairs of faces",
    "keys": "as one key a roll",
    "tally": "as a tally of counts",
}
_PLACEHOLDERS = {"{total}": "ROLL", "{die1}": "DIE", "{die2}": "DIE", "{}": "…"}
_AS_LABEL = {
    "name": "the name in front of each line",
    "numbered": "the name and number in front of each line",
    "label": "all that stands before a line's colon",
}
_NOTES = {"read": "take the doubtful lines as rolls", "skip": "skip the doubtful lines"}


def _words(recipe: Recipe, log: Log) -> str:
    """Say what a recipe does."""
    words = "Read"
    if recipe.sheet is not None:
        words += f" sheet {quoted(recipe.sheet)}"
    if recipe.columns or recipe.pattern:
        words += " " + log.source.removeprefix("from ")
    if recipe.pattern:
        for placeholder, plain in _PLACEHOLDERS.items():
            words = words.replace(placeholder, plain)
    if recipe.down:
        words += " downwards"
    if recipe.read_as:
        words += " " + _READ_AS[recipe.read_as]
    steps = [] if words == "Read" else [words]
    if recipe.drop in _AS_LABEL:
        steps.append(f"take {_AS_LABEL[recipe.drop]} as its label")
    elif recipe.drop:
        steps.append(f"leave out the {recipe.drop} number of each line")
    if recipe.notes:
        steps.append(_NOTES[recipe.notes])
    if recipe.skip_bad:
        steps.append("leave out what cannot be read")
    sentence = ", and ".join(steps) or "Read it as it is"
    return sentence[0].upper() + sentence[1:]


def proposal_of(recipe: Recipe, log: Log) -> Proposal:
    """Return the proposal of a recipe that gave this log."""
    return Proposal(_words(recipe, log), recipe, len(log), log.opening(_OPENING), log.preview)


def _working(document: Document, recipe: Recipe) -> Iterator[tuple[Recipe, Log]]:
    """Yield a recipe with its log, or else the recipes that get past the doubts that it raises."""
    pending = [recipe]
    for each in islice(pending, _MOST_TRIES):  # which grows as it is read
        try:
            yield each, apply(document, each)
        except Doubt as doubt:
            further = [replace(each, **way) for way in doubt.ways]
            pending += [new for new in further if new not in pending]
        except InputError:
            continue


def _repeats(values: Sequence[int]) -> int:
    """Count the values that equal the one before."""
    return sum(1 for before, after in pairwise(values) if before == after)


def _likelihood(log: Log) -> float:
    """Score a reading by how many rolls it finds, and by how well their totals fit fair dice."""
    totals = log.totals[:SAMPLE]
    fit = sum(math.log(WAYS[each] / len(ROLLS) * len(TOTALS)) for each in totals)
    repeats = _repeats(totals)
    if log.has_faces:
        # A field that seldom changes, such as a player's number, makes a poor die.
        dice = zip(*(ROLLS[code] for code in log.rolls[:SAMPLE]), strict=True)
        repeats = max([repeats, *map(_repeats, dice)])
    return fit + (len(totals) - 2 * repeats) / 2 - log.impossible


def tried(document: Document, first: Iterable[Recipe], ranked: Iterable[Recipe] = ()) -> list[Proposal]:
    """Return the recipes that work, with no two that give the same rolls.

    Those of `first` keep their order, and the others go by likelihood. A recipe that finds many impossible
    values is no answer.
    """
    start = document.start
    leading = [found for recipe in first for found in _working(start, recipe)]
    others = [found for recipe in dict.fromkeys(ranked) for found in _working(start, recipe)]
    leading = [(recipe, log) for recipe, log in leading if log.impossible <= len(log)]
    others = [(recipe, log) for recipe, log in others if 3 * log.impossible <= len(log)]
    others.sort(key=lambda found: (found[0].skip_bad, -_likelihood(found[1])))
    different: dict[tuple[bytes, bool], tuple[Recipe, Log]] = {}
    for recipe, log in leading + others:
        different.setdefault((bytes(log.rolls), log.ordered), (recipe, log))
    best = list(different.values())[:_MOST_PROPOSALS]
    if start is not document:
        on_whole = (islice(_working(document, recipe), 1) for recipe, _ in best[:_MOST_FOR_A_LONG_FILE])
        best = list(dict(found for each in on_whole for found in each).items())
    return [proposal_of(recipe, log) for recipe, log in best]


def proposals(document: Document, recipe: Recipe, ways: Sequence[Way]) -> list[Proposal]:
    """Return the tried recipes for a document on which this recipe raised a doubt with these ways out."""
    answers = [replace(recipe, **way) for way in ways]
    if recipe.columns or recipe.pattern:
        return tried(document, answers)
    base = Recipe(sheet=recipe.sheet, by=recipe.by, skip_bad=recipe.skip_bad)
    named, unnamed = _by_columns(document.start, base)
    return tried(document, named + answers, [*unnamed, *_by_patterns(document.start, base)])


def _across(fields: Sequence[Field], base: Recipe) -> list[Recipe]:
    """Return the recipes that read columns such as 'Roll 1' to 'Roll 6' together, row by row."""
    if len(fields) < 2:
        return []
    across = replace(base, columns=tuple(str(field.position + 1) for field in fields))
    as_faces = all(field.has_faces for field in fields) and (
        len(fields) == 2 or any("1" in field.sample for field in fields)
    )
    return [replace(across, read_as="faces" if as_faces else "totals")]


def _by_columns(document: Document, base: Recipe) -> tuple[list[Recipe], list[Recipe]]:
    """Return the recipes for columns that are named as rolls, and those for the other possible columns."""
    grid = document.grid
    if grid is None or not grid.is_a_grid or (len(grid.lines) == 1 and grid.heading is None):
        return [], []
    fields = [field for field in grid.fields if field.in_range and not field.is_counter]
    numbers = {field: str(field.position + 1) for field in fields}
    named = _across(grid.numbered_rolls, base)
    others = []
    for field in fields[:_MOST_FIELDS]:
        recipe = replace(base, columns=(numbers[field],))
        if field.role is Role.ROLL and not any(each.role is Role.DIE for each in fields):
            named.append(recipe)
        else:
            others.append(recipe)
    for dice in combinations([field for field in fields[:_MOST_FIELDS] if field.has_faces], 2):
        others.append(replace(base, columns=tuple(numbers[die] for die in dice), read_as="faces"))
    if len(fields) > 1:
        every = replace(base, columns=tuple(numbers.values()), read_as="totals")
        others += [replace(every, down=True), every]
    return named, others


def _by_patterns(document: Document, base: Recipe) -> Iterator[Recipe]:
    """Yield a pattern for each number, and each two neighbours, of the commonest lines with words."""
    for shape in document.printout.commonest_shapes():
        lines = document.printout.records(shape).lines
        is_heading = document.grid and list(lines) == [document.grid.heading]
        if not lines or not any(shape) or is_heading:
            continue
        line = document.lines[lines[0]][:LONGEST_LINE]
        places = number_places(line)[:_MOST_FIELDS]
        choices = [[place] for place in places if total(line[place])]
        for before, after in pairwise(places):
            if face(line[before]) and face(line[after]):
                choices.append([before, after])
        for chosen in choices:
            for pattern in patterns_of(line, chosen):
                yield replace(base, pattern=pattern)
