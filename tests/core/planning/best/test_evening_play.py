"""The best play for an evening: its figures, its moves and its limits."""

import itertools
import json
from dataclasses import replace
from functools import cache

import pytest

import core
from core.cli import main
from core.planning.aim import aim_of
from core.planning.best.other_goals import chances_by_goal
from core.planning.line_play.play import chance_of
from core.planning.nights import nights_of
from core.planning.playing.system import system_for
from core.sessions.exact.solver import solve
from core.work.jobs import finish


def on_the_table(evening):
    """Solve the evening's moves on the table engine, which shares no step with the plan."""
    return finish(solve(replace(system_for(evening.best), solved=None), evening.aim.setup))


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
def test_the_best_chance_in_five_dollar_chips_is_met_or_bettered(
    bankroll, goal, minimum, rolls, most, chance
):
    evening = core.plan(bankroll, goal, minimum=minimum, rolls=rolls, most=most)
    assert chance - 1e-9 <= evening.chance < chance + 0.002
    assert evening.best.session.chances.sum() == pytest.approx(1)


@pytest.mark.slow
def test_part_steps_of_odds_are_tried_in_an_evening():
    """Every move of a tiny evening, valued by a plain recursion that shares nothing with the solver."""
    ways = {4: 3, 5: 4, 6: 5}
    pays = {4: (2, 1), 5: (3, 2), 6: (6, 5)}

    @cache
    def coming_out(rolls, money):
        if rolls <= 0 or money < 2:
            return float(rolls <= 0 and money >= 21)
        return max(with_stake(rolls - 1, money, stake) for stake in range(2, money + 1))

    @cache
    def on_point(rolls, money, point):
        decided = (ways[point] + 6) / 36
        if rolls <= 0:
            return coming_out(0, money)
        return decided * coming_out(rolls - 1, money) + (1 - decided) * on_point(rolls - 1, money, point)

    def with_stake(rolls, money, stake):
        total = (8 * coming_out(rolls, min(40, money + stake)) + 4 * coming_out(rolls, money - stake)) / 36
        for point, count in ways.items():
            won, lost = (count / (count + 6), 6 / (count + 6))
            total += (count / 18) * max(
                won * on_point(rolls, min(40, money + stake + odds * pays[point][0] // pays[point][1]), point)
                + lost * on_point(rolls, money - stake - odds, point)
                for odds in range(min(stake, money - stake) + 1)
            )
        return total

    evening = core.plan(9, 21, minimum=2, rolls=8, side="pass", rules={"odds": 1})
    assert evening.every_move_tried and evening.chance == pytest.approx(coming_out(8, 9), abs=1e-12)


def test_an_evening_of_one_roll_is_one_game():
    evening = core.plan(10, 20, minimum=10, rolls=1, side="pass")
    assert evening.chance == pytest.approx(244 / 495)
    assert evening.p_bust == pytest.approx(251 / 495)
    assert evening.expected_loss == pytest.approx(10 * 7 / 495)
    assert evening.mean_rolls == pytest.approx(557 / 165)
    assert evening.report().notes[0] == (
        "You fall short on 50.7% of nights. You go home with $0 on average. That is too little to bet."
    )


def test_rare_failures_are_not_called_bust_because_both_chances_are_small():
    evening = core.plan(200, 100, minimum=10, rolls=1)
    play = replace(evening.best, chance=0.9996, p_bust=0.00001, failing_net=-11_000)
    _, failing = nights_of(play)
    assert failing.going_home == "You go home with $90 on average."
    assert failing.note == "Under 0.1% of all nights end bust."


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
    played = on_the_table(evening)
    assert evening.best.loss_cents == pytest.approx(-played.nets @ played.chances, abs=1e-4)
    assert evening.p_bust == pytest.approx(played.bust_chances.sum(), abs=1e-9)
    assert finish(chance_of(evening.aim, evening.best.moves)) == pytest.approx(evening.chance, abs=1e-9)


def test_the_play_is_the_cheapest_where_the_goal_is_safe_or_out_of_reach():
    evening = core.plan(100, 300, minimum=10, rolls=20)
    for rolls_played, dollars in ((19, 20), (19, 310), (0, 510), (0, 50_000)):
        move = evening.best.moves.move_at(100 * dollars, rolls_played)
        assert (move.bet, move.stake, any(move.odds.values())) == ("dont pass", 1000, False)
    assert evening.best.moves.move_at(10_000, 20) is None and evening.best.moves.move_at(999) is None


def test_the_side_and_the_cap_are_kept_to():
    moves = core.plan(100, 200, minimum=10, rolls=20, side="pass", most=25).best.moves
    assert not moves.is_dont.any() and moves.stakes.max() == 2500


@pytest.mark.slow
def test_large_amounts_are_solved_in_chips_that_the_answer_states_and_that_make_the_minimum():
    evening = core.plan(50_000, 100_000, minimum=15, rolls=100)
    assert 0 < evening.chance < evening.bound == 0.5
    assert "in $5 chips." in evening.proven and evening.best.moves.stakes.min() == 1500


def test_the_best_play_can_be_taken_up_with_other_money_and_less_time():
    evening = core.plan(40, 60, minimum=10, rolls=12)
    later = finish(evening.from_here(2_700, 5))
    assert later.chance == pytest.approx(core.plan(27, 60, minimum=10, rolls=5).chance)
    assert later.first == evening.best.moves.move_at(2_700, 7)


def test_an_evening_that_can_fail_is_never_certain():
    assert core.plan(950, None, minimum=10, rolls=100).chance < 1


def test_the_export_holds_the_move_for_every_time_and_amount():
    evening = core.plan(20, 40, minimum=10, rolls=4)
    rows = list(evening.report().grid("plan").rows())
    for rolls_left, cents in itertools.product(range(1, 5), range(1_000, 9_000, 100)):
        *_, row = (row for row in rows if row[0] == rolls_left and row[1] <= cents)
        assert row[2:] == evening.best.moves.move_at(cents, 4 - rolls_left).row[1:]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"hours": 12.5}, "at most 12 hours"),
        ({"rolls": 1201}, "at most 1,200 rolls"),
        ({"hours": 3, "pace": 10_000}, "at most 1,800 rolls"),
        ({"hours": 0}, "above zero"),
        ({"hours": 1, "rolls": 100}, "not both"),
        ({"hours": 1, "bankroll": 100_001}, "bankroll of at most"),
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
    assert found[15_000] == pytest.approx(core.plan(100, 150, minimum=10, rolls=rolls).chance, abs=0.005)
    assert len(found) >= 7 and list(found.values()) == sorted(found.values(), reverse=True)


def test_the_command_plans_an_evening_with_no_goal(capsys):
    command = "plan --bankroll 50 --minimum 10 --hours 0.5 --pace 60 --json --card"
    assert main(command.split()) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["rolls"], answer["chip"]) == (30, 1)
    assert answer["chance"] + answer["p_bust"] == pytest.approx(1)
    assert answer["expected_loss"] > 0 and answer["rule"]["lines"]


def test_loaded_dice_are_played_as_they_are_solved():
    dice = core.Dice.sevens(8, point_only=True)
    evening = core.plan(40, 60, minimum=10, rolls=6, dice=dice)
    played = on_the_table(evening)
    assert evening.best.loss_cents == pytest.approx(-played.nets @ played.chances, abs=1e-4)
    assert evening.bound is None and evening.report().figure("expected_loss").label == "Expected gain"
