"""An amount on a group says whether it is for each number, and older texts are upgraded to say so."""

import pytest

import core
from core.strategy.errors import ScriptError
from core.strategy.reading.passages import edited
from core.strategy.system import BUILT_IN, built_in, system_of
from core.strategy.writing.editor_support import mends_for
from core.strategy.writing.upgrade import with_each
from tests.helpers import playback

HEAD = "parameter size = 20\nremember wager = 11\nbefore each roll if point is on: "
# The cents that 50 sessions came to with the release of format version 1.
RELEASED = {
    "bet $30 on inside": -409400,
    "bet size on outside except the point": -184800,
    "bet wager * 2 rounded up on across": -423400,
    "bet 20 on buy outside and field": -186200,
    "bet 1 unit on inside, press inside by (3 + 3)": -245400,
    "bet 1 unit on inside, press inside by count of place bets": -248900,
    "lay to win $20 on lay outside": -168800,
    "bet 24 on hi lo, inside and hardways except 6": -473100,
    "bet 24 on hardways, outside, 6, hi lo and field except (4, 6)": -533600,
    "bet 24 on inside and hardways and field except (6, 8)": -259500,
    "bet 24 on inside except 5 and hardways except 6": -297000,
    "bet 24 on outside and inside and hardways except 4": -416800,
    "bet min(2 units, 25)on the inside bets": -302000,
}


def refusal(source):
    with pytest.raises(ScriptError) as refused:
        system_of(source, "test")
    return refused.value


def stakes(actions):
    bets = playback(HEAD + actions, "4 3").frames[-1].bets
    return {name: cents // 100 for name, cents in bets.stakes.items()}


def test_the_refusal_names_both_readings():
    error = refusal(HEAD + "bet $66 on inside")
    assert error.line == 3
    assert "'bet $66 each on inside' or 'spread $66 over inside'" in error.cause


@pytest.mark.parametrize("actions", RELEASED)
def test_an_amount_not_in_units_is_refused_and_either_mend_is_accepted(actions):
    source = HEAD + actions
    each, total = mends_for(source, refusal(source))
    assert system_of(edited(source, [each]), "a").source != system_of(edited(source, [total]), "b").source


@pytest.mark.parametrize(("actions", "cents"), RELEASED.items())
def test_an_upgraded_system_gives_what_it_gave(actions, cents, tmp_path):
    upgraded, path = with_each(HEAD + actions), tmp_path / "old.craps"
    assert with_each(upgraded) == upgraded
    path.write_text(upgraded)
    result = core.compare([path], sessions=50, rolls=40, seed=1, bankroll=2000, minimum=10, workers=1)
    assert round(result.strategies[0].mean_net * 5000) == cents


@pytest.mark.parametrize(
    "actions",
    [
        "bet size * wager units on inside",
        "bet step wager of (1 unit, 2 units) / 2 on across",
        "bet if net > 0 then unit + 2 units else 0 on outside",
        "bet 0 on inside",
        "bet max odds on come inside",
        "bet stake on inside on field",
        "bet 30 on place 6 and 8",
        "press inside",
    ],
)
def test_an_amount_with_one_meaning_is_accepted_and_left_alone(actions):
    assert with_each(HEAD + actions) == system_of(HEAD + actions, "test").source


@pytest.mark.parametrize("amount", ["1 unit + 5", "2 units / unit", "66 / 2 units", "min(rail, 1 unit)"])
def test_an_amount_only_partly_in_units_is_refused(amount):
    assert "for each number" in refusal(f"{HEAD}bet {amount} on inside").cause


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\u2028"])
def test_the_upgrade_changes_nothing_else(ending):
    text = "\ufeff# 🎲 bet 5 on inside\nbefore each roll:\n\tBET  $66{0}  On inside; bet 5{0} on across # x\n"
    text = text.replace("\n", ending)
    assert with_each(text.format("")) == text.format(" each")


def test_the_upgrade_leaves_broken_and_built_in_texts_alone():
    for source in ("", "before each roll: bet 66 on inside\nwhen", *(built_in(id).source for id in BUILT_IN)):
        assert with_each(source) == source


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("bet 66 each on inside", {"place 5": 66, "place 6": 66, "place 8": 66, "place 9": 66}),
        ("spread 66 over inside", {"place 5": 15, "place 6": 18, "place 8": 18, "place 9": 15}),
        ("spread 50 rounded up over inside", {"place 5": 15, "place 6": 18, "place 8": 18, "place 9": 15}),
        ("bet 30 on place 5 and 6, press inside by 11 in all", {"place 5": 35, "place 6": 36}),
        ("bet 30 on place 5 and 6, press inside by 11 rounded down each", {"place 5": 40, "place 6": 36}),
        ("lay to win 80 in all on lay outside", {"lay 4": 40, "lay 5": 30, "lay 9": 30, "lay 10": 40}),
        ("lay to win 7 rounded up on lay 5", {"lay 5": 12}),
    ],
)
def test_the_stakes_that_each_wording_makes(actions, expected):
    assert stakes(actions) == expected


def test_a_press_by_half_the_payout_is_rounded_to_a_proper_stake():
    source = (
        "after a point is set: bet 30 on place 6\nwhen place 6 wins: press by its payout / 2 rounded down"
    )
    assert playback(source, "4 6 3").frames[-1].bets.stakes == {"place 6": 4200}
