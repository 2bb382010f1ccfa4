from itertools import product

import numpy as np
import pytest

from core import Dice, HouseRules
from core.comparison.search.together import family_of, play_together
from core.sessions.last_bet.proof import session_program
from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import setup_of
from core.sessions.throws import throws_of
from core.strategy.writing.recipes import BASES, PROGRESSIONS, Recipe
from core.work.jobs import finish

SESSIONS = 40
EVERY_LIMIT = [(0, 0), (21, 0), (100, 0), (50, 100)]
RECIPES = [Recipe(base, name, 2, *limits) for base, name, limits in product(BASES, PROGRESSIONS, EVERY_LIMIT)]


def assert_each_ends_as_it_would_alone(recipes, setup):
    together = finish(play_together(recipes, setup, SESSIONS, throws_of(setup.seed, 0, setup.dice)))
    for recipe, outcomes in zip(recipes, together, strict=True):
        sampler = Sampler(session_program(recipe.system, setup), setup, 0)
        alone = finish(sampler.play(SESSIONS, throws_of(setup.seed, 0, setup.dice)))
        for total, values in vars(alone).items():
            assert np.array_equal(getattr(outcomes, total), values), (recipe.name, total)


@pytest.mark.slow
@pytest.mark.parametrize("family", dict.fromkeys(map(family_of, RECIPES)))
def test_recipes_played_together_end_as_they_would_alone(family):
    recipes = [each for each in RECIPES if family_of(each) == family]
    assert_each_ends_as_it_would_alone(recipes, setup_of(HouseRules(), bankroll=200, rolls=30, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize("limits", [[(21, 0), (50, 100)], [(0, 0), (60, 30)], [(60, 30), (30, 60)]])
@pytest.mark.parametrize(
    "terms",
    [
        {"goal": 250, "rolls": 30},
        {"stop_win": 50, "stop_loss": 70, "shooters": 2},
        {"unit": 4, "rolls": 20},  # too little for a bet, until a progression raises it
        {"dice": Dice.sevens(7, point_only=True), "rolls": 20},
    ],
)
@pytest.mark.parametrize("bases", [["Place 6 and 8"], ["Pass, 2x odds", "Pass and 2 come"]])
def test_they_do_on_any_terms_and_when_none_has_the_widest_limits(bases, terms, limits):
    parts = product(bases, ["flat", "Martingale", "1-3-2-6"], limits)
    setup = setup_of(HouseRules(minimum=10), bankroll=200, seed=2, **terms)
    recipes = [Recipe(base, name, 1, *each) for base, name, each in parts]
    assert_each_ends_as_it_would_alone(recipes, setup)
