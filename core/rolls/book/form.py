"""The practice book writes throws as lines such as 'Ann: 2-4 3-5', and reads them back just as written.

In a stranger's log, a line such as 'Point: 6-1' is a reason to ask. Here it is not, because the pad wrote it
or because the file opens with the book's own title.
"""

import re

from core.game.dice import ROLLS, TOTALS
from core.rolls.labels import stretches
from core.rolls.log import MOST_ROLLS, TOO_MANY_ROLLS, TOTAL_ONLY, Log, Marked
from core.text.errors import InputError
from core.text.export import as_typed, inert

TITLE = "A page of the practice book"
PAD_LINE = re.compile(r"(?:(?P<label>[^:]+): )?(?P<throws>[1-6]-[1-6](?: [1-6]-[1-6])*) *")
_FACES = {str(roll): roll.code for roll in ROLLS}
_FACES_OR_TOTALS = _FACES | {str(total): TOTAL_ONLY + total for total in TOTALS}
_THROWS_IN_A_LINE = 12
_PREVIEW_LINES = 200


def plain_label(label: str) -> str:
    """Return a label on one line, and without the colon that would end it."""
    return " ".join(label.replace(":", " ").split())


def _read_lines(log: Log, lines: list[str], byte_of: dict[str, int]) -> Log | None:
    """Add the throws of these lines to a log, or return None if any word is not in `byte_of`."""
    present_label = ""
    for number, line in enumerate(lines, len(log.preview) + 1):
        label, _, throws = line.rpartition(": ")
        words = throws.split()
        if not all(word in byte_of for word in words) or ":" in label:
            return None
        if not words and line.strip():
            log.skip(number, "no roll", line)
        if words and label and label != present_label:
            present_label = label
            log.labels.append((len(log), label))
        log.rolls.extend(byte_of[word] for word in words)
        if len(log.preview) < _PREVIEW_LINES:
            found = re.compile(r"\S+").finditer(line, len(line) - len(throws))
            log.preview.append(Marked(line, [slice(*word.span()) for word in found]))
    if len(log) > MOST_ROLLS:
        raise InputError(TOO_MANY_ROLLS)
    return log


def read_pad_text(text: str) -> Log | None:
    """Return the throws of a text that has only lines of the pad's, or None for any other text."""
    lines = text.split("\n")
    if not all(PAD_LINE.fullmatch(line) or not line.strip() for line in lines):
        return None
    return _read_lines(Log(source="in a list"), lines, _FACES)


def read_faces_and_totals(text: str) -> Log | None:
    """Return the rolls of a text that has only labels, faces and totals, or None for any other text."""
    return _read_lines(Log(source="in a list"), text.splitlines(), _FACES_OR_TOTALS) or None


def read_titled_text(text: str) -> Log | None:
    """Return the rolls of a text that `titled_text` wrote, or None for any other text."""
    if not text.startswith(TITLE):
        return None
    title, *lines = text.splitlines()
    if title != TITLE:
        return None
    log = Log(source="from a page of the practice book", preview=[Marked(title, [])])
    return _read_lines(log, list(map(as_typed, lines)), _FACES_OR_TOTALS) or None


def titled_text(log: Log) -> str:
    """Write a log under the book's title, with each line after its label if the log has labels.

    A label that starts like a formula is made inert, since the file may be opened in a spreadsheet.
    """
    rolls = log.first(len(log))
    lines = [TITLE]
    for label, start, end in stretches(log.labels, len(log)):
        opening = f"{inert(plain_label(label))}: " if log.labels else ""
        for at in range(start, end, _THROWS_IN_A_LINE):
            lines.append(opening + " ".join(rolls[at : min(at + _THROWS_IN_A_LINE, end)]))
    return "\n".join(lines) + "\n"
