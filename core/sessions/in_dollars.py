"""A system's rules in the dollars of one casino, as they stand on its pocket card."""

from collections.abc import Iterator

import numpy as np

from core.game.dice import ROLLS
from core.sessions.lanes import make_bets, roll
from core.sessions.setup import Setup
from core.sessions.state import SessionState
from core.strategy.errors import ScriptError
from core.strategy.system import System
from core.strategy.telling.bet_names import named
from core.strategy.telling.moves import Teller
from core.table.bets import bets_of
from core.table.definition import Bet, Result
from core.text.formatting import money

_PROGRESSED = ("pass", "dont pass", "field")  # the bets that a run of come-out rolls can win or lose
_RUN = 7  # bets shown


def teller_for(system: System, setup: Setup) -> Teller:
    """Return a teller of the system at this setup's table, with its unit."""
    return Teller(system, setup.rules, setup.bankroll, setup.unit or setup.minimum)


def rules_in_dollars(system: System, setup: Setup) -> list[str]:
    """Return a system's rules as a player would say them, with no numbering.

    An amount that depends on the play is given by how it is worked out, and a progression by an example too.
    """
    rules = teller_for(system, setup).rules
    return [*rules, *_examples(system, setup)] if system.in_the_language else rules


def _examples(system: System, setup: Setup) -> Iterator[str]:
    """Yield the stakes of each progression through a run of losses, and through a run of wins."""
    program = system.program(setup.rules)
    if not program.slots:
        return
    for name in filter(program.bets.__contains__, _PROGRESSED):
        bet = bets_of(setup.rules)[name]
        for result, run in ((Result.LOST, "losing"), (Result.WON, "winning")):
            stakes = _run(system, setup, bet, result)
            if len(set(stakes)) > 1:
                amounts = ", ".join(map(money, stakes))
                yield f"For example, if {named([bet])} keeps {run} from the start, the bets go {amounts}."


def _run(system: System, setup: Setup, bet: Bet, result: Result) -> list[int]:
    """Return the stakes on a bet while each roll gives it this result, with money to spare."""
    codes = [dice.code for dice in ROLLS if (ended := bet.decide(None, dice)) and ended.result is result]
    codes.sort(key=lambda code: abs(ROLLS[code].total - 7), reverse=True)  # the commonest goes last
    program = system.program(setup.rules)
    stakes: list[int] = []
    try:
        state = SessionState(program, setup, 1, credit=True)
        while codes and len(stakes) < _RUN:
            make_bets(program, state)
            stake = int(state.tables.stakes[state.tables.compiled.rows[bet.name], 0])
            if not (stake and state.playing[0]):
                break
            stakes.append(stake)
            roll(program, state, np.array(codes[-1:]))
    except ScriptError:  # playing the system reports its fault
        return []
    return stakes
