"""Set the working for a game as a one-page worksheet with blanks, or as its answer key."""

from collections.abc import Sequence

from core.analysis import theory
from core.analysis.lessons import derivation
from core.analysis.lessons.lesson import Worked
from core.analysis.lessons.report import game_and_dice
from core.analysis.result import Analysis
from core.analysis.wording import rolls_kind, share_kind
from core.game.game_rules import GameRules
from core.report.kinds import Count
from core.report.parts import Column, Grid, Report, Row, Terms
from core.text.formatting import listed

BLANK = "_" * 12
NAME_LINE = f"Name {BLANK * 3}    Date {BLANK * 2}"
_MOST_TALL_ROWS = 9  # with more branches than this, the page has no room for tall blanks
_MOST_ROWS = 17  # of the grid of rolls and the branches together
_WORKING_HEADINGS = (
    "First roll",
    "A. Chance of\nthis start",
    "B. Chance of\nthen winning",
    "A × B",
    "Sum of A × B\nso far",
    "C. Average\nrolls in all",
    "A × C",
)
_LENGTH_HEADINGS = ("Rolls in the game", "D. Chance of this length", "E. This length and a win", "E ÷ D")
_LONGEST = 3
_FINE = 10**6  # answers have the decimals of a run of this many games
_CHANCE, _ROLLS = share_kind(_FINE), rolls_kind(_FINE)
_DECIMAL = Count(places=5)


def _grid(key: str, headings: Sequence[str], rows: Sequence[Row], caption: str = "") -> Grid:
    return Grid(key, [Column(heading, heading) for heading in headings], rows, caption=caption)


def _answers(texts: list[str], shown: bool) -> list[str]:
    return texts if shown else [BLANK] * len(texts)


def rules_words(game: GameRules) -> str:
    """State all the rules of a game, for a handout."""
    sentences = [f"Roll two dice with {game.sides} sides each, and add them."]
    if game.wins_on:
        sentences.append(f"A first roll of {listed(game.wins_on, 'or')} wins.")
    if game.loses_on:
        sentences.append(f"A first roll of {listed(game.loses_on, 'or')} loses.")
    if game.points:
        sentences.append(
            f"Any other total is the point: roll on until it comes again and wins, or {game.out} loses."
        )
    return " ".join(sentences)


def _grid_of_rolls(game: GameRules) -> Grid:
    rows: list[Row] = [[f"Face {first}", *(first + second for second in game.faces)] for first in game.faces]
    return _grid("rolls", ["+", *(f"Face {face}" for face in game.faces)], rows)


def _chances_of_totals(analysis: Analysis) -> Grid:
    """Give the chance of each total, which a student cannot count on the grid if the dice are loaded."""
    game, dice = analysis.game, analysis.dice
    columns = [Column("roll", "Total"), *(Column(str(total), str(total), _DECIMAL) for total in game.totals)]
    rows: list[Row] = []
    # The dice are the same for every point, so any total can stand for one.
    for name, point in (("First roll", None), ("Later rolls", game.out)):
        rows.append([name, *(float(game.chance(total, point, dice)) for total in game.totals)])
    return Grid("totals", columns, rows)


def _working(branches: list[tuple[str, ...]], game: GameRules, key: bool) -> Grid:
    """Return the grid of branches. The first point is worked out on the worksheet too, as an example."""
    rows = []
    points = [name for name, *_ in branches if name.startswith("Point")]
    room = "\n" if len(branches) <= _MOST_TALL_ROWS else ""
    for name, *figures in branches:
        if key or name in points[:1]:
            rows.append([name, *figures])
        else:
            rows.append([name, *[room + BLANK] * len(figures)])
    task = (
        "1. Fill in the rows, like the example. "
        f"With a point on, only the point and the {game.out} end the game."
    )
    return _grid("working", _WORKING_HEADINGS, rows, task)


def _by_length(analysis: Analysis, key: bool) -> Grid:
    """Return the last grid, under the questions that lead up to it."""
    chance = Worked(analysis.chance).words(_CHANCE)
    rolls = Worked(theory.mean_rolls(analysis.dice, analysis.game)).words(_ROLLS)
    chance, rolls = _answers([chance, rolls], key)
    questions = (
        f"2. Add the column A × B. The chance of winning is {chance}",
        f"3. Add the column A × C. The number of rolls in the average game is {rolls}",
        "4. Do short games win more? Find the chance of winning a game of each length.",
    )
    rows = []
    for length in derivation.lengths(analysis, _LONGEST - 1):
        texts = [Worked(each).words(_CHANCE) for each in (length.comes, length.wins, length.then_wins)]
        rows.append([length.name, *_answers(texts, key)])
    return _grid("lengths", _LENGTH_HEADINGS, rows, "\n\n".join(questions))


def worksheet(analysis: Analysis, key: bool) -> Report:
    """Return the worksheet for this game and these dice. With `key`, the blanks are filled in."""
    game = analysis.game
    branches = derivation.branches(analysis)
    given = []
    if not analysis.dice.fair:
        given.append(_chances_of_totals(analysis))
    elif game.sides + len(branches) <= _MOST_ROWS:
        given.append(_grid_of_rolls(game))
    name_line = [] if key else [NAME_LINE]
    return Report(
        "the answer key" if key else "the game by the numbers",
        Terms(game_and_dice(analysis)),
        sentences=[*name_line, rules_words(game)],
        grids=[*given, _working(branches, game, key), _by_length(analysis, key)],
    )
