"""The best play for an evening: its figures, its moves and its limits."""

import json

import numpy as np
import pytest

import core
from core.cli import main
from core.planning.aim import aim_of
from core.planning.best.evening.plan import KINDS, NO_BET
from core.planning.best.evening.solver import chances_by_goal
from core.work.jobs import finish


@pytest.mark.parametrize(
    ("bankroll", "goal", "minimum", "rolls", "most", "chance"),
    [
        (300, 400, 15, 300, None, 0.601643196),
        (300, 400, 15, 300, 30, 0.595179168),
        (300, 305, 15, 300, None, 0.717071348),
        (300, None, 15, 300, None, 0.958155665),
        (100, 150, 10, 100, None, 0.523022152),
    ],
)
@pytest.mark.slow
def test_the_best_chance_is_the_known_one(bankroll, goal, minimum, rolls, most, chance):
    evening = core.plan(bankroll, goal, minimum=minimum, rolls=rolls, most=most)
    assert evening.chance == pytest.approx(chance, abs=1e-8)
    assert evening.first.chance == pytest.approx(chance, abs=1e-8)
    assert evening.chip == 500
    assert evening.distribution[1].sum() == pytest.approx(1)


def test_an_evening_of_one_roll_is_one_game():
    evening = core.plan(10, 20, minimum=10, rolls=1, side="pass")
    assert evening.chance == pytest.approx(244 / 495)
    assert evening.p_bust == pytest.approx(251 / 495)
    assert evening.expected_loss == pytest.approx(10 * 7 / 495)
    assert evening.mean_rolls == pytest.approx(557 / 165)
    assert evening.other_nights == "On the other 50.7% of nights you go bust, and lose $10 on average."


@pytest.mark.parametrize(
    "terms",
    [
        {"bankroll": 102.5, "goal": 151, "minimum": 10},
        {"bankroll": 40, "goal": 30, "minimum": 3, "most": 7},
        {"bankroll": 100, "goal": 200, "rules": {"minimum": 10, "crapless": True}},
        {"bankroll": 100, "goal": 200, "rules": {"minimum": 10, "maximum": 20, "odds": "100x"}},
        {"bankroll": 20_010, "goal": 30_000, "minimum": 15},
    ],
)
def test_the_figures_are_those_of_the_play_on_the_table(terms):
    evening = core.plan(**terms, rolls=6)
    played = core.exact(evening, bankroll=terms["bankroll"], rolls=6, rules=evening.aim.rules, workers=1)
    assert evening.expected_loss == pytest.approx(-played.strategies[0].mean_net, abs=1e-6)
    assert evening.p_bust == pytest.approx(played.strategies[0].p_bust, abs=1e-9)
    assert evening.first.chance == pytest.approx(evening.chance, abs=1e-9)


def test_the_play_is_the_cheapest_where_the_goal_is_safe_or_out_of_reach():
    evening = core.plan(100, 300, minimum=10, rolls=20)
    for rolls_played, dollars in ((19, 20), (19, 310), (0, 510), (0, 50_000)):
        step = evening.step_at(rolls_played, 100 * dollars)
        assert (step.bet, step.stake, any(step.odds.values())) == ("dont pass", 1000, False)
    assert evening.step_at(20, 10_000) is None and evening.step_at(0, 999) is None
    assert set(np.unique(evening.kinds)) == {NO_BET, *range(len(KINDS))}


def test_the_side_and_the_cap_are_kept_to():
    evening = core.plan(100, 200, minimum=10, rolls=20, side="pass", most=25)
    assert not evening.is_dont.any() and evening.stakes.max() == 2500


def test_large_amounts_are_solved_in_steps_that_the_answer_states():
    evening = core.plan(50_000, 100_000, minimum=15, rolls=10)
    assert 0 < evening.chance < evening.bound == 0.5
    assert "in steps of $50. Its smallest bet is therefore $50." in evening.proven


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"hours": 12.5}, "at most 12 hours"),
        ({"rolls": 1201}, "at most 1,200 rolls"),
        ({"hours": 3, "pace": 10_000}, "at most 1,800 rolls"),
        ({"hours": 0}, "above zero"),
        ({"hours": 1, "rolls": 100}, "not both"),
        ({"hours": 1, "bankroll": 100_001}, "bankroll of at most"),
        ({"hours": 12, "goal": 100_000, "most": 5}, "too large to plan"),
    ],
)
def test_an_evening_past_the_limits_is_refused(terms, cause):
    with pytest.raises(core.InputError, match=cause):
        core.plan(**{"bankroll": 300, **terms})


@pytest.mark.parametrize("rolls", [None, 20])
@pytest.mark.slow
def test_the_chances_by_goal_fall_and_agree_with_the_plan(rolls):
    found = dict(
        finish(chances_by_goal(aim_of({"minimum": 10}, 100, 155, "either", None, None, rolls=rolls)))
    )
    assert found[15_500] == core.plan(100, 155, minimum=10, rolls=rolls).chance
    assert len(found) >= 8 and list(found.values()) == sorted(found.values(), reverse=True)


def test_the_command_plans_an_evening_with_no_goal(capsys):
    command = "plan --bankroll 50 --minimum 10 --hours 0.5 --pace 60 --json --card"
    assert main(command.split()) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["rolls"], answer["chip"]) == (30, 5)
    assert answer["chance"] + answer["p_bust"] == pytest.approx(1)
    assert answer["expected_loss"] > 0 and answer["rule"]["lines"]


def test_loaded_dice_are_played_as_they_are_solved():
    dice = core.Dice.sevens(8, point_only=True)
    evening = core.plan(40, 60, minimum=10, rolls=6, dice=dice)
    played = core.exact(evening, bankroll=40, minimum=10, rolls=6, dice=dice, workers=1)
    assert evening.expected_loss == pytest.approx(-played.strategies[0].mean_net, abs=1e-6)
    assert evening.bound is None and evening.report().figure("expected_loss").label == "Expected gain"
