"""A plan played as a system makes its own moves, and comes to its own figures."""

import json
from dataclasses import replace

import numpy as np
import pytest

import core
from core.cli import main
from core.comparison.figures import Solved
from core.comparison.run import simulate
from core.game.dice import Roll
from core.planning.aim import aim_of
from core.planning.best.solver import best_plan
from core.planning.familiar import familiar_chances
from core.planning.line_play.moves import MoveTable
from core.planning.line_play.play import follow
from core.planning.playing.system import named_system, system_for, system_for_rule
from core.practice.coach import Coach
from core.sessions.exact.solver import solve
from core.sessions.playback import play_back_session
from core.sessions.playback_steps import step_of, step_order
from core.sessions.setup import setup_of
from core.table.seat import Seat
from core.text.errors import InputError
from core.work.jobs import finish


def aim_for(bankroll, goal, rolls, side="either", **rules):
    return aim_of({"minimum": 10, **rules}, bankroll, goal, side, None, None, rolls=rolls)


@pytest.fixture(scope="module")
def evening():
    return finish(best_plan(aim_for(100, 150, 100)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "aim",
    [
        aim_for(100, 150, 1),
        aim_for(100, 150, 12),
        aim_for(42, None, 12),
        aim_for(60, 100, 8, "pass"),
        aim_for(60, 100, 8, crapless=True),
        aim_for(40.5, 90, None),
        aim_for(30, 60, None, crapless=True),
    ],
    ids=str,
)
def test_the_table_engine_gives_exactly_the_solved_figures(aim):
    plan = finish(best_plan(aim))
    for play, system in (plan.best, system_for(plan.best)), (plan.rule.play, system_for_rule(plan.rule)):
        solution = finish(solve(replace(system, solved=None), aim.setup))
        lasting = solution.chances - solution.bust_chances
        assert lasting[solution.nets >= aim.goal - aim.bankroll].sum() == pytest.approx(play.chance, abs=1e-8)
        assert solution.bust_chances.sum() == pytest.approx(play.p_bust, abs=1e-8)
        assert -solution.nets @ solution.chances == pytest.approx(play.loss_cents, abs=1e-4)
        assert solution.refusals == ()
        own = system.solution_for(aim.setup)
        assert bool(own) == bool(aim.rolls)
        if own:
            assert Solved(aim.setup, own).at_least(1).value == pytest.approx(
                solution.chances @ (solution.nets > 0)
            )
            assert own.means == pytest.approx(solution.means, abs=1e-4)
            assert own.bust_chances.sum() == pytest.approx(play.p_bust, abs=1e-8)
            assert own.busts == pytest.approx(solution.busts, abs=1e-8)
            assert own.departures == pytest.approx(solution.departures, abs=1e-8)


@pytest.mark.slow
def test_a_long_evening_is_solved_with_its_own_chance():
    terms = {"bankroll": 300, "goal": 400, "hours": 3, "minimum": 15}
    plan = core.plan(**terms)
    assert core.exact(plan, **terms).strategies[0].p_goal == pytest.approx(plan.chance, abs=1e-12)


@pytest.mark.parametrize("change", [{"bankroll": 90}, {"rolls": 50}, {"stop_loss": 20}])
def test_other_terms_are_left_to_the_table_engine(evening, change):
    setup = setup_of(evening.aim.rules, **{"bankroll": 100, "rolls": 100} | change)
    assert system_for(evening.best).solution_for(setup) is None


def test_a_change_of_side_after_a_push_and_the_last_rolls_odds_are_played():
    aim = aim_for(100, 110, 2)
    table = MoveTable(
        goal=aim.goal,
        rolls=2,
        chip=100,
        points=(4, 5, 6, 8, 9, 10),
        periods=np.array([0, 1]),
        levels=np.array([1000]),
        is_dont=np.array([[True], [False]]),
        stakes=np.array([[1000], [1000]]),
        odds=np.array([[[0] * 6], [[2000] * 6]]),
    )
    play = finish(follow(aim, table))
    solution = finish(solve(system_for(play), aim.setup))
    assert solution.nets.tolist() == play.session.nets.tolist()
    assert solution.chances == pytest.approx(play.session.chances, abs=1e-8)


def test_sampled_evenings_reach_the_goal_as_often_as_was_solved(evening):
    setup = setup_of(evening.aim.rules, bankroll=100, rolls=100, sessions=16_000, seed=1)
    (result,) = finish(simulate([named_system(evening, setup)], setup, 0)).strategies
    assert result.sample.at_least(5_000).value == pytest.approx(evening.chance, abs=0.012)


@pytest.mark.parametrize(
    ("goal", "rolls", "aim"),
    [(60, None, "to $60"), (60, 10, "to $60 in 6 minutes"), (None, 10, "to last 6 minutes")],
)
def test_a_system_is_named_by_its_aim(goal, rolls, aim):
    plan = finish(best_plan(aim_for(30, goal, rolls)))
    assert system_for(plan.best).name == f"Best play {aim}"
    assert system_for_rule(plan.rule).name == f"Pocket rule {aim}"


@pytest.mark.parametrize("length", [{}, {"rolls": 12}, {"hours": 0.25, "pace": 40}])
def test_the_word_plan_is_the_plan_on_the_same_terms(length):
    terms = {"bankroll": 40, "goal": 70, "minimum": 10, **length}
    plan = core.plan(**terms)
    for name in "plan", plan:
        (result,) = core.exact(name, **terms).strategies
        assert result.system == system_for(plan.best)
        assert result.p_goal == pytest.approx(plan.chance, abs=1e-8)
    assert core.trip("plan", purse=80, visits=2, **terms).system == system_for(plan.best)


def test_an_evening_may_have_a_low_goal_or_none():
    terms = {"bankroll": 40, "minimum": 10, "rolls": 12}
    (keeps,) = core.exact("plan", goal=30, **terms).strategies
    assert keeps.p_goal == pytest.approx(core.plan(goal=30, **terms).chance, abs=1e-8)
    (lasts,) = core.exact("plan", **terms).strategies
    assert 1 - lasts.p_bust == pytest.approx(core.plan(**terms).chance, abs=1e-8)


def test_the_word_plan_needs_a_goal_or_a_length():
    with pytest.raises(InputError, match="give --goal or --hours"):
        core.exact("plan")


@pytest.mark.slow
def test_beside_an_evening_every_system_must_end_with_the_goal():
    terms = {"bankroll": 40, "goal": 60, "minimum": 10, "rolls": 12}
    comparison = core.exact(["plan", "pass"], **terms)
    stays = comparison.strategies[1].p_goal
    assert stays == pytest.approx(finish(familiar_chances(aim_for(40, 60, 12)))["Pass line"])
    assert stays < core.exact("pass", **terms).strategies[0].p_goal
    assert "goal $60 when the time is up" in comparison.setup.terms


@pytest.mark.parametrize(
    "command", ["exact plan", "compare plan --sessions 50", "trip plan --purse 80 --visits 2"]
)
def test_the_commands_take_the_evenings_plan(command, capsys):
    line = f"{command} --bankroll 40 --goal 70 --minimum 10 --hours 0.1 --json"
    assert main(line.split()) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["goal"], found["goal_at_end"]) == (70, True)
    assert "Best play to $70 in 6 minutes" in str(found)


def test_only_the_plan_takes_a_length_in_a_replay(tmp_path, capsys):
    log = tmp_path / "night.txt"
    log.write_text("3-4 2-2 1-3 5-6 3-3 6-1 2-3 4-1")
    terms = "--bankroll 40 --goal 70 --minimum 10 --rolls 5 --json"
    flags = [str(log), *terms.split()]
    assert main(["replay", "plan", *flags]) == 0
    assert "Best play to $70 in 3 minutes" in capsys.readouterr().out
    assert main(["replay", "pass", *flags]) != 0
    assert "as long as its log" in capsys.readouterr().err


def watched(system, setup):
    playback = finish(play_back_session(system, setup, 1))
    return playback, [step_of(playback, *at) for at in step_order(playback)]


def test_a_watched_evening_gives_each_move_in_dollars(evening):
    first = evening.best.first
    playback, steps = watched(
        system_for(evening.best), setup_of({"minimum": 10}, bankroll=100, rolls=100, seed=1)
    )
    assert steps[0].view.stakes == {first.bet: first.stake}
    assert steps[0].lines[0][0] == str(first)
    assert playback.bust or playback.ending == "It played to the end."


def test_a_watched_rule_is_given_once_and_numbered_as_on_its_card(evening):
    system = system_for_rule(evening.rule)
    _, steps = watched(system, evening.aim.setup)
    assert steps[0].lines == [(str(evening.rule.play.first), "\n".join(evening.rule.numbered_lines))]
    assert set(evening.rule.lines) < set(system.source.split("\n"))


def test_the_coach_bets_by_the_time_left(evening):
    move = evening.best.moves.move_at(10_000, 99)
    seat = Seat(evening.aim.rules, 10_000)
    coach = Coach(system_for(evening.best).after(99), seat)
    assert coach.wanted.stakes == {move.bet: move.stake}
    coach.follow(seat.view, Roll(2, 2), seat)
    assert coach.wanted.stakes.get(f"{move.bet} odds", 0) == move.odds[4]
    coach.follow(seat.view, Roll(3, 4), seat)
    assert coach.has_left


@pytest.mark.slow
def test_familiar_systems_must_last_the_evening():
    # With the money for one bet, the pass line lasts two rolls only if it wins its first game.
    aim = aim_for(10, None, 2)
    chances = finish(familiar_chances(aim))
    assert chances["Pass line"] == pytest.approx(244 / 495)
