"""The best play for a goal, and the search."""

import json

import pytest

import core
from core.comparison.search.race import recipes_for
from core.game.dice import Dice
from core.planning.advice import Advice
from core.planning.playing.system import system_for
from core.report.text import as_text
from core.sessions.setup import setup_of

NO_ODDS = {"odds": 0}


@pytest.mark.parametrize(
    ("terms", "side", "rules", "chance", "first"),
    [
        ((100, 200, 10), "pass", NO_ODDS, 0.492929292929, "bet $100 on pass. Add no odds."),
        ((100, 200, 10), "either", NO_ODDS, 0.492987012987, "bet $100 on don't pass"),
        ((100, 200, 10), "pass", {}, 0.496778646275, ""),
        ((100, 200, 10), "either", {}, 0.496934775473, "bet $16 on don't pass. On any point, lay $84 odds."),
        ((100, 200, 5), "either", {"maximum": 20, "odds": 1}, 0.489553171730, ""),
        (
            (300, 600, 15),
            "either",
            {},
            0.497314068276,
            "bet $48 on don't pass. On any point, lay $252 odds.",
        ),
    ],
)
@pytest.mark.slow
def test_the_best_chance(terms, side, rules, chance, first):
    plan = core.plan(*terms[:2], minimum=terms[2], side=side, rules=rules)
    assert (plan.chance, plan.bound, first in str(plan.best.first)) == (
        pytest.approx(chance, abs=1e-9),
        0.5,
        True,
    )


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"most": 5},
        {"rules": {"crapless": True}},
        {"rules": {"rounding": "cent", "bar": 2, "odds": 10}},
        {"dice": Dice.sevens(7, point_only=True)},
        {"dice": Dice.faces("1,1,1,1,1,2")},
    ],
    ids=str,
)
def test_the_engine_gives_a_plan_its_solved_chance(terms):
    plan = core.plan(40.5, 90, **terms)
    session = {"bankroll": 40.5, "goal": 90, "rules": terms.get("rules"), "dice": terms.get("dice")}
    (played,) = core.exact(plan, **session).strategies
    assert (played.p_goal, -played.mean_net) == pytest.approx((plan.chance, plan.expected_loss), abs=1e-6)
    assert played.figures["mean_rolls"].value == pytest.approx(plan.mean_rolls)
    assert played.figures["mean_cuts"].value == played.figures["mean_skips"].value == 0


def test_a_plan_played_by_hand_at_the_table(craps):
    found = json.loads(craps("plan --bankroll 30 --goal 50 --json")[1])
    moves, reached, nights = {move["money"]: move for move in found["plan"]}, 0, 300
    for seed in range(nights):
        table = core.Table(30, seed=seed)
        while move := moves.get(table.rail + table.on_table):
            if table.point:
                table.bet(f"{move['bet']} odds", move["odds"][str(table.point)])
            else:
                table.bet(move["bet"], move["stake"])
            table.roll()
        reached += table.rail >= 50
    assert abs(reached / nights - found["chance"]) < 0.09


@pytest.mark.slow
def test_a_goal_that_is_very_far_off_is_solved():
    plan = core.plan(5, 100_000, rules=NO_ODDS | {"maximum": 100_000})
    assert 0.7 * plan.bound < plan.chance < plan.bound


def test_a_longer_evening_costs_chance():
    bold, timid = core.plan(100, 200, minimum=10), core.plan(100, 200, minimum=10, most=10, rules=NO_ODDS)
    assert (timid.chance < bold.chance, timid.mean_rolls > 20 * bold.mean_rolls) == (True, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plan --bankroll 300 --goal 300", "must be above the bankroll"),
        ("plan --bankroll 10 --goal 300 --minimum 15", "under the table minimum"),
        ("plan --goal 1M", "limit is $100,000"),
        ("plan --goal 600 --most 2", "under the table minimum"),
        ("plan --goal 600 --side dont --crapless", "Crapless"),
        ("compare plan", "give --goal"),
        ("search --for goal", "needs one"),
        ("search --for luck", "goal, ahead, median or survival"),
        ("search --for ahead --risk 25", "0.25 or 25%"),
        ("search --for ahead --vary size=1..3", "Name the system"),
        ("search pass --for ahead", "vary one or two"),
        ("search pass --for ahead --vary sise=1..3", "Choose size"),
        ("search pass --for ahead --vary size=3..1", "backwards"),
        ("search pass --for ahead --vary size=1..1e6:1", "limit is 400"),
    ],
)
def test_refusals(craps, line, cause):
    status, out, err = craps(line)
    assert (status, out, cause in err) == (2, "", True)


@pytest.mark.parametrize("terms", [{}, {"goal": 600}, {"goal": 310, "unit": 100}])
@pytest.mark.parametrize("crapless", [False, True])
def test_there_are_500_different_recipes(terms, crapless):
    recipes = recipes_for(setup_of({"crapless": crapless}, bankroll=300, **terms))
    assert len({recipe.name for recipe in recipes}) == len(recipes) >= 500


@pytest.mark.slow
def test_a_search_ranks_within_the_risk_and_its_winner_can_be_played(craps, tmp_path):
    flags = "--bankroll 100 --minimum 10 --rolls 12 --seed 4 --json"
    found = json.loads(craps(f"search --for ahead --risk 10% {flags}")[1])
    values = [entry["value"] for entry in found["ranked"]]
    assert found["tried"] >= 500 and values == sorted(values, reverse=True)
    assert max(entry["p_bust"] for entry in found["ranked"]) <= 0.1
    best = found["ranked"][0]
    (tmp_path / "best.craps").write_text(best["source"], "utf-8")
    command = "exact" if best["exact"] else "compare"
    (again,) = json.loads(craps([command, str(tmp_path / "best.craps"), *flags.split()])[1])["strategies"]
    assert again["p_ahead"] == pytest.approx(best["value"]) and best["value"] > 0.6


@pytest.mark.slow
def test_a_sweep_gives_each_combination_and_shows_ties():
    found = core.search("survival", "pass", vary=["size=1..3", "bankroll=20..220:200"], rolls=6, workers=1)
    best, second = found.ranked[:2]
    assert (found.tried, best["settings"], best["value"], second["tie"]) == (
        6,
        {"size": 1, "bankroll": 220},
        1,
        True,
    )
    worst = found.ranked[-1]
    assert "parameter size = 3" in worst["source"]
    assert worst["p_bust"] == pytest.approx(
        core.exact("pass", bankroll=20, rolls=6, parameters={"size": 3}).strategies[0].p_bust
    )


def test_a_plan_for_loaded_dice_claims_only_the_line_and_names_its_gain():
    plan = core.plan(100, 200, minimum=10, dice=Dice.sevens(7))
    assert plan.headline == (
        "With loaded dice and the best line play, the chance of turning $100 into $200 is 62.8%."
    )
    assert system_for(plan.best).name == "Best play to $200 with loaded dice"
    gain = plan.report().figure("expected_loss")
    assert (gain.label, gain.words) == ("Expected gain", "$25.52")
    assert plan.as_json()["expected_loss"] == plan.expected_loss
    assert plan.expected_loss == pytest.approx(-25.52, abs=0.005)


@pytest.mark.parametrize(
    ("bankroll", "goal", "side", "rules", "doublings"),
    [
        (10_000, 10_005, "either", {}, 11),
        (5_115, 5_120, "pass", NO_ODDS, 10),  # here Martingale is the best play
        (3_825.5, 3_840, "either", {"minimum": 15, "rounding": "cent"}, 8),
    ],
)
@pytest.mark.slow
def test_a_plan_for_a_near_goal_is_no_worse_than_martingale(bankroll, goal, side, rules, doublings):
    plan = core.plan(bankroll, goal, side=side, rules=rules)
    martingale = 1 - (251 / 495) ** doublings
    assert martingale - 1e-12 <= plan.chance < plan.bound
    assert "best line play found" in plan.headline and "100" not in plan.headline


@pytest.mark.slow
def test_the_engine_gives_a_plan_for_a_near_goal_its_solved_figures():
    plan = core.plan(1_200.5, 1_205)
    (played,) = core.exact(plan, bankroll=1_200.5, goal=1_205).strategies
    assert not plan.every_move_tried
    assert (played.p_goal, -played.mean_net) == pytest.approx((plan.chance, plan.expected_loss), abs=1e-6)
    assert played.figures["mean_rolls"].value == pytest.approx(plan.mean_rolls)
    assert played.figures["mean_cuts"].value == played.figures["mean_skips"].value == 0


@pytest.mark.slow
def test_a_plan_that_is_all_but_certain_says_so_without_a_row_of_nines():
    evening = core.plan(200, None, minimum=10, rolls=40)
    assert 0.999999 < evening.chance < 1
    text = as_text(Advice(evening, familiar={"Pass line": 0.999999997, "Field": 0.9}).report())
    assert "over 99.9%" in text and "99.99" not in text and "100.0" not in text
    assert "do better than your money over your goal." in core.plan(10_000, 10_005).proven


def test_close_chances_keep_to_one_decimal():
    plan = core.plan(5_000, 5_005, minimum=5)
    text = as_text(Advice(plan, familiar={"Pass line": 0.6016, "Field": 0.6019}).report())
    assert "is 99.9%." in text and "better than 99.9%," in text and text.count("60.2%") == 2


def test_the_terms_name_the_dice():
    assert core.plan(20, 40).report().terms.words.startswith("Fair dice, $20 to $40")
    assert core.plan(20, 40, rolls=6).report().terms.words.startswith("Fair dice, $20 to $40 over")
    assert "Fair" not in core.plan(20, 40, dice=core.Dice.sevens(7)).report().terms.words


def test_an_evening_counts_the_rolls_that_finish_its_last_game_and_a_trip_does_not():
    terms = {"rolls": 1, "minimum": 10}
    evening = core.plan(30, 40, **terms)
    rolls = evening.report().figure("mean_rolls")
    assert (rolls.label, rolls.value) == ("Average rolls, last game played out", pytest.approx(557 / 165))
    trip = core.trip(evening, purse=30, visits=1, bankroll=30, **terms)
    assert trip.cost_per_hour == pytest.approx(100 * evening.expected_loss)


@pytest.mark.parametrize(("two", "twelve", "bound"), [(2, 3, 0.5), (3, 3, 0.5), (4, 4, None)])
def test_the_bound_is_given_only_when_no_bet_favours_the_player(two, twelve, bound):
    plan = core.plan(20, 40, rules={"field_2": two, "field_12": twelve})
    said = plan.proven
    assert plan.bound == plan.as_json()["bound"] == bound
    assert ("No play of any kind" in said, "field favours the player" in said) == (bool(bound), not bound)
