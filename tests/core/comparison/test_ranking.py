"""The ranking's order, the parts of each bar, what to bring, and the pocket card."""

import pytest

from core import Dice, compare, exact
from core.comparison.costs import COST
from core.comparison.pocket_card import pocket_card
from core.comparison.ranking import ENDINGS
from core.comparison.sentences import cautions, row_warning, short_of_opening
from core.report.text import as_text
from tests.core.comparison.test_figures_agree import TERMS


def sampled(systems, **terms):
    return compare(
        systems, **({"minimum": 15, "sessions": 400, "rolls": 40, "seed": 1, "workers": 1} | terms)
    )


def written(tmp_path, text):
    path = tmp_path / "mine.craps"
    path.write_text(text)
    return path


def test_two_field_bets_end_in_each_way(tmp_path):
    system = written(tmp_path, "before each roll: bet 10 on field")
    (row,) = exact([system], bankroll=100, minimum=10, rolls=2).as_json()["ranking"]
    # A field bet loses 20 ways, and wins 14 ways at even money and 2 at more.
    behind, even = 20 * 20 / 36**2, 2 * 20 * 14 / 36**2
    assert [row[key] for key in ENDINGS] == pytest.approx([0, behind, even, 1 - behind - even])


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.slow
def test_the_parts_add_up_and_the_best_is_first(terms, tmp_path):
    systems = ["pass", "place-6-8", "field", written(tmp_path, "before each roll: bet 1 on any seven")]
    for comparison in (sampled(systems, **terms), exact(systems, workers=1, **terms)):
        rows = comparison.as_json()["ranking"]
        assert [sum(row[key] for key in ENDINGS) for row in rows] == pytest.approx([1] * 4, abs=1e-5)
        chances = [round(row["p_goal" if "goal" in terms else "p_ahead_not_bust"], 9) for row in rows]
        assert chances == sorted(chances, reverse=True)
        assert [each.name for each in comparison.strategies][:2] == ["Pass line", "Place 6 and 8"]


def test_a_session_that_is_bust_and_ahead_is_ranked_as_bust(tmp_path):
    system = written(tmp_path, "before each roll: bet 1 on any seven")
    comparison = exact([system], bankroll=5, minimum=15, rolls=1)
    (row,) = comparison.as_json()["ranking"]
    assert [row[key] for key in ENDINGS] == pytest.approx([1, 0, 0, 0])
    assert "In 16.7% of sessions it ends ahead" in cautions(comparison.strategies[0])[0]


@pytest.mark.parametrize(
    ("system", "opening"),
    [("press-and-regress", 330), ("pass", 15), ("martingale", 15), ("pass-odds", 90), ("place-6-8", 36)],
)
@pytest.mark.slow
def test_a_system_says_when_it_cannot_afford_its_opening_bets(system, opening):
    (short,), (enough,) = (sampled([system], bankroll=each).strategies for each in (opening - 1, opening))
    assert short_of_opening(short) == f"Cannot afford its opening bets, up to ${opening}."
    assert short_of_opening(enough) == ""


def test_a_system_that_waits_has_opening_bets_too(tmp_path):
    system = written(tmp_path, "before each roll if rolls is over 10: bet 400 on field")
    assert sampled([system]).as_json()["strategies"][0]["opening_bets"] == 400


@pytest.mark.slow
def test_with_a_goal_what_to_bring_lasts_until_the_same_win():
    terms = {"rolls": 100, "sessions": 4000, "minimum": 10}
    bring = sampled(["pass"], bankroll=300, goal=350, **terms).as_json()["ranking"][0]["bankroll_95"]
    enough, less = (sampled(["pass"], bankroll=each, goal=each + 50, **terms) for each in (bring, bring - 10))
    assert enough.strategies[0].p_bust <= 0.05 < less.strategies[0].p_bust


@pytest.mark.slow
def test_a_card_says_to_leave_only_at_a_goal_that_ends_the_session():
    at_once = sampled(["pass"], goal=400, rolls=10).strategies[0]
    at_the_end = sampled(["pass", "plan"], goal=400, rolls=10).strategies[0]
    assert "Leave once you are $100 up." in as_text(pocket_card(at_once))
    assert "Leave once" not in as_text(pocket_card(at_the_end))


def test_a_cost_has_no_minus_sign():
    assert [COST.write(cents) for cents in (139, -139, -0.2)] == ["$1.39", "$1.39 gain", "$0.00"]
    assert COST.export(-139) == -1.39


@pytest.mark.slow
def test_a_card_gives_dollars_what_to_bring_and_both_costs():
    comparison = sampled(["press-and-regress"], rolls=200)
    card = pocket_card(comparison.strategies[0])
    text = " ".join(as_text(card).split())
    bring = comparison.as_json()["ranking"][0]["bankroll_95"]
    assert f"Bring about ${bring:,.0f} (95%: " in text
    assert "every bet in full for 2 hours, 19 times in 20" in text
    assert "$75" in " ".join(card.sentences)
    assert "With $300, the average" in text and "With money for every bet, it is about $" in text
    assert "cannot afford its opening bets, up to $330" in text


@pytest.mark.slow
def test_a_card_for_loaded_dice_says_gain():
    (result,) = sampled(["place-6-8"], dice=Dice.sevens(8)).strategies
    card = pocket_card(result)
    assert card.figure("cost_per_hour").words.endswith(" gain")
    assert "−" not in as_text(card)


def assert_no_amount_to_bring(comparison):
    document = comparison.as_json()
    (row,), (section,) = document["ranking"], document["strategies"]
    why = "No figure for what to bring: its bets depend on the money in hand."
    assert row["bankroll_95"] is section["bankroll_95"] is section["bankroll_99"] is None
    assert row["warning"] == why and why in section["warnings"]
    card = " ".join(as_text(pocket_card(comparison.strategies[0])).split())
    assert why in card and "19 times in 20" not in card


@pytest.mark.parametrize(
    "rules",
    [
        "before each roll: bet bankroll / 10 on field",
        "before each roll: bet max(15, rail / 10) on field",
        "remember size = bankroll / 10\nbefore each roll: bet size on field",
        "before each roll: bet 15 on field\nafter each roll if rail is under 100: leave",
    ],
)
def test_a_system_that_reads_its_money_has_no_amount_to_bring(rules, tmp_path):
    assert_no_amount_to_bring(sampled([written(tmp_path, rules)]))


@pytest.mark.parametrize("terms", [{"goal": 400, "rolls": None}, {"goal": 400, "rolls": 10}, {"rolls": 10}])
@pytest.mark.slow
def test_a_plan_has_no_amount_to_bring(terms):
    assert_no_amount_to_bring(sampled(["plan"], **terms))


def test_a_system_that_reads_only_its_net_has_an_amount_to_bring(tmp_path):
    system = written(tmp_path, "before each roll if net is over -60: bet 15 on field")
    assert sampled([system]).as_json()["ranking"][0]["bankroll_95"] == 75


def test_a_row_and_a_card_say_that_the_house_refuses_bets(tmp_path):
    system = written(tmp_path, "before each roll: bet 18 on place 8\nbefore each roll: bet 5 on hard 8")
    refused = sampled([system], minimum=50)
    for comparison in (refused, exact([system], minimum=50, rolls=3)):
        assert comparison.as_json()["ranking"][0]["warning"] == "The house refuses some of its bets."
    card = " ".join(as_text(pocket_card(refused.strategies[0])).split())
    assert "refuses some of its bets. Line 1 asks for $18 on the 8; the minimum is $50." in card
    assert row_warning(sampled([system]).strategies[0]) == ""
