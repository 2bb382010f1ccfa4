"""Telling the dealer, and practising a system at the table."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Table
from core.game.dice import ROLLS
from core.practice.coach import Coach
from core.strategy.system import BUILT_IN, built_in
from core.table.house_rules import HouseRules
from core.table.live.game import LiveGame
from core.table.live.spot_notes import spot_note
from core.table.names import IllegalBet
from core.table.seat import Seat
from core.text.errors import InputError
from tests.helpers import dice, playback

INSIDE = {"place 5": 15, "place 6": 18, "place 8": 18, "place 9": 15}


def table(*calls, rolls="", minimum=15):
    played = Table(1000, {"minimum": minimum})
    for roll in dice(rolls):
        played.roll(*roll)
    for call in calls:
        played.tell(call)
    return played


@pytest.mark.parametrize(
    ("calls", "bets"),
    [
        ("66 inside", INSIDE),
        ("Give me $66 inside, please!", INSIDE),
        ("$96 across", INSIDE | {"place 4": 15, "place 10": 15}),
        ("78 across except the point", {f"place {n}": 15 for n in (4, 5, 9, 10)} | {"place 8": 18}),
        ("60 outside", {f"place {n}": 15 for n in (4, 5, 9, 10)}),
        ("18 each on the 6 and 8", {"place 6": 18, "place 8": 18}),
        ("51 on the 5, 6 and 8", {"place 5": 15, "place 6": 18, "place 8": 18}),
        ("18 on the 6|press the 6", {"place 6": 36}),
        ("18 on the 6|press the 6 one unit", {"place 6": 24}),
        ("18 on the 6|press the 6 to 60|6 more on the 6", {"place 6": 66}),
        ("buy the 4 for 20|press the 4 two units", {"buy 4": 30}),
        ("66 inside|take down the 8|take the 5 and 9 down", {"place 6": 18}),
        ("15 on the pass line|max odds|take down everything", {"pass": 15}),
        ("15 pass|30 odds", {"pass": 15, "pass odds": 30}),
        ("5 yo, 1 midnight; 1 aces then 1 ace-deuce", {"eleven": 5, "twelve": 1, "two": 1, "three": 1}),
        ("2 hi lo", {"two": 1, "twelve": 1}),
        ("3 three-way craps", {"two": 1, "three": 1, "twelve": 1}),
        ("3 hop the sevens", {"hop 1-6": 1, "hop 2-5": 1, "hop 3-4": 1}),
        ("5 each hard 6 and 8", {"hard 6": 5, "hard 8": 5}),
        (
            "2 C&E|1 hop 4-3|5 horn high 11|15 don’t come|1 any 7",
            {"c and e": 2, "hop 3-4": 1, "horn high 11": 5, "dont come": 15, "any seven": 1},
        ),
    ],
)
def test_calls(calls, bets):
    assert table(*calls.split("|"), rolls="6").bets == bets


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("70 inside", IllegalBet, "$66 or $88"),
        ("22 inside", IllegalBet, "Try $66."),
        ("1,100 inside", IllegalBet, "rail"),
        ("4 three way craps", IllegalBet, "$3 or $6"),
        ("66 inside then 15 come", IllegalBet, "point on"),
        ("press the 6", IllegalBet, "no place 6 bet"),
        ("66 insde", InputError, "Did you mean 'inside'"),
        ("inside", InputError, "'$66 inside'"),
        ("2.50 yo", InputError, "whole dollars"),
        ("", InputError, "Say what"),
        (None, InputError, "text"),
    ],
)
def test_a_refused_call_changes_nothing_and_says_what_would_work(call, error, cause):
    played = table("15 field")
    with pytest.raises(error, match=re.escape(cause)):
        played.tell(call)
    assert (played.bets, played.rail) == ({"field": 15}, 985)


def test_off_on_and_the_same_bet():
    played = table("66 inside", "15 field", "everything off", rolls="4")
    assert played.roll(3, 3).gain == -15
    played.tell("bets on then same bet")
    assert played.roll(4, 5).gain == 21 + 15


@given(
    st.lists(
        st.sampled_from(
            [
                "66",
                "5",
                "$1",
                "7",
                "inside",
                "the",
                "6",
                "and",
                ",",
                "press",
                "off",
                "on",
                "each",
                "except",
                "point",
                "take",
                "down",
                "yo",
                "odds",
                "unit",
                "one",
                "hop",
                "hard",
                "for",
            ]
        ),
        max_size=6,
    )
)
@settings(max_examples=400)
@pytest.mark.slow
def test_any_words_are_carried_out_or_refused_clearly(words):
    played = table("18 on the 6")
    try:
        played.tell(" ".join(words))
    except InputError:
        assert played.bets == {"place 6": 18}
    assert played.rail + played.on_table == 1000


def test_chips_keep_a_place_bet_proper():
    game, stakes = LiveGame(Seat(HouseRules(minimum=15), 10**5)), []
    for move, chip in (
        (game.add_chip, 500),
        (game.add_chip, 500),
        (game.add_chip, 2500),
        (game.add_chip, 100),
        (game.take_chip, 500),
    ):
        move("place 6", chip)
        stakes.append(game.seat.stake("place 6") // 100)
    assert stakes == [18, 24, 54, 60, 54]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "pass",
            "Wins on 7 or 11, loses on 2, 3 or 12. Another number is then decided against the 7. Pays 1:1, "
            "and costs $1.41 per $100.",
        ),
        ("hard 8", "Wins on 4-4, loses on 7 or an easy 8. Pays 9:1, and costs $9.09"),
        ("hop 3-4", "Wins on 3-4, loses on anything else."),
        ("small", "Wins if all of 2, 3, 4, 5 and 6 are rolled, and loses if a 7 comes first."),
    ],
)
def test_a_spot_says_what_decides_it(name, words):
    assert words in spot_note(LiveGame().seat, name).facts


@pytest.mark.parametrize("id", BUILT_IN)
def test_following_the_coach_is_playing_the_system(id):
    rolls = " ".join(map(str, random.Random(id).choices(ROLLS, k=60)))
    game = LiveGame(Seat(HouseRules(), 10**6))
    coach = Coach(built_in(id), game.seat)
    for roll in dice(rolls):
        assert game.match(coach.wanted) == ""
        before = game.seat.view
        game.roll(roll)
        coach.follow(before, roll, game.seat)
    assert (game.seat.view.net, coach.followed) == (playback(id, rolls).net, 60)
