"""Read the plans that releases up to 1.2.0 stored. Nothing writes these forms any more.

A goal's plan was a text, with two lines of heading and then a line for each amount of money:

    # The best line bet and odds for each amount of money: (the aim, in words).
    # Leave with $200. Odds are for the points 4, 5, 6, 8, 9, 10.
    with $100: pass 10, odds 30 40 50 50 40 30

An evening's was a compressed grid, which docs/formats.md describes.
"""

import base64
import re
import zlib
from decimal import Decimal
from typing import Any

import numpy as np

from core.game.dice import TOTALS
from core.planning.line_play.moves import LINE_BETS, MoveTable
from core.planning.playing.packed import DAMAGED, NUMBER, checksum_of
from core.text.errors import InputError
from core.text.formatting import DOLLAR

_FIRST_MOVE_LINE = 3
_DOLLARS = r"\$(\d{1,15}(?:\.\d\d?)?)"
_DESCRIPTION = re.compile(r"# (.*)")
_TERMS = re.compile(rf"# Leave with {_DOLLARS}\. Odds are for the points (\d\d?(?:, \d\d?)*)\.")
_MOVE = re.compile(rf"with {_DOLLARS}: (pass|dont pass) (\d{{1,15}}), odds (\d{{1,15}}(?: \d{{1,15}})*)")
_LENGTH, _KIND, _IS_DONT, _STAKE, _FIRST_ODDS = range(5)  # the rows of an evening's grid


def read_text(source: str) -> tuple[str, MoveTable]:
    """Return the description and the moves of a goal's plan. Refuse any line that no release wrote."""
    lines = source.rstrip("\n").split("\n")
    description = _match_line(_DESCRIPTION, lines, 1)[1]
    goal, listed_points = _match_line(_TERMS, lines, 2).groups()
    points = tuple(int(point) for point in listed_points.split(", "))
    if not set(points) <= set(TOTALS):
        raise _not_a_plan(2)
    if len(lines) < _FIRST_MOVE_LINE:
        raise _not_a_plan(_FIRST_MOVE_LINE)
    levels: list[int] = []
    is_dont, stakes, odds = [], [], []
    for number in range(_FIRST_MOVE_LINE, len(lines) + 1):
        money, bet, stake, listed_odds = _match_line(_MOVE, lines, number).groups()
        is_in_order = not levels or _cents(money) > levels[-1]
        if len(listed_odds.split()) != len(points) or not is_in_order:
            raise _not_a_plan(number)
        levels.append(_cents(money))
        is_dont.append(LINE_BETS.index(bet))
        stakes.append(_cents(stake))
        odds.append([_cents(amount) for amount in listed_odds.split()])
    return description, MoveTable(
        goal=_cents(goal),
        rolls=None,
        chip=DOLLAR,
        points=points,
        periods=np.array([0]),
        levels=np.array(levels),
        is_dont=np.array([is_dont], bool),
        stakes=np.array([stakes]),
        odds=np.array([odds]),
    )


def _match_line(pattern: re.Pattern[str], lines: list[str], number: int) -> re.Match[str]:
    """Match the whole of the line with this number, counting from 1."""
    if number <= len(lines) and (match := pattern.fullmatch(lines[number - 1])):
        return match
    raise _not_a_plan(number)


def _cents(dollars: str) -> int:
    return int(Decimal(dollars) * DOLLAR)


def _not_a_plan(line: int) -> InputError:
    return InputError(f"This is not the text of a plan. Line {line} cannot be read.")


def read_evening(stored: dict[str, Any]) -> tuple[str, MoveTable]:
    """Return the description and the moves of an evening's plan."""
    rolls, levels, chip = int(stored["rolls"]), int(stored["levels"]), int(stored["chip"])
    points = tuple(map(int, stored["points"]))
    packed = base64.b64decode(stored["moves"])
    is_whole = checksum_of([rolls, levels, chip, *points], packed) == stored["check"]
    if not is_whole or not set(points) <= set(TOTALS):
        raise InputError(DAMAGED)
    runs = np.frombuffer(zlib.decompress(packed), NUMBER).reshape(_FIRST_ODDS + len(points), -1)
    runs = runs[:, runs[_STAKE] > 0]  # the lowest levels had too little to bet
    grid = runs.repeat(runs[_LENGTH], axis=1).reshape(len(runs), -1, rolls).T  # by roll, level and row
    return (
        str(stored["description"]),
        MoveTable(
            goal=0,  # it was not stored, and an evening is played without it
            rolls=rolls,
            chip=chip,
            points=points,
            periods=np.arange(rolls),
            levels=chip * np.arange(levels - grid.shape[1], levels),
            is_dont=grid[..., _IS_DONT] != 0,
            stakes=DOLLAR * grid[..., _STAKE],
            odds=DOLLAR * grid[..., _FIRST_ODDS:],
        ),
    )
