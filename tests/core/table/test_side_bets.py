"""The side bets have their published edges, are paid as their terms say, and are saved part-way."""

import json
from fractions import Fraction

import numpy as np
import pytest

from core.game.dice import FAIR, ROLLS, Dice
from core.store.table_state import game_of, state_of
from core.table.bets import bets_of
from core.table.break_even import break_even, edge_at
from core.table.compiled_bets import compile_bets
from core.table.edges import edge, fate_of
from core.table.engine import Tables
from core.table.house_rules import HouseRules
from core.table.live.game import LiveGame
from core.table.live.spot_notes import spot_note
from core.table.names import IllegalBet
from core.table.odds_sheet import odds_sheet
from core.table.seat import Seat
from core.table.side_bets.definitions import SIDE_BETS

RULES = HouseRules(side_bets=tuple(SIDE_BETS), fire_pays=(6, 29, 149, 299))
ROLL_OF = {roll.total: roll for roll in ROLLS}


def edge_of(name, dice=FAIR):
    return edge(RULES, bets_of(RULES)[name], None, dice)


def played(name, totals, rules=RULES):
    seat = Seat(rules, 100_000)
    seat.bet(name, 100)
    for total in totals.split():
        seat.roll(ROLL_OF[int(total)])
    return seat


@pytest.mark.parametrize(
    ("names", "exact"),
    [
        (("repeater 2", "repeater 12"), "9/49"),
        (("repeater 3", "repeater 11"), "7/32"),
        (("repeater 4", "repeater 10"), "16/81"),
        (("repeater 5", "repeater 9"), "113/625"),
        (("low dice", "high dice"), "1/18"),
    ],
)
def test_exact_edges(names, exact):
    assert {edge_of(name) for name in names} == {Fraction(exact)}


@pytest.mark.parametrize(
    ("name", "percent"),
    [("repeater 6", "20.6209"), ("repeater 8", "20.6209"), ("ride the line", "10.2127"), ("fire", "20.73")],
)
def test_published_edges(name, percent):
    places = len(percent.partition(".")[2])
    assert f"{100 * float(edge_of(name)):.{places}f}" == percent


def test_a_table_has_only_the_side_bets_that_it_offers():
    without = set(bets_of(HouseRules(side_bets=())))
    assert set(bets_of(HouseRules())) - without == {"fire", "small", "tall", "all"}
    assert set(bets_of(HouseRules(side_bets="low dice, tall"))) - without == {"low dice", "tall"}


@pytest.mark.parametrize(
    ("name", "totals", "dollars"),
    [
        ("repeater 2", "2 5 2", 39),
        ("repeater 2", "2 7", -1),
        ("repeater 8", "8 8 8 8 8 8", 89),
        ("repeater 8", "8 8 8 8 8 7", -1),
        ("ride the line", "7 11 2 4 7", -1),
        ("ride the line", "7 11 2 4 11 4 5 7", 1),
        ("ride the line", "7 7 7 7 7 7 7 7 7 6 6 5 7", 40),
        ("ride the line", "7 7 7 7 7 7 7 7 7 6 6 11", 100),
        ("fire", "4 4 4 4 5 5 6 7", -1),
        ("fire", "4 4 7 5 5 6 6 8 7", 6),
        ("fire", "4 4 5 5 6 6 8 8 9 9 10 10", 299),
        ("low dice", "2", 5),
        ("low dice", "6", 1),
        ("low dice", "8", -1),
        ("high dice", "12", 5),
        ("high dice", "7", -1),
    ],
)
def test_what_a_dollar_comes_to(name, totals, dollars):
    view = played(name, totals).view
    assert (view.net, view.on_table, view.progress) == (100 * dollars, 0, {})


def test_an_eleven_is_no_win_to_ride_at_a_crapless_table():
    seat = played("ride the line", "7 11", HouseRules(side_bets="ride the line", crapless=True))
    assert seat.view.progress == {"ride the line": "1 win"}


@pytest.mark.parametrize("name", ["repeater 4", "ride the line"])
def test_a_bet_under_way_cannot_be_changed(name):
    seat = played(name, "4")
    for cents in (0, 200):
        with pytest.raises(IllegalBet):
            seat.bet(name, cents)


@pytest.mark.parametrize("dice", [FAIR, Dice.sevens(8, point_only=True), Dice.faces("3,2,1,1,1,1")])
@pytest.mark.parametrize("name", ["repeater 3", "ride the line", "fire", "small"])
@pytest.mark.slow
def test_the_solver_agrees_with_play(name, dice):
    lanes = 20_000
    random = np.random.default_rng(1)
    tables = Tables(compile_bets(RULES, frozenset([name]), dice), lanes, 0)
    tables.stakes[0] = 100
    chances = [np.divide(weights, sum(weights)) for weights in (dice.weights_on(None), dice.weights)]
    rolls = np.zeros(lanes)
    while tables.stakes.any():
        rolls += tables.stakes[0] > 0
        on_come_out, on_point = (random.choice(len(ROLLS), lanes, p=each) for each in chances)
        tables.roll(np.where(tables.point, on_point, on_come_out))
    gains = tables.rail / 100 - 1
    for seen, exact in ((gains, -edge_of(name, dice)), (rolls, fate_of(RULES, name, None, dice).rolls)):
        assert seen.mean() == pytest.approx(float(exact), abs=4 * seen.std() / lanes**0.5)


def test_a_repeater_breaks_even_where_its_formula_says():
    # Each 2 comes before a 7 with the chance (r - 1) / (r + 29), and two in a row must have 1 in 40.
    once = 40**-0.5
    bet = bets_of(RULES)["repeater 2"]
    rolls = break_even(RULES, bet)
    assert rolls == pytest.approx((1 + 29 * once) / (1 - once))
    assert edge_at(RULES, bet, rolls) == pytest.approx(0, abs=1e-9)


def test_the_odds_sheet_and_the_notes_give_the_terms():
    pays = {odds.bet: odds.pays for odds in odds_sheet(RULES)}
    assert pays["repeater 9"] == "79:1"
    assert pays["ride the line"] == "1:1 for 3, up to 100:1 for 11"
    assert pays["fire"] == "6:1 for 3, 29:1 for 4, 149:1 for 5, 299:1 for 6"
    assert pays["low dice"] == "1:1; 5:1 on 2"
    assert "Wins if 9 is rolled 5 times" in spot_note(Seat(RULES, 100), "repeater 9").facts


def test_side_bets_are_saved_part_way():
    seat = Seat(RULES, 100_000)
    for name in ("repeater 4", "repeater 5", "ride the line", "fire"):
        seat.bet(name, 100)
    for total in (4, 4):
        seat.roll(ROLL_OF[total])
    state = json.loads(json.dumps(state_of(LiveGame(seat))))
    assert state["marks"] == {"fire": [4], "repeater 4": 2, "ride the line": 1}
    view = game_of(state).seat.view
    assert view == seat.view
    assert view.progress == {"repeater 4": "2 of 4", "repeater 5": "0 of 5", "ride the line": "1 win"}
    for marks in ({"repeater 4": 4}, {"repeater 4": [4]}, {"fire": 1}, {"repeater 6": 1}):
        with pytest.raises(ValueError):
            game_of(state | {"marks": marks})
