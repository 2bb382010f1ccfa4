"""A system's rules in dollars: their words, and that the dollars are those that the engine bets."""

import random
import re

import pytest

from core.game.dice import ROLLS
from core.sessions.in_dollars import rules_in_dollars
from core.sessions.playback import play_back
from core.sessions.setup import setup_of
from core.strategy.combine import combined
from core.strategy.playing.player import Deed
from core.strategy.system import BUILT_IN, built_in, system_of
from core.strategy.writing.recipes import BASES, PROGRESSIONS, Recipe
from core.text.formatting import money
from core.work.jobs import finish

TABLES = [
    {"minimum": 5, "odds": 1},
    {"minimum": 15},
    {"minimum": 25, "odds": 10, "maximum": 200},
    {"minimum": 7, "odds": 5},
    {"minimum": 10, "odds": 0},
]
# Their stakes have no end, so their rules say how to work them out.
OPEN_ENDED = ("martingale", "paroli", "dalembert", "fibonacci", "oscars-grind", "labouchere")


def at(rules=None, **terms):
    return setup_of(rules or {"minimum": 15}, **{"bankroll": 10_000_000, "rolls": 120, "seed": 1} | terms)


def told(source, rules=None, **terms):
    return rules_in_dollars(system_of(source, "mine"), at(rules, **terms))


def check_against_the_engine(system, setup, *, all_stated):
    """Every stake that is made is told with its dollars, and stands in its rule beside the bet's number."""
    chance = random.Random(3)
    night = finish(play_back(system, setup, lambda _: chance.choice(ROLLS).code))
    assert night.frames
    for frame in night.frames:
        for move in (*frame.before, *frame.after):
            if move.deed is not Deed.STAKE or move.stake in (0, move.before):
                continue
            dollars = re.escape(money(move.stake)) + r"(?!,?\d)"
            assert re.search(dollars, night.teller.tell([move])[0].words)
            rule = night.teller.orders[move.place].words
            if not all_stated or rule.startswith("press"):
                continue
            number = re.search(r"\d+", move.name)
            number = number[0] if number else frame.bets.point if "odds" in move.name else None
            # The amount's own list of numbers runs up to the next amount.
            where = rf" (?:on|against) the [^$]*\b{number}\b| in odds|$"
            beside = rf"{dollars}(?:(?:,| or) \$[\d,]*\d)*(?: each)?(?:{where})"
            assert re.search(beside if number else dollars, rule), (move, rule)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_stated_dollars_are_those_that_the_engine_bets(name):
    for rules in TABLES:
        check_against_the_engine(built_in(name), at(rules), all_stated=name not in OPEN_ENDED)


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_built_in_is_told_in_code(name):
    words = " ".join(rules_in_dollars(built_in(name), at()))
    assert "$" in words and not re.search(r"\b(units?|size|step|mod|its|line \d)\b|[*/_=<>\[]", words)


@pytest.mark.slow
@pytest.mark.parametrize("base", BASES)
def test_the_recipes_are_told_as_they_bet(base):
    for progression in PROGRESSIONS:
        system = Recipe(base, progression, 16, win=5000, in_dollars=True).system
        is_fixed = progression == "flat" or (progression == "1-3-2-6" and "odds" not in base)
        check_against_the_engine(system, at(rolls=40), all_stated=is_fixed)


def test_odds_are_given_for_each_point():
    assert rules_in_dollars(built_in("pass-odds").with_values({"size": 2}), at(unit=10)) == [
        "On the come-out, bet $20 on pass.",
        "With a point on, take full odds on pass: behind $20, that is $60 on the 4 or 10, $80 on the 5 or 9 "
        "and $100 on the 6 or 8.",
    ]


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        ("60", "lay $60 in odds on don't pass."),
        ("max odds", "lay $180 in odds on don't pass (full odds)."),
        ("900", "lay $180 in odds on don't pass (the most allowed)."),
    ],
)
def test_odds_that_are_the_same_on_every_point_are_given_once(odds, words):
    source = f"before each roll: bet 30 on dont pass\nif point is on: bet {odds} on dont pass odds"
    assert told(source)[0].endswith(words)


def test_a_move_is_told_with_the_verb_of_its_bet():
    system = system_of("before each roll: bet 20 on buy 5, bet 40 on lay 10", "")
    night = finish(play_back(system, at(rolls=1), lambda _: ROLLS[0].code))
    moves = [move for frame in night.frames for move in frame.before][:2]
    assert [each.words for each in night.teller.tell(moves)] == [
        "Before each roll, buy the 5 for $20.",
        "Before each roll, lay $40 against the 10.",
    ]


def test_a_progression_has_its_rule_and_an_example_within_the_maximum():
    rules = rules_in_dollars(built_in("martingale"), at({"minimum": 15, "maximum": 200}))
    assert "When pass loses, set the wager to twice that bet." in rules
    assert rules[-1].endswith(
        "keeps losing from the start, the bets go $15, $30, $60, $120, $200, $200, $200."
    )


def test_systems_played_together_are_told_under_their_names():
    both = combined([built_in("field").with_values({"size": 2}), built_in("place-6-8")])
    assert rules_in_dollars(both, at()) == [
        "Field: Before each roll, bet $30 on the field.",
        "Place 6 and 8: With a point on, place $18 each on the 6 and 8.",
    ]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("bet 10 on field", "skip the field, since $10 is under the minimum"),
        ("bet 9000 on place 6", "place $4,998 on the 6"),
        ("bet 20.9 on field", "bet $20 on the field"),
        ("spread 70 over inside", "place $15 each on the 5 and 9, and $18 each on the 6 and 8"),
        ("bet 3 on three way craps", "bet $1 each on two, three and twelve"),
        ("lay to win 20 on lay 4", "lay $40 against the 4"),
        ("bet 20 on buy 5", "buy the 5 for $20"),
        ("bet 20 on buy 4 and 10", "buy the 4 and 10 for $20 each"),
        ("bet 20 on buy the point", "buy the point for $20"),
        ("bet 60 on lay the point", "lay $60 against the point"),
        (
            "bet 30 on place 6, buy 4 and lay 10",
            "place $30 on the 6, and buy the 4 for $30, and lay $30 against the 10",
        ),
        ("bet 5 on pass and hard 8", "bet $5 on the hard 8, and skip pass, since $5 is under the minimum"),
        ("take down lay 4 and 10", "take down the lay bets against the 4 and 10"),
        ("call buy 4 off", "turn the buy bet on the 4 off"),
        ("bet 1 unit on outside except 4", "place $15 each on the 5, 9 and 10"),
        ("bet 30 on place the point", "place $30 on the point"),
        (
            "bet rail / 10 on field",
            "bet the money in your rail divided by 10 (in whole dollars) on the field",
        ),
        ("if net is at most -50: leave", "if you are $50 or more behind, leave the table"),
        ("if 1 is 2: leave\notherwise: take down everything", "take down all your bets"),
        ("bet 1 / 0 on field", "bet 1 divided by 0 (in whole dollars) on the field"),
    ],
)
def test_an_action_is_told_as_the_table_would_take_it(action, words):
    assert told(f"before each roll:\n{action}")[0] == f"Before each roll, {words}."
