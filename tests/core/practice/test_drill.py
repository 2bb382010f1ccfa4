from random import Random

import pytest

from core.game.dice import Roll
from core.practice.drill import Drill, Score, total
from core.practice.drill_questions import Question, paid, topics_at, working
from core.table.house_rules import PRESETS, HouseRules
from core.text.formatting import money

USUAL = HouseRules()


@pytest.mark.parametrize(
    ("rules", "question", "dollars"),
    [
        (USUAL, Question("place 6", 4200, 4, Roll(2, 4)), 49),
        (USUAL, Question("buy 4", 4000, 6, Roll(1, 3)), 78),
        (USUAL, Question("dont pass odds", 3000, 5, Roll(3, 4)), 20),
        (USUAL, Question("horn", 800, 5, Roll(6, 6)), 54),
        (USUAL, Question("field", 1000, 5, Roll(6, 6)), 30),
        (HouseRules(field_12=2), Question("field", 1000, 5, Roll(6, 6)), 20),
    ],
)
def test_the_answer_is_what_the_table_pays(rules, question, dollars):
    assert paid(rules, question) == dollars * 100


def test_the_working_goes_by_units_and_shows_the_rounding():
    assert working(USUAL, Question("place 6", 2000, 4, Roll(2, 4)), 2300) == [
        "Here the place 6 bet pays 7 to 6.",
        "$18 is 3 × $6, so it wins 3 × $7 = $21.",
        "The other $2 wins $2.33, which makes $23.33.",
        "The house rounds down to the dollar: $23.",
    ]


UNUSUAL = [
    HouseRules(minimum=7, maximum=7, odds=0),
    HouseRules(auto_buy=True, odds="full double", any_craps_pays=7.5, side_bets=("low dice", "high dice")),
]


@pytest.mark.parametrize("rules", [*PRESETS.values(), *UNUSUAL])
@pytest.mark.slow
def test_every_question_can_be_bet_and_its_working_ends_at_the_answer(rules):
    drill = Drill(rules, Random(1))
    for topic in topics_at(rules) * 15:
        drill.ask(topic)
        verdict = drill.answer(paid(rules, drill.question))
        assert verdict.right and verdict.working[-1].endswith(f" {money(verdict.pays)}.")


def test_a_miss_comes_back_after_two_others_until_it_is_right():
    drill = Drill(USUAL, Random(2))
    missed = drill.question
    drill.answer(1)
    asked = []
    for _ in range(6):
        drill.ask()
        asked.append(drill.question)
        drill.answer(paid(USUAL, drill.question))
    assert [at for at, question in enumerate(asked) if question == missed] == [2]
    assert (drill.missed, total(drill.scores.values())) == ([], Score(6, 7))


def test_a_miss_that_this_table_cannot_ask_is_kept_for_one_that_can():
    missed = Question("place 6", 600, 4, Roll(2, 4))
    drill = Drill(HouseRules(minimum=25), Random(3), [missed])
    assert drill.question != missed
    assert (drill.missed, drill.waiting()) == ([missed], [])
