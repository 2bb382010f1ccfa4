"""Play a family of recipes side by side, on the same dice. Each ends just as it would alone.

Two things save time. The recipes are one program, whose parameters choose each session's bets, progression,
size and limits. And recipes that differ only in when they leave play the same rolls until then, so just one
is played: their "stayer", which has the widest of their limits. When its net meets another's limit, a copy of
the session leaves the table as that recipe's. A recipe whose limits are never met ends as its stayer does.

Sessions are numbered through all those of the first recipe, then all those of the second, and so on.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from core.sessions.lanes import LaneWalk
from core.sessions.last_bet.proof import SessionProgram
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, SessionState
from core.sessions.throws import Throw
from core.stats.arrays import Lanes, keep_freed_memory
from core.strategy.playing.program import Program
from core.strategy.writing.recipes import BASES, PROGRESSIONS, Base, Recipe
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_NEVER = 10**9  # dollars ahead or behind, for a recipe that has no such limit
_FLAT = ("1", "1", "level")  # flat betting, as a progression whose level stays at 1

_Parameters = dict[str, list[int]]  # each has a value for every recipe


def family_of(recipe: Recipe) -> str:
    """Return what recipes must share to be played together: the bet whose wins move their progression."""
    return BASES[recipe.base].wins


def _joined_base(recipes: Sequence[Recipe]) -> tuple[Base, _Parameters]:
    """Return a base with the rules of all these recipes. A parameter turns on each that only some have."""
    bases = [BASES[each.base] for each in recipes]
    rules = []
    parameters = {}
    for rule in dict.fromkeys(rule for base in bases for rule in base.bets):
        has_it = [int(rule in base.bets) for base in bases]
        if all(has_it):
            rules.append(rule)
        else:
            name = f"has_rule_{len(rules)}"
            parameters[name] = has_it
            rules.append(rule.replace(" if ", f" if {name} is 1 and ", 1))
    return bases[0]._replace(bets=tuple(rules)), parameters


def _joined_progression(recipes: Sequence[Recipe]) -> tuple[list[str], _Parameters]:
    """Return a progression that stands for those of all these recipes. Parameters choose its expressions."""
    progressions = [
        _FLAT if each.progression == "flat" else PROGRESSIONS[each.progression] for each in recipes
    ]
    joined = []
    parameters = {}
    for part, name in enumerate(("on_a_win", "on_a_loss", "multiple")):
        expressions = [each[part] for each in progressions]
        *others, last = different = list(dict.fromkeys(expressions))
        choices = "".join(f"if {name} is {place} then ({each}) else " for place, each in enumerate(others))
        joined.append(f"({choices}({last}))")
        parameters[name] = [different.index(each) for each in expressions]
    return joined, parameters


def _program(recipes: Sequence[Recipe], setup: Setup, sessions: int) -> Program:
    """Make the one program that plays `sessions` of each recipe."""
    base, of_base = _joined_base(recipes)
    progression, of_progression = _joined_progression(recipes)
    # A rule for leaving is written if any recipe has it, and a parameter then replaces its limit.
    pattern = recipes[0]._replace(
        win=max(each.win for each in recipes), loss=max(each.loss for each in recipes)
    )
    source = pattern.written_with(base, progression, [*of_base, *of_progression])
    parameters = {
        "size": [each.size for each in recipes],
        "ahead": [each.win or _NEVER for each in recipes],
        "behind": [each.loss or _NEVER for each in recipes],
        **of_base,
        **of_progression,
    }
    values = {name: np.array(numbers, float).repeat(sessions) for name, numbers in parameters.items()}
    # A recipe always asks for a unit or more, so it can make a last bet only if a unit is too small to bet.
    if setup.unit and setup.unit < setup.minimum:
        return SessionProgram(source, setup.rules, values)
    return Program(source, setup.rules, values)


def _stayers(recipes: Sequence[Recipe]) -> dict[Recipe, Recipe]:
    """Return each recipe's stayer, which may be none of these. A stayer is its own."""
    alike = defaultdict(list)
    for recipe in recipes:
        alike[recipe._replace(win=0, loss=0)].append(recipe)
    stayers: dict[Recipe, Recipe] = {}
    for bets, group in alike.items():
        wins, losses = [each.win for each in group], [each.loss for each in group]
        stayer = bets._replace(win=max(wins) if all(wins) else 0, loss=max(losses) if all(losses) else 0)
        stayers |= dict.fromkeys([*group, stayer], stayer)
    return stayers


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
    stayers = _stayers(recipes)
    played = list(stayers)
    everyone = _Followers(played, [played.index(stayers[each]) for each in played], sessions)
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
    starts = [played.index(each) * sessions for each in recipes]
    return [outcomes.part(slice(start, start + sessions)) for start in starts]
