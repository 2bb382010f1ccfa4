"""Max odds is the largest stake within the limit that is paid in full."""

import pytest

from core import HouseRules, IllegalBet, Table
from tests.helpers import playback


@pytest.mark.parametrize(
    ("bet", "flat", "odds", "point", "rounding", "stake"),
    [
        ("pass", 5, 5, 5, "dollar", 24),
        ("pass", 5, 5, 5, "cent", 25),
        ("pass", 5, 5, 4, "dollar", 25),
        ("pass", 7, 2, 6, "dollar", 10),
        ("dont pass", 5, 5, 5, "dollar", 36),
        ("dont pass", 7, 2, 6, "dollar", 12),
    ],
)
def test_the_table_and_a_system_agree(bet, flat, odds, point, rounding, stake):
    rules = HouseRules(minimum=5, odds=odds, rounding=rounding)
    table = Table(1000, rules)
    table.bet(bet, flat)
    table.roll(2, point - 2)
    table.tell("max odds")
    assert table.bets[f"{bet} odds"] == stake
    night = playback(
        f"before each roll: bet {flat} on {bet}, bet max odds on {bet}", f"{point} 3", rules=rules
    )
    assert night.frames[-1].bets.stakes[f"{bet} odds"] == 100 * stake


def test_come_odds_go_by_their_own_number():
    source = "before each roll: if point is on: bet 5 on come, bet max odds on come"
    night = playback(source, "6 9 3", rules=HouseRules(minimum=5, odds=5))
    assert night.frames[-1].bets.stakes["come odds 9"] == 2400


def test_a_short_rail_takes_what_is_paid_in_full_and_the_rest_may_be_named():
    table = Table(22, HouseRules(minimum=5, odds=5))
    table.bet("pass", 5)
    table.roll(2, 3)
    table.tell("max odds")
    assert table.bets["pass odds"] == 16
    with pytest.raises(IllegalBet, match="paid in full"):
        table.tell("max odds")
    table.bet("pass odds", 17)
    assert table.rail == 0
