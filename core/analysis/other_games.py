"""Play games under any rules by the million, with every roll drawn from random bits.

Dice with many sides make long games and many points, so sorting every round's rolls into totals would be
slow. A roll with a point on is drawn in two steps instead. Round by round, it is drawn whether the roll ends
its game. Which total it was is drawn afterwards, for all of that point's rolls together. Both steps are
exact.
"""

import math
from functools import lru_cache

from core.analysis.draws import MOST_WEIGHT, Draws, TotalWeights
from core.analysis.tally import Tally
from core.game.dice import Dice
from core.game.game_rules import GameRules

_FEW_GAMES = 16384  # fewer games than this are sooner finished one by one than round by round


def _sum_of(weights: TotalWeights) -> int:
    return sum(weight for _, weight in weights)


@lru_cache(256)
def _weights_on(point: int | None, dice: Dice, game: GameRules) -> TotalWeights:
    """Return the totals that can come with this point on, with their chances as whole numbers."""
    chances = {total: game.chance(total, point, dice) for total in game.totals}
    scale = math.lcm(*(chance.denominator for chance in chances.values()))
    return [(total, int(chance * scale)) for total, chance in chances.items() if chance]


def _play_point(draws: Draws, games: int, point: int, dice: Dice, game: GameRules, tally: Tally) -> None:
    """Play to their end the games that have just set this point, and count them into `tally`."""
    weights = _weights_on(point, dice, game)
    deciding = [(total, weight) for total, weight in weights if game.event_of(point, total).decides]
    others = [entry for entry in weights if entry not in deciding]
    ending_weight = _sum_of(deciding)
    whole = _sum_of(weights)
    playing = games
    length = 1
    other_rolls = 0
    while playing:
        if playing < _FEW_GAMES and whole <= MOST_WEIGHT:
            break
        length += 1
        ended = draws.hits(playing, ending_weight, whole)
        if ended:
            tally.lengths[length] += ended
        playing -= ended
        other_rolls += playing
    if playing:
        for wait, ended in enumerate(draws.waits(playing, ending_weight, whole)):
            if ended:
                tally.lengths[length + wait] += ended
                other_rolls += (wait - 1) * ended
    tally.totals.update(draws.totals(other_rolls, others))
    for total, count in draws.totals(games, deciding).items():
        tally.totals[total] += count
        tally.decisions[game.event_of(point, total), point] += count


def play_other_game(seed: int, batch: int, games: int, dice: Dice, game: GameRules) -> Tally:
    """Play one batch of games under these rules."""
    draws = Draws(seed, batch)
    tally = Tally()
    for total, count in draws.totals(games, _weights_on(None, dice, game)).items():
        tally.totals[total] += count
        event = game.event_of(None, total)
        if event.decides:
            tally.lengths[1] += count
            tally.decisions[event, None] += count
        else:
            _play_point(draws, count, total, dice, game, tally)
    return tally
