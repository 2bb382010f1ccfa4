"""Repeat makes the same bets again, and never a worse one under the same name."""

import random

import pytest

from core import IllegalBet, Table
from core.game.dice import ROLLS
from core.table.house_rules import HouseRules
from core.table.live.game import LiveGame
from core.table.seat import Seat
from core.table.side_bets.definitions import SIDE_BETS
from tests.helpers import dice


def game_after(*steps, buy_in=10**6):
    game = LiveGame(Seat(HouseRules(side_bets=tuple(SIDE_BETS)), buy_in))
    for step in steps:
        if step.isdecimal():
            game.roll(*dice(step))
        else:
            game.tell(step)
    return game


def dollars(game):
    return {name: cents // 100 for name, cents in game.seat.view.stakes.items()}


@pytest.mark.parametrize("say", [LiveGame.repeat, lambda game: game.tell("same bet")])
@pytest.mark.parametrize(
    ("steps", "bets", "words"),
    [
        ("25 pass|6|50 odds|7|4", {}, "pass $25: a line bet belongs to the come-out. Left out pass odds $50"),
        ("25 pass|6|50 odds|7", {"pass": 25}, "pass odds $50: there is no point yet"),
        ("25 dont pass|6|60 odds|7|4", {}, "don't pass $25: a line bet belongs to the come-out"),
        ("6|10 come|10 dont come|7", {}, "come $10 and don't come $10: there is no point yet"),
        ("6|10 come|4|20 odds|7|5", {}, "come odds 4 $20: odds need their flat bet"),
        ("6|10 put 4|20 odds|7", {"put 4": 10, "put odds 4": 20}, "The dealer bet"),
        ("1 fire|1 ride the line|6|7|4", {}, "fire $1 and ride the line $1: the shooter has already rolled"),
        ("1 small|1 repeater 4|6|7|5", {}, "small $1 and repeater 4 $1: the last roll was not a 7"),
        ("1 small|1 fire|6|7", {"small": 1, "fire": 1}, "The dealer bet"),
    ],
)
def test_a_bet_that_is_out_of_turn_is_left_out_and_named(say, steps, bets, words):
    steps = steps.split("|")
    steps.insert(steps.index("7"), "12 on the 8")
    game = game_after(*steps)
    say(game)
    assert dollars(game) == bets | {"place 8": 12}
    assert words in game.dealer_said


def test_same_bet_is_refused_if_all_is_left_out():
    game = game_after("25 pass", "6", "7", "4")
    with pytest.raises(IllegalBet, match="belongs to the come-out"):
        game.tell("same bet")
    game.repeat()
    assert (dollars(game), game.can_undo) == ({}, False)
    assert game.dealer_said == "Left out pass $25: a line bet belongs to the come-out."


def test_a_short_rail_refuses_the_call_whole_but_not_the_button():
    game = game_after("6", "12 each on the 6 and 8", "7", buy_in=4000)
    with pytest.raises(IllegalBet, match=r"Place 8 \$12 was not repeated"):
        game.tell("same bet")
    assert not dollars(game)
    game.repeat()
    assert dollars(game) == {"place 6": 12}
    assert "Place 8 $12 was not repeated" in game.dealer_said


def test_a_script_hears_what_was_left_out():
    table = Table()
    table.tell("25 pass, 5 hard 6")
    for faces in ((1, 3), (3, 4), (2, 3)):
        table.roll(*faces)
    assert "Left out pass $25" in table.tell("same bet")
    assert table.bets == {"hard 6": 5}


def test_repeat_never_makes_a_line_bet_with_a_point_on():
    rng = random.Random(28)
    game = game_after("10 pass, 10 dont pass")
    left_out = 0
    for roll in rng.choices(ROLLS, k=400):
        game.roll(roll)
        if rng.random() < 0.5:
            before = game.seat.stake("pass"), game.seat.stake("dont pass")
            game.repeat()
            if game.seat.point:
                assert (game.seat.stake("pass"), game.seat.stake("dont pass")) == before
                left_out += "come-out" in game.dealer_said
    assert left_out
