"""Play a plan as a system, so that it can be watched and compared like any other."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from core.planning.aim import aim_of
from core.planning.best.evening.plan import Evening
from core.planning.best.evening.system import system_for_evening
from core.planning.best.goal.plan import Plan
from core.planning.best.goal.solver import best_play
from core.planning.best.goal.text import FIRST_MOVE_LINE, PlanMove, PlanMoves, read_moves, write_moves
from core.sessions.setup import Setup
from core.stats.arrays import Array
from core.strategy.finding import find_system
from core.strategy.playing.betting import make_stake
from core.strategy.playing.playable import Playable
from core.strategy.playing.scope import Scope
from core.strategy.system import System
from core.table.bets import bets_of
from core.table.compiled_bets import OFF, POINT_SLOTS
from core.table.engine import Settled
from core.table.house_rules import HouseRules
from core.table.names import not_offered
from core.text.errors import InputError
from core.text.formatting import dollars, money
from core.work.jobs import finish


class _PlanProgram(Playable):
    """A program that looks up each session's money in a plan, and makes the move that it finds.

    The money counts the stakes on the table, so it stays the same until a game is decided. The same move is
    therefore found for the line bet and for its odds, and no variable is needed.
    """

    def __init__(self, plan: PlanMoves, rules: HouseRules) -> None:
        super().__init__()
        self._line_bets = sorted({move.bet for move in plan.moves})
        for bet in self._line_bets:
            if bet not in bets_of(rules):
                raise InputError(not_offered(bet, rules))
        self.bets = frozenset([*self._line_bets, *(f"{bet} odds" for bet in self._line_bets)])
        self.slots = 0
        self.faces = ""
        self.remembered = frozenset({"net"})

        self._goal = plan.goal
        # Each of these arrays has an entry for each move.
        self._money = np.array([move.money for move in plan.moves], np.int64)
        self._bets = np.array([move.bet for move in plan.moves])
        self._stakes = np.array([move.stake for move in plan.moves], np.int64)
        self._odds = np.zeros((len(plan.moves), POINT_SLOTS), np.int64)
        self._odds[:, list(plan.points)] = [move.odds for move in plan.moves]

    def idle_lines(self) -> frozenset[int]:
        """Return no lines: a plan is not expected to use all of its moves."""
        return frozenset()

    def start(self, scope: Scope) -> None:
        """Do nothing, since a plan has no variables."""

    def before_roll(self, scope: Scope) -> None:
        """Leave at the goal or with too little to bet, and otherwise make the line bet or its odds."""
        player = scope.player
        scope.reads_money()
        cents = player.money.take(scope.lanes)
        point = player.tables.point.take(scope.lanes)
        moves = self._money.searchsorted(cents, "right") - 1
        is_done = (moves < 0) | (cents >= self._goal)
        player.leaving[scope.lanes[is_done]] = True
        for bet in self._line_bets:
            wants_bet = ~is_done & (self._bets.take(moves) == bet)
            self._stake(scope, bet, wants_bet & (point == OFF), self._stakes.take(moves), moves)
            self._stake(scope, f"{bet} odds", wants_bet & (point != OFF), self._odds[moves, point], moves)

    def _stake(self, scope: Scope, bet: str, chosen: Array, stakes: Array, moves: Array) -> None:
        """Make one bet in the chosen sessions. The arrays have an entry for each session in the scope."""
        if not chosen.any():
            return
        row = scope.player.tables.compiled.rows[bet]
        line = FIRST_MOVE_LINE + int(moves[chosen][0])
        make_stake(scope.player, row, scope.lanes[chosen], stakes[chosen], line, self.refused)

    def after_roll(self, scope: Scope, settled: Settled, playing: Array) -> None:
        """Do nothing, since a plan acts only before a roll."""


@dataclass(frozen=True)
class PlanSystem(System):
    """A system that plays a plan's moves. Its text is not in the language, so it cannot be edited."""

    moves: PlanMoves = field(kw_only=True, repr=False)

    in_the_language = False

    def program(self, rules: HouseRules) -> Playable:
        """Return a program that plays the plan under these house rules."""
        return _PlanProgram(self.moves, rules)


def _system_of(moves: PlanMoves) -> PlanSystem:
    name = f"Best play to {money(moves.goal)}"
    if "loaded dice" in moves.description.lower():
        name += " with loaded dice"
    return PlanSystem("plan", name, moves.description, write_moves(moves), (), moves=moves)


def plan_system(source: str) -> PlanSystem:
    """Return the system for a plan that was stored as text."""
    return _system_of(read_moves(source))


def system_for(plan: Plan | Evening) -> System:
    """Return a system that makes the plan's moves."""
    if isinstance(plan, Evening):
        return system_for_evening(plan)
    description = f"The best line bet and odds for each amount of money: {plan.aim}."
    moves = [PlanMove(step.money, step.bet, step.stake, tuple(step.odds.values())) for step in plan.steps]
    return _system_of(PlanMoves(description, plan.aim.goal, tuple(plan.first.odds), tuple(moves)))


def named_system(name: "str | os.PathLike[str] | Plan | Evening", setup: Setup) -> System:
    """Return the system that a command or a script names.

    The name is a `Plan`, an `Evening`, the word 'plan', or any that `find_system` takes. The word stands for
    the best play for the setup's goal with no limit of time, whatever the length of the session.
    """
    if isinstance(name, Plan | Evening):
        return system_for(name)
    if name != "plan" or Path(name).is_file():
        return find_system(name)
    if not setup.goal:
        raise InputError("The system 'plan' is the best play for a goal, so it needs one: give --goal.")
    aim = aim_of(setup.rules, dollars(setup.bankroll), dollars(setup.goal), "either", None, setup.dice)
    return system_for(finish(best_play(aim)))
