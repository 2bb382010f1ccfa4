"""The solver's shortcuts: playing out the last bets by layout, and giving up early."""

import pytest

from core.sessions.exact.effort import FULL_EFFORT, Forecast
from core.sessions.exact.solver import Unsolvable, solve
from core.sessions.setup import setup_of
from core.strategy.system import built_in
from core.table.house_rules import HouseRules
from core.work.jobs import finish


def test_a_last_bet_is_played_out_to_the_chance_of_the_game():
    found = finish(solve(built_in("pass"), setup_of(HouseRules(minimum=10), bankroll=10, rolls=1)))
    assert found.nets.tolist() == [-1000, 1000]
    assert found.chances == pytest.approx([251 / 495, 244 / 495], abs=1e-14)
    assert found.busts == pytest.approx([0, 251 / 495], abs=1e-14)
    assert found.means["wagered"] == pytest.approx(1000)


def test_come_bets_that_are_played_out_cost_their_edge():
    setup = setup_of(HouseRules(minimum=10), bankroll=1000, rolls=6)
    found = finish(solve(built_in("three-point-molly"), setup))
    assert found.chances.sum() == pytest.approx(1, abs=1e-12)
    assert found.chances @ found.nets == pytest.approx(found.means["gain"], abs=1e-8)


def forecast_of(shares):
    forecast = Forecast()
    for share in shares:
        forecast.note(0, int(share * FULL_EFFORT.table_bytes))
    return forecast


def test_only_large_and_steady_growth_with_far_to_go_is_hopeless():
    steady = [roll / 100 for roll in range(1, 51)]
    assert forecast_of(steady).is_hopeless(150)
    assert not forecast_of(steady).is_hopeless(60)
    assert not forecast_of(steady[:30]).is_hopeless(1000)
    assert not forecast_of([0.6 * (1 - 0.95**roll) for roll in range(1, 51)]).is_hopeless(1000)


@pytest.mark.slow
@pytest.mark.parametrize("id", ["press-and-regress", "double-tap", "labouchere", "risk-12"])
def test_a_system_that_would_outgrow_the_limits_is_refused_early(id):
    with pytest.raises(Unsolvable, match="growing too fast"):
        finish(solve(built_in(id), setup_of(HouseRules(minimum=15), bankroll=300)))


@pytest.mark.slow
def test_a_table_that_grows_fast_and_then_stops_is_solved():
    setup = setup_of(HouseRules(minimum=50), bankroll=3000, rolls=250)
    assert finish(solve(built_in("hammerlock"), setup)).left_out < 1e-5
