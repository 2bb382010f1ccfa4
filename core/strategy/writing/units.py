"""A system's unit, and words that give it in dollars.

It is the table minimum unless the user sets it, and so is seldom the $5 that a dealer calls a unit.
"""

from core.stats.arithmetic import rounded_up
from core.strategy.reading.lexer import words
from core.table.definition import Bet, proper_step
from core.table.names import every_bet
from core.text.formatting import money


def unit_on(bet: Bet, unit: int) -> int:
    """Return the cents that a unit comes to on this bet. On a place bet it is made proper."""
    return rounded_up(unit, proper_step(bet)) if bet.proper_units else unit


def counts_in_units(source: str) -> bool:
    """Return whether a system's text, or a line of it, has an amount in units."""
    return any(word.kind == "word" and word.text in ("unit", "units") for word in words(source))


def unit_in_dollars(unit: int) -> str:
    """Say what a unit of this many cents stakes."""
    on_the_six = unit_on(every_bet()["place 6"], unit)
    placed = f", or {money(on_the_six)} placed on the 6 or 8" if on_the_six != unit else ""
    return f"A unit in this system is {money(unit)}{placed}."
