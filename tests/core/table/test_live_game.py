"""The buttons at the table: chips, undo, clear, repeat and changing the rules."""

from fractions import Fraction

import pytest

from core import HouseRules, IllegalBet
from core.table.casino import Casino
from core.table.live.game import LiveGame
from core.table.live.next_roll import next_roll
from core.table.live.spot_notes import spot_note
from core.table.seat import Seat
from tests.helpers import dice


def visit_after(*steps, rules=None, buy_in=100_000):
    game = LiveGame(Seat(rules or HouseRules(), buy_in))
    for step in steps:
        if isinstance(step, str):
            for roll in dice(step):
                game.roll(roll)
        else:
            game.bet(step[0], 100 * step[1])
    return game


def test_chips_respect_the_minimum():
    game = visit_after(rules=HouseRules(minimum=15))
    game.add_chip("pass", 500)
    assert game.seat.stake("pass") == 1500
    game.take_chip("pass", 100)
    assert game.seat.stake("pass") == 0


def test_undo_brings_back_odds_that_came_down_and_stops_at_the_roll():
    game = visit_after(("dont pass", 10), "4", ("dont pass odds", 60), ("dont pass", 0))
    game.undo()
    assert game.seat.view.stakes == {"dont pass": 1000, "dont pass odds": 6000}
    game.undo()
    with pytest.raises(IllegalBet, match="nothing to undo"):
        game.undo()


def test_maximum_odds_stop_at_the_rail():
    game = visit_after(("pass", 10), "6", ("come", 10), "4", buy_in=8000)
    game.maximum_odds()
    assert game.seat.view.stakes == {"pass": 1000, "pass odds": 5000, "come 4": 1000, "come odds 4": 1000}
    with pytest.raises(IllegalBet):
        game.maximum_odds()


def test_clear_leaves_contracts_and_repeat_says_what_it_could_not_make():
    game = visit_after(("pass", 10), "6", ("pass odds", 20), ("place 8", 12))
    assert "pass" in game.clear()
    assert game.seat.view.stakes == {"pass": 1000}
    game.undo()
    game.roll(*dice("7"))
    game.repeat()
    assert "Left out pass odds $20: there is no point yet." in game.dealer_said
    assert game.seat.view.stakes == {"pass": 1000, "place 8": 1200}


def test_rules_change_only_on_a_clear_felt_and_keep_the_game():
    game = visit_after(("field", 10), "4", ("place 6", 6))
    casino = Casino("Riverboat", HouseRules(crapless=True))
    game.move_to(casino)
    assert game.seat.rules == HouseRules() and "until the felt is clear" in game.waiting_words(casino)
    game.clear()
    game.move_to(casino)
    assert (game.casino, game.waiting_words(casino)) == (casino, "")
    assert (game.seat.point, game.seat.view.net, len(game.history)) == (4, 1000, 1)


def test_buying_in_again_keeps_the_net():
    game = visit_after(("field", 10), "7", buy_in=1000)
    assert game.broke
    game.buy_in(5000)
    assert (game.broke, game.seat.view.rail, game.seat.view.net) == (False, 5000, -1000)


def test_the_next_roll_splits_totals_only_where_faces_matter():
    prospects, mean = next_roll(visit_after("4", ("hard 6", 1), ("hop 3-4", 1)).seat)
    gains = {p.roll: (p.chance * 36, p.gain) for p in prospects}
    assert [gains[roll] for roll in ("6 hard", "6 easy", "7 (3-4)", "7 (1-6)", "8")] == [
        (1, 800),
        (4, -200),
        (2, 1400),
        (2, -200),
        (5, -100),
    ]
    assert mean == Fraction(-100, 36) + Fraction(-100, 9)


@pytest.mark.parametrize(
    ("steps", "dollars"),
    [
        ((("pass", 10), "7"), -10 * 7 / 495),
        ((("pass", 10), "4", ("pass odds", 30), "7"), -10 * 7 / 495),
        (("4", ("pass", 30), "4"), -10),
        (("4", ("come", 10), "6 6"), -10 * 7 / 495),
        (("4", ("place 6", 66), "6 6 7"), -3),
        (("4", ("buy 10", 60), "10"), -1),
    ],
)
def test_the_expected_net_is_the_edge_of_each_bet_decided(steps, dollars):
    assert visit_after(*steps).seat.expected == pytest.approx(100 * dollars)


def test_notes_name_the_proper_stake_and_the_reason():
    seat = visit_after(("pass", 5), "5", ("place 6", 10), ("pass odds", 5), ("buy 4", 10)).seat
    assert "$6 or $12" in spot_note(seat, "place 6").warning
    assert "$4 or $6" in spot_note(seat, "pass odds").warning
    assert "under $20" in spot_note(seat, "buy 4").warning
    assert "only on a come-out" in spot_note(seat, "dont pass").warning
    assert spot_note(seat, "place 6").facts.startswith(
        "Place 6, $10. Wins on 6, loses on 7. Pays 7:6, and costs $1.52"
    )
