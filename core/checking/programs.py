"""Solve a craps program exactly, whether it is right or wrong, from its dice and its rule for each roll."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from core.game.rules import Event


class State(NamedTuple):
    """All that a program remembers between two rolls of a game."""

    point: int | None = None
    is_second_roll: bool = False  # in a program that rolls twice in each turn of its loop


class Step(NamedTuple):
    """What a program counts for one roll, and its next state, which is None if the game is over."""

    wins: int
    losses: int
    then: State | None


Chances = Mapping[int, Fraction]  # the chance of each total
Rule = Callable[[State, int], Step]


def step_of(event: Event, state: State, total: int) -> Step:
    """Return the step of a program that takes a roll of this total for this event."""
    if event is Event.POINT_SET:
        return Step(wins=0, losses=0, then=State(total))
    if event is Event.OTHER:
        return Step(wins=0, losses=0, then=state)
    if event.wins:
        return Step(wins=1, losses=0, then=None)
    return Step(wins=0, losses=1, then=None)


@dataclass
class _Outlook:
    """The wins and losses to expect from a state, until it leads on to one of the others."""

    wins: Fraction = Fraction(0)
    losses: Fraction = Fraction(0)
    leads_to: dict[State, Fraction] = field(default_factory=lambda: defaultdict(Fraction))

    def add(self, other: "_Outlook", weight: Fraction) -> None:
        self.wins += weight * other.wins
        self.losses += weight * other.losses
        for state, chance in other.leads_to.items():
            self.leads_to[state] += weight * chance


def _outlooks(rule: Rule, chances: Chances) -> dict[State, _Outlook]:
    """Return the outlook over one roll from each state that a game can reach, the come-out first."""
    outlooks: dict[State, _Outlook] = {}
    waiting = [State()]
    while waiting:
        state = waiting.pop()
        if state in outlooks:
            continue
        outlook = outlooks[state] = _Outlook()
        for total, chance in chances.items():
            step = rule(state, total)
            outlook.wins += chance * step.wins
            outlook.losses += chance * step.losses
            if step.then is not None:
                outlook.leads_to[step.then] += chance
                waiting.append(step.then)
    return outlooks


def share_won(rule: Rule, chances: Chances) -> Fraction:
    """Return a program's wins as a share of its wins and losses together, in the long run.

    The states are taken out one at a time, each folded into those that lead to it, until only the come-out
    is left.
    """
    outlooks = _outlooks(rule, chances)
    while len(outlooks) > 1:
        state, removed = outlooks.popitem()
        leaves = 1 - removed.leads_to.pop(state, Fraction(0))
        for outlook in outlooks.values():
            if state in outlook.leads_to:
                outlook.add(removed, outlook.leads_to.pop(state) / leaves)
    come_out = outlooks[State()]
    return come_out.wins / (come_out.wins + come_out.losses)
