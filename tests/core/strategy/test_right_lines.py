"""An error in a system's text shows a right line of the kind that was being written."""

import random

import pytest

from core.strategy.errors import ScriptError
from core.strategy.reading.right_lines import RIGHT_LINES
from core.strategy.system import system_of

RULE = "before each roll: "
# What a player typed, by how the right line for it starts.
ACTIONS = {
    "bet $18": [
        "bet 15 pass",
        "bet pass 15",
        "bet on the pass line",
        "place 6 for 18",
        "$15 on pass",
        "bet 18 on the 6",
        "put 5 on the field",
        "bet 10% of bankroll on pass",
        "bet 5 on field and",
    ],
    "bet 2x odds": ["take max odds", "bet double odds on pass", "bet 2x odds", "lay full odds"],
    "lay to win": ["lay 40 against the 4"],
    "spread": ["spread 66 inside"],
    "press": ["press to 24", "press it", "double the bet", "bet 15 on pass, press 6 to 24"],
    "regress": ["reduce inside to 44"],
    "take down": ["take everything down", "pull the 6"],
    "call": ["turn bets off", "call off inside"],
    "if net is at least $100": ["stop", "quit if net > 100", "leave when up 100"],
    "if the point": ["if net > 100 then leave", "if point is not on: leave", "if bankroll => 500: leave"],
    "set": ["hits = hits + 1", "set hits = 0"],
    "for each": ["for n in inside: bet 5 on place n"],
}
LINES = {
    "when place 6 or": [
        "when 6 or 8 wins: press",
        "when place 6 hits: press",
        "after a win: press",
        "if pass wins: leave",
        "when place 6 wins or place 8 wins: press",
        "when place 6 wins press",
        "after 2 hits: regress",
    ],
    "before each roll": [
        "when point is on: bet 5 on come",
        "on the come out: bet 5 on pass",
        "come out: bet 5 on pass",
        "every roll: bet 5 on field",
        "before each roll",
    ],
    "after a point is set": ["when the point is established: bet 5 on come"],
    "after each roll if the total": ["when a 6 is rolled: press"],
    "after a seven-out": ["after 7 out: leave"],
    "after each roll if the total is 7": [
        "before each roll if 7 is rolled: leave",
        "after each roll if 7: leave",
        "after each roll if 7 rolls: leave",
    ],
    "after a point is made": ["after each roll if point is made: leave"],
    "if the point is on": ["after each roll if point: leave"],
    "when pass loses: bet 2 * its stake on pass": ["when pass loses: double it"],
    "when don't pass loses: bet 2 * its stake on don't pass": ["when don't pass loses:\n  press it"],
    "when place 8 wins: press": ["when place 8 wins: double it"],
    "name": ["name My system", "name: 'Mine'"],
    "parameter": ["parameter size 2"],
    "remember": ["remember hits", "let x = 0"],
}
MISTAKES = [(RULE + text, start) for start, texts in ACTIONS.items() for text in texts]
MISTAKES += [(text, start) for start, texts in LINES.items() for text in texts]


def cause_of(source):
    with pytest.raises(ScriptError) as raised:
        system_of(source, "")
    return raised.value.cause


@pytest.mark.parametrize(("source", "start"), MISTAKES)
def test_a_mistake_is_shown_a_line_of_its_kind(source, start):
    assert f"Here is a right line: {start}" in cause_of(source)


@pytest.mark.parametrize("line", RIGHT_LINES)
def test_every_right_line_is_right(line):
    above = "remember hits = 0\nremember ladder = empty list\nwhen place 6 wins:\nif hits is 1: leave\n"
    assert system_of(above + line, "").source.endswith(line)


@pytest.mark.parametrize("text", ["stop", "lay 40 against the 4", "take max odds", "let x = 0"])
def test_a_word_that_is_spelt_right_gets_no_spelling_hint(text):
    assert "Did you mean" not in cause_of(RULE + text)


@pytest.mark.parametrize("source", [source for source, _ in MISTAKES if source.startswith(("when", "after"))])
def test_a_line_made_from_the_players_words_is_right(source):
    line = cause_of(source).partition("right line: ")[2]
    assert system_of(f"{RULE}bet 15 on pass\n{line}", "").source.endswith(line)


@pytest.mark.parametrize("condition", ["point is 6 or 8", "point=6 or 8", "point IS 6 OR 8"])
def test_one_of_several_numbers_is_mended_in_the_players_own_line(condition):
    mended = "before each roll if point is in (6, 8): bet 10 on field"
    assert cause_of(f"before each roll if {condition}: bet 10 on field").endswith(mended)
    assert system_of(mended, "").source == mended


def test_a_variable_may_be_named_for_what_has_happened():
    assert system_of("remember made = 0\nafter each roll if total is made: leave", "mine").name == "mine"


@pytest.mark.parametrize("source", [RULE + "bet 10 on the feild", "befor each roll: leave"])
def test_a_slip_of_spelling_gets_its_spelling_and_no_example(source):
    assert cause_of(source).endswith("'?")


def test_the_whole_phrase_is_quoted_when_its_first_word_is_right():
    assert cause_of("after a win: press").startswith("'after a win' does not fit here.")


def test_any_jumble_of_words_is_read_or_refused_in_words():
    chance = random.Random(1)
    words = [*" ".join(RIGHT_LINES).split(), '""', "\n", ":", ","]
    for _ in range(300):
        assert cause_of(" ".join(chance.choices(words, k=chance.randrange(1, 9))) + " ?")
