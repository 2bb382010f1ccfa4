"""Play games under any rules by the million, with every roll drawn from random bits.

Dice with many sides make long games and many points, so sorting every round's rolls into totals would be
slow. A roll with a point on is drawn in two steps instead. Round by round, it is drawn whether the roll ends
its game. Which total it was is drawn afterwards, for all of that point's rolls together. Both steps are
exact.
"""

import math
from functools import lru_cache

import numpy as np

from core.analysis.tally import Tally
from core.game.dice import Dice
from core.game.game_rules import GameRules

_FEW = 8192  # below this many bits, Python counts the ones sooner than NumPy can be called
_SPARE_WORDS = 4096
_BLOCK_WORDS = 32768  # as many as fit in a core's cache

TotalWeights = list[tuple[int, int]]  # each total that can come, with its weight


class _Draws:
    """These are the random draws of one batch. The seed and the batch's number fix them all."""

    def __init__(self, seed: int, batch: int) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
        self._spare = b""
        self._used = 0

    def _ones(self, bits: int) -> int:
        """Draw this many random bits, and return how many of them are ones."""
        ones = 0
        while bits >= _FEW:
            words = min(bits // 64, _BLOCK_WORDS)
            ones += int(np.bitwise_count(self._bits.random_raw(words)).sum(dtype=np.uint32))
            bits -= 64 * words
        size = bits // 8 + 1
        if self._used + size > len(self._spare):
            self._spare = self._bits.random_raw(_SPARE_WORDS).tobytes()
            self._used = 0
        drawn = int.from_bytes(self._spare[self._used : self._used + size])
        self._used += size
        return ones + (drawn >> (8 * size - bits)).bit_count()

    def hits(self, rolls: int, weight: int, whole: int) -> int:
        """Return how many of these rolls hit a chance of `weight` in `whole`.

        Each roll reads bits as the binary digits of a number from 0 to 1, and hits if that number is below
        the chance. It is settled at the first digit in which the two differ.
        """
        hits = 0
        while rolls and weight:
            ones = self._ones(rolls)
            weight *= 2
            if weight >= whole:  # the chance's next digit is 1, so a 0 is below it
                weight -= whole
                hits += rolls - ones
                rolls = ones
            else:
                rolls -= ones
        return hits

    def totals(self, rolls: int, weights: TotalWeights) -> dict[int, int]:
        """Roll this many times, and return how often each total came, by halving the list of totals."""
        if not rolls:
            return {}
        if len(weights) == 1:
            total, _ = weights[0]
            return {total: rolls}
        middle = len(weights) // 2
        lower = self.hits(rolls, _sum_of(weights[:middle]), _sum_of(weights))
        return self.totals(lower, weights[:middle]) | self.totals(rolls - lower, weights[middle:])


def _sum_of(weights: TotalWeights) -> int:
    return sum(weight for _, weight in weights)


@lru_cache(256)
def _weights_on(point: int | None, dice: Dice, game: GameRules) -> TotalWeights:
    """Return the totals that can come with this point on, with their chances as whole numbers."""
    chances = {total: game.chance(total, point, dice) for total in game.totals}
    scale = math.lcm(*(chance.denominator for chance in chances.values()))
    return [(total, int(chance * scale)) for total, chance in chances.items() if chance]


def _play_point(draws: _Draws, games: int, point: int, dice: Dice, game: GameRules, tally: Tally) -> None:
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
        length += 1
        ended = draws.hits(playing, ending_weight, whole)
        if ended:
            tally.lengths[length] += ended
        playing -= ended
        other_rolls += playing
    tally.totals.update(draws.totals(other_rolls, others))
    for total, count in draws.totals(games, deciding).items():
        tally.totals[total] += count
        tally.decisions[game.event_of(point, total), point] += count


def play_other_game(seed: int, batch: int, games: int, dice: Dice, game: GameRules) -> Tally:
    """Play one batch of games under these rules."""
    draws = _Draws(seed, batch)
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
