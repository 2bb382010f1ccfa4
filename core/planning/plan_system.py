"""A plan as a system. Its text is a line for each amount of money, which is all that it needs to play."""

import os
import re
from pathlib import Path

import numpy as np

from core.planning.aim import aim_of
from core.planning.best_play import best_play
from core.planning.plan import Plan
from core.sessions.setup import Setup
from core.stats.arrays import Array
from core.strategy.betting import make_stake
from core.strategy.finding import find_system
from core.strategy.program import Program
from core.strategy.scope import Scope
from core.strategy.system import System
from core.table.bets import bets_of
from core.table.compiled_bets import OFF, POINT_SLOTS
from core.table.engine import Settled
from core.table.house_rules import HouseRules
from core.table.names import not_offered
from core.text.errors import InputError
from core.text.formatting import DOLLAR, dollars, json_dollars, money
from core.work.jobs import finish

_HEADING = re.compile(r"# (.*)\n# Leave with \$([\d.]+)\. Odds are for the points ([\d, ]+)\.\n")
_LINE = re.compile(r"with \$([\d.]+): (pass|dont pass) (\d+), odds ([\d ]+)")
_FIRST_LINE = 3


class _PlanProgram(Program):
    """The money at a come-out picks the move.

    A game under way does not change it, so nothing is remembered.
    """

    def __init__(self, source: str, rules: HouseRules) -> None:
        heading, lines = _HEADING.match(source), _LINE.findall(source)
        assert heading
        self._goal, self._points = round(float(heading[2]) * DOLLAR), list(map(int, heading[3].split(",")))
        self._money = np.array([round(float(line[0]) * DOLLAR) for line in lines])
        self._bets = np.array([line[1] for line in lines])
        self._stakes = DOLLAR * np.array([int(line[2]) for line in lines])
        self._odds = np.zeros((len(lines), POINT_SLOTS), np.int64)
        self._odds[:, self._points] = DOLLAR * np.array([line[3].split() for line in lines], np.int64)
        self._sides = sorted(set(self._bets.tolist()))
        if missing := [bet for bet in self._sides if bet not in bets_of(rules)]:
            raise InputError(not_offered(missing[0], rules))
        self.bets = frozenset(f"{bet}{odds}" for bet in self._sides for odds in ("", " odds"))
        self.slots, self.faces, self.remembered = 0, "", frozenset({"net"})

    def idle_lines(self) -> frozenset[int]:
        return frozenset()

    def start(self, scope: Scope) -> None:
        """There are no variables to set."""

    def before_roll(self, scope: Scope) -> None:
        player, lanes, rows = scope.player, scope.lanes, scope.player.tables.compiled.rows
        scope.reads_money()
        money, point = player.money.take(lanes), player.tables.point.take(lanes)
        steps = self._money.searchsorted(money, "right") - 1
        done = (steps < 0) | (money >= self._goal)
        player.leaving[lanes[done]] = True
        for bet in self._sides:
            mine = ~done & (self._bets.take(steps) == bet)
            for name, now, stakes in (
                (bet, point == OFF, self._stakes.take(steps)),
                (f"{bet} odds", point != OFF, self._odds[steps, point]),
            ):
                if (chosen := mine & now).any():
                    make_stake(
                        player,
                        rows[name],
                        lanes[chosen],
                        stakes[chosen],
                        _FIRST_LINE + int(steps[chosen][0]),
                        self.refused,
                    )

    def after_roll(self, scope: Scope, settled: Settled, playing: Array) -> None:
        """Nothing answers a roll."""


class PlanSystem(System):
    """It is watched and compared as any system is, but is not in the language, so it cannot be edited."""

    in_the_language = False

    def program(self, rules: HouseRules) -> Program:
        """Ready to play at such a table."""
        return _PlanProgram(self.source, rules)


def plan_system(source: str) -> PlanSystem:
    """From the text that `system_for` wrote."""
    heading = _HEADING.match(source)
    if not heading or not _LINE.search(source):
        raise InputError("This is not the text of a plan.")
    name = f"Best play to {money(float(heading[2]) * DOLLAR)}"
    if "loaded dice" in heading[1].lower():
        name += " with loaded dice"
    return PlanSystem("plan", name, heading[1], source, ())


def system_for(plan: Plan) -> PlanSystem:
    """A system that makes the plan's moves."""
    lines = [
        f"# The best line bet and odds for each amount of money: {plan.aim}.",
        f"# Leave with ${json_dollars(plan.aim.goal)}. Odds are for the points "
        f"{', '.join(map(str, plan.first.odds))}.",
    ]
    for step in plan.steps:
        odds = " ".join(str(cents // DOLLAR) for cents in step.odds.values())
        lines.append(f"with ${json_dollars(step.money)}: {step.bet} {step.stake // DOLLAR}, odds {odds}")
    return plan_system("\n".join(lines))


def named_system(name: "str | os.PathLike[str] | Plan", setup: Setup) -> System:
    """A plan; the word 'plan', for the best play on these terms; or any name that `find_system` takes."""
    if isinstance(name, Plan):
        return system_for(name)
    if name != "plan" or Path(name).is_file():
        return find_system(name)
    if not setup.goal:
        raise InputError("The system 'plan' is the best play for a goal, so it needs one: give --goal.")
    aim = aim_of(setup.rules, dollars(setup.bankroll), dollars(setup.goal), "either", None, setup.dice)
    return system_for(finish(best_play(aim)))
