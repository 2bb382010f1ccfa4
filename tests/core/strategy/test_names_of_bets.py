"""One list of names serves the dealer, systems and scripts, and no hint offers another bet."""

import re

import pytest

from core import InputError, Table
from core.strategy.errors import ScriptError
from core.strategy.playing.program import Program
from core.table.calls.grammar import calls_in
from core.table.calls.targets import Targets
from core.table.house_rules import HouseRules
from core.table.names import BET_NAMES, KIND_NAMES, bets_called, every_bet, find_bet
from core.table.seat import Seat
from core.table.side_bets.definitions import SIDE_BETS
from tests.helpers import playback

RULES = HouseRules(side_bets=tuple(SIDE_BETS))
SEAT = Seat(RULES, 10**6)


def every_name():
    yield from ((said, bets_called(said)) for said in BET_NAMES)
    for said, kind in KIND_NAMES.items():
        for bet in SEAT.tables.compiled.bets:
            if bet.kind == kind and bet.number:
                yield f"{said} {bet.number}", (bet.name,)


def dealers_bets(said):
    (call,) = calls_in(f"$60 on {said}")
    return set(Targets(SEAT, (), standing=False).named(call.bets))


def systems_bets(said):
    return Program(f"before each roll: bet 60 each on {said}").bets


def test_every_name_means_the_same_bets_everywhere():
    for said, bets in every_name():
        hyphened = re.sub("(?<=[a-z])(?<!the) (?!the)(?=[a-z])", "-", said)
        for typed in {said, f"the {hyphened.title()}"}:
            assert dealers_bets(typed) == systems_bets(typed) == set(bets), typed
            if len(bets) == 1:
                assert find_bet(typed, RULES).name == bets[0]


def test_every_bet_is_on_the_list():
    named = {bet for _, bets in every_name() for bet in bets}
    assert named == set(every_bet()) & set(SEAT.tables.compiled.rows)


def stakes_of(source):
    return {name: cents // 100 for name, cents in playback(source, "4").frames[-1].bets.stakes.items()}


@pytest.mark.parametrize(
    ("action", "stakes"),
    [
        ("bet 5 on horn high yo", {"horn high 11": 5}),
        ("bet 1 on easy 4, acey-deucey and hop the easy 10", {"hop 1-3": 1, "three": 1, "hop 4-6": 1}),
        ("bet 2 on easy 6", {"hop 1-5": 1, "hop 2-4": 1}),
        ("bet 3 on 3-way craps", {"two": 1, "three": 1, "twelve": 1}),
        ("bet a hundred and twenty on no 4 and 10", {"lay 4": 120, "lay 10": 120}),
        ("bet 10 on the line bet", {"pass": 10}),
    ],
)
def test_a_system_makes_the_bet(action, stakes):
    assert stakes_of(f"before each roll: {action}") == stakes


@pytest.mark.parametrize("name", ["line", "no", "against", "easy", "odds", "behind", "hundred", "yo"])
def test_a_system_may_still_declare_these_words(name):
    rule = f"bet {name} on field, bet stake on field-{name} + 5 on horn high {name}"
    assert stakes_of(f"parameter {name} = 12\nbefore each roll: {rule}") == {"field": 12, "horn high 12": 5}


@pytest.mark.parametrize("said", ["easy 4 and 10", "horn high yo and 12", "hop 3-7", "hop 11", "no bets"])
def test_words_that_make_no_name_are_refused(said):
    with pytest.raises(ScriptError):
        Program(f"before each roll: take down {said}")


def refusals(said):
    for attempt in (systems_bets, dealers_bets, lambda said: Table().bet(said, 5)):
        with pytest.raises(InputError) as refusal:
            attempt(said)
        yield str(refusal.value)


@pytest.mark.parametrize(
    "said", ["acey", "acey doosy", "easy 5", "iron cross", "hardway 6", "fine", "little joe"]
)
def test_no_hint_offers_another_bet(said):
    for refusal in refusals(said):
        assert "Did you mean" not in refusal


@pytest.mark.parametrize(
    ("said", "meant"), [("acey-ducey", "acey deucey"), ("feild", "field"), ("plase 6", "place 6")]
)
def test_a_slip_of_spelling_is_mended(said, meant):
    for refusal in refusals(said):
        assert f"Did you mean '{meant}'?" in refusal
