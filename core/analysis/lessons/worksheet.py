"""Set the working for a game as a one-page worksheet with blanks, or as its answer key."""

from fractions import Fraction

from core.analysis import theory
from core.analysis.lessons import derivation
from core.analysis.lessons.lesson import Figure, exact_words
from core.analysis.result import Analysis
from core.game.game_rules import GameRules
from core.text.formatting import listed

Grid = list[list[str]]  # the first row is the headings

BLANK = "_" * 12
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
_LONGEST = 3
_FINE = 10**6  # answers have the decimals of a run of this many games


def _answers(texts: list[str], shown: bool) -> list[str]:
    return texts if shown else [BLANK] * len(texts)


def _rules_words(game: GameRules) -> str:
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
    rows = [["+", *(f"Face {face}" for face in game.faces)]]
    for first in game.faces:
        rows.append([f"Face {first}", *(str(first + second) for second in game.faces)])
    return rows


def _chances_of_totals(analysis: Analysis) -> Grid:
    """Give the chance of each total, which a student cannot count on the grid if the dice are loaded."""
    game, dice = analysis.game, analysis.dice
    rows = [["Total", *map(str, game.totals)]]
    # The dice are the same for every point, so any total can stand for one.
    for name, point in (("First roll", None), ("Later rolls", game.out)):
        rows.append([name, *(f"{float(game.chance(total, point, dice)):.5f}" for total in game.totals)])
    return rows


def _working(branches: list[tuple[str, ...]], key: bool) -> Grid:
    """Return the grid of branches. The first point is worked out on the worksheet too, as an example."""
    rows = [list(_WORKING_HEADINGS)]
    points = [name for name, *_ in branches if name.startswith("Point")]
    room = "\n" if len(branches) <= _MOST_TALL_ROWS else ""
    for name, *figures in branches:
        if key or name in points[:1]:
            rows.append([name, *figures])
        else:
            rows.append([name, *[room + BLANK] * len(figures)])
    return rows


def _by_length(analysis: Analysis, key: bool) -> Grid:
    rows = [["Rolls in the game", "D. Chance of this length", "E. This length and a win", "E ÷ D"]]
    for length in derivation.lengths(analysis, _LONGEST - 1):
        chances: tuple[Fraction, ...] = (length.comes, length.wins, length.then_wins)
        texts = [exact_words(Figure(chance), False, _FINE) for chance in chances]
        rows.append([length.name, *_answers(texts, key)])
    return rows


def title(key: bool) -> str:
    """Return the title of the worksheet, or of its answer key."""
    return "Craps by the numbers: answer key" if key else "Craps by the numbers"


def parts(analysis: Analysis, key: bool) -> list[str | Grid]:
    """Return the page's paragraphs and grids, in order. With `key`, the blanks are filled in."""
    game = analysis.game
    branches = derivation.branches(analysis)
    page: list[str | Grid] = []
    if not key:
        page.append(f"Name {BLANK * 3}    Date {BLANK * 2}")
    page.append(_rules_words(game))
    if not analysis.dice.fair:
        page.append(_chances_of_totals(analysis))
    elif game.sides + len(branches) <= _MOST_ROWS:
        page.append(_grid_of_rolls(game))
    page.append(
        f"1. Fill in the rows, like the example. "
        f"With a point on, only the point and the {game.out} end the game."
    )
    page.append(_working(branches, key))
    chance = exact_words(Figure(analysis.chance), False, _FINE)
    rolls = exact_words(Figure(theory.mean_rolls(analysis.dice, game)), True, _FINE)
    chance, rolls = _answers([chance, rolls], key)
    page.append(f"2. Add the column A × B. The chance of winning is {chance}")
    page.append(f"3. Add the column A × C. The number of rolls in the average game is {rolls}")
    page.append("4. Do short games win more? Find the chance of winning a game of each length.")
    page.append(_by_length(analysis, key))
    return page
