"""Screen many recipes on the same dice.

Those that differ only in their numbers share one run of the lanes.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.planning.candidates import Candidate, rolls_to_last
from core.planning.recipes import Recipe
from core.sessions.last_bet import SessionProgram
from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, is_bust
from core.sessions.throws import throws_of
from core.stats.arrays import Array
from core.stats.estimates import Estimate, wilson
from core.stats.summaries import Moments, Spread
from core.work.jobs import Job

_FAR_BATCH = 10**6  # of dice that no comparison ever reaches
_NEVER = 10**9  # dollars
_HORIZON = 400  # rolls, where a session has no length and only a goal


def _steadied(values: Array, luck: Array) -> Estimate:
    """A chance. The luck of the dice is zero on average, so the part that follows it can be taken out."""
    slope = np.cov(values, luck)[0, 1] / luck.var(ddof=1) if luck.std() > 1 else 0
    value, low, high = Moments.of(values - slope * luck).cautious_mean()
    return Estimate(*np.clip([value, low, high], 0, 1).tolist())


def _reached(outcomes: Outcomes, setup: Setup, horizon: int) -> Array:
    """1 for a session that reached the goal.

    One still going counts by its money, less what it has yet to lose.
    """
    assert setup.goal
    money, going = setup.bankroll + outcomes.net, (outcomes.rolls >= horizon) & (horizon < setup.rolls)
    to_lose = (outcomes.luck - outcomes.net).mean() / max(0.05, 1 - going.mean())
    return np.where(going, np.clip((money - to_lose) / setup.goal, 0, 1), money >= setup.goal)


def _screened(recipe: Recipe, outcomes: Outcomes, setup: Setup, objective: str, horizon: int) -> Candidate:
    busts = is_bust(outcomes.broke, outcomes.net, setup) * 1.0
    if horizon < setup.rolls and not recipe.loss:
        busts = 1 - _reached(outcomes, setup, horizon)
    bust = wilson(round(busts.sum()), len(busts))
    if objective == "median":
        value = Spread.of(outcomes.net).percentile(0.5)
    elif objective == "survival":
        gone = np.count_nonzero(outcomes.departures(setup) <= rolls_to_last(setup))
        value = wilson(int(gone), len(busts)).complement
    else:
        good = _reached(outcomes, setup, horizon) if objective == "goal" else outcomes.net > 0
        value = _steadied(good * 1.0, outcomes.luck)
    return Candidate(
        recipe.name,
        recipe.source,
        value,
        bust,
        loss=Moments.of(outcomes.luck - outcomes.net).mean,
        rolls=Moments.of(outcomes.rolls).mean,
        bets_no_more=wilson(int(np.count_nonzero(outcomes.bets_no_more)), len(busts)),
    )


def race(recipes: Sequence[Recipe], setup: Setup, objective: str, sessions: int) -> Job[list[Candidate]]:
    """Recipes of one base and one progression, each on the same sessions."""
    numbers = np.array([(each.size, each.win or _NEVER, each.loss or _NEVER) for each in recipes], float)
    values = dict(zip(("size", "ahead", "behind"), numbers.T.repeat(sessions, axis=1), strict=True))
    program = SessionProgram(recipes[0]._replace(win=1, loss=1).source, setup.rules, values)
    horizon = _HORIZON if setup.goal and setup.open_ended else setup.rolls
    throws = (
        throw._replace(drawn=np.tile(throw.drawn[:sessions], len(recipes)))
        for throw in throws_of(setup.seed, _FAR_BATCH + sessions, setup.dice)
    )
    outcomes = yield from Sampler(program, replace(setup, rolls=horizon), 0).play(
        len(recipes) * sessions, throws
    )
    parts = np.arange(len(recipes) * sessions).reshape(-1, sessions)
    return [
        _screened(recipe, outcomes.only(lanes), setup, objective, horizon)
        for recipe, lanes in zip(recipes, parts, strict=True)
    ]
