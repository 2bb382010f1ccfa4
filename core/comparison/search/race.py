"""Screen many recipes quickly, by playing a few sessions of each on the same dice.

A session's "luck" is what it won beyond what its bets were expected to win. Luck is zero on average, and luck
less the net result is what the house edge cost.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from core.comparison.search.candidates import Candidate, rolls_to_last
from core.comparison.search.together import play_together
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, is_bust
from core.sessions.throws import throws_of
from core.stats.arrays import Array
from core.stats.estimates import Estimate, wilson
from core.stats.summaries import Moments, Spread
from core.strategy.writing.recipes import BASES, PROGRESSIONS, Recipe, dealer_rounds_odds
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_FAR_BATCH = 10**6  # numbers a batch of dice that no comparison ever reaches
_HORIZON = 400  # rolls after which a session that has a goal but no length is cut short
_LEAST_FINISHED = 0.05  # share of sessions; it keeps an estimate from dividing by nearly nothing


def recipes_for(setup: Setup) -> list[Recipe]:
    """Combine each base that the table offers with each progression, size and rule for leaving."""
    whole = max(4, setup.bankroll // DOLLAR)  # dollars; at least 4, so that a quarter of it is not 0
    if setup.goal:
        # The goal is the reason to leave, and bolder bets are what reach it.
        # Six sizes rise by equal ratios to two thirds of the bankroll. From 13 units up, they all differ.
        units = max(13, setup.bankroll // (setup.unit or setup.minimum) * 2 // 3)
        sizes = sorted({round(units ** (step / 5)) for step in range(6)})
        limits = [(0, 0), (0, whole // 2)]
    else:
        sizes = [1, 2, 4]
        limits = [(0, 0), (whole // 10 + 1, 0), (whole // 2, 0), (whole // 4, whole // 2)]
    bases = [name for name in BASES if not (setup.rules.crapless and name.startswith("Don't"))]
    parts = product(bases, PROGRESSIONS, sizes, limits)
    rounds_odds = dealer_rounds_odds(setup.rules)
    return [
        Recipe(base, progression, size, win, loss, rounds_odds=rounds_odds)
        for base, progression, size, (win, loss) in parts
    ]


def _steadied(values: Array, luck: Array) -> Estimate:
    """Estimate a chance from a value of 0 to 1 for each session, with less noise than their plain mean.

    Luck is zero on average, so the part of the values that follows it can be taken out: it is a control
    variate.
    """
    slope = np.cov(values, luck)[0, 1] / luck.var(ddof=1) if luck.std() > 1 else 0
    value, low, high = Moments.of(values - slope * luck).cautious_mean()
    return Estimate(*np.clip([value, low, high], 0, 1).tolist())


def _reached(outcomes: Outcomes, setup: Setup, horizon: int) -> Array:
    """Score each session 1 if it reached the goal, and 0 if it ended without.

    One that was cut short after `horizon` rolls gets an estimate of its chance: its money, less what the
    house edge has yet to take, as a share of the goal.
    """
    assert setup.goal
    money = setup.bankroll + outcomes.net
    cut_short = (outcomes.rolls >= horizon) & (horizon < setup.rolls)
    to_lose = (outcomes.luck - outcomes.net).mean() / max(_LEAST_FINISHED, 1 - cut_short.mean())
    return np.where(cut_short, np.clip((money - to_lose) / setup.goal, 0, 1), money >= setup.goal)


def _screened(recipe: Recipe, outcomes: Outcomes, setup: Setup, objective: str, horizon: int) -> Candidate:
    """Sum up one recipe's sessions as a candidate, whose figures are not yet final."""
    busts = is_bust(outcomes.broke, outcomes.net, setup).astype(float)
    if horizon < setup.rolls and not recipe.loss:
        # With no length and no loss limit, a session that misses the goal goes bust in the end.
        busts = 1 - _reached(outcomes, setup, horizon)
    bust = wilson(round(busts.sum()), len(busts))
    if objective == "median":
        value = Spread.of(outcomes.net).percentile(0.5)
    elif objective == "survival":
        gone = np.count_nonzero(outcomes.departures(setup) <= rolls_to_last(setup))
        value = wilson(int(gone), len(busts)).complement
    else:
        good = _reached(outcomes, setup, horizon) if objective == "goal" else outcomes.net > 0
        value = _steadied(good.astype(float), outcomes.luck)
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
    """Play one family's recipes on the same sessions, and return a candidate for each."""
    horizon = _HORIZON if setup.goal and setup.open_ended else setup.rolls
    throws = throws_of(setup.seed, _FAR_BATCH + sessions, setup.dice)
    played = yield from play_together(recipes, replace(setup, rolls=horizon), sessions, throws)
    return [
        _screened(recipe, outcomes, setup, objective, horizon)
        for recipe, outcomes in zip(recipes, played, strict=True)
    ]
