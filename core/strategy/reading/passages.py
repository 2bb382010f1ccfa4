"""Quote and change parts of a system's text, and leave the rest just as it was typed."""

from collections.abc import Iterable
from typing import NamedTuple

from core.strategy.errors import Node
from core.strategy.reading.lexer import words
from core.text.decoding import plain_lines


class Edit(NamedTuple):
    """New words for the characters from `start` up to `end`."""

    start: int
    end: int
    words: str


def edited(source: str, edits: Iterable[Edit]) -> str:
    """Return the text after these edits, which must not overlap."""
    for edit in sorted(edits, reverse=True):
        source = source[: edit.start] + edit.words + source[edit.end :]
    return source


def _offsets_by_line(source: str, plain: str) -> list[list[int]]:
    """Return, line by line, where each character of the plain text stands in the source.

    The two differ because the source's line ends may be of any kind.
    """
    lines, at = [], -1
    for line in plain.split("\n"):
        offsets = []
        for character in line:
            at = source.index(character, at + 1)
            offsets.append(at)
        lines.append(offsets)
    return lines


class Passages:
    """A text from which runs of words can be quoted just as they were typed.

    Words go by their number in the text, from 0. The positions in a parsed tree are such numbers too.
    """

    def __init__(self, source: str) -> None:
        plain = plain_lines(source)
        self._source, self._words = source, words(plain + "\n")
        self._offsets = _offsets_by_line(source, plain)

    def span(self, first: int, end: int) -> tuple[int, int]:
        """Return where the words from `first` up to `end` start and stop, counted in characters."""
        # The tree leaves out the last word of 'come bets'.
        while self._words[end].text in ("bet", "bets"):
            end += 1
        opening, closing = self._words[first], self._words[end - 1]
        offsets = self._offsets[opening.line - 1]
        return offsets[opening.column - 1], offsets[closing.column + closing.length - 2] + 1

    def between(self, first: int, end: int) -> str:
        """Return the words from `first` up to `end`, which must be on one line."""
        start, stop = self.span(first, end)
        return self._source[start:stop]

    def of(self, node: Node) -> str:
        """Return the words of a part of the tree."""
        return self.between(node.meta.start_pos, node.meta.end_pos)

    def last_before(self, text: str, end: int) -> int:
        """Return the number of the last word with this text that comes before word number `end`."""
        return next(at for at in reversed(range(end)) if self._words[at].text == text)
