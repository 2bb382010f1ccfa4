import pytest

import core


@pytest.mark.slow
@pytest.mark.parametrize("seed", [464102303, 2], ids=["in the second heat", "in the first"])
def test_systems_just_over_the_risk_do_not_crowd_out_the_best_within_it(seed):
    rules = {"minimum": 10, "maximum": 500, "odds": 2, "vig": "up front"}
    best, *_ = core.search("ahead", risk="10%", bankroll=437, rules=rules, seed=seed).ranked
    assert best["label"] == "Pass, 1x odds, 2 units flat, leave $44 up"
    assert (best["value"], best["p_bust"]) == pytest.approx((0.8333, 0.0817), abs=1e-4)
