"""A page of the practice book is a dated text of rolls. This module reads, extends, joins and exports pages.

A page that holds only lines of the pad's is taken just as it was written, as `book_form` explains. So is one
with totals typed among them. Any other text goes to the reader, as a file would.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from uuid import uuid4

from core.game.dice import ROLLS, Roll
from core.rolls.book.form import (
    PAD_LINE,
    plain_label,
    read_faces_and_totals,
    read_pad_text,
    read_titled_text,
    titled_text,
)
from core.rolls.check import Check, check, widen_preview
from core.rolls.labels import NO_LABEL, stretches
from core.rolls.log import MOST_ROLLS, TOO_MANY_ROLLS, Log
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError, quoted
from core.text.export import inert

_LONGEST_PAD_PAGE = 100_000  # characters; the reader is quicker with more
_TOTAL_OF_FACES = {str(roll): str(roll.total) for roll in ROLLS}
_LINE_OF_THROWS = re.compile(r"(?:[^:]+: )? *\d[\d -]*")


@dataclass(frozen=True)
class BookPage:
    """A page holds what was typed, pasted or tapped, and the recipe by which it is to be read."""

    text: str = ""
    name: str = ""
    recipe: Recipe = field(default_factory=Recipe)
    started: datetime = field(default_factory=datetime.now)
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def title(self) -> str:
        """The page's name, if it has one, and its date."""
        date = f"{self.started.day} {self.started:%b %Y, %H:%M}"
        return f"{self.name} ({date})" if self.name else date

    @property
    def is_blank(self) -> bool:
        """True if the page has nothing worth keeping."""
        return not self.text.strip() and not self.name


def _repeats_each_total(words: list[str]) -> bool:
    """Say whether several throws are each written twice, as faces and as their total."""
    for faces, totals in ((words[::2], words[1::2]), (words[1::2], words[::2])):
        if len(faces) > 1 and [_TOTAL_OF_FACES.get(word) for word in faces] == totals:
            return True
    return False


def _pad_log(text: str) -> Log | None:
    """Return the pad's throws with any totals typed among them, or None if the text is for the reader."""
    if len(text) > _LONGEST_PAD_PAGE:
        return None
    if (log := read_pad_text(text)) is not None:
        return log
    words = [word for line in text.splitlines() for word in line.rpartition(": ")[2].split()]
    if _TOTAL_OF_FACES.keys().isdisjoint(words) or _repeats_each_total(words):
        return None
    return read_faces_and_totals(text)


def is_from_pad(page: BookPage) -> bool:
    """Say whether a page holds only the pad's throws and totals among them, as an empty page does."""
    return page.recipe == Recipe() and _pad_log(page.text) is not None


def read_page(page: BookPage) -> Log:
    """Return a page's rolls, or raise the reader's question or error."""
    if page.recipe == Recipe() and (log := _pad_log(page.text) or read_titled_text(page.text)):
        return log
    return read_text(page.text, page.recipe)


def check_page(page: BookPage) -> Check:
    """Test a page's rolls against fair dice."""
    log = read_page(page)
    widen_preview(log, page.text)
    return check(log)


def last_label(log: Log) -> str:
    """Return the label of a log's last roll, or an empty text if it has none."""
    if not log.labels or log.labels[-1][1] == NO_LABEL:
        return ""
    return log.labels[-1][1]


def addition_for(page: BookPage, roll: Roll, label: str) -> str | None:
    """Return the text that adds a throw to the end of a page, with a space after it for the next.

    It is None if the page would not then read as its rolls and this one, as when it holds a table.
    """
    label = plain_label(label)
    if not page.text.strip():
        return f"{label}: {roll} " if label else f"{roll} "
    try:
        before = read_page(page)
        addition = f"{_before_throw(page.text, label, last_label(before))}{roll} "
        after = read_page(BookPage(page.text + addition, recipe=page.recipe))
    except InputError:
        return None
    if after.rolls == before.rolls + bytes([roll.code]) and last_label(after) == label:
        return addition
    return None


def _before_throw(text: str, label: str, label_before: str) -> str:
    """Return what leads to the next throw: a space on the last line, or a new line if the label changes."""
    last_line = text.rpartition("\n")[2]
    if label == label_before and _ends_with_throws(text):
        return "" if last_line.endswith(" ") else " "
    line_break = "\n" if last_line else ""
    if label or label_before:
        return f"{line_break}{label or NO_LABEL}: "
    return line_break


def _ends_with_throws(text: str) -> bool:
    """Say whether the last line is the pad's, or is a line of throws on a page of the pad's."""
    last_line = text.rpartition("\n")[2]
    if PAD_LINE.fullmatch(last_line):
        return True
    return bool(_LINE_OF_THROWS.fullmatch(last_line) and _pad_log(text))


def opening_for(page: BookPage, label: str) -> str:
    """Return the text that starts a label's line for typing.

    It is empty if that line is open already, or if the page is not a list of throws.
    """
    label = plain_label(label)
    if not page.text.strip():
        return f"{label}: " if label else ""
    log = read_faces_and_totals(page.text)
    has_own_label = page.text.rstrip().endswith(":")
    if log is None or has_own_label or last_label(log) == label:
        return ""
    return _before_throw(page.text, label, last_label(log))


def without_last_throw(text: str) -> str | None:
    """Return the text without its last throw, or None if it does not end with a line of throws."""
    text = text.rstrip()
    if not _ends_with_throws(text):
        return None
    earlier, _, last_line = text.rpartition("\n")
    throws = last_line.rpartition(": ")[2].split()
    if len(throws) > 1:
        return text.removesuffix(throws[-1])
    return earlier


def check_together(pages: Sequence[BookPage]) -> Check:
    """Test the rolls of several pages as one log. Each page starts with a new shooter."""
    joined = Log(source=f"from {len(pages):,} pages")
    starts: list[tuple[int, str]] = []
    titles: set[str] = set()
    has_labels = False
    for number, page in enumerate(pages, 1):
        try:
            log = read_page(page)
        except InputError as error:
            raise InputError(
                f"The page {quoted(page.title, 60)} is not read yet. Open it to see why."
            ) from error
        # Two pages that were started in the same minute are still two pages.
        title = f"{page.title}, page {number}" if page.title.casefold() in titles else page.title
        titles.add(title.casefold())
        starts.append((len(joined), title))
        has_labels = has_labels or bool(log.labels)
        for label, start, _ in stretches(log.labels, len(log)):
            joined.labels.append((len(joined) + start, label))
        joined.rolls += log.rolls
        joined.ordered = joined.ordered and log.ordered
        joined.left_out += log.left_out
        for line, reason, text in log.skipped:
            joined.skip(line, f"{reason}, in {title}", text)
        joined.skips += log.skips - len(log.skipped)
        if len(joined) > MOST_ROLLS:
            raise InputError(TOO_MANY_ROLLS)
    if not has_labels:
        joined.labels = []
    return check(joined, starts)


def _label_of_each_roll(log: Log) -> list[str]:
    labels = []
    for label, start, end in stretches(log.labels, len(log)):
        labels += [label] * (end - start)
    return labels


def _reads_unaided(text: str, log: Log) -> bool:
    """Say whether the reader, told nothing, finds this log's rolls and labels in a text."""
    try:
        found = read_text(text, Recipe())
    except InputError:
        return False
    return found.rolls == log.rolls and _label_of_each_roll(found) == _label_of_each_roll(log)


def exported(page: BookPage) -> bytes:
    """Return a page as a text file that reads back unaided, with its rolls and their labels.

    The page's own text is best, because it keeps any notes. A tally, or a page that cannot be read yet, has
    no other form.
    """
    text = page.text
    with suppress(InputError):
        log = read_page(page)
        has_formula = any(inert(label) != label for _, label in log.labels)
        if log.ordered and (has_formula or not _reads_unaided(text, log)):
            text = titled_text(log)
    return f"{text.rstrip()}\n".encode(errors="replace")
