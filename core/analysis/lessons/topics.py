"""These are the three lessons on a game: its chance of winning, its length, and winning by length."""

import math
from fractions import Fraction

from core.analysis import theory
from core.analysis.lessons import derivation
from core.analysis.lessons.derivation import Branch, deciding_rolls, fraction_words
from core.analysis.lessons.lesson import Column, Figure, Lesson, exact_words, rolls_words
from core.analysis.result import Analysis
from core.analysis.wording import dice_words
from core.stats.estimates import Z95, Estimate, wilson
from core.text.formatting import counted

_LONGEST = 7  # longer games share one row
_SHORT_DENOMINATOR = 1000
_FEWEST_GAMES_FOR_A_MEAN = 100  # lengths are skewed, so the usual interval fails on fewer
_NO_POINTS = "No first roll sets a point, so every game ends at once."


def _share(hits: int, trials: int) -> Estimate | None:
    return wilson(hits, trials) if trials else None


def _mean_length(analysis: Analysis) -> Estimate | None:
    """Return the run's rolls per game with their 95% interval, or None if the run is too short for one."""
    games = analysis.games
    if games < _FEWEST_GAMES_FOR_A_MEAN:
        return None
    mean = analysis.rolls / games
    squares = sum(count * (rolls - mean) ** 2 for rolls, count in analysis.lengths.items())
    margin = Z95 * math.sqrt(squares / (games - 1) / games)
    return Estimate(mean, mean - margin, mean + margin)


def _first_roll_column(analysis: Analysis, branches: list[Branch]) -> Column:
    rolls = len(analysis.game.rolls)
    figures = [
        Figure(branch.comes, fraction_words(branch.comes, rolls), _share(branch.played, analysis.games))
        for branch in branches
    ]
    if analysis.dice.fair:
        words = f"Count the cells of the grid. {derivation.first_roll_words(analysis.game)}."
    else:
        words = "These dice are loaded, so add up the chances of the cells that make each first roll."
    return Column("Starts this way", words, figures)


def _then_wins(branch: Branch, analysis: Analysis) -> Figure:
    working = fraction_words(branch.then_wins, deciding_rolls(branch, analysis.game))
    if branch.point is None and branch.played:
        # The rules settle these games, so there is no doubt about their share.
        share = branch.won / branch.played
        return Figure(branch.then_wins, working, Estimate(share, share, share))
    return Figure(branch.then_wins, working, _share(branch.won, branch.played))


def winning(analysis: Analysis) -> Lesson:
    """Work out the chance of winning."""
    branches = derivation.branches_of(analysis)
    race = _NO_POINTS
    if any(branch.point for branch in branches):
        race = (
            f"With a point on, only the point and the {analysis.game.out} count. "
            "Choose a point, in a row or on the grid, to see its share of those cells."
        )
    total = Figure(analysis.chance, simulated=_share(analysis.wins, analysis.games))
    columns = [
        _first_roll_column(analysis, branches),
        Column("Then wins", race, [_then_wins(branch, analysis) for branch in branches]),
        Column(
            "Comes and wins",
            "Multiply along each row, for the chance that a game starts that way and is then won.",
            [Figure(branch.wins, simulated=_share(branch.won, analysis.games)) for branch in branches],
            total,
        ),
    ]
    answer = exact_words(total, False, analysis.games)
    return Lesson(
        question=derivation.question(analysis),
        heading="First roll",
        names=[branch.name for branch in branches],
        columns=columns,
        conclusion=f"A game starts in just one of these ways: add them. The chance of winning is {answer}.",
        games=analysis.games,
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
    total = Figure(theory.mean_rolls(analysis.dice, game), simulated=_mean_length(analysis))
    waits = [Figure(branch.mean_rolls, derivation.wait_words(branch, game)) for branch in branches]
    columns = [
        _first_roll_column(analysis, branches),
        Column("Average rolls", wait, waits, in_rolls=True),
        Column(
            "Chance × rolls",
            "Multiply along each row, so that each length counts as often as it comes.",
            [Figure(branch.adds_rolls) for branch in branches],
            total,
            in_rolls=True,
        ),
    ]
    return Lesson(
        question=f"Why {rolls_words(total.exact, analysis.games)} rolls?",
        heading="First roll",
        names=[branch.name for branch in branches],
        columns=columns,
        conclusion=f"Add the rows. The average game takes {exact_words(total, True, analysis.games)} rolls.",
        games=analysis.games,
        branches=tuple(branches),
    )


def _short(chance: Fraction) -> str:
    """Write a chance as a fraction only if that is short. Those of long games soon run to many digits."""
    return str(chance) if chance.denominator < _SHORT_DENOMINATOR else ""


def winning_by_length(analysis: Analysis) -> Lesson:
    """Work out the chance of winning a game of each length."""
    rows = derivation.lengths(analysis, _LONGEST)
    total = Figure(analysis.chance)
    columns = [
        Column(
            "Lasts this long",
            "A longer game sets a point, misses with each roll between, and is decided by the last. "
            "Multiply, and add over the points.",
            [Figure(row.comes, _short(row.comes), _share(row.played, analysis.games)) for row in rows],
        ),
        Column(
            "This long and won",
            "Do the same again, but count only the last rolls that win.",
            [Figure(row.wins, _short(row.wins)) for row in rows],
            total,
        ),
        Column(
            "Won if this long",
            "Divide the second chance by the first, for the share of games of that length that are won.",
            [Figure(row.then_wins, _short(row.then_wins)) for row in rows],
        ),
    ]
    answer = exact_words(total, False, analysis.games)
    return Lesson(
        question="Do short games win?",
        heading="Rolls",
        names=[row.name for row in rows],
        columns=columns,
        conclusion=f"Add the wins of every length, and the chance of winning is again {answer}.",
        games=analysis.games,
    )


LESSONS = {"Chance of winning": winning, "Length of a game": length, "Winning by length": winning_by_length}


def game_and_dice(analysis: Analysis) -> str:
    """Name the game and the dice that are explained."""
    title = analysis.game.title
    return f"{title[0].upper()}{title[1:]}. {dice_words(analysis.dice)}"


def terms(analysis: Analysis) -> str:
    """Name the game and the dice, and the run that stands beside them."""
    if not analysis.games:
        return f"{game_and_dice(analysis)}. Run it in Analyze to see simulated figures too."
    return f"{game_and_dice(analysis)}, beside a run of {counted(analysis.games, 'game')}, with 95% margins."


def race_words(branch: Branch, analysis: Analysis) -> str:
    """Say how a point's rolls stand against those that lose it, and what follows from that."""
    game = analysis.game
    ways = deciding_rolls(branch, game)
    if not analysis.dice.fair:
        chance = exact_words(Figure(branch.then_wins), False, 0)
        return f"{branch.name} against the {game.out}: loaded cells are not equally likely. It wins {chance}."
    making = int(ways * branch.then_wins)
    return (
        f"{branch.name}: {counted(making, 'cell')} against {ways - making} for the {game.out}. "
        f"It wins {making} of the {ways} that end the game."
    )


def _csv_figures(figure: Figure) -> list[object]:
    exact = figure.exact
    # A spreadsheet would read a fraction such as 2/9 as a date, so its two parts get a column each.
    parts = [exact.numerator, exact.denominator] if fraction_words(exact) else ["", ""]
    return [float(exact), *parts, *(figure.simulated or ("", "", ""))]


def as_rows(analysis: Analysis) -> list[list[object]]:
    """Return every figure of the three lessons as a row of a spreadsheet, under headings."""
    headings = "lesson row figure exact numerator denominator simulated low_95 high_95 games game dice"
    rows: list[list[object]] = [list(headings.split())]
    made_with = [analysis.games, analysis.game.title, analysis.dice.title]
    for title, work_out in LESSONS.items():
        lesson = work_out(analysis)
        for column in lesson.columns:
            named = list(zip(lesson.names, column.figures, strict=True))
            if column.total:
                named.append(("All games", column.total))
            for name, figure in named:
                rows.append([title, name, column.heading, *_csv_figures(figure), *made_with])
    return rows
