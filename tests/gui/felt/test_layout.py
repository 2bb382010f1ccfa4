import pytest

from core.game.dice import Roll
from core.table.bets import bets_of
from core.table.house_rules import HouseRules
from core.table.record import View
from core.table.seat import Seat
from core.table.side_bets.definitions import SIDE_BETS
from gui.felt import places
from gui.felt.felt import Felt


def laid(qtbot, layout=places.WHOLE, **rules):
    felt = Felt(playable=True, layout=layout)
    qtbot.addWidget(felt)
    felt.set_rules(HouseRules(**rules))
    put_down(felt, {})
    felt.show()
    return felt


def put_down(felt, stakes):
    felt.present(View(6, stakes, frozenset(), {}, 0, 0, 0))


def test_the_simple_felt_takes_dont_come_all_the_way(qtbot):
    felt = laid(qtbot, places.SIMPLE)
    put_down(felt, {"dont come": 500, "dont come 4": 500, "dont come odds 4": 1000})
    assert felt.spots["dont come odds 4"].shown.stake == 1000
    assert "hard 8" not in felt.spots and not felt.more_button.isVisible()


def test_put_and_place_to_lose_are_shown_when_asked_for(qtbot):
    felt = laid(qtbot)
    rare = {"put 6", "put odds 6", "place to lose 4"}
    assert not rare & set(felt.spots)
    felt.more_button.click()
    assert rare <= set(felt.spots)
    felt.more_button.click()
    assert not rare & set(felt.spots)


def test_a_put_bet_brings_its_box_which_cannot_be_hidden_under_it(qtbot):
    felt = laid(qtbot)
    put_down(felt, {"put 6": 500})
    assert felt.spots["put 6"].shown.stake == 500 and not felt.more_button.isEnabled()
    put_down(felt, {})
    assert "put 6" in felt.spots and felt.more_button.isEnabled()


@pytest.mark.parametrize("crapless", [False, True])
def test_every_bet_has_one_place_and_no_two_overlap(crapless):
    rules = HouseRules(side_bets=tuple(SIDE_BETS), crapless=crapless)
    every = list(places.WITH_RARE_BETS.places(rules))
    assert sorted(place.name for place in every) == sorted(bets_of(rules))
    for at, place in enumerate(every):
        for other in every[:at]:
            if place.panel == other.panel or not (place.panel and other.panel):
                assert not place.box.adjusted(0.1, 0.1, -0.1, -0.1).intersects(other.box)


def test_only_the_side_bets_on_offer_have_spots(qtbot):
    felt = laid(qtbot, side_bets=("small",))
    assert {"fire", "small", "tall", "all", "repeater 2", "low dice"} & set(felt.spots) == {"small"}
    assert list(felt.panels) == [places.CENTRE, places.HOPS]


def test_a_repeater_turns_to_its_panel_and_shows_how_far_it_has_got(qtbot):
    felt = laid(qtbot, side_bets=("repeaters",))
    seat = Seat(HouseRules(side_bets=("repeaters",)), 10_000)
    seat.bet("repeater 4", 500)
    seat.roll(Roll(1, 3))
    felt.present(seat.view)
    assert felt.spots["repeater 4"].isVisible()
    assert felt.spots["repeater 4"].shown.progress == "1 of 4"
