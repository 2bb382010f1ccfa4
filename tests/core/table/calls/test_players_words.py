"""Every call that players use is carried out as a dealer would, alone and with its words mixed."""

import random
import re

import pytest

from core import Table
from core.game.dice import Roll
from core.table.house_rules import HouseRules
from core.table.live.game import LiveGame
from core.table.names import every_bet
from core.table.seat import Seat
from core.table.vocabulary import NUMBER_WORDS
from core.text.errors import InputError

INSIDE = {"place 5": 15, "place 6": 18, "place 8": 18, "place 9": 15}
USUAL = {"pass": 15, "hard 6": 5} | INSIDE
WORDS = {number: word for word, number in NUMBER_WORDS.items()}


def table_with(bets, point=(1, 3), **rules):
    table = Table(5000, {"minimum": 15} | rules)
    table.roll(*point)
    for name, dollars in bets.items():
        table.bet(name, dollars)
    return table


def after(call, bets=USUAL, **rules):
    table = table_with(bets, **rules)
    table.tell(call)
    return table.bets


def changed(changes, bets=USUAL):
    return {name: dollars for name, dollars in (bets | changes).items() if dollars}


def each(dollars, kind, *numbers):
    return {f"{kind} {number}": dollars for number in numbers}


ROWS = [
    ("press my six and eight|press 6 8|take the 6 and 8 to 36", each(36, "place", 6, 8)),
    ("ten dollar world|dime whirl|world for two nickels", {"world": 10}),
    ("nickel yo|5 eleven|five on the 11|yo for a nickel", {"eleven": 5}),
    ("buy the ten for a quarter|buy 25 on the 10|twenty-five buy ten", {"buy 10": 25}),
    ("20 on the line|the line for twenty dollars", {"pass": 20}),
    ("30 behind the line|odds 30|double odds|2x odds|30 odds on the 4", {"pass odds": 30}),
    ("full odds|max odds|full odds behind the line", {"pass odds": 45}),
    ("take me down", dict.fromkeys([*INSIDE, "hard 6"], 0)),
    ("take down my nine|take the 9 down", {"place 9": 0}),
    ("make the 6 look like 42|take the 6 to 42|make my six look like forty two", {"place 6": 42}),
    ("down to 18 on the 6|18 each on the 6 and 8|66 inside|regress to the minimum", {}),
    ("another 6 on the 6|add 6 to the 6|go up a unit on the 6|go up unit on 6", {"place 6": 24}),
    ("press the 6 up one unit|press the 6 one unit|press the six a unit|press 6 unit", {"place 6": 24}),
    ("press the 6", {"place 6": 36}),
    ("move my 5 to the 10", {"place 5": 0, "place 10": 15}),
    ("move the 6 to the 4", {"place 6": 0, "place 4": 20}),
    ("move the hard 6 to the 8", {"hard 6": 0, "hard 8": 5}),
    ("no 10 for 40|40 against the 10|lay 40 against the ten|forty no ten", {"lay 10": 40}),
    ("5 horn high yo|nickel horn high eleven", {"horn high 11": 5}),
    ("2 crap check", {"any craps": 2}),
    ("4 hop the hard ways", each(1, "hop", "2-2", "3-3", "4-4", "5-5")),
    ("3 hop the eights|a dollar each hop the 8s", each(1, "hop", "2-6", "3-5", "4-4")),
    ("3 hop the sevens", each(1, "hop", "1-6", "2-5", "3-4")),
    ("2 on the 12|two twelve|two dollar midnight", {"twelve": 2}),
    ("1 aces|dollar snake eyes", {"two": 1}),
    ("1 ace deuce", {"three": 1}),
    ("2 hi lo", {"two": 1, "twelve": 1}),
    ("3 three way craps|three 3-way craps", {"two": 1, "three": 1, "twelve": 1}),
    ("5 each hard 6 and 8", {"hard 8": 5}),
    ("$96 across", each(15, "place", 4, 10)),
    ("1 yo, 2 twelve and press the 6", {"eleven": 1, "twelve": 2, "place 6": 36}),
    ("press inside to 110|another 44 inside", each(25, "place", 5, 9) | each(30, "place", 6, 8)),
    ("press everything except the 6", each(30, "place", 5, 9) | {"place 8": 36}),
]


@pytest.mark.parametrize(("calls", "changes"), ROWS)
def test_a_call_makes_these_changes_and_no_others(calls, changes):
    for call in calls.split("|"):
        assert after(call) == changed(changes), call


def test_a_seeded_mix_of_amounts_numbers_and_verbs():
    rng = random.Random(24)
    forms = [
        ("make {bet} look like {amount}", False),
        ("take {bet} to {amount}", False),
        ("press {bet} to {amount}", False),
        ("down to {amount} on {bet}", False),
        ("{amount} on {bet}", False),
        ("{bet} for {amount}", False),
        ("another {amount} on {bet}", True),
        ("add {amount} to {bet}", True),
        ("press {bet} by {amount}", True),
    ]
    for _ in range(300):
        form, adds = rng.choice(forms)
        number = rng.choice([4, 5, 6, 8, 9, 10])
        kind = rng.choice(["place", "buy", "lay"])
        dollars = rng.randrange(
            30 if form.startswith("press") else 15, 31 if form.startswith("down") else 100
        )
        said_number = rng.choice([number, WORDS[number]])
        bet = f"{rng.choice(['the', 'my', ''])} {rng.choice([kind, ''])} {said_number}"
        spelt = WORDS[dollars]
        amount = rng.choice([dollars, f"${dollars}", spelt, spelt.replace(" ", "-"), f"{spelt} dollars"])
        call = form.format(bet=bet, amount=amount) + rng.choice(["", " please", ", please!"])
        name = f"{kind} {number}"
        assert after(call, {name: 30}) == {name: dollars + 30 if adds else dollars}, call


@pytest.mark.parametrize(
    "call",
    [
        "press the 6 to 24",
        "go up to 6 on the 6",
        "take the 6 up to 18",
        "down to 60 on the 6",
        "6 down to 42",
    ],
)
def test_a_stake_never_moves_against_the_word_that_was_said(call):
    with pytest.raises(InputError, match=r"You have \$30 there, so that is a"):
        after(call, {"place 6": 30})


def test_every_bet_can_be_made_by_its_name():
    table = table_with({})
    for name in every_bet():
        by_name, by_call = table_with({}), table_with({})
        try:
            by_name.bet(name, 20)
        except InputError:
            continue
        by_call.tell(f"20 {name}")
        assert by_call.bets == by_name.bets != table.bets


@pytest.mark.parametrize(("name", "dollars"), [("lay 4", 40), ("buy 4", 20)])
def test_a_bare_number_is_the_bet_that_stands_on_it(name, dollars):
    assert after("press the 4 to 80", {name: dollars}) == {name: 80}


@pytest.mark.parametrize(
    "call", ["press the 4 to 80", "take down the 4", "80 on the 4", "move the 4 to the 5"]
)
def test_two_bets_on_a_number_ask_which(call):
    with pytest.raises(InputError, match=r"Which .* buy 4 or lay 4"):
        after(call, {"buy 4": 20, "lay 4": 40})


def test_totals_on_an_empty_felt():
    assert after("81 across", {}) == INSIDE | {"place 10": 15}
    assert after("78 across except the point", {}, point=(3, 3)) == each(15, "place", 4, 5, 9, 10) | {
        "place 8": 18
    }
    assert after("40 outside", {}, minimum=10) == each(10, "place", 4, 5, 9, 10)
    assert after("15 on the 12", {}, crapless=True) == {"place 12": 15}


@pytest.mark.parametrize("call", ["regress to 66 inside", "regress to the minimum", "regress inside a unit"])
def test_regress(call):
    assert after(call, USUAL | each(20, "place", 5, 9) | each(24, "place", 6, 8)) == USUAL


def test_take_me_down_leaves_the_odds_behind_the_line():
    assert after("take me down", USUAL | {"pass odds": 30}) == {"pass": 15, "pass odds": 30}


@pytest.mark.parametrize(("verb", "dollars"), [("power press", 42), ("half press", 24), ("parlay", 36)])
def test_a_press_with_the_last_payout_spends_it_once(verb, dollars):
    table = table_with(USUAL)
    table.roll(2, 4)
    table.tell(f"{verb} the 6")
    table.tell(verb)
    assert table.bets["place 6"] == dollars
    table.roll(1, 2)
    with pytest.raises(InputError, match="paid nothing on place 6"):
        table.tell(f"{verb} the 6")


@pytest.mark.parametrize("off", ["turn me off", "off", "everything off", "all off"])
@pytest.mark.parametrize("on", ["I'm working", "turn me on", "bets on"])
def test_off_and_on(off, on):
    table = table_with(USUAL)
    table.tell(off)
    assert table.roll(4, 4).gain == 0
    table.tell(on)
    assert table.roll(4, 4).gain == 21


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("no 4", "'$15 lay 4'"),
        ("horn high yo", "horn high 11"),
        ("70 inside", "$66 or $88"),
        ("press the 6 and 8 for 30", "'press the 6 one unit'"),
        ("move it over", "'move my 5 to the 10'"),
        ("regress a bit", "'regress to the minimum'"),
        ("5 hard 9", "4, 6, 8 or 10"),
        ("-5 yo", "does not understand"),
        ("press the 6, 5000 field", "Field"),
    ],
)
def test_a_refusal_changes_nothing_and_guesses_no_bet(call, words):
    table = table_with(USUAL)
    with pytest.raises(InputError, match=re.escape(words)) as refusal:
        table.tell(call)
    assert "Did you mean" not in str(refusal.value)
    assert table.bets == USUAL


def test_the_dealer_names_a_vig_that_is_paid_up_front_or_handed_back():
    game = LiveGame(Seat(HouseRules(vig="up front"), 100_000))
    game.tell("buy the 4 for 100")
    assert game.dealer_said.endswith("That is $100 more at stake. The vig is $5, up front.")
    assert game.proposal("take down the 4").endswith("That is $100 less at stake. You get $5 of vig back.")


def test_the_dealer_says_what_he_would_do_and_what_he_did():
    game = LiveGame(Seat(HouseRules(minimum=15), 100_000))
    bets = "bet $15 each on place 5 and 9, $18 each on place 6 and 8. That is $66 more at stake."
    assert game.proposal("66 inside") == f"The dealer would {bets}"
    assert not game.seat.view.stakes
    game.tell("66 inside")
    assert game.dealer_said == f"The dealer {bets}"
    game.roll(Roll(1, 3))
    assert not game.dealer_said
