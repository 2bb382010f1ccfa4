"""The built-in systems and users' own, on rolls whose money was worked out by hand."""

import pytest

from core import HouseRules
from core.strategy.system import BUILT_IN
from resources import FOLDER
from tests.helpers import playback

BUILT_IN_CASES = [
    ("pass", 10, "7 2 4 4 6 7 11", 10),
    ("dont-pass", 10, "12 3 7 4 7 5 5 2", 10),
    ("field", 10, "2 12 3 7 8", 40),
    ("pass-odds", 15, "4 4 7", 120),
    ("dont-pass-odds", 10, "4 7 6 6", 40 - 70),
    # Pass on 4; comes travel to 5 and 6; the 8 meets no third; 5 pays 10 + 30; the 7 pays a new come.
    ("three-point-molly", 10, "4 5 6 8 5 7", 40 + 10 - 60),
    ("three-point-dolly", 10, "4 6 4 7 2", 10),
    ("place-6-8", 15, "6 8 6 7 5 7", 42 - 36),
    ("inside", 10, "4 5 6 7", 28 - 44),
    ("across", 10, "6 4 10 9 7", 50 - 64),
    ("iron-cross", 10, "4 5 9 12 7", 4 + 10 + 30 - 44),
    ("press-and-regress", 5, "4 6 8 5 9 4 7 6 6 6 7", 63),
    ("doey-dont", 10, "12 7 4 4", -10 + 60),
    ("five-count", 15, "11 4 6 6 6 3 6 6 7", -15),
    ("dice-doctor", 5, "3 4 9 7 3", 10 + 20 + 15 - 30 + 10),
    ("dice-doctor", 5, "3 " * 13, 5 * (126 + 30)),
    ("martingale", 10, "2 3 4 7 7 2", -70 + 80 - 10),
    ("paroli", 10, "7 4 5 4 2", -10),
    ("paroli", 10, "7 7 7 7", 80),
    ("one-three-two-six", 10, "7 7 7 7 7 2 7", 120 + 10 - 30 + 10),
    ("dalembert", 10, "2 2 7 7 7 7", -30 + 30 + 20 + 10 + 10),
    ("fibonacci", 10, "2 2 2 2 2 7 7 7 7", -120 + 80 + 30 + 10 + 10),
    ("fibonacci", 10, "2 2 7 2 2 2", -20 + 20 - 40),
    ("fibonacci", 10, "2 7 2 2 2 7 2 2", -10 + 10 - 40 + 30 - 10 - 20),
    ("oscars-grind", 10, "2 2 2 2 2 7 7 7", 10),
    ("oscars-grind", 10, "2 7 7 7", 20),
    ("labouchere", 10, "7 2 2 7 7", 100),
    ("labouchere", 10, "7 2 2 7 7 2", 50),
    # The 6 pays on $12 and the 5 on $5; the 8 is down by then; the $30 laid against the 4 wins.
    ("hammerlock", 5, "4 6 5 8 7", 14 + 7 + 15),
    ("squeeze-play", 5, "4 6 10 5 7", 21 + 18 + 28 - 64),
    ("double-tap", 10, "4 6 6 6 5 7", 14 + 28 + 56 + 14 - 74),
    ("risk-12", 5, "4 7", -12),
    ("risk-12", 5, "5 6 7", -10),
    # Only the 6 is placed, and its hit leaves too little to add the 8.
    ("risk-12", 5, "2 5 6 8 7", 5 - 5 + 7 - 11),
    # The point is 6, so the 8 and 5 are placed. The come bet lands on the 8, which moves to the 9.
    ("place-6-8-two-come", 5, "6 8 9 7", 7 + 7 - 20),
]


@pytest.mark.parametrize(("system", "unit", "rolls", "net"), BUILT_IN_CASES)
def test_built_ins(system, unit, rolls, net):
    assert playback(system, rolls, unit=unit).net == 100 * net


def test_every_built_in_is_a_file_and_has_a_case():
    files = {path.name.removesuffix(".craps") for path in (FOLDER / "systems").iterdir()}
    assert files == set(BUILT_IN) == {case[0] for case in BUILT_IN_CASES}


def test_press_and_regress_roll_by_roll():
    frames = playback("press-and-regress", "4 6 8 5 9 4 7 6 6 6 7").frames
    assert [frame.left.net // 100 for frame in frames] == [0, 35, 70, 84, 98, 98, 98, 98, 112, 112, 63]


TWO_COMES = """
remember comes = 0, reset each shooter
before each roll if point is off: bet $15 on pass
before each roll: bet 2x odds on pass and come
before each roll if point is on and count of come bets < 2 and comes < 2:
    bet $15 on come and set comes to comes + 1
"""
REGRESS = """
remember throws = 0, reset each point
after any other roll: set throws to throws + 1
before each roll if point is off: bet 10 on pass
before each roll if point is on:
    if throws < 3: bet 10 on place 5, bet 24 on place 6 and 8
    if throws >= 3: take down place 5, then bet 12 on place 6 and place 8
"""
CALLED_OFF = """
remember hits = 0, reset each point
when an inside bet wins: set hits to hits + 1
before each roll if point is off: bet 10 on pass
before each roll if point is on:
    bet 2x odds on pass
    bet 2 units on inside except the point
    if hits >= (if point is in (4, 10) then 2 else 3): call inside off
"""
HOPS = """
remember dry = 0
after each roll: set dry to if total is 7 then 0 else dry + 1
before each roll if dry is at least 7:
    bet step dry - 6 of (1, 1, 2, 3, 5, 8, 13) on hop 1-6, hop 2-5 and hop 4-3
"""


@pytest.mark.parametrize(
    ("source", "rolls", "net"),
    [
        (TWO_COMES, "4 2 3 2 2 7", -75),
        (REGRESS, "4 6 2 3 6 7", 8),
        (CALLED_OFF, "4 6 8 5 7", -2),
        (HOPS, "4 5 5 5 5 5 5 5 5 7", 20),
    ],
)
def test_users_files(source, rolls, net):
    assert playback(source, rolls).net == 100 * net


def test_a_stake_is_cut_to_a_proper_one_or_skipped_and_counted():
    night = playback("place-6-8", "4 5", unit=30, bankroll=47)
    assert (night.frames[-1].bets.stakes, night.cuts) == ({"place 6": 3000, "place 8": 1200}, 1)
    assert "cut from $30" in night.frames[-1].before[1].words
    night = playback("place-6-8", "4 5", unit=30, bankroll=35)
    assert (night.frames[-1].bets.stakes, night.skips, night.bust) == ({"place 6": 3000}, 1, False)
    assert playback("martingale", "2 2 2", rules=HouseRules(maximum=15)).net == -3000


def test_bust():
    night = playback("pass", "2 2 7 7", bankroll=12)
    assert (night.bust, night.net, len(night.frames)) == (True, -1000, 2)
    # $5 is the table minimum, but no proper stake on the 6.
    assert playback("place-6-8", "4 6", bankroll=5).bust
    assert not playback("pass", "4 5 6", bankroll=5).bust


def test_at_the_limit_bets_under_way_are_played_out_and_the_rest_come_down():
    source = "before each roll: bet 10 on pass and place 6, bet max odds on pass, bet 1 on small"
    night = playback(source, "4 9 6 4 2 3 5 9", limit=2)
    assert [frame.playing_out for frame in night.frames] == [False] * 2 + [True] * 5
    assert night.net == 100 * (10 + 60 + 30)
    assert playback("dont-pass", "12 7", limit=1).net == 0


def test_stops_are_on_the_net_and_no_rule_runs_after_one():
    assert playback("pass", "7 7 7 7", stop_win=10).net == 1000
    assert playback("pass", "2 2 2 2", stop_loss=10).net == -1000
    assert (
        playback("before each roll: bet 5 on field\nwhen field wins: bet 5 on put 4", "3 7", stop_win=5).net
        == 500
    )
    assert (
        playback("before each roll: if rolls is 1: leave, bet 50 on put 4\nbet 5 on field", "3 3 3").net
        == 500
    )
