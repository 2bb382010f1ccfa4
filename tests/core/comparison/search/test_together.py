from itertools import product

import numpy as np
import pytest

from core import Dice, HouseRules
from core.comparison.search.together import play_together
from core.sessions.last_bet.proof import session_program
from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import setup_of
from core.sessions.throws import throws_of
from core.strategy.writing.recipes import BASES, PROGRESSIONS, Recipe
from core.work.jobs import finish

SESSIONS = 40
EVERY_LIMIT = [(0, 0), (21, 0), (100, 0), (50, 100)]


def assert_each_ends_as_it_would_alone(recipes, setup):
    together = finish(play_together(recipes, setup, SESSIONS, throws_of(setup.seed, 0, setup.dice)))
    for recipe, outcomes in zip(recipes, together, strict=True):
        sampler = Sampler(session_program(recipe.system, setup), setup, 0)
        alone = finish(sampler.play(SESSIONS, throws_of(setup.seed, 0, setup.dice)))
        for total, values in vars(alone).items():
            assert np.array_equal(getattr(outcomes, total), values), (recipe.name, total)


@pytest.mark.slow
@pytest.mark.parametrize("base", BASES)
def test_recipes_played_together_end_as_they_would_alone(base):
    recipes = [Recipe(base, name, 2, *limits) for name, limits in product(PROGRESSIONS, EVERY_LIMIT)]
    assert_each_ends_as_it_would_alone(recipes, setup_of(HouseRules(), bankroll=200, rolls=30, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize("limits", [EVERY_LIMIT, [(21, 0), (50, 100)], [(60, 30), (30, 60)], [(21, 0)]])
@pytest.mark.parametrize(
    "terms",
    [
        {"goal": 250, "rolls": 30},
        {"stop_win": 50, "stop_loss": 70, "shooters": 2},
        {"unit": 4, "rolls": 20},  # too little for a bet, until a progression raises it
        {"dice": Dice.sevens(7, point_only=True), "rolls": 20},
    ],
)
def test_they_do_on_any_terms_and_when_none_has_the_widest_limits(terms, limits):
    parts = product(["flat", "Martingale", "1-3-2-6"], limits)
    setup = setup_of(HouseRules(minimum=10), bankroll=200, seed=2, **terms)
    recipes = [Recipe("Place 6 and 8", name, 1, *each) for name, each in parts]
    assert_each_ends_as_it_would_alone(recipes, setup)
