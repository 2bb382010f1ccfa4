import pytest

from core import HouseRules, compare
from core.comparison.search.candidates import measure
from core.sessions.setup import setup_of
from core.strategy.system import built_in
from core.work.jobs import finish


def test_a_candidate_that_is_not_solved_gets_the_figures_of_compare():
    terms = {"bankroll": 300, "rolls": 20, "sessions": 200, "seed": 1}
    setup = setup_of(HouseRules(), None, **terms)
    candidate = finish(measure(built_in("pass"), setup, "ahead", solving=False))
    assert candidate.final and not candidate.exact
    assert candidate.value.value == pytest.approx(compare("pass", **terms).strategies[0].p_ahead)
