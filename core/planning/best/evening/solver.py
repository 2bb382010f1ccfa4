"""Find the best play for an evening, by working backwards from its end a roll at a time.

When time is up, the chance of success is 1 at or over the goal and 0 under it. The chances one roll earlier
follow from the best move at each level, and so on back to the first roll.
"""

from dataclasses import replace

import numpy as np

from core.planning.aim import MOST_GOAL, Aim
from core.planning.best.evening.chips import Chips, chips_for
from core.planning.best.evening.ends import Play, ends_of
from core.planning.best.evening.moves import Chooser, Moves, Outlook
from core.planning.best.evening.plan import Evening
from core.planning.best.goal.solver import best_play, plan_in_chips
from core.stats.arithmetic import divide_up
from core.text.errors import InputError
from core.text.formatting import DOLLAR
from core.work.jobs import Job, mapped, part_of

_BACKWARD_SHARE = 0.9  # of the time; following the moves forwards takes the rest

_GOALS = 12
_GOAL_STEPS = (5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000)  # dollars
_QUICK_LEVELS = 450
_QUICK_LEVELS_WITH_NO_LENGTH = 200


def _empty_play(chips: Chips, points: tuple[int, ...]) -> Play:
    shape = chips.rolls, chips.levels
    return Play(
        points,
        is_dont=np.zeros(shape, bool),
        stakes=np.zeros(shape, np.int32),
        odds=np.zeros((*shape, len(points)), np.int32),
        chances=np.zeros(shape),
    )


def _record(play: Play, rolls_played: int, moves: Moves, chip: int) -> None:
    play.is_dont[rolls_played, moves.levels] = moves.side.bet == "dont pass"
    play.stakes[rolls_played, moves.levels] = chip * moves.stakes
    play.chances[rolls_played, moves.levels] = np.minimum(moves.chances, 1)
    for odds, amounts in zip(moves.side.odds, moves.odds, strict=True):
        for point in odds.points:
            play.odds[rolls_played, moves.levels, play.points.index(point)] = chip * amounts


def _work_backwards(chips: Chips, chooser: Chooser) -> Job[Play]:
    """Find the best move for every roll and level."""
    all_odds = chooser.sides[0].odds
    play = _empty_play(chips, tuple(sorted(point for odds in all_odds for point in odds.points)))
    at_the_end = (np.arange(chips.levels) >= chips.goal).astype(float)
    outlook = Outlook(at_the_end, {odds.terms.decided: at_the_end for odds in all_odds})
    for rolls_played in reversed(range(chips.rolls)):
        yield 1 - (rolls_played + 1) / chips.rolls
        for moves in chooser.best_moves(outlook):
            _record(play, rolls_played, moves, chips.size)
        # One roll earlier, a point is either decided by the next roll or still waiting after it.
        after_point = {
            decided: decided * outlook.next_game + (1 - decided) * later
            for decided, later in outlook.after_point.items()
        }
        outlook = Outlook(play.chances[rolls_played], after_point)
    return play


def _solve(chips: Chips, every_move: bool) -> Job[Evening]:
    """Find the best play in these chips, and then work out exactly what it comes to."""
    yield 0
    chooser = Chooser(chips, every_move)
    play = yield from mapped(_work_backwards(chips, chooser), lambda done: _BACKWARD_SHARE * done)
    ends = yield from mapped(
        ends_of(chips, chooser.sides, play), lambda done: _BACKWARD_SHARE + (1 - _BACKWARD_SHARE) * done
    )
    chances = ends.lasted + ends.broke
    levels = np.flatnonzero(chances)
    cents = chips.spare + chips.size * np.arange(len(chances))
    p_bust = ends.broke.sum() + ends.lasted[cents < DOLLAR * chips.aim.rules.minimum].sum()
    return Evening(
        chips.aim,
        chips.size,
        **play._asdict(),
        chance=min(1.0, float(ends.lasted[chips.goal :].sum())),
        p_bust=min(1.0, float(p_bust)),
        mean_rolls=ends.mean_rolls,
        distribution=(cents[levels] - chips.aim.bankroll, chances[levels]),
        every_move_tried=every_move,
    )


def best_evening(aim: Aim) -> Job[Evening]:
    """Find the best line play for an aim that has a length, as finely as time allows."""
    chips = chips_for(aim)
    return (yield from _solve(chips, chips.can_try_every_move))


def _goals_around(aim: Aim) -> list[int]:
    """Return about a dozen round goals, in cents, that take in the bankroll and the aim's own goal."""
    lowest = min(aim.goal, aim.bankroll // 2) if aim.rolls else aim.bankroll
    highest = min(max(2 * aim.bankroll, aim.goal + aim.goal // 4), MOST_GOAL * DOLLAR)
    steps = [DOLLAR * step for step in _GOAL_STEPS]
    step = next((step for step in steps if highest - lowest <= _GOALS * step), steps[-1])
    first = divide_up(lowest if aim.rolls else lowest + 1, step) * step
    goals = [goal for goal in range(first, highest + 1, step) if goal > DOLLAR * aim.rules.minimum]
    return sorted({*goals, aim.goal})


def _own_chance(aim: Aim) -> Job[float]:
    if aim.rolls:
        return (yield from best_evening(aim)).chance
    return (yield from best_play(aim)).chance


def _quick_chance(aim: Aim) -> Job[float]:
    """Return the exact chance of a play that is quicker to find than the best, and nearly as good."""
    if aim.rolls:
        return (yield from _solve(chips_for(aim, _QUICK_LEVELS), every_move=False)).chance
    chip = aim.chip()
    for dollars in _GOAL_STEPS:
        coarser = DOLLAR * dollars
        smallest_bet = divide_up(aim.rules.minimum, dollars) * coarser
        is_too_fine = aim.goal > chip * _QUICK_LEVELS_WITH_NO_LENGTH
        if is_too_fine and coarser > chip and smallest_bet <= min(aim.bankroll, aim.largest_stake):
            chip = coarser
    return (yield from plan_in_chips(aim, chip)).chance


def chances_by_goal(aim: Aim) -> Job[list[tuple[int, float]]]:
    """Return about a dozen goals in cents, each with the chance of meeting it on the aim's other terms.

    The aim's own goal has the chance of its plan. The others are solved more coarsely, so their own plans may
    do a little better. A goal that is too far to plan for is left out.
    """
    goals = _goals_around(aim)
    found = []
    for number, goal in enumerate(goals):
        job = _own_chance(aim) if goal == aim.goal else _quick_chance(replace(aim, goal=goal))
        try:
            found.append((goal, (yield from part_of(job, number, len(goals)))))
        except InputError:
            if goal == aim.goal:
                raise
    return found
