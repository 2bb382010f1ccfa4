"""Why the chance of winning is what it is: a branch for each first roll, beside what a run saw."""

from fractions import Fraction

from core.analysis import theory
from core.analysis.result import Analysis
from core.dice import ROLLS, TOTALS, Roll
from core.formatting import listed, percent
from core.game import POINTS, Event, event_of

BRANCH_HEADERS = ("First roll", "Comes", "Then wins", "Adds", "So far", "Run: came", "won")


def fraction_words(chance: Fraction, over: Fraction | int = 1) -> str:
    """Over this denominator where that is exact, else in lowest terms, else as a percentage."""
    if chance in (0, 1):
        return str(chance)
    if over.denominator == 1 and (chance * over).denominator == 1 and over > 1:
        return f"{chance * over}/{over}"
    return str(chance) if chance.denominator < 10**7 else percent(chance, 4)


def first_rolls() -> dict[Roll, Event]:
    """What each of the 36 does on the come-out."""
    return {roll: event_of(None, roll.total) for roll in ROLLS}


def branches(analysis: Analysis) -> list[tuple[str, ...]]:
    """Under BRANCH_HEADERS. The sum in the last is the chance of winning."""
    exact, seen, dice = theory.decisions(analysis.dice), analysis.tally.decisions, analysis.dice
    rows, so_far = [], Fraction(0)
    firsts: list[Event | int] = [Event.NATURAL, Event.CRAPS, *POINTS]
    for first in firsts:
        ends = [end for end in exact if end == (first, None) or end[1] == first]
        comes, adds = (
            sum(exact[end] for end in ends),
            sum((exact[end] for end in ends if end[0].wins), Fraction(0)),
        )
        came, won = sum(seen[end] for end in ends), sum(seen[end] for end in ends if end[0].wins)
        so_far += adds
        if isinstance(first, Event):
            name, ways = listed((t for t in TOTALS if event_of(None, t) is first), "or"), Fraction(1)
        else:
            name = f"Point {first}"
            ways = len(ROLLS) * sum(
                (dice.chance(t, first) for t in TOTALS if event_of(first, t).decides), Fraction(0)
            )
        chances = (
            fraction_words(Fraction(comes), len(ROLLS)),
            fraction_words(adds / comes, ways) if comes else "",
            *map(fraction_words, (adds, so_far)),
        )
        rows.append(
            (
                name,
                *chances,
                percent(came / analysis.games, 1) if analysis.games else "",
                percent(won / came, 1) if came else "",
            )
        )
    return rows


def conclusion(analysis: Analysis) -> str:
    """The sum, and how to read the branches."""
    chance = fraction_words(analysis.chance)
    both = chance if chance.endswith("%") else f"{chance} = {percent(analysis.chance)}"
    return f"Multiply along each line and add down: {both}. With a point on, only the point and the 7 count."
