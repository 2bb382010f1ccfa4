"""A plan's moves as data, and the text in which they are shown and stored.

The text has two lines of heading, and then a line for each amount of money:

    # The best line bet and odds for each amount of money: (the aim, in words).
    # Leave with $200. Odds are for the points 4, 5, 6, 8, 9, 10.
    with $100: pass 10, odds 30 40 50 50 40 30

Saved comparisons hold plans in this form, so `read_moves` must always be able to read it.
"""

import re
from decimal import Decimal
from typing import NamedTuple

from core.game.dice import TOTALS
from core.text.errors import InputError
from core.text.formatting import DOLLAR, json_dollars

FIRST_MOVE_LINE = 3

_DOLLARS = r"\$(\d{1,15}(?:\.\d\d?)?)"
_DESCRIPTION = re.compile(r"# (.*)")
_TERMS = re.compile(rf"# Leave with {_DOLLARS}\. Odds are for the points (\d\d?(?:, \d\d?)*)\.")
_MOVE = re.compile(rf"with {_DOLLARS}: (pass|dont pass) (\d{{1,15}}), odds (\d{{1,15}}(?: \d{{1,15}})*)")


class PlanMove(NamedTuple):
    """The bet to make with at least this much money at a come-out. All amounts are cents."""

    money: int
    bet: str
    stake: int
    odds: tuple[int, ...]  # one amount for each of the plan's points


class PlanMoves(NamedTuple):
    """All that is needed to play a plan."""

    description: str
    goal: int  # cents
    points: tuple[int, ...]
    moves: tuple[PlanMove, ...]  # from the least money to the most


def write_moves(plan: PlanMoves) -> str:
    """Return the text of a plan."""
    points = ", ".join(str(point) for point in plan.points)
    lines = [
        f"# {plan.description}",
        f"# Leave with ${json_dollars(plan.goal)}. Odds are for the points {points}.",
    ]
    for move in plan.moves:
        odds = " ".join(str(cents // DOLLAR) for cents in move.odds)
        lines.append(f"with ${json_dollars(move.money)}: {move.bet} {move.stake // DOLLAR}, odds {odds}")
    return "\n".join(lines)


def read_moves(source: str) -> PlanMoves:
    """Read the text that `write_moves` wrote, and refuse any line that it could not have written."""
    lines = source.rstrip("\n").split("\n")
    description = _match_line(_DESCRIPTION, lines, 1)[1]
    goal, listed_points = _match_line(_TERMS, lines, 2).groups()
    points = tuple(int(point) for point in listed_points.split(", "))
    if not set(points) <= set(TOTALS):
        raise _not_a_plan(2)
    if len(lines) < FIRST_MOVE_LINE:
        raise _not_a_plan(FIRST_MOVE_LINE)
    moves: list[PlanMove] = []
    for number in range(FIRST_MOVE_LINE, len(lines) + 1):
        money, bet, stake, listed_odds = _match_line(_MOVE, lines, number).groups()
        odds = tuple(_cents(amount) for amount in listed_odds.split())
        move = PlanMove(_cents(money), bet, _cents(stake), odds)
        is_in_order = not moves or move.money > moves[-1].money
        if len(odds) != len(points) or not is_in_order:
            raise _not_a_plan(number)
        moves.append(move)
    return PlanMoves(description, _cents(goal), points, tuple(moves))


def _match_line(pattern: re.Pattern[str], lines: list[str], number: int) -> re.Match[str]:
    """Match the whole of the line with this number, counting from 1."""
    if number <= len(lines) and (match := pattern.fullmatch(lines[number - 1])):
        return match
    raise _not_a_plan(number)


def _cents(dollars: str) -> int:
    return int(Decimal(dollars) * DOLLAR)


def _not_a_plan(line: int) -> InputError:
    return InputError(f"This is not the text of a plan. Line {line} cannot be read.")
