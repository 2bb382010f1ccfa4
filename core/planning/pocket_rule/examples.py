"""A rule at work: its bets at a few amounts of money that it can reach, and its largest."""

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.move import Move
from core.planning.line_play.moves import MoveTable
from core.planning.pocket_rule.betting import Chase, Terms
from core.planning.pocket_rule.reach import Reach
from core.text.formatting import DOLLAR, money

_EXAMPLES = 3
_ROUND_SUM = 10 * DOLLAR


def _example(move: Move, late: str) -> str:
    bet = f"With {money(move.money)}{f' in {late}' if late else ''}: bet {money(move.stake)}"
    return f"{bet}. {move.odds_words}"


def _telling_amounts(terms: Terms, chips: Chips, reach: Reach) -> list[int]:
    """Choose amounts in cents near the start, behind it and ahead of it: round ones, and in the chase."""
    start, least = chips.aim.bankroll, chips.least * chips.size
    spread = min(start // 5, 4 * least)
    wishes = [start, start - spread, start + spread]
    if terms.chases:
        start = start if start < terms.target else terms.target - spread
        spread = min(start // 5, max(terms.target - start, spread))
        wishes = [start, start - spread, (start + terms.target) // 2]
    amounts = reach.chased if len(reach.chased) >= _EXAMPLES else np.union1d(reach.chased, reach.level)
    left = (chips.spare + chips.size * amounts.astype(int)).tolist()

    chosen = []
    for wish in wishes[: len(left)]:
        distances = [abs(cents - wish) + bool(cents % _ROUND_SUM) * _ROUND_SUM for cents in left]
        at = left.index(wish) if wish == chips.aim.bankroll and wish in left else int(np.argmin(distances))
        chosen.append(left.pop(at))
    return sorted(chosen)


def examples(terms: Terms, chips: Chips, reach: Reach, moves: MoveTable, late: str) -> tuple[str, ...]:
    """Work out three games, or as many as can arise. `late` names the time to which the chase is kept."""
    played = int(moves.periods[-1])
    games = (moves.move_at(cents, played) for cents in _telling_amounts(terms, chips, reach))
    return tuple(_example(move, late) for move in games if move)


def largest_bets(terms: Terms, chips: Chips, reach: Reach) -> str:
    """Say how large the line bet can get, and how much can be at stake with its odds."""
    chase = Chase(terms, chips, reach.chased)
    at_stake = chase.stakes + chase.odds.max(axis=0)
    line, total = (chips.size * int(each.max(initial=chips.least)) for each in (chase.stakes, at_stake))
    if total == chips.size * chips.least:
        return f"You never bet more than {money(total)}."
    words = f"The line bet can reach {money(line)}"
    if line == chips.size * chips.least:
        words = f"The line bet stays at {money(line)}"
    if total > line:
        words += f", and with odds one game can risk {money(total)}"
    takes_all = (at_stake == at_stake.max()) & (chase.amounts - at_stake < chips.least)
    return f"{words}. Losing that can leave you bust." if takes_all.any() else f"{words}."
