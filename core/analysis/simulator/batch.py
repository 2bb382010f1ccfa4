"""Play one batch of games, with every roll drawn from random bits.

Games that have the same point are interchangeable, so no game is followed by itself. In each round they all
roll once, and a roll reads only the bits that say whether it ends its game, and how. The rolls that end
nothing read the rest of their bits afterwards, all together, to settle their totals.
"""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from core.analysis.simulator.draws import Chances, Draws
from core.analysis.tally import Tally
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, Event, GameRules


class _Roll(NamedTuple):
    """One roll: the weights in `whole` of the point and of the out, and the chances of the other totals."""

    whole: int
    made: int
    missed: int
    others: Chances


@lru_cache(16)
def _rolls_by_point(dice: Dice, game: GameRules) -> dict[int | None, _Roll]:
    """Return the roll with each point on. On the come-out, which is None, every total is among the others."""
    rolls = {}
    for point in (None, *game.points):
        chances = {total: game.chance(total, point, dice) for total in game.totals}
        whole = math.lcm(*(chance.denominator for chance in chances.values()))
        weights = {total: int(chance * whole) for total, chance in chances.items()}
        made, missed = (0, 0) if point is None else (weights.pop(point), weights.pop(game.out))
        rolls[point] = _Roll(whole, made, missed, Chances(weights, whole))
    return rolls


def _play_point(draws: Draws, games: int, point: int, roll: _Roll, game: GameRules, tally: Tally) -> None:
    """Play to their end the games that have just set this point, and count them into `tally`."""
    whole, made, missed, others = roll
    other_rolls: defaultdict[int, int] = defaultdict(int)
    outs: defaultdict[int, int] = defaultdict(int)  # their total is known, so they read no more bits
    playing = games
    wins = 0
    length = 1
    while playing:
        length += 1
        ended = draws.hits(playing, made + missed, whole, other_rolls)
        if ended:
            won = draws.hits(ended, made, made + missed, outs)
            tally.lengths[length] += ended
            if won:
                tally.wins_by_length[length] += won
            wins += won
            playing -= ended
    tally.totals.update(draws.totals(other_rolls, others))
    for total, count in ((point, wins), (game.out, games - wins)):
        if count:
            tally.totals[total] += count
            tally.decisions[game.event_of(point, total), point] += count


def play_batch(seed: int, batch: int, games: int, dice: Dice = FAIR, game: GameRules = USUAL) -> Tally:
    """Play one batch of a run's games, on that batch's own dice."""
    draws = Draws(seed, batch)
    tally = Tally()
    rolls = _rolls_by_point(dice, game)
    for total, count in draws.totals({0: games}, rolls[None].others).items():
        tally.totals[total] += count
        event = game.event_of(None, total)
        if event is Event.POINT_SET:
            _play_point(draws, count, total, rolls[total], game, tally)
            continue
        tally.lengths[1] += count
        tally.decisions[event, None] += count
        if event.wins:
            tally.wins_by_length[1] += count
    return tally
