import json

import pytest

from core.comparison.run import simulate
from core.game.dice import Roll
from core.planning.aim import aim_of
from core.planning.best.evening.packed_moves import PackedMoves
from core.planning.best.evening.solver import best_evening
from core.planning.best.goal.system import named_system, system_for
from core.planning.familiar import familiar_chances
from core.practice.coach import Coach
from core.sessions.exact.solver import solve
from core.sessions.playback import play_back_session
from core.sessions.playback_steps import step_of, step_order
from core.sessions.setup import setup_of
from core.store.home import Home
from core.store.kinds.comparisons import PastComparison, past_comparisons
from core.table.seat import Seat
from core.text.errors import InputError
from core.work.jobs import finish


def aim_for(bankroll, goal, rolls, side="either", **rules):
    return aim_of({"minimum": 10, **rules}, bankroll, goal, side, None, None, rolls=rolls)


@pytest.fixture(scope="module")
def evening():
    return finish(best_evening(aim_for(100, 150, 100)))


@pytest.mark.parametrize(
    "aim",
    [
        aim_for(100, 150, 1),
        aim_for(100, 150, 12),
        aim_for(42, None, 12),
        aim_for(60, 100, 8, "pass"),
        aim_for(60, 100, 8, crapless=True),
    ],
    ids=str,
)
def test_the_table_engine_gives_exactly_the_solved_figures(aim):
    evening = finish(best_evening(aim))
    solution = finish(solve(system_for(evening), aim.setup))
    enough = solution.nets >= aim.goal - aim.bankroll
    assert (solution.chances - solution.bust_chances)[enough].sum() == pytest.approx(evening.chance, abs=1e-8)
    assert solution.bust_chances.sum() == pytest.approx(evening.p_bust, abs=1e-8)
    assert -solution.nets @ solution.chances == pytest.approx(evening.loss_cents, abs=1e-4)
    assert solution.refusals == ()


def test_sampled_evenings_reach_the_goal_as_often_as_was_solved(evening):
    setup = setup_of(evening.aim.rules, bankroll=100, rolls=100, sessions=16_000, seed=1)
    (result,) = finish(simulate([named_system(evening, setup)], setup, 0)).strategies
    assert result.sample.at_least(5_000).value == pytest.approx(evening.chance, abs=0.012)


def test_the_word_plan_ignores_the_length_of_the_session():
    setup = setup_of({"minimum": 10}, bankroll=100, goal=150, hours=1)
    assert named_system("plan", setup).name == "Best play to $150"


def test_a_watched_evening_explains_each_bet(evening):
    setup = setup_of(evening.aim.rules, bankroll=100, rolls=100, seed=1)
    playback = finish(play_back_session(system_for(evening), setup, 1))
    steps = [step_of(playback, *at) for at in step_order(playback)]
    assert steps[0].view.stakes == {evening.first.bet: evening.first.stake}
    assert "where the map says" in steps[0].lines[0][1]
    assert playback.bust or playback.ending == "It played to the end."


def test_the_coach_bets_by_the_time_left(evening):
    step = evening.step_at(99, 10_000)
    seat = Seat(evening.aim.rules, 10_000)
    coach = Coach(system_for(evening).after(99), seat)
    assert coach.wanted.stakes == {step.bet: step.stake}
    coach.follow(seat.view, Roll(2, 2), seat)
    assert coach.wanted.stakes.get(f"{step.bet} odds", 0) == step.odds[4]
    coach.follow(seat.view, Roll(3, 4), seat)
    assert coach.has_left


def test_a_stored_evening_is_small_and_comes_back_the_same(evening, tmp_path):
    system = system_for(evening)
    past_comparisons(Home(tmp_path)).add(PastComparison("today", (system,), evening.aim.setup, ("",), ""))
    (past,) = past_comparisons(Home(tmp_path)).entries
    assert past.systems == (system,)
    assert len(json.dumps(system.moves.as_json())) < 40_000


@pytest.mark.parametrize("damage", [{"rolls": 99}, {"chip": 0}, {"moves": "AAAA"}, {"points": [4]}])
def test_damaged_moves_are_refused(evening, damage):
    with pytest.raises(InputError, match="damaged"):
        PackedMoves.of_json(PackedMoves.of(evening).as_json() | damage)


def test_familiar_systems_must_last_the_evening():
    # With the money for one bet, the pass line lasts two rolls only if it wins its first game.
    aim = aim_for(10, None, 2)
    chances = finish(familiar_chances(aim))
    assert chances["Pass line"] == pytest.approx(244 / 495)
