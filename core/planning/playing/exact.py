"""Solve an evening's plan as a session, on the terms for which it was made.

The solver for any system keeps a state for each roll, amount of money and stake, and has no room for a few
hours of them. On its own terms a plan is never cut or stopped, so the line play's step gives every figure.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace

import numpy as np

from core.comparison.figures import Solved
from core.comparison.result import Comparison
from core.comparison.run import solve_all
from core.comparison.system_result import SystemResult
from core.planning.line_play.chips import Chips
from core.planning.line_play.games import COME_OUT
from core.planning.line_play.moves import LINE_BETS
from core.planning.line_play.step import Bets, ways_of
from core.planning.playing.packed import FIRST_ODDS, IS_DONT, STAKE, PackedMoves, UnpackedMoves
from core.planning.playing.system import PlanSystem
from core.sessions.exact.solver import Solution
from core.sessions.setup import Setup
from core.strategy.system import System, with_distinct_names
from core.work.jobs import Job, mapped


def _is_own_evening(chips: Chips, setup: Setup) -> bool:
    aim = chips.aim
    own_terms = aim.rules, aim.dice, aim.bankroll, aim.rolls
    return not setup.stops and own_terms == (setup.rules, setup.dice, setup.bankroll, setup.rolls)


def _solve_evening(chips: Chips, packed: PackedMoves, rolls: int) -> Job[Solution]:
    """Carry the chance of each amount of money forward, and add up what is staked on the way."""
    moves, line = UnpackedMoves(packed), chips.lines[0]
    odds_parts = [FIRST_ODDS + packed.points.index(odds.points[0]) for odds in line.odds]
    is_set, decided = np.array([(odds.chance, odds.decided) for odds in line.odds]).T
    evenings = np.zeros((1 + len(decided), chips.start + 1))  # their chances, laid out as an outlook is
    evenings[COME_OUT, chips.start] = 1
    broke, busts = np.zeros(chips.least), np.zeros(rolls + 1)
    riding = np.zeros(len(decided))  # the mean stakes that wait on each kind of point
    wagered = on_felt = played = 0.0
    for roll in range(rolls):
        yield roll / rolls
        broke += evenings[COME_OUT, : chips.least]
        busts[roll] = evenings[COME_OUT, : chips.least].sum()
        money = chips.least + np.flatnonzero(evenings[COME_OUT, chips.least :] > 0)
        chances = evenings[COME_OUT, money]
        parts = moves.at(np.full(len(money), roll), chips.size * money)
        side = (parts[IS_DONT] != LINE_BETS.index(line.bet)).astype(np.intp)
        bets = Bets(side, parts[STAKE] // chips.size, parts[odds_parts] // chips.size)

        played += 1 - broke.sum()
        on_felt += riding.sum() + bets.stakes @ chances
        wagered += (bets.stakes + is_set @ bets.odds) @ chances
        riding = riding * (1 - decided) + is_set * ((bets.stakes + bets.odds) @ chances)

        evenings[COME_OUT] = decided @ evenings[COME_OUT + 1 :]
        evenings[COME_OUT + 1 :] *= 1 - decided[:, None]
        for way in ways_of(chips.lines, money, bets):
            if (highest := way.ends.max(initial=0)) >= evenings.shape[1]:
                evenings = np.pad(evenings, [(0, 0), (0, highest + highest // 8 + 1 - evenings.shape[1])])
            np.add.at(evenings[way.stage], way.ends, way.chance * chances)

    ends = evenings.sum(axis=0)
    busts[rolls] = ends[: chips.least].sum()
    ends[: chips.least] += broke
    amounts = np.flatnonzero(ends > 0)
    nets, chances = chips.size * (amounts - chips.start), ends[amounts]
    means = {"gain": nets @ chances, "wagered": chips.size * wagered, "on_felt": chips.size * on_felt}
    return Solution(
        nets=nets,
        chances=chances,
        bust_chances=chances * (amounts < chips.least),
        busts=busts,
        departures=busts,
        bets_no_more=0.0,
        means={
            name: float(mean) for name, mean in (means | {"rolls": played, "cuts": 0, "skips": 0}).items()
        },
        left_out=0.0,
        idle_lines=frozenset(),
        refusals=(),
    )


def own_solution(system: System, setup: Setup) -> Job[Solution | None]:
    """Solve the system if it is an evening's plan on its own terms, and otherwise return None."""
    if isinstance(system, PlanSystem) and system.chips and _is_own_evening(system.chips, setup):
        return (yield from _solve_evening(system.chips, system.moves, setup.rolls))
    return None


def solve_systems(
    systems: Sequence[System], setup: Setup, workers: int
) -> Generator[Comparison, None, Comparison]:
    """Do as `solve_all` does, but solve each plan that has its `own_solution` in that way."""
    systems = with_distinct_names(systems)
    found: dict[str, SystemResult] = {}

    def with_plans(others: Comparison) -> Comparison:
        results = found | {result.name: result for result in others.strategies}
        return replace(
            others, strategies=tuple(results[each.name] for each in systems if each.name in results)
        )

    for system in systems:
        solution = yield from mapped(own_solution(system, setup), lambda _: with_plans(Comparison(setup)))
        if solution:
            found[system.name] = SystemResult(system, solved=Solved(setup, solution))
    if others := [system for system in systems if system.name not in found]:
        return with_plans((yield from mapped(solve_all(others, setup, workers), with_plans)))
    return with_plans(Comparison(setup))
