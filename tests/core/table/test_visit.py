"""What a visit comes to, bet by bet."""

import json
from contextlib import suppress
from random import Random

import pytest

from core.game.dice import FAIR, ROLLS, Dice
from core.store.home import Home
from core.store.kinds.visits import past_visits
from core.store.table_state import game_of, state_of
from core.table.house_rules import HouseRules
from core.table.live.account import Account
from core.table.live.game import LiveGame
from core.table.live.visit import colour_up
from core.table.seat import Seat
from core.text.errors import InputError
from tests.helpers import dice


def played(rolls, calls, **rules):
    game = LiveGame(Seat(HouseRules(**rules), 100_000), "Downtown")
    for call, roll in zip(calls, dice(rolls), strict=True):
        if call:
            game.tell(call)
        game.roll(roll)
    return game


def rows(game):
    return list(colour_up(game, "today").report().grid("bets"))


def test_a_come_bet_is_one_row_wherever_it_travels():
    game = played("4 9 9 4", ["100 pass", "100 come", "", ""])
    assert sorted(rows(game)) == [("Come", 10_000, 10_000, -141), ("Pass", 10_000, 10_000, -141)]


def test_vig_paid_up_front_is_lost_with_the_bet_and_handed_back_with_it():
    lost = played("6 7", ["", "buy the 4 for 20"], vig="up front")
    assert rows(lost) == [("Buy 4", 2000, -2100, -100)]
    standing = played("6 5", ["", "buy the 4 for 20"], vig="up front")
    visit = colour_up(standing, "today")
    assert (visit.total.net, visit.returned, standing.seat.view.net) == (0, {"buy 4": 2000}, -100)
    assert visit.report().notes[0].endswith("$20 on buy 4, with the vig that you paid up front.")


@pytest.mark.parametrize("call", ["buy the 4 for 20", "buy the 4 for 25", "lay the 4 for 40"])
@pytest.mark.parametrize("rolls", ["6 4", "6 7"])
def test_a_bet_at_true_odds_costs_its_vig_up_front_whether_it_wins_or_loses(call, rolls):
    visit = colour_up(played(rolls, ["", call], vig="up front"), "today")
    assert visit.total.expected == pytest.approx(-100)


@pytest.mark.slow
@pytest.mark.parametrize("thrown", [FAIR, Dice.sevens(7, point_only=True)], ids=["fair", "loaded"])
def test_the_bets_add_up_to_the_whole_whatever_is_done(thrown):
    random = Random(1)
    game = LiveGame(Seat(HouseRules(vig="up front"), 10_000_000, thrown))
    names = [*game.seat.tables.compiled.rows, *["pass", "dont pass", "come", "dont come"] * 10]
    for _ in range(600):
        with suppress(InputError):
            random.choice(
                [
                    lambda: game.bet(random.choice(names), 100 * random.randrange(40)),
                    lambda: game.add_chip(random.choice(names), 2500),
                    lambda: game.take_chip(random.choice(names), 500),
                    lambda: game.roll(random.choice(ROLLS), typed=random.random() < 0.5),
                    game.maximum_odds,
                    game.undo,
                ]
            )()
        sums = [sum(total[at] for total in game.account.bets.values()) for at in range(3)]
        whole = [game.seat.tables.wagered[0], game.seat.view.net, game.seat.expected]
        assert sums == pytest.approx(whole, abs=1e-3)
    assert len(game.account.bets) > 20


def test_a_break_is_not_time_played():
    assert Account().after_wait(40).after_wait(3600).after_wait(20).seconds == 60


def test_a_game_from_before_accounts_were_kept_still_adds_up():
    state = json.loads(json.dumps(state_of(played("7", ["100 pass"]))))
    del state["account"], state["casino"]
    assert rows(game_of(state)) == [("Earlier bets", 10_000, 10_000, -141)]


def test_a_visit_is_stored_whole(tmp_path):
    visit = colour_up(played("4 9", ["100 pass", "25 field"]), "today")
    past_visits(Home(tmp_path)).add(visit)
    assert past_visits(Home(tmp_path, tell=pytest.fail)).entries == [visit]
