"""Find the best play, and make sure that no simpler play beats it.

Only a small problem can try every move. A larger one tries a selection, so a simpler play may happen to do a
little better. Those are worked out too, and the best of them all is the plan.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.planning.aim import Aim
from core.planning.best.breadth import breadth_for
from core.planning.best.plan import Plan
from core.planning.best.search import Found, best_moves
from core.planning.line_play.chain import TooSlowToSolve
from core.planning.line_play.chips import Chips, chips_for
from core.planning.line_play.moves import MoveTable
from core.planning.line_play.play import chance_of, follow
from core.planning.line_play.step import Bets
from core.planning.pocket_rule.search import pocket_rule
from core.text.formatting import DOLLAR, chance_words
from core.work.jobs import Job, part_of, standing_at


def _familiar_plays(chips: Chips) -> list[MoveTable]:
    """Return the familiar line systems on each side: the minimum with no odds or full odds, and doubling up.

    With a goal, to bet whatever is short is Martingale at its best. An evening has no such simple form.
    """
    money = chips.playing
    least = np.full(len(money), chips.least)
    short = np.clip(chips.goal - money, chips.least, np.minimum(money, chips.most))
    tables = []
    for side, line in enumerate(chips.lines):
        full_odds = np.array([odds.most(money, least) for odds in line.odds])
        plays = [(least, full_odds)]
        if chips.aim.rolls:
            plays.append((least, 0 * full_odds))
        elif side == 0:  # with no odds and no clock, the cheaper side is simply better
            plays += [(least, 0 * full_odds), (short, 0 * full_odds)]
        sides = np.full(len(money), side)
        tables += [chips.table([0], money, [Bets(sides, stakes, odds)]) for stakes, odds in plays]
    return tables


def _rivals(chips: Chips) -> Job[list[Found]]:
    """Return the best play at the minimum bet and the familiar plays, where they can be worked out."""
    aim, rivals = chips.aim, []
    if chips.most > chips.least:
        at_the_minimum = chips_for(replace(aim, most=DOLLAR * aim.rules.minimum))
        with suppress(TooSlowToSolve):
            rivals.append((yield from best_moves(at_the_minimum, breadth_for(at_the_minimum))))
    for moves in _familiar_plays(chips):
        with suppress(TooSlowToSolve):
            rivals.append(Found(moves, (yield from standing_at(1, chance_of(aim, moves)))))
    return rivals


def best_plan(aim: Aim) -> Job[Plan]:
    """Find the best line play for an aim, and a rule that comes close to it."""
    chips = chips_for(aim)
    breadth = breadth_for(chips)
    found = []
    with suppress(TooSlowToSolve):
        found.append((yield from part_of(best_moves(chips, breadth), 0, 3)))
    rule = yield from part_of(pocket_rule(aim), 1, 3)
    if not breadth.tries_every_move:
        found += yield from part_of(_rivals(chips), 2, 3)
    plays = [rule.play]
    for moves, _ in sorted(found, key=lambda each: -each.chance):
        with suppress(TooSlowToSolve):
            plays.insert(0, (yield from standing_at(1, follow(aim, moves))))
            break
    return Plan(aim, max(plays, key=lambda play: play.chance), rule, breadth.tries_every_move)


def with_boldest(aim: Aim) -> Job[tuple[Plan, str]]:
    """Find the best play and, for a goal with a cap, a sentence on what the cap costs."""
    if not aim.most or aim.rolls:
        return (yield from best_plan(aim)), ""
    capped = yield from part_of(best_plan(aim), 0, 2)
    bold = yield from part_of(best_plan(replace(aim, most=None)), 1, 2)
    return capped, f"With no cap, the chance would be {chance_words(bold.chance)}, in {bold.lasts}."
