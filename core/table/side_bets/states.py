"""Number every state that a side bet can reach, and work out once where each roll leads from it.

The engine, the solver and the saved table all read the result.
"""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np

from core.game.dice import TOTALS
from core.game.rules import Event, event_of, points
from core.table.definition import Outcome, StateMachine

SLOTS = TOTALS[-1] + 1  # the length of an array that is indexed by a total or a point
START = 0  # the number of the state in which every side bet is made


class SideStates:
    """A side bet's states and endings, and the moves between them.

    `moves[state, point, total]` is the number of the next state, where the point is 0 on a come-out. A
    negative number means that the bet ends, with the outcome `endings[~number]`.
    """

    def __init__(self, machine: StateMachine[Any], *, crapless: bool) -> None:
        self.machine = machine
        self.crapless = crapless
        self.states = [machine.start]
        self.endings: list[Outcome] = []
        self._numbers = {machine.start: START}

        # A machine sees only a roll's total and event, so the points that share both are asked about once.
        every_point = [0, *points(crapless=crapless)]
        points_with: dict[tuple[int, Event], list[int]] = defaultdict(list)
        for point in every_point:
            for total in TOTALS:
                points_with[total, event_of(point or None, total, crapless=crapless)].append(point)
        answers = []
        for state in self.states:  # the list grows as new states are met
            answers.append([self._number(machine.after(state, total, event)) for total, event in points_with])

        self.moves = np.zeros((len(self.states), SLOTS, SLOTS), np.int32)
        for ((total, _), alike), following in zip(points_with.items(), np.transpose(answers), strict=True):
            self.moves[:, alike, total] = following[:, None]
        self.follows_point = bool((self.moves[:, every_point] != self.moves[:, :1]).any())

    def _number(self, reached: Any) -> int:
        """Return the number of a state or an ending, giving it the next one if it is new."""
        if isinstance(reached, Outcome):
            if reached not in self.endings:
                self.endings.append(reached)
            return ~self.endings.index(reached)
        if reached not in self._numbers:
            self._numbers[reached] = len(self.states)
            self.states.append(reached)
        return self._numbers[reached]


@lru_cache(128)
def states_of(machine: StateMachine[Any], *, crapless: bool) -> SideStates:
    """Return the machine's states, which are enumerated the first time that they are asked for."""
    return SideStates(machine, crapless=crapless)
