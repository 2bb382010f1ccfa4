"""Explain why the chance of winning is what it is.

The explanation has a "branch" for each thing that the first roll can be: a natural, craps, or one of the
points. Each shows how often it comes and how often it then wins, beside what a run of games saw.
"""

from collections import Counter
from fractions import Fraction

from core.analysis import theory
from core.analysis.result import Analysis
from core.analysis.wording import dice_words, share_words
from core.game.dice import ROLLS, TOTALS, Dice, Roll
from core.game.rules import POINTS, Event, event_of
from core.text.formatting import counted, listed, percent

THEORY_HEADERS = ("First roll", "Comes", "Then wins", "Adds", "So far")
_RUN_HEADERS = ("Run: came", "won")
_LARGEST_DENOMINATOR = 10**7  # a longer fraction is harder to read than a percentage


def fraction_words(chance: Fraction, over: Fraction | int = 1) -> str:
    """Write a chance as a fraction of `over` if that is exact, else in lowest terms, else as a percentage."""
    if chance in (0, 1):
        return str(chance)
    if over.denominator == 1 and (chance * over).denominator == 1 and over > 1:
        return f"{chance * over}/{over}"
    return str(chance) if chance.denominator < _LARGEST_DENOMINATOR else percent(chance, 4)


def first_rolls() -> dict[Roll, Event]:
    """Return what each of the 36 rolls does on the come-out."""
    return {roll: event_of(None, roll.total) for roll in ROLLS}


def first_roll_words() -> str:
    """Say how many of the 36 rolls win, lose and set a point on the come-out."""
    ways = Counter(first_rolls().values())
    return (
        f"The {len(ROLLS)} rolls: {ways[Event.NATURAL]} win at once, {ways[Event.CRAPS]} lose at once, "
        f"and {ways[Event.POINT_SET]} set a point"
    )


def to_explain(dice: Dice, run: Analysis | None) -> Analysis:
    """Return the run if these dice made it, or else a run of no games, which has only their theory."""
    if run is not None and run.dice == dice:
        return run
    return Analysis(seed=0, asked=0, dice=dice)


def question(analysis: Analysis) -> str:
    """Ask the question that the branches answer, with the chance written as in the run's own figures."""
    return f"Why {share_words(analysis.chance, analysis.games)}?"


def terms(analysis: Analysis) -> str:
    """Name the dice that are explained, and the run that stands beside them."""
    if analysis.games:
        return f"{dice_words(analysis.dice)}, beside a run of {counted(analysis.games, 'game')}"
    return dice_words(analysis.dice)


def headers(analysis: Analysis) -> tuple[str, ...]:
    """Return the headings of the branches' columns. Those for the run are left out if it has no games."""
    if analysis.games:
        return THEORY_HEADERS + _RUN_HEADERS
    return THEORY_HEADERS


def _branch_name(first: Event | int) -> str:
    """Name a branch by its totals, as in "7 or 11", or by its point."""
    if isinstance(first, Event):
        return listed((total for total in TOTALS if event_of(None, total) is first), "or")
    return f"Point {first}"


def _ways_to_decide(first: Event | int, dice: Dice) -> Fraction:
    """Return how many rolls in 36 decide this point, which is the natural denominator of its chance."""
    if isinstance(first, Event):
        return Fraction(1)
    return len(ROLLS) * theory.chance_of_deciding(first, dice)


def branches(analysis: Analysis) -> list[tuple[str, ...]]:
    """Return a row for each branch, to go under `headers`. The running sum ends at the chance of winning."""
    exact = theory.decisions(analysis.dice)
    seen = analysis.tally.decisions
    firsts: list[Event | int] = [Event.NATURAL, Event.CRAPS, *POINTS]
    rows = []
    so_far = Fraction(0)
    for first in firsts:
        endings = [(event, point) for event, point in exact if first in (event, point)]
        wins = [(event, point) for event, point in endings if event.wins]
        comes = sum((exact[ending] for ending in endings), Fraction(0))
        adds = sum((exact[ending] for ending in wins), Fraction(0))
        so_far += adds
        row = [
            _branch_name(first),
            fraction_words(comes, len(ROLLS)),
            fraction_words(adds / comes, _ways_to_decide(first, analysis.dice)) if comes else "",
            fraction_words(adds),
            fraction_words(so_far),
        ]
        if analysis.games:
            came = sum(seen[ending] for ending in endings)
            won = sum(seen[ending] for ending in wins)
            row.append(percent(came / analysis.games, 1))
            row.append(percent(won / came, 1) if came else "")
        rows.append(tuple(row))
    return rows


def conclusion(analysis: Analysis) -> str:
    """Say how to read the branches, and what they add up to."""
    chance = fraction_words(analysis.chance)
    both = chance if chance.endswith("%") else f"{chance} = {percent(analysis.chance)}"
    return f"Multiply along each line and add down: {both}. With a point on, only the point and the 7 count."
