"""The facts about a session that a system can read. Money is in dollars here, as systems write it."""

from typing import Any

import numpy as np

from core.game.dice import ROLLS
from core.stats.arrays import Array
from core.strategy.playing.scope import Scope, Value
from core.table.compiled_bets import TOTAL_OF
from core.text.formatting import DOLLAR

DECIDED = ("number", "stake", "payout")  # of the bet in a win or lose rule
FACES = ("die1", "die2")
LAST_ROLL = ("total", *FACES)
HARD = np.array([roll.hard for roll in ROLLS])


def last_roll(by_code: Array) -> Value:
    """Return a function that looks up the last roll in an array with an entry for each of the 36 rolls.

    It gives 0 until there has been a roll, since the code for no roll picks an entry added at the end.
    """
    padded = np.append(by_code, np.zeros(1, by_code.dtype))
    return lambda scope: padded.take(scope.read(scope.player.codes))


def _rail(scope: Scope) -> Any:
    """Return the player's money that is not staked."""
    # A table that gives credit has a huge buy-in, which the system must not see.
    tables = scope.player.tables
    scope.reads_money()
    return np.maximum(scope.read(tables.rail) - tables.buy_in + scope.player.bankroll, 0) / DOLLAR


def _net(scope: Scope) -> Any:
    scope.reads_money()
    return scope.read(scope.player.tables.net) / DOLLAR


QUANTITIES: dict[str, Value] = {
    "point": lambda scope: scope.read(scope.player.tables.point),
    "rail": _rail,
    "net": _net,
    "bankroll": lambda scope: scope.player.bankroll / DOLLAR,
    "minimum": lambda scope: scope.player.tables.rules.minimum,
    "maximum": lambda scope: scope.player.tables.rules.maximum,
    "rolls": lambda scope: scope.read(scope.player.rolls),
    "shooters": lambda scope: scope.read(scope.player.tables.shooters),
    "total": last_roll(TOTAL_OF),
    "die1": last_roll(np.array([roll.die1 for roll in ROLLS])),
    "die2": last_roll(np.array([roll.die2 for roll in ROLLS])),
}
