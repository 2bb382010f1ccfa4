"""Find the money that a system needs, by playing it on credit: with a rail that never runs out."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.sessions.lanes import make_bets, roll
from core.sessions.last_bet.proof import session_program
from core.sessions.sampler.sampler import TABLE_BYTES, Sampler
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, SessionState
from core.sessions.throws import LANES, throws_of
from core.stats.estimates import Estimate
from core.stats.summaries import Ratio, Spread
from core.strategy.errors import ScriptError
from core.strategy.system import System
from core.table.compiled_bets import OFF
from core.work.jobs import Job

# On credit nobody goes bust, so without bounds that run could far outlast the real one.
_LONGEST_SESSION = 10_000
_MOST_ROLLS = 10_000_000
_OPENINGS_TRIED = 500  # enough to meet every point many times
_LONGEST_WAIT = 100  # rolls, for a system's first bet


class Needs(NamedTuple):
    """What it takes to make every bet in full, in cents. None is for what could not be found."""

    opening: int | None = None  # the most that the opening bets take
    bankrolls: Spread | None = None  # the least with which each session lasts
    cost_per_hour: Estimate | None = None
    bets_by_its_money: bool = False  # then other money means other bets, and credit shows nothing


def win_to_leave(setup: Setup) -> int | None:
    """Return the win at which a session stops for its goal. A goal that is judged at the end has none."""
    goal = dict(setup.stops).get("goal")
    return goal - setup.bankroll if goal else None


def _bets_by_its_money(system: System, setup: Setup) -> bool:
    """Return whether a system would play differently with another bankroll, even one that covers every bet.

    A system that reads only its net does not, since the net starts at 0 whatever is brought.
    """
    if not system.in_the_language:
        return True
    return bool({"bankroll", "rail"} & system.program(setup.rules).remembered)


def _opening_bets(system: System, setup: Setup) -> Job[int]:
    """Return the most that a system lays out before it has won or lost anything.

    The opening is over once a bet is decided, or has stood for a roll with a point on. The dice are the same
    whatever the seed, so that the answer is too.
    """
    program = system.program(setup.rules)
    state = SessionState(program, setup, _OPENINGS_TRIED, credit=True)
    tables = state.tables
    is_opening = np.ones(_OPENINGS_TRIED, bool)
    most = 0
    for throw in islice(throws_of(0, 0, setup.dice), min(setup.rolls, _LONGEST_WAIT)):
        make_bets(program, state)
        most = max(most, int(state.outlay[is_opening].max()))
        is_opening &= (tables.on_table == 0) | (tables.point == OFF)
        roll(program, state, throw.codes(state.ids, lambda: tables.point == OFF))
        is_opening &= state.playing & (tables.wagered == 0)
        if not is_opening.any():
            break
        yield 0.0
    return most


def _sessions_on_credit(system: System, setup: Setup) -> Job[Outcomes | None]:
    """Play the first sessions again, or return None if they may never end.

    A goal stays the same amount to win, since the credit does not count towards it.
    """
    if setup.goal and setup.open_ended:
        return None
    rolls = min(setup.rolls, _LONGEST_SESSION)
    sample = replace(setup, rolls=rolls, sessions=min(setup.sessions, LANES, _MOST_ROLLS // rolls))
    sampler = Sampler(session_program(system, setup), sample, TABLE_BYTES // 4, credit=True)
    outcomes = yield from sampler.play(sample.sessions, throws_of(setup.seed, 0, setup.dice))
    return None if rolls < setup.rolls and outcomes.rolls.max() == rolls else outcomes


def needs_of(system: System, setup: Setup) -> Job[Needs]:
    """Find what a system needs for its opening bets, and to last a session."""
    if setup.goal and not system.in_the_language:
        return Needs(bets_by_its_money=True)
    by_its_money = _bets_by_its_money(system, setup)
    opening = outcomes = None
    # Stakes that a real rail would have stopped can overflow on credit.
    with suppress(ScriptError):
        opening = yield from _opening_bets(system, setup)
        if not by_its_money:
            outcomes = yield from _sessions_on_credit(system, setup)
    if outcomes is None:
        return Needs(opening, bets_by_its_money=by_its_money)
    bankrolls = np.maximum(outcomes.outlay, setup.minimum - np.minimum(outcomes.net, 0))
    cost = Ratio.of(outcomes.luck - outcomes.net, outcomes.rolls).estimate.scaled(setup.pace)
    return Needs(opening, Spread.of(bankrolls), cost)
