"""The three lessons on a game: its chance of winning, its length, and winning by length."""

from fractions import Fraction

from core.analysis import theory
from core.analysis.lessons import derivation
from core.analysis.lessons.derivation import Branch, deciding_rolls, fraction_words
from core.analysis.lessons.lesson import Lesson, Step, Worked
from core.analysis.result import Analysis
from core.analysis.wording import rolls_kind, share_kind
from core.report.kinds import CHANCE
from core.stats.estimates import Estimate, wilson
from core.text.formatting import counted

_LONGEST = 7  # longer games share one row
_SHORT_DENOMINATOR = 1000
_NO_POINTS = "No first roll sets a point, so every game ends at once."


def _share(hits: int, trials: int) -> Estimate | None:
    return wilson(hits, trials) if trials else None


def _first_roll_column(analysis: Analysis, branches: list[Branch]) -> Step:
    rolls = len(analysis.game.rolls)
    figures = [
        Worked(branch.comes, fraction_words(branch.comes, rolls), _share(branch.played, analysis.games))
        for branch in branches
    ]
    if analysis.dice.fair:
        words = f"Count the squares in the grid. {derivation.first_roll_words(analysis.game)}."
    else:
        words = "These dice are loaded, so add up the chances of the squares that make each first roll."
    return Step("Chance of this roll", words, share_kind(analysis.games), figures)


def _then_wins(branch: Branch, analysis: Analysis) -> Worked:
    working = fraction_words(branch.then_wins, deciding_rolls(branch, analysis.game))
    if branch.point is None and branch.played:
        # The rules settle these games, so there is no doubt about their share.
        share = branch.won / branch.played
        return Worked(branch.then_wins, working, Estimate(share, share, share))
    return Worked(branch.then_wins, working, _share(branch.won, branch.played))


def winning(analysis: Analysis) -> Lesson:
    """Work out the chance of winning."""
    branches = derivation.branches_of(analysis)
    race = _NO_POINTS
    if any(branch.point for branch in branches):
        race = (
            f"With a point on, only the point and the {analysis.game.out} count. "
            "Choose a point, in a row or on the grid, to count the ways to roll each."
        )
    share = share_kind(analysis.games)
    total = Worked(analysis.chance, simulated=_share(analysis.wins, analysis.games))
    columns = [
        _first_roll_column(analysis, branches),
        Step("Chance of then winning", race, share, [_then_wins(branch, analysis) for branch in branches]),
        Step(
            "Chance of both",
            "Multiply along each row, for the chance that a game starts that way and is then won.",
            share,
            [Worked(branch.wins, simulated=_share(branch.won, analysis.games)) for branch in branches],
            total,
        ),
    ]
    answer = total.words(share)
    return Lesson(
        question=derivation.question(analysis),
        answer=total.brief_words(share),
        heading="First roll",
        names=[branch.name for branch in branches],
        columns=columns,
        conclusion=f"Add up all the ways that a game can start. The chance of winning is {answer}.",
        branches=tuple(branches),
    )


def length(analysis: Analysis) -> Lesson:
    """Work out how many rolls the average game takes."""
    branches = derivation.branches_of(analysis)
    game = analysis.game
    wait = _NO_POINTS
    if any(branch.point for branch in branches):
        wait = (
            f"The point or the {game.out} ends the game. What comes once in n rolls takes n rolls "
            "on average, so turn its chance upside down, and add the first roll."
        )
    rolls = rolls_kind(analysis.games)
    total = Worked(theory.mean_rolls(analysis.dice, game), simulated=analysis.mean_rolls)
    waits = [Worked(branch.mean_rolls, derivation.wait_words(branch, game)) for branch in branches]
    columns = [
        _first_roll_column(analysis, branches),
        Step("Average rolls", wait, rolls, waits),
        Step(
            "Chance × rolls",
            "Multiply along each row, so that each length counts as often as it comes.",
            rolls,
            [Worked(branch.adds_rolls) for branch in branches],
            total,
        ),
    ]
    return Lesson(
        question=f"Why {rolls.write(float(total.exact))} rolls?",
        answer=total.brief_words(rolls),
        heading="First roll",
        names=[branch.name for branch in branches],
        columns=columns,
        conclusion=f"Add the rows. The average game takes {total.words(rolls)} rolls.",
        branches=tuple(branches),
    )


def _short(chance: Fraction) -> str:
    """Write a chance as a fraction only if that is short. Those of long games soon run to many digits."""
    return str(chance) if chance.denominator < _SHORT_DENOMINATOR else ""


def winning_by_length(analysis: Analysis) -> Lesson:
    """Work out the chance of winning a game of each length."""
    rows = derivation.lengths(analysis, _LONGEST)
    share = share_kind(analysis.games)
    total = Worked(analysis.chance)
    columns = [
        Step(
            "Chance of this length",
            "A longer game sets a point, misses with each roll between, and is decided by the last. "
            "Multiply, and add over the points.",
            share,
            [Worked(row.comes, _short(row.comes), _share(row.played, analysis.games)) for row in rows],
        ),
        Step(
            "This length and a win",
            "Do the same again, but count only the last rolls that win.",
            share,
            [Worked(row.wins, _short(row.wins)) for row in rows],
            total,
        ),
        Step(
            "Share of these won",
            "Divide the second chance by the first, for the share of games of that length that are won.",
            share,
            [Worked(row.then_wins, _short(row.then_wins)) for row in rows],
        ),
    ]
    answer = total.words(share)
    return Lesson(
        question="Do short games win?",
        answer=total.brief_words(share),
        heading="Rolls",
        names=[row.name for row in rows],
        columns=columns,
        conclusion=f"Add the wins of every length, and the chance of winning is again {answer}.",
    )


LESSONS = {
    "Chance of winning": winning,
    "Length of a game": length,
    "Short and long games": winning_by_length,
}


def race_words(branch: Branch, analysis: Analysis) -> str:
    """Say how a point's rolls stand against those that lose it, and what follows from that."""
    game = analysis.game
    ways = deciding_rolls(branch, game)
    if not analysis.dice.fair:
        chance = Worked(branch.then_wins).words(CHANCE)
        return f"{branch.name} against the {game.out}: with these loaded dice it wins {chance}."
    making = int(ways * branch.then_wins)
    return (
        f"{branch.name}: {counted(making, 'way')} to make it, {ways - making} to roll the {game.out}. "
        f"It wins {making} times in {ways}."
    )
