"""The house rules that change what bets pay, and how much odds they take."""

from fractions import Fraction

import pytest

from core import HouseRules, IllegalBet, InputError, Table, exact, plan
from core.table.bets import bets_of
from core.table.edges import edge


def edge_of(name, **rules):
    house = HouseRules(**rules)
    return edge(house, bets_of(house)[name])


def won(name, stake, dice, **rules):
    table = Table(10_000, HouseRules(minimum=1, **rules))
    table.roll(3, 3)
    table.bet(name, stake)
    return table.roll(*dice).gain


@pytest.mark.parametrize("name", ["two", "three", "eleven", "twelve", "horn", "horn high 3", "world"])
def test_bets_paid_for_one_cost_a_sixth(name):
    assert edge_of(name, two_twelve_pays="30 for 1", three_eleven_pays=14) == Fraction(1, 6)


@pytest.mark.parametrize(
    ("name", "rules", "expected"),
    [
        ("c and e", {"three_eleven_pays": 14}, "5/36"),
        ("any craps", {"any_craps_pays": "7.5"}, "1/18"),
        ("any seven", {"any_seven_pays": 4.5}, "1/12"),
        ("hop 2-2", {"hard_hop_pays": "33:1"}, "1/18"),
        ("hop 2-3", {"easy_hop_pays": "16 to 1"}, "1/18"),
        ("hard 10", {"hard_4_10_pays": 7.5}, "1/18"),
        ("hard 6", {"hard_6_8_pays": 9.5}, "1/22"),
        ("place 4", {"auto_buy": True}, "1/60"),
        ("place 5", {"auto_buy": True}, "1/25"),
    ],
)
def test_the_edge_follows_the_rule(name, rules, expected):
    assert edge_of(name, **rules) == Fraction(expected)


def test_the_horn_is_paid_from_its_parts():
    assert won("horn", 4, (6, 6), two_twelve_pays=29) == 29 - 3


@pytest.mark.parametrize("typed", ["", "7.25", "1,000", "30 to 2", "-30", 3, 101, True, None, "nan"])
def test_a_payout_that_cannot_be_is_refused(typed):
    with pytest.raises(InputError, match="payout of 2 or 12"):
        HouseRules(two_twelve_pays=typed)


@pytest.mark.parametrize("rounding", ["dollar", "cent"])
def test_a_four_bought_for_the_player_pays_the_better_of_place_and_buy(rounding):
    for stake in range(1, 46):
        better = max(won(name, stake, (1, 3), rounding=rounding) for name in ("place 4", "buy 4"))
        assert won("place 4", stake, (1, 3), rounding=rounding, auto_buy=True) == better


@pytest.mark.parametrize(("dice", "most"), [((3, 3), 25), ((4, 4), 25), ((2, 3), 20), ((2, 2), 20)])
def test_full_double_odds(dice, most):
    table = Table(rules=HouseRules(odds="Full double"))
    table.bet("pass", 10)
    table.roll(*dice)
    table.bet("pass odds", most)
    with pytest.raises(IllegalBet):
        table.bet("pass odds", most + 1)


def test_a_plan_does_better_with_full_double_odds_than_with_double():
    chances = [
        plan(100, 200, most=10, side="pass", rules={"odds": odds}).chance for odds in (2, "full double", 3)
    ]
    assert chances[0] < chances[1] < chances[2]


def test_exact_results_follow_the_rules(tmp_path):
    system = tmp_path / "aces.craps"
    system.write_text("before each roll: bet $6 on two\n")
    solved = exact([str(system)], rules={"two_twelve_pays": 29}, rolls=1)
    assert solved.strategies[0].mean_net == pytest.approx(-1)


def test_side_bets_are_read_in_any_order_and_checked():
    assert HouseRules(side_bets="Ride-the-line, FIRE").side_bets == ("fire", "ride the line")
    assert HouseRules(side_bets="none").side_bets == ()
    with pytest.raises(InputError, match="no side bet"):
        HouseRules(side_bets="fire, ice")


def test_a_thousands_comma_is_not_taken_for_a_fourth_fire_payout():
    with pytest.raises(InputError, match="slashes"):
        HouseRules(fire_pays="10,200,2,500")


def test_vig_up_front_on_lays_only():
    table = Table(100, HouseRules(vig="up-front-on-lays"))
    table.bet("buy 4", 20)
    assert table.rail == 80
    table.bet("lay 10", 40)
    assert table.rail == 39
    assert edge_of("buy 4", vig="up front on lays") == Fraction(1, 60)
    assert edge_of("lay 10", vig="up front on lays") == Fraction(1, 41)


def test_a_four_bought_for_the_player_is_still_staked_as_a_place_bet():
    table = Table(100, HouseRules(auto_buy=True, vig="up front"))
    table.tell("64 across")
    assert (table.bets["place 4"], table.bets["place 6"], table.rail) == (10, 12, 36)


def test_a_fire_bet_that_pays_from_three_points():
    assert float(edge_of("fire", fire_pays="6/29/149/299")) == pytest.approx(0.2073, abs=5e-5)
