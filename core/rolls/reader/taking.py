"""Fill a log with the rolls of a document, and account for all that is not taken."""

import io
from collections.abc import Iterable, Sequence
from itertools import compress, count

import numpy as np

from core.rolls.log import MOST_ROLLS, TOO_MANY_ROLLS, Log, Marked
from core.rolls.reader.document import SHOWN_LINES, SHOWN_WIDTH, Document
from core.rolls.reader.prose import is_a_mark, loose_rolls, sign_before_rolls
from core.rolls.reader.questions import READ_NOTES, SKIP_BAD, SKIP_NOTES, Doubt, NoRolls, Way
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError, quoted


def _joined(parts: Iterable[bytes]) -> bytes:
    """Join parts without the 80 bytes that `bytes.join` sets aside for each."""
    whole = io.BytesIO()
    whole.writelines(parts)
    return whole.getvalue()


class Taking:
    """One reading of a document, under way. Lines are counted from 0 here, and from 1 in the log.

    Every line must be used or skipped. `finished` reports any that a reader has passed over.
    """

    def __init__(self, document: Document, recipe: Recipe) -> None:
        self.document = document
        self.recipe = recipe
        self.log = Log(recipe=recipe)
        self._marks: dict[int, list[slice]] = {}
        self._unaccounted = np.ones(len(document.lines), bool)

    def take(self, lines: Sequence[int], rolls: Sequence[bytes]) -> None:
        """Add the rolls of each of these lines."""
        counts = np.fromiter(map(len, rolls), int, len(rolls))
        if len(self.log) + counts.sum() > MOST_ROLLS:
            raise InputError(TOO_MANY_ROLLS)
        self.log.rolls += _joined(rolls)
        line_of_each_roll = np.repeat(np.asarray(lines, np.uintc), counts)
        self._unaccounted[line_of_each_roll] = False
        self.log.lines.frombytes((line_of_each_roll + 1).tobytes())

    def use(self, lines: Iterable[int]) -> None:
        """Account for lines that were read, even if they gave no roll of their own, as headings do."""
        self._unaccounted[np.fromiter(lines, int)] = False

    def label(self, labels: Iterable[str], rolls: Iterable[bytes]) -> None:
        """Give the rolls of each line that line's label."""
        runs = self.log.labels
        first_roll = 0
        for label, of_line in zip(labels, rolls, strict=True):
            if of_line and (not runs or runs[-1][1] != label):
                runs.append((first_roll, label))
            first_roll += len(of_line)

    def mark(self, at: int, places: Iterable[slice]) -> None:
        """Light up these parts of a line in the preview."""
        if at < SHOWN_LINES:
            shown = [place for place in places if place.start < place.stop <= SHOWN_WIDTH]
            self._marks.setdefault(at, []).extend(shown)

    def skip(self, at: int, reason: str) -> None:
        """Report a line that is not read, unless it is white space. Ask if it is a mark, as '?' is."""
        line = self.document.lines[at]
        if not self._unaccounted[at] or not line.strip():
            return
        if is_a_mark(line) and self.recipe.notes != "skip":
            self.bad(at, f"{quoted(line.strip())} could stand for a roll")
        else:
            self.log.skip(at + 1, reason, line)
            self._unaccounted[at] = False

    def bad(self, at: int, why: str, *ways: Way) -> None:
        """Ask about an impossible value, or report it if the recipe says to leave such values out."""
        if not self.recipe.skip_bad:
            raise Doubt(f"On line {at + 1}, {why}.", *ways, SKIP_BAD)
        self.log.impossible += 1
        self.log.skip(at + 1, why, self.document.lines[at])
        self._unaccounted[at] = False

    def doubt_note(self, at: int) -> None:
        """Ask about a line that could hold rolls or be a note, unless the recipe says which it is."""
        if self.recipe.notes is None:
            line = quoted(self.document.lines[at].strip(), 40)
            raise Doubt(f"On line {at + 1}, {line} could be rolls or a note.", SKIP_NOTES, READ_NOTES)

    def settle_comments(self) -> None:
        """Ask about each comment that is nothing but rolls, and report it if it is left out."""
        if self.recipe.notes == "read":
            return
        doubtful = set(filter(sign_before_rolls, set(self.document.lines)))
        with_rolls = set(self.log.lines) if doubtful else set()
        for at in compress(count(), map(doubtful.__contains__, self.document.lines)):
            line = self.document.lines[at]
            if self.recipe.notes is None:
                cause = f"On line {at + 1}, the comment in {quoted(line.strip(), 40)} could be rolls."
                raise Doubt(cause, READ_NOTES, SKIP_NOTES)
            if at + 1 in with_rolls:
                self.log.skip(at + 1, "a comment, after the rolls that were read", line)

    def skip_titles(self, lines: Iterable[int]) -> None:
        """Report lines that stand outside the records, and ask about any that could hold a roll."""
        for at in lines:
            if self.recipe.notes != "skip" and loose_rolls(self.document.lines[at][:SHOWN_WIDTH]):
                line = quoted(self.document.lines[at].strip(), 40)
                raise Doubt(f"On line {at + 1}, {line} could hold more rolls.", SKIP_NOTES)
            self.skip(at, "a title or a note")

    def finished(self, source: str) -> Log:
        """Return the log, with `source` as its account of where the rolls were."""
        if not self.log.rolls:
            raise NoRolls
        for at in np.flatnonzero(self._unaccounted).tolist():
            self.skip(at, "no roll")
        for at, text in self.document.hidden_rows.items():
            self.log.skip(at + 1, "a hidden row", text)
        self.log.skipped.sort()
        self.log.source = source
        for at, line in enumerate(self.document.start.lines):
            places = sorted(self._marks.get(at, []), key=lambda place: place.start)
            self.log.preview.append(Marked(line, places))
        return self.log
