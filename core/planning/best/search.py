"""Find the best moves: a goal repeats the choice until it settles, and an evening makes it once a roll."""

from typing import NamedTuple

import numpy as np

from core.planning.best.chooser import Chooser
from core.planning.best.levels import Levels
from core.planning.line_play.chain import Chain, TooSlowToSolve
from core.planning.line_play.chips import Chips
from core.planning.line_play.evening import Countdown
from core.planning.line_play.moves import MoveTable
from core.planning.line_play.step import Bets, ways_between
from core.stats.arrays import Array
from core.work.jobs import Job, part_of, standing_at

_MOST_LEVELS = 1_000
_EVENING_LEVELS = 700
_QUICK_LEVELS = 200
_EVERY_MOVE_WORK = 6_000_000  # for an evening: the rolls, times the square of the amounts
_MOST_TURNS = 40
_TURNS_WITH_NO_GAIN = 3
_SETTLED = 1e-5  # the change in chance at which a selection of moves is no longer worth another turn
_ROUNDING = 1e-15


def can_try_every_move(chips: Chips) -> bool:
    """Return whether there is time to try every stake with every amount of odds, at every amount of money."""
    if chips.aim.rolls:
        return chips.count**2 * chips.aim.rolls <= _EVERY_MOVE_WORK and chips.count <= _MOST_LEVELS
    return chips.goal <= _MOST_LEVELS


class _Turn(NamedTuple):
    """Moves for a goal, and the chance that they give from each amount."""

    bets: Bets
    chances: Array


def _settle(chips: Chips, levels: Levels, every_move: bool, chances: Array) -> Job[_Turn]:
    """Choose the moves that look best by these chances, solve for their own chances, and repeat.

    A move that serves a wide band can look better and turn out worse, so the best turn is kept, not the last.
    """
    chooser = Chooser(chips, levels, every_move)
    stages = 1 + len(chips.lines[0].odds)
    enough = _ROUNDING if every_move else _SETTLED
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


def _for_a_goal(chips: Chips, levels: Levels, every_move: bool) -> Job[MoveTable]:
    """Policy iteration. Trying every move is slow, so that starts from the best of a selection."""
    with_no_edge = np.arange(chips.count) / chips.goal
    best = yield from part_of(_settle(chips, levels, False, with_no_edge), 0, 1 + every_move)
    if every_move:
        best = yield from part_of(_settle(chips, levels, True, best.chances), 1, 2)
    return chips.table([0], levels.money, [best.bets])


def _for_an_evening(chips: Chips, levels: Levels, every_move: bool) -> Job[MoveTable]:
    """Backward induction: choose the moves of the last roll, then those of the roll before, and so on."""
    rolls = chips.aim.rolls
    assert rolls
    chooser = Chooser(chips, levels, every_move)
    countdown = Countdown(chips)
    bets = []
    for rolls_left in range(rolls):
        yield rolls_left / rolls
        bets.append(chooser.best(countdown.outlook))
        countdown.wind_back(ways_between(chips.lines, levels.money, bets[-1], chips.playing))
    return chips.table(range(rolls), levels.money, bets[::-1])


def best_moves(chips: Chips, *, quickly: bool = False) -> Job[MoveTable]:
    """Find the moves with the best chance: as finely as time allows, or else `quickly`."""
    every_move = not quickly and can_try_every_move(chips)
    most_levels = _EVENING_LEVELS if chips.aim.rolls and not every_move else _MOST_LEVELS
    levels = Levels(chips, _QUICK_LEVELS if quickly else most_levels)
    search = _for_an_evening if chips.aim.rolls else _for_a_goal
    return search(chips, levels, every_move)
