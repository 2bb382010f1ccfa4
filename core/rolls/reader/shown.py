"""Show the start of a file, and turn the values that a user clicks in it into recipes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from core.rolls.reader.document import Document
from core.rolls.reader.patterns import number_places, patterns_of
from core.rolls.reader.proposals import tried
from core.rolls.reader.questions import Proposal, Shown
from core.rolls.reader.read import document_of
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.values import FACE_RANGE, TOTAL_RANGE, pair
from core.text.errors import InputError

__all__ = ["Shown", "recipes_for_clicks", "show"]
Click = tuple[int, int]  # a line of those shown, and a character in it


def show(source: Path | str, recipe: Recipe) -> Shown:
    """Return the start of a file or a text, as it is to be displayed."""
    return document_of(source, recipe).shown


def recipes_for_clicks(source: Path | str, clicks: Sequence[Click], base: Recipe) -> list[Proposal]:
    """Return the tried recipes that one or two clicks on values could mean, the likeliest first."""
    document = document_of(source, base)
    start = document.start
    if len(clicks) not in (1, 2) or not all(0 <= line < len(start.lines) for line, _ in clicks):
        raise InputError("Click the total of one roll, or each of its two dice.")
    base = Recipe(sheet=document.sheet, skip_bad=base.skip_bad)
    by_column = list(_by_columns(start, clicks, base))
    by_pattern = list(_by_patterns(start, clicks, base))
    if not by_column and not by_pattern:
        raise InputError("Click on a number. Two numbers must be in two columns, or on one line.")
    grid = start.grid
    if grid and (grid.heading is not None or len(grid.of_numbers) == len(grid.fields)):
        found = tried(document, by_column, by_pattern)
    else:
        found = tried(document, [], by_pattern + by_column)
    # A click on a heading means its column. Any other click is on a roll, which a recipe has to take.
    on_rolls = [click for click in clicks if not grid or click[0] != grid.heading]
    found = [proposal for proposal in found if _takes(proposal, on_rolls)]
    if not found:
        raise InputError(f"Those are not rolls: a total is {TOTAL_RANGE}, and a die {FACE_RANGE}.")
    return found


def _takes(proposal: Proposal, clicks: Sequence[Click]) -> bool:
    """Say whether a proposal takes every clicked value as part of a roll."""
    return all(_under(proposal.preview[line].taken, character) is not None for line, character in clicks)


def _under(places: Sequence[slice], character: int) -> int | None:
    """Return which place holds a character, or ends just before it."""
    for at, place in enumerate(places):
        if place.start <= character <= place.stop and place.start < place.stop:
            return at
    return None


def _by_columns(document: Document, clicks: Sequence[Click], base: Recipe) -> Iterator[Recipe]:
    grid = document.grid
    if grid is None or not grid.is_a_grid:
        return
    positions = [_under(grid.places(line), character) for line, character in clicks]
    columns = tuple(dict.fromkeys(str(at + 1) for at in positions if at is not None))
    if None in positions:
        return
    recipe = replace(base, columns=columns)
    if len(columns) == 1:
        yield recipe
        return
    if all(grid.field(column).has_faces for column in columns):
        yield replace(recipe, read_as="faces")
    yield recipe
    yield replace(recipe, down=True)


def _by_patterns(document: Document, clicks: Sequence[Click], base: Recipe) -> Iterator[Recipe]:
    if len({line for line, _ in clicks}) > 1:
        return
    line = document.lines[clicks[0][0]]
    places = number_places(line)
    clicked = {_under(places, character) for _, character in clicks}
    if None in clicked:
        return
    chosen = [place for at, place in enumerate(places) if at in clicked]
    choices = [chosen]
    if len(chosen) == 1:  # a click on 2-4 means both of its dice
        for dice in pairwise(places):
            if chosen[0] in dice and pair(line[dice[0].start : dice[1].stop].lower()):
                choices.append(list(dice))
    for choice in choices:
        for pattern in patterns_of(line, choice):
            yield replace(base, pattern=pattern)
