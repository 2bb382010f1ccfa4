"""The terms of a session in which an evening's plan plays, alone or beside other systems."""

from dataclasses import dataclass
from typing import Any

from core.sessions.setup import PARSERS, Setup, setup_of
from core.text.formatting import json_dollars, money


@dataclass(frozen=True)
class EveningSetup(Setup):
    """A session of a set length, whose goal is judged when the time is up.

    An evening's plan must bet to the end. A system that could leave at the goal would have an easier task, so
    here none does.
    """

    final_goal: int | None = None

    @property
    def goal(self) -> int | None:
        """The total that the player wants to end with. To end under the table minimum is to be bust."""
        return self.final_goal and max(self.final_goal, self.minimum)

    @property
    def terms(self) -> str:
        """Describe the terms in one line, leaving out the seed and the number of sessions."""
        if self.goal:
            return f"{super().terms}, goal {money(self.goal)} when the time is up"
        return super().terms

    def as_json(self) -> dict[str, Any]:
        """Return the terms by the names that `evening_setup` takes, with money in dollars."""
        if self.goal:
            return super().as_json() | {"goal": json_dollars(self.goal), "goal_at_end": True}
        return super().as_json()


def evening_setup(rules: object, dice: object, **typed: object) -> EveningSetup:
    """Make a setup as `setup_of` does, but for the goal, which may be at or under the bankroll."""
    setup = setup_of(rules, dice, **typed | {"goal": None})
    return EveningSetup(**vars(setup), final_goal=PARSERS["goal"](typed.get("goal")))


def setup_from_terms(terms: dict[str, Any]) -> Setup:
    """Make a setup from terms named as in `as_json`. With `goal_at_end`, it is an evening."""
    return evening_setup(**terms) if terms.get("goal_at_end") else setup_of(**terms)
