"""Choose how finely an evening is solved, so that it is solved in good time.

Money is counted in whole chips, and each number of chips is a "level". Small problems try every move. Larger
ones try a selection of moves, and the largest also use larger chips.
"""

import math
from dataclasses import dataclass

from core.planning.aim import Aim
from core.stats.arithmetic import divide_up
from core.text.errors import InputError
from core.text.formatting import DOLLAR, money

_USUAL_CHIP = 5  # dollars
_CHIPS = (1, 2, 5, 10, 20, 25, 50, 100)  # dollars
_MINIMUMS_SEARCHED = 40  # over the goal; with more than that, the player simply bets the minimum
# Minimum bets drift by about half a bet times the root of the rolls, so this many is nearly six times that.
_SAFE_MINIMUMS_A_ROOT_ROLL = 3

# Trying every move takes time in proportion to the rolls and the square of the levels.
_EVERY_MOVE_GOAL = 200  # chips
_EVERY_MOVE_LEVELS = 420
_EVERY_MOVE_WORK = 150_000_000
# Trying a selection takes time and memory in proportion to the rolls and the levels.
_USUAL_LEVELS = 2_200
_MOST_WORK = 4_200_000
_MOST_LEVELS = 14_000


@dataclass(frozen=True)
class Chips:
    """An evening's amounts of money, counted in chips of `size` cents."""

    aim: Aim
    size: int

    @property
    def rolls(self) -> int:
        """The length of the evening."""
        assert self.aim.rolls
        return self.aim.rolls

    @property
    def spare(self) -> int:
        """The cents of the bankroll that do not make a chip, and so are never bet."""
        return self.aim.bankroll % self.size

    @property
    def start(self) -> int:
        """The level at which the player starts."""
        return self.aim.bankroll // self.size

    @property
    def least(self) -> int:
        """The smallest line bet."""
        return divide_up(DOLLAR * self.aim.rules.minimum, self.size)

    @property
    def goal(self) -> int:
        """The lowest level that meets the goal."""
        return max(0, divide_up(self.aim.goal - self.spare, self.size))

    @property
    def top(self) -> int:
        """The highest level at which any move but the minimum is considered."""
        return self.goal + _MINIMUMS_SEARCHED * self.least

    @property
    def levels(self) -> int:
        """How many levels are kept. At the last, the goal is all but certain."""
        minimums = max(_MINIMUMS_SEARCHED + 1, round(_SAFE_MINIMUMS_A_ROOT_ROLL * math.sqrt(self.rolls)))
        return self.goal + minimums * self.least + 1

    @property
    def can_try_every_move(self) -> bool:
        """Whether there is time to try every stake with every amount of odds."""
        if self.goal > _EVERY_MOVE_GOAL or self.top > _EVERY_MOVE_LEVELS:
            return False
        return self.top**2 * self.rolls <= _EVERY_MOVE_WORK


def chips_for(aim: Aim, usual_levels: int = _USUAL_LEVELS) -> Chips:
    """Choose the finest chips that make at most `usual_levels`, or else the largest that can be bet.

    An evening that is too much work even in those is an InputError.
    """
    minimum = aim.rules.minimum
    first_bet = min(aim.bankroll, aim.largest_stake)
    sizes = {*_CHIPS, minimum, first_bet // DOLLAR}
    if minimum % _USUAL_CHIP == 0:
        sizes = {size for size in sizes if size >= _USUAL_CHIP}
    choices = [Chips(aim, DOLLAR * size) for size in sorted(sizes)]
    choices = [chips for chips in choices if chips.least * chips.size <= first_bet]
    most_levels = min(_MOST_LEVELS, _MOST_WORK // choices[0].rolls)
    possible = [chips for chips in choices if chips.levels <= most_levels]
    if not possible:
        raise InputError(
            f"A goal of {money(aim.goal)} is too large to plan for {aim.length} with a first bet of at most "
            f"{money(first_bet)}. Lower the goal, shorten the time, or allow a larger bet."
        )
    quick = [chips for chips in possible if chips.levels <= usual_levels]
    if not quick:
        return possible[-1]
    # The smallest bet is made all evening, so keeping it low matters more than fine steps.
    return min(quick, key=lambda chips: (chips.least * chips.size, chips.size))
