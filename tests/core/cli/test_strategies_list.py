"""`craps strategies` lists the built-in systems by family, and searches them."""

import pytest

from core.strategy.families import FAMILIES
from core.strategy.system import BUILT_IN


def ids_in(listing):
    return [line.split()[0] for line in listing.splitlines() if line.startswith(" ")]


def test_each_system_is_listed_once_under_its_family(craps):
    listing = craps("strategies")[1]
    assert [paragraph.splitlines()[0] for paragraph in listing.split("\n\n")] == list(FAMILIES)
    assert ids_in(listing) == list(BUILT_IN)


@pytest.mark.parametrize(
    ("search", "ids"),
    [
        ("LABOUCHÈRE", ["labouchere"]),
        ("d’alembert", ["dalembert"]),
        ("tap double", ["double-tap"]),
        ("flat dont", ["dont-pass"]),
    ],
)
def test_a_search_ignores_capitals_accents_apostrophes_and_order(craps, search, ids):
    assert ids_in(craps(["strategies", "--search", search])[1]) == ids


def test_a_search_that_finds_nothing_says_so(craps):
    status, _, said = craps("strategies --search roulette")
    assert status == 2
    assert "No built-in system matches 'roulette'" in said
