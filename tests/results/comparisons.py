"""Comparisons, sampled, solved, mixed and stopped, and both kinds of search."""

from dataclasses import replace

from core import Dice, compare, exact, search
from core.comparison.pocket_card import pocket_card

SYSTEMS = ["pass", "martingale"]
TERMS = {"minimum": 15, "rolls": 20, "pace": 10, "workers": 1}


def sampled(**more):
    return compare(SYSTEMS, sessions=200, seed=1, **TERMS, **more)


def mixed():
    comparison = sampled()
    first, second = comparison.strategies
    solved = exact(SYSTEMS[:1], **TERMS).strategies[0].solved
    return replace(comparison, strategies=(replace(first, solved=solved), second))


def stopped():
    comparison = sampled()
    return replace(comparison, setup=replace(comparison.setup, sessions=5000))


RESULTS = {
    "a sampled comparison": lambda: sampled(goal=400, dice=Dice.sevens(7), parameters={"size": 2}).report(),
    "a solved comparison": lambda: exact(SYSTEMS, **TERMS).report(),
    "a mixed comparison": lambda: mixed().report(),
    "a stopped comparison": lambda: stopped().report(),
    "a comparison on paper": lambda: mixed().printout(),
    "a system's pocket card": lambda: pocket_card(sampled().strategies[1]),
    "a search of recipes": lambda: search("ahead", risk=0.25, rolls=4, seed=1, workers=1).report(),
    "a sweep": lambda: search(
        "median", "martingale", vary=["size=1..2", "unit=15..16"], seed=1, **TERMS
    ).report(),
}
