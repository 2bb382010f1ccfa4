"""Find the best moves: a goal repeats the choice until it settles, and an evening winds the time back."""

import math
from typing import NamedTuple

import numpy as np

from core.planning.best.breadth import FOR_A_GOAL, Breadth
from core.planning.best.chooser import Chooser
from core.planning.best.levels import Levels
from core.planning.line_play.chain import Chain, TooSlowToSolve
from core.planning.line_play.chips import Chips
from core.planning.line_play.evening import Countdown
from core.planning.line_play.moves import MoveTable
from core.planning.line_play.step import Bets, ways_between
from core.stats.arrays import Array
from core.work.jobs import Job, part_of, standing_at

_MOST_TURNS = 40
_TURNS_WITH_NO_GAIN = 3
_SETTLED = 1e-5  # the change in chance at which a selection of moves is no longer worth another turn
_ROUNDING = 1e-15


class Found(NamedTuple):
    """Moves, and their chance from the bankroll."""

    moves: MoveTable
    chance: float


class _Turn(NamedTuple):
    """Moves for a goal, and the chance that they give from each amount."""

    bets: Bets
    chances: Array


def _settle(chips: Chips, levels: Levels, breadth: Breadth, chances: Array) -> Job[_Turn]:
    """Choose the moves that look best by these chances, solve for their own chances, and repeat.

    A move that serves a wide band can look better and turn out worse, so the best turn is kept, not the last.
    """
    chooser = Chooser(chips, levels, breadth)
    stages = 1 + len(chips.lines[0].odds)
    enough = _ROUNDING if breadth.tries_every_move else _SETTLED
    bets = None
    turns: list[_Turn] = []
    scores = []
    for turn in range(_MOST_TURNS):
        bets = chooser.best(np.tile(chances, (stages, 1)), bets)
        chain = Chain(chips, ways_between(chips.lines, levels.money, bets, chips.playing))
        done = 1 - 0.8**turn  # how many turns it takes is not known beforehand
        try:
            chances = yield from standing_at(done, chain.chances())
        except TooSlowToSolve:
            if not turns:
                raise
            break
        turns.append(_Turn(bets, chances))
        scores.append(chances[chips.start] + chances.mean())
        has_settled = turn and abs(scores[-1] - scores[-2]) <= enough
        if has_settled or turn - np.argmax(scores) >= _TURNS_WITH_NO_GAIN:
            break
    return turns[np.argmax(scores)]


def _for_a_goal(chips: Chips, levels: Levels, breadth: Breadth) -> Job[Found]:
    """Policy iteration. Trying every move is slow, so that starts from the best of a selection."""
    chances = np.arange(chips.count) / chips.goal  # what a game with no house edge would give
    breadths = [FOR_A_GOAL, breadth] if breadth.tries_every_move else [breadth]
    for part, each in enumerate(breadths):
        bets, chances = yield from part_of(_settle(chips, levels, each, chances), part, len(breadths))
    return Found(chips.table([0], levels.money, [bets]), float(chances[chips.start]))


def _for_an_evening(chips: Chips, levels: Levels, breadth: Breadth) -> Job[Found]:
    """Backward induction: choose the moves of the last roll, then those of the roll before, and so on."""
    rolls = chips.aim.rolls
    assert rolls
    chooser = Chooser(chips, levels, breadth)
    countdown = Countdown(chips)
    periods, bets = [], []
    rolls_left = 0
    while rolls_left < rolls:
        yield math.log1p(rolls_left) / math.log1p(rolls)
        bets.append(chooser.best(countdown.outlook))
        ways = ways_between(chips.lines, levels.money, bets[-1], chips.playing)
        for _ in range(min(1 + rolls_left // breadth.rolls_a_step, rolls - rolls_left)):
            countdown.wind_back(ways)
            rolls_left += 1
        periods.append(rolls - rolls_left)
    return Found(chips.table(periods[::-1], levels.money, bets[::-1]), countdown.chance)


def best_moves(chips: Chips, breadth: Breadth) -> Job[Found]:
    """Find the moves with the best chance that a search of this breadth can."""
    search = _for_an_evening if chips.aim.rolls else _for_a_goal
    return search(chips, Levels(chips, breadth.levels), breadth)
