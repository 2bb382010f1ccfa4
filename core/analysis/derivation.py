"""Why the chance of winning is what it is: a branch for each first roll, beside what a run saw."""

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


def first_roll_words() -> str:
    """How many of the 36 rolls do what on the come-out."""
    ways = Counter(first_rolls().values())
    return (
        f"The {len(ROLLS)} rolls: {ways[Event.NATURAL]} win at once, {ways[Event.CRAPS]} lose at once, "
        f"and {ways[Event.POINT_SET]} set a point"
    )


def to_explain(dice: Dice, run: Analysis | None) -> Analysis:
    """The run if these dice made it. Otherwise a run of no games, which has only their theory."""
    if run is not None and run.dice == dice:
        return run
    return Analysis(seed=0, asked=0, dice=dice)


def question(analysis: Analysis) -> str:
    """What the branches answer, with the chance as the run's own figures write it."""
    return f"Why {share_words(analysis.chance, analysis.games)}?"


def terms(analysis: Analysis) -> str:
    """The dice that are explained, and the run that stands beside them."""
    if analysis.games:
        return f"{dice_words(analysis.dice)}, beside a run of {counted(analysis.games, 'game')}"
    return dice_words(analysis.dice)


def headers(analysis: Analysis) -> tuple[str, ...]:
    """The columns of the branches. A run of no games has none of its own."""
    if analysis.games:
        return THEORY_HEADERS + _RUN_HEADERS
    return THEORY_HEADERS


def branches(analysis: Analysis) -> list[tuple[str, ...]]:
    """A row for each first roll, under `headers`. The sum in the last is the chance of winning."""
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
        row = [name, *chances]
        if analysis.games:
            row.append(percent(came / analysis.games, 1))
            row.append(percent(won / came, 1) if came else "")
        rows.append(tuple(row))
    return rows


def conclusion(analysis: Analysis) -> str:
    """The sum, and how to read the branches."""
    chance = fraction_words(analysis.chance)
    both = chance if chance.endswith("%") else f"{chance} = {percent(analysis.chance)}"
    return f"Multiply along each line and add down: {both}. With a point on, only the point and the 7 count."
