"""Bring a system that was written for an earlier release into today's language."""

from core.strategy.errors import ScriptError
from core.strategy.reading.ambiguity import ambiguities
from core.strategy.reading.parse import parse
from core.strategy.reading.passages import Edit, Passages, edited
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


def with_parlays_spelled_out(source: str) -> str:
    """Return the text with each 'parlay' in words that stake what it did up to release 1.2.0.

    That was the stake and the whole payout, not made proper, on every bet that was named.
    """
    passages = Passages(source)
    edits = []
    for parlay in parse(plain_lines(source)).find_data("parlay"):
        (bets,) = parlay.children
        words = "bet its stake + its payout each on" if bets else "press by its payout"
        edits.append(Edit(*passages.span(parlay.meta.start_pos, parlay.meta.start_pos + 1), words))
    return edited(source, edits)
