"""Bring a system that was written for format version 1 into today's language."""

from core.strategy.ambiguity import ambiguities
from core.strategy.errors import ScriptError
from core.strategy.parse import parse
from core.strategy.passages import edited
from core.text.decoding import plain_lines


def with_each(source: str) -> str:
    """Return the text with 'each' wherever version 1 took an amount on a group to be for each number.

    All else is left as it is, and so is a text that does not parse.
    """
    try:
        tree = parse(plain_lines(source))
    except ScriptError:
        return source
    return edited(source, [ambiguity.each for ambiguity in ambiguities(source, tree)])
