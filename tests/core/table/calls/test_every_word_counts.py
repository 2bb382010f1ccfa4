"""The dealer uses every word of a call or refuses it, and asks where words have two meanings."""

import random
import re

import pytest

from core import IllegalBet, InputError, Table
from core.table.calls.call import Question
from core.table.vocabulary import NUMBER_WORDS, spelt_number

BOX = (4, 5, 6, 8, 9, 10)


def place(dollars, *numbers):
    return {f"place {number}": dollars for number in numbers}


def table_with(bets, minimum=5):
    table = Table(50_000, {"minimum": minimum})
    table.roll(1, 3)
    for name, dollars in bets.items():
        table.bet(name, dollars)
    return table


def outcome(call, bets):
    """The bets after a call, or None if it is refused."""
    table = table_with(bets)
    try:
        table.tell(call)
    except InputError:
        assert table.bets == bets, call
        return None
    return table.bets


@pytest.mark.parametrize(
    ("bets", "calls", "changes"),
    [
        ({}, "12 dollar six and eight|12 6 and 8|24 total on the 6 and 8", place(12, 6, 8)),
        ({}, "$30 5 and 9|30 each on the 5 and 9|6 units on the 5 and 9", place(30, 5, 9)),
        ({}, "18 on the 6 and 8|place the 6 and 8 for 18|six and eight 18", place(18, 6, 8)),
        ({}, "17 on the 5, 6 and 8", place(5, 5) | place(6, 6, 8)),
        ({}, "a hundred on the four|one hundred dollars on the 4|the four for a hundred", place(100, 4)),
        ({}, "two hundred fifty on the five|two hundred and fifty on the 5", place(250, 5)),
        ({}, "fifteen hundred on the 6|one thousand five hundred on the 6", place(1500, 6)),
        ({}, "three way craps 3", {"two": 1, "three": 1, "twelve": 1}),
        ({}, "hard 6 5|hard six five", {"hard 6": 5}),
        ({}, "hard 6 5 and hard 8 5|5 hard 6 and 8|5 on the hard 6 and 8", {"hard 6": 5, "hard 8": 5}),
        ({}, "pass line 25", {"pass": 25}),
        ({}, "2 units on the 6|place the 6 12|twelve six", place(12, 6)),
        ({}, "1 acey-deucey|acey deucey 1", {"three": 1}),
        ({}, "1 easy 4 and easy 10|1 easy four, 1 hop the easy 10", {"hop 1-3": 1, "hop 4-6": 1}),
        (place(30, 6), "press the 6 12|press the six twelve|make the 6 42", place(42, 6)),
        (place(30, 6, 8), "drop the 6 and 8 to 12|the 6 and 8 to 12", place(12, 6, 8)),
        (place(10, 5, 9) | place(12, 6, 8), "make it 88 inside", place(20, 5, 9) | place(24, 6, 8)),
        (place(30, 6), "press inside|press it", place(60, 6)),
    ],
)
def test_the_bet_that_was_meant(bets, calls, changes):
    for call in calls.split("|"):
        assert outcome(call, bets) == bets | changes, call


def test_full_press():
    table = table_with(place(30, 8))
    table.roll(2, 6)
    table.tell("full press the eight")
    assert table.bets == place(66, 8)


def test_the_table_minimum_can_leave_one_proper_reading():
    table = table_with({}, minimum=15)
    table.tell("24 on the 6 and 8")
    assert table.bets == place(24, 6, 8)


@pytest.mark.parametrize(("answer", "dollars"), [("each", 24), ("Total, please", 12)])
def test_one_word_answers_the_question(answer, dollars):
    table = table_with({})
    with pytest.raises(IllegalBet, match="'each' or 'total'"):
        table.tell("1 yo and 24 on the 6 and 8")
    assert not table.bets
    table.tell(answer)
    assert table.bets == place(dollars, 6, 8) | {"eleven": 1}
    with pytest.raises(InputError):
        table.tell(answer)


def test_a_roll_ends_the_question():
    table = table_with({})
    with pytest.raises(Question):
        table.tell("24 on the 6 and 8")
    table.roll(1, 2)
    with pytest.raises(InputError, match="does not understand"):
        table.tell("each")


@pytest.mark.parametrize(
    ("bets", "calls"),
    [
        ({}, "24 on the 6 and 8|place 6 and 8 for 24|40 against the 4 and 10|4 hi lo and yo"),
        ({}, "5 6 8 9|the 6 12|twelve 5|thirty six eight|two fifty|hard 6 10|come 10|yo eleven|5 yo, 10 4"),
        (place(30, 6) | {"twelve": 1}, "press the 6 12|press the 6 one|press the 6 up two|take inside to 66"),
        (place(30, 5, 6, 8, 10), "press the 5 10|another 12 on the 6 and 8|press it"),
        ({"put 6": 10, "put 9": 10}, "30 odds|2 3 11 12|two three and twelve"),
    ],
)
def test_two_meanings_get_a_question(bets, calls):
    for call in calls.split("|"):
        with pytest.raises(Question):
            table_with(bets).tell(call)


@pytest.mark.parametrize(
    "call",
    [
        "24 each on the 6 and 8 total",
        "10 on the 5 or 9",
        "12 on the 6 and 6",
        "22 inside except the 4",
        "1 easy 4 and 10",
        "2 hop the 6 and 8",
        "5 horn high yo and 12",
        "1 hop the 11",
        "lay 30 odds",
        "lay double odds",
        "take down my don't come bets",
        "take down the all",
        "take down everything except the 8",
        "regress to 22 inside",
        "press the 6 units",
        "drop the 6 to 60",
    ],
)
def test_a_word_that_cannot_be_used_refuses_the_call(call):
    assert outcome(call, place(30, 6) | {"pass": 10, "dont come": 10}) is None


def test_take_and_lay_choose_the_side_of_the_odds():
    table = Table()
    table.tell("10 pass, 10 dont pass")
    table.roll(1, 3)
    with pytest.raises(Question):
        table.tell("30 odds")
    table.tell("lay 40 odds, take double odds")
    assert table.bets == {"pass": 10, "dont pass": 10, "pass odds": 20, "dont pass odds": 40}


def test_every_number_to_9999_in_words():
    words = {number: word for word, number in NUMBER_WORDS.items()}
    for number in range(1, 10_000):
        parts = zip(
            (number // 1000, number // 100 % 10, number % 100), (" thousand", " hundred", ""), strict=True
        )
        said = " ".join(words[count] + scale for count, scale in parts if count)
        assert spelt_number(said) == number
        assert spelt_number(re.sub("hundred (?=.)", "hundred and ", said)) == number


ON_STANDING_BETS = (
    "press {bets}",
    "press {bets} by 30 each",
    "press {bets} 2 units",
    "press {bets} to 120",
    "regress {bets} 2 units",
    "drop {bets} to 30",
    "take down {bets}",
    "take down everything except {bets}",
)
ON_ANY_BETS = ("120 each on {bets}", "$120 {bets}", "add 30 each to {bets}", "3 units on {bets}")


def some_calls(forms):
    """Seeded calls that name two or three numbers, each with those numbers."""
    rng = random.Random(28)
    for _ in range(120):
        numbers = rng.sample(BOX, rng.choice([2, 3]))
        said = [rng.choice(["the ", "my ", ""]) + str(number) for number in numbers]
        bets = ", ".join(said[:-1]) + " and " + said[-1]
        yield rng, rng.choice(forms).format(bets=bets), numbers


def test_a_named_bet_that_does_not_stand_is_never_passed_over():
    for rng, call, numbers in some_calls((*ON_STANDING_BETS, "{bets} off", "turn on {bets}")):
        bets = place(60, *BOX)
        assert outcome(call, bets) is not None, call
        del bets[f"place {rng.choice(numbers)}"]
        assert outcome(call, bets) is None, call


def test_another_number_anywhere_changes_the_bets_or_refuses_the_call():
    bets = place(60, *BOX)
    for rng, call, _ in some_calls((*ON_STANDING_BETS, *ON_ANY_BETS)):
        meant = outcome(call, bets)
        assert meant not in (None, bets), call
        words = call.split()
        # A bet that is named twice over is still the one bet, so the new number is one that was not said.
        other = str(rng.choice([n for n in (*BOX, 2, 3, 11, 12, 18) if not re.search(rf"\b{n}\b", call)]))
        at = rng.choice([at for at, word in enumerate(words) if word.isdecimal()])
        replaced = " ".join([*words[:at], other, *words[at + 1 :]])
        at = rng.randrange(len(words) + 1)
        added = " ".join([*words[:at], rng.choice([other, "yo", "hard", "odds", "maybe"]), *words[at:]])
        assert outcome(replaced, bets) != meant, replaced
        assert outcome(added, bets) != meant, added
