"""A page of the practice book is a dated text of rolls. This module reads, extends, joins and exports pages.

The pad writes its throws as lines such as 'Ann: 2-4 3-5'. A page that holds nothing else is in the pad's own
form, and is taken just as it was written. Any other text goes to the reader, as a file would.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import uuid4

from core.game.dice import Roll
from core.rolls.check import Check, check
from core.rolls.labels import NO_LABEL, stretches
from core.rolls.log import MOST_ROLLS, TOO_MANY_ROLLS, Log, Marked
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError, quoted
from core.text.export import csv_bytes

_PAD_LINE = re.compile(r"(?:(?P<label>[^:]+): )?(?P<throws>[1-6]-[1-6](?: [1-6]-[1-6])*) *")
_THROW = re.compile(r"([1-6])-([1-6])")
_LONGEST_PAD_PAGE = 100_000  # characters; the reader is quicker with more
_THROWS_IN_A_LINE = 6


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
        """This is the page's name, if it has one, and its date."""
        date = f"{self.started.day} {self.started:%b %Y, %H:%M}"
        return f"{self.name} ({date})" if self.name else date

    @property
    def is_blank(self) -> bool:
        """This is true if the page has nothing worth keeping."""
        return not self.text.strip() and not self.name


def _pad_log(text: str) -> Log | None:
    """Return the throws of a text that is in the pad's form, or None for any other text."""
    if len(text) > _LONGEST_PAD_PAGE:
        return None
    log = Log(source="in a list")
    label = ""
    for line in text.split("\n"):
        taken = []
        if found := _PAD_LINE.fullmatch(line):
            if found["label"] and found["label"] != label:
                label = found["label"]
                log.labels.append((len(log), label))
            for throw in _THROW.finditer(line, found.start("throws")):
                log.rolls.append(Roll(int(throw[1]), int(throw[2])).code)
                taken.append(slice(*throw.span()))
        elif line.strip():
            return None
        log.preview.append(Marked(line, taken))
    return log


def is_from_pad(page: BookPage) -> bool:
    """Say whether a page holds only throws in the pad's form, which is so of an empty page too."""
    return page.recipe == Recipe() and _pad_log(page.text) is not None


def read_page(page: BookPage) -> Log:
    """Return a page's rolls, or raise the reader's question or error."""
    if page.recipe == Recipe() and (log := _pad_log(page.text)):
        return log
    return read_text(page.text, page.recipe)


def check_page(page: BookPage) -> Check:
    """Test a page's rolls against fair dice."""
    return check(read_page(page))


def last_label(log: Log) -> str:
    """Return the label of a log's last roll, or an empty text if it has none."""
    if not log.labels or log.labels[-1][1] == NO_LABEL:
        return ""
    return log.labels[-1][1]


def _plain_label(label: str) -> str:
    """Return a label on one line, and without the colon that would end it."""
    return " ".join(label.replace(":", " ").split())


def addition_for(page: BookPage, roll: Roll, label: str) -> str | None:
    """Return the text that adds a throw to the end of a page.

    It is None if the page would not then read as its rolls and this one, as when it holds a table.
    """
    label = _plain_label(label)
    if not page.text.strip():
        return f"{label}: {roll}" if label else str(roll)
    try:
        before = read_page(page)
        addition = _next_throw(page.text, roll, label, last_label(before))
        after = read_page(BookPage(page.text + addition, recipe=page.recipe))
    except InputError:
        return None
    if after.rolls == before.rolls + bytes([roll.code]) and last_label(after) == label:
        return addition
    return None


def _next_throw(text: str, roll: Roll, label: str, label_before: str) -> str:
    """Write a throw on the text's last line, or on a new one if the label changes."""
    last_line = text.rpartition("\n")[2]
    if label == label_before and _PAD_LINE.fullmatch(last_line):
        return str(roll) if last_line.endswith(" ") else f" {roll}"
    line_break = "\n" if last_line else ""
    if label or label_before:
        return f"{line_break}{label or NO_LABEL}: {roll}"
    return f"{line_break}{roll}"


def without_last_throw(text: str) -> str | None:
    """Return the text without its last throw, or None if it does not end with a line in the pad's form."""
    earlier, _, last_line = text.rstrip().rpartition("\n")
    found = _PAD_LINE.fullmatch(last_line)
    if not found:
        return None
    if " " in found["throws"]:
        return text.rstrip().rpartition(" ")[0]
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
        labels += [_plain_label(label)] * (end - start)
    return labels


def _as_list(log: Log, throws_in_a_line: int) -> str:
    """Write a log as lines of rolls, each after its label if the log has labels."""
    rolls = log.first(len(log))
    lines = []
    for label, start, end in stretches(log.labels, len(log)):
        opening = f"{_plain_label(label)}: " if log.labels else ""
        for at in range(start, end, throws_in_a_line):
            lines.append(opening + " ".join(rolls[at : min(at + throws_in_a_line, end)]))
    return "\n".join(lines) + "\n"


def _as_table(log: Log) -> str:
    """Write a log as a table whose headings name its columns."""
    headings = ["Die 1", "Die 2"] if log.has_faces else ["Total"]
    values = log.first(len(log)) if log.has_faces else map(str, log.totals)
    rows = [[*headings, "Label"]]
    for value, label in zip(values, _label_of_each_roll(log), strict=True):
        rows.append([*value.split("-"), label])
    return csv_bytes(rows).decode("utf-8-sig")


def _forms_of(page: BookPage, log: Log) -> Iterator[str]:
    """Yield the ways to write a page. Its own text comes first, because that keeps its notes."""
    yield page.text.rstrip() + "\n"
    for throws_in_a_line in (_THROWS_IN_A_LINE, len(log), 1):
        yield _as_list(log, throws_in_a_line)


def exported(page: BookPage) -> bytes:
    """Return a page as a text file that has been tried, and reads back unaided with its rolls and labels.

    Where no list does so, the file is a table with a column of labels. A tally, or a page that cannot be read
    yet, is written as it stands.
    """
    try:
        log = read_page(page)
    except InputError:
        return page.text.encode(errors="replace")
    if not log.ordered:
        return page.text.encode(errors="replace")
    labels = _label_of_each_roll(log)
    for text in _forms_of(page, log):
        try:
            back = read_text(text, Recipe())
        except InputError:
            continue
        if back.rolls == log.rolls and _label_of_each_roll(back) == labels:
            return text.encode(errors="replace")
    return _as_table(log).encode()
