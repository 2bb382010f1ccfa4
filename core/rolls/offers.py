"""Try the readings that the window offers beside those of a question.

Each reads the whole log, so the window runs it in another process unless the log is short.
"""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from core.rolls.reader.applying import apply
from core.rolls.reader.document import Document
from core.rolls.reader.proposals import proposal_of, proposals
from core.rolls.reader.questions import Doubt, Proposal, Shown
from core.rolls.reader.read import document_of
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.shown import recipes_for_clicks
from core.text.errors import InputError

_SHORT = 20_000  # characters or bytes


def is_short(source: Path | str) -> bool:
    """Return True if reading this log takes less time than starting a process would."""
    if isinstance(source, str):
        return len(source) <= _SHORT
    try:
        # A small workbook can unpack to any size.
        return source.stat().st_size <= _SHORT and not zipfile.is_zipfile(source)
    except OSError:
        return True  # reading it fails at once, and names the cause


def _outcome(document: Document, recipe: Recipe) -> Proposal | None:
    try:
        return proposal_of(recipe, apply(document, recipe))
    except (Doubt, InputError):
        return None


def try_recipe(source: Path | str, recipe: Recipe) -> Proposal | None:
    """Return what another log's recipe makes of this log, or None if it does not fit."""
    try:
        document = document_of(source, recipe)
    except InputError:  # last week's sheet may have had another name
        document = document_of(source, Recipe())
    return _outcome(document, replace(recipe, sheet=document.sheet))


def try_clicks(
    source: Path | str, clicks: Sequence[tuple[int, int]], base: Recipe
) -> tuple[int, list[Proposal]]:
    """Return how many of the latest clicks make sense together, and the readings that they could mean.

    A second click that makes no pair with the first is a change of mind, so it is tried by itself.
    """
    try:
        return len(clicks), recipes_for_clicks(source, clicks, base)
    except InputError:
        if len(clicks) > 1:
            with suppress(InputError):
                return 1, recipes_for_clicks(source, clicks[-1:], base)
        raise


def open_again(source: Path | str, recipe: Recipe) -> tuple[Shown, Proposal | None, list[Proposal]]:
    """Return the start of a log that has been read, its present reading, and the other ways to read it."""
    document = document_of(source, recipe)
    present = _outcome(document, recipe)
    others = proposals(document, Recipe(sheet=document.sheet), ())
    if present:
        others = [each for each in others if not is_same_reading(each, present)]
    return document.shown, present, others


def is_same_reading(one: Proposal, other: Proposal) -> bool:
    """Return True if two proposals take the same parts of the log, and make the same rolls of them."""
    return (one.rolls, one.opening, one.preview) == (other.rolls, other.opening, other.preview)
