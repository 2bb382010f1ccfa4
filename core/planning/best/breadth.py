"""How widely the search for the best moves looks. It is set by the size of the problem, never by a clock."""

from typing import NamedTuple

from core.planning.line_play.chips import Chips


class Breadth(NamedTuple):
    """The most levels, and how many stakes and amounts of odds are spread between the least and the most.

    Far from its end an evening's best moves change slowly, so each choice is kept for one more roll for
    every `rolls_a_step` that are left.
    """

    levels: int
    stakes: int = 0
    odds: int = 0
    rolls_a_step: int = 10_000

    @property
    def tries_every_move(self) -> bool:
        """Whether every stake is tried with every amount of odds, at every amount of money and every roll."""
        return self is EVERY_MOVE


EVERY_MOVE = Breadth(levels=1_000)
FOR_A_GOAL = Breadth(levels=1_600, stakes=30, odds=8)
FOR_AN_EVENING = Breadth(levels=1_000, stakes=14, odds=7, rolls_a_step=14)
# To last, the minimum is nearly always best. What is left to choose is the side, which changes roll by roll.
TO_LAST = Breadth(levels=700, stakes=2, odds=1)
QUICK = Breadth(levels=150, stakes=6, odds=2, rolls_a_step=3)

_EVERY_MOVE_WORK = 6_000_000  # for an evening: the rolls, times the square of the amounts


def breadth_for(chips: Chips) -> Breadth:
    """Return the widest search that there is time for."""
    if not chips.aim.rolls:
        return EVERY_MOVE if chips.goal <= EVERY_MOVE.levels else FOR_A_GOAL
    is_small = chips.count <= EVERY_MOVE.levels and chips.count**2 * chips.aim.rolls <= _EVERY_MOVE_WORK
    if is_small:
        return EVERY_MOVE
    return TO_LAST if chips.aim.only_to_last else FOR_AN_EVENING
