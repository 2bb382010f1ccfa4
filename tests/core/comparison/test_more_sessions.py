"""A comparison plays on until the chances of its unsolved systems are good to 0.2 points."""

from dataclasses import replace

import pytest

from core.comparison.more_sessions import play_on, sessions_needed
from core.comparison.run import add_solutions, simulate
from core.sessions.setup import setup_of
from core.sessions.throws import LANES
from core.strategy.system import built_in
from core.work.jobs import finish


def sampled(*ids, **terms):
    setup = setup_of(None, **{"bankroll": 100, "rolls": 12, "seed": 5} | terms)
    return finish(simulate([built_in(id) for id in ids], setup, 0))


def widest_chance(comparison):
    figures = comparison.strategies[0].figures
    return max(figure.high - figure.low for key, figure in figures.items() if key.startswith("p_"))


def test_solved_systems_need_no_more_sessions():
    assert sessions_needed(finish(add_solutions(sampled("field", rolls=3), 0))) == 10_000


@pytest.mark.slow
@pytest.mark.parametrize(("system", "rolls"), [("field", 1), ("martingale", 12)])
def test_the_sessions_needed_make_every_chance_good_enough(system, rolls):
    first = sampled(system, rolls=rolls)
    assert sessions_needed(first) == 15 * LANES
    last = finish(play_on(first, sessions_needed(first), 0))
    assert widest_chance(first) > 0.004 >= widest_chance(last)
    assert sessions_needed(last) == last.sessions == 15 * LANES


@pytest.mark.slow
def test_chances_far_from_a_half_need_fewer_sessions():
    first = sampled("martingale", bankroll=10_000, stop_win=1, rolls=200)
    last = finish(play_on(first, sessions_needed(first), 0))
    assert last.sessions < 5 * LANES and widest_chance(last) <= 0.004


@pytest.mark.slow
def test_each_step_is_the_comparison_of_its_seed_and_number_of_sessions():
    first = sampled("pass", "field")
    steps = {step.sessions: step for step in play_on(first, 3 * LANES, 0)}
    assert list(steps) == [10_000, LANES, 3 * LANES]
    for sessions, step in steps.items():
        assert step.as_json() == sampled("pass", "field", sessions=sessions).as_json()


@pytest.mark.slow
def test_solutions_are_kept_and_the_sessions_are_told():
    first = sampled("pass", "field")
    solved = finish(add_solutions(first, 0)).strategies[0]
    mixed = replace(first, strategies=(solved, first.strategies[1]))
    last = finish(play_on(mixed, 2 * LANES, 2))
    assert last.heading == "32,768 sessions, and 1 of 2 systems solved exactly"
    assert last.strategies[0].p_ahead == solved.p_ahead
    assert last.differences[0].gap.count == 32_768
