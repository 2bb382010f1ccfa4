"""Five built-in systems bet and win as those of crapssim, an independent simulator, do on the same dice."""

import random

import crapssim
import pytest
from crapssim.strategy import examples

from core import HouseRules
from core.game.dice import ROLLS
from tests.helpers import playback

BANKROLL = 100_000
RULES = HouseRules(field_12=2)  # crapssim's field pays double on the 12
PAIRS = [
    ("hammerlock", 5, examples.HammerLock(5)),
    ("squeeze-play", 5, examples.SqueezePlay()),
    ("double-tap", 10, examples.DoubleTap(10)),
    ("risk-12", 5, examples.Risk12(5)),
    ("risk-12", 15, examples.Risk12(15)),
    ("place-6-8-two-come", 5, examples.Place682Come(5, 6, 5)),
]


def their_nets(strategy, rolls):
    """Return the net in cents after each roll."""
    table = crapssim.Table()
    player = table.add_player(BANKROLL, strategy)
    nets = []
    for roll in rolls:
        table.fixed_run([tuple(map(int, roll.split("-")))])
        nets.append(round(100 * (player.bankroll + player.total_bet_amount - BANKROLL)))
    return nets


def our_nets(id, unit, rolls):
    frames = playback(id, " ".join(rolls), unit=unit, rules=RULES, bankroll=BANKROLL).frames
    return [frame.left.net for frame in frames]


@pytest.mark.parametrize(("id", "unit", "strategy"), PAIRS)
@pytest.mark.slow
def test_the_net_is_the_same_after_every_roll(id, unit, strategy):
    rolls = [str(roll) for roll in random.Random(id).choices(ROLLS, k=600)]
    assert our_nets(id, unit, rolls) == their_nets(strategy, rolls)


def test_double_tap_stops_pressing_a_number_after_its_sixth_hit():
    rolls = ["2-2", *["2-4"] * 10, "3-4"]
    assert our_nets("double-tap", 10, rolls) == their_nets(examples.DoubleTap(10), rolls)
