"""Play recipes that share a base side by side, on the same dice. Each ends just as it would alone.

Two things save time. The recipes are one program, whose parameters choose each session's size, progression
and limits. And recipes that differ only in when they leave play the same rolls until then, so only one of
them is played: the "stayer", whose limits are the widest. When its net meets another's limit, a copy of the
session leaves the table as that recipe's. A recipe whose limits are never met ends as its stayer does.

Sessions are numbered through all those of the first recipe, then all those of the second, and so on.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from core.sessions.lanes import LaneWalk
from core.sessions.last_bet.proof import SessionProgram
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, SessionState
from core.sessions.throws import Throw
from core.stats.arrays import Lanes, keep_freed_memory
from core.strategy.writing.recipes import PROGRESSIONS, Recipe
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_NEVER = 10**9  # dollars ahead or behind, for a recipe that has no such limit
_FLAT = ("1", "1", "level")  # flat betting, as a progression whose level stays at 1
_CHOOSERS = ("on_a_win", "on_a_loss", "multiple")  # a parameter for each expression of a progression


def _one_of(expressions: Sequence[str], chooser: str) -> tuple[str, list[int]]:
    """Join expressions into one that a parameter decides. Return it, and the value that chooses each."""
    *others, last = different = list(dict.fromkeys(expressions))
    choices = "".join(f"if {chooser} is {place} then ({each}) else " for place, each in enumerate(others))
    return f"({choices}({last}))", [different.index(each) for each in expressions]


def _program(recipes: Sequence[Recipe], setup: Setup, sessions: int) -> SessionProgram:
    """Make the one program that plays `sessions` of each recipe."""
    values = {
        "size": [each.size for each in recipes],
        "ahead": [each.win or _NEVER for each in recipes],
        "behind": [each.loss or _NEVER for each in recipes],
    }
    progressions = [
        _FLAT if each.progression == "flat" else PROGRESSIONS[each.progression] for each in recipes
    ]
    joined = {}
    for chooser, expressions in zip(_CHOOSERS, zip(*progressions, strict=True), strict=True):
        joined[chooser], values[chooser] = _one_of(expressions, chooser)
    won, lost, level = joined.values()
    # A rule for leaving is written if any recipe has it, and the parameters then replace its limit.
    pattern = recipes[0]._replace(
        win=max(each.win for each in recipes), loss=max(each.loss for each in recipes)
    )
    by_session = {name: np.array(numbers, float).repeat(sessions) for name, numbers in values.items()}
    return SessionProgram(pattern.written_with(won, lost, level, _CHOOSERS), setup.rules, by_session)


def _stayer(recipe: Recipe, recipes: Sequence[Recipe]) -> Recipe:
    """Return the recipe that bets like this one, and leaves only once all those that do have left."""
    alike = [each for each in recipes if (each.progression, each.size) == (recipe.progression, recipe.size)]
    wins, losses = [each.win for each in alike], [each.loss for each in alike]
    return recipe._replace(win=max(wins) if all(wins) else 0, loss=max(losses) if all(losses) else 0)


class _Followers(Lanes):
    """Sessions that have so far gone as their stayers' have, and so are not played. Limits are cents."""

    def __init__(self, recipes: Sequence[Recipe], stayers: Sequence[int], sessions: int) -> None:
        self.ids = np.arange(len(recipes) * sessions)
        self.stayer_ids = self.ids.reshape(-1, sessions).take(stayers, axis=0).ravel()
        self.ahead = np.repeat([DOLLAR * (each.win or _NEVER) for each in recipes], sessions)
        self.behind = np.repeat([DOLLAR * (each.loss or _NEVER) for each in recipes], sessions)

    def after_roll(self, walk: LaneWalk) -> "_Followers":
        """Branch off the sessions that have just met a limit, and return the others."""
        nets = walk.nets_in_play().take(self.stayer_ids)
        leaves = (nets >= self.ahead) | (nets <= -self.behind)
        if not leaves.any():
            return self
        walk.branch(self.stayer_ids.compress(leaves), self.ids.compress(leaves))
        return self.only(np.flatnonzero(~leaves))


def play_together(
    recipes: Sequence[Recipe], setup: Setup, sessions: int, throws: Iterator[Throw]
) -> Job[list[Outcomes]]:
    """Play each recipe on the first `sessions` of these throws, and return the outcomes of each."""
    keep_freed_memory()
    played = list(dict.fromkeys([*recipes, *(_stayer(each, recipes) for each in recipes)]))
    everyone = _Followers(played, [played.index(_stayer(each, recipes)) for each in played], sessions)
    follows = everyone.ids != everyone.stayer_ids
    followers = everyone.only(np.flatnonzero(follows))

    program = _program(played, setup, sessions)
    state = SessionState(program, setup, len(follows)).only(np.flatnonzero(~follows))
    walk = LaneWalk(program, state, Outcomes(len(follows)))
    for rolls, throw in enumerate(throws, 1):
        walk.step(
            throw._replace(drawn=np.tile(throw.drawn[:sessions], len(played))), last=rolls == setup.rolls
        )
        if followers.ids.size:
            followers = followers.after_roll(walk)
        if not walk.left:
            break
        yield min(0.99, rolls / setup.rolls)

    outcomes = walk.outcomes()
    outcomes.put(followers.ids, outcomes.only(followers.stayer_ids))
    return [outcomes.part(slice(place * sessions, (place + 1) * sessions)) for place in range(len(recipes))]
