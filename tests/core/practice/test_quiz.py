import random

import pytest

from core.game.dice import ROLLS
from core.planning.playing.old_forms import read_text
from core.planning.playing.packed import PackedMoves
from core.planning.playing.system import plan_system
from core.practice.mistakes import mistakes_in, verdict
from core.practice.quiz import Quiz
from core.strategy.system import BUILT_IN, built_in, system_of
from core.strategy.writing.ladders import Hit, Ladder
from core.table.house_rules import HouseRules
from core.table.live.game import LiveGame
from core.table.seat import Seat


def quiz_on(system, rules=None, buy_in=100_000):
    game = LiveGame(Seat(rules or HouseRules(), buy_in))
    return game, Quiz(system, game.seat)


def roll(game, quiz, *totals):
    for total in totals:
        before = game.seat.view
        dice = next(dice for dice in ROLLS if dice.total == total)
        quiz.mark(before, game.roll(dice, typed=True), game.seat)


def summary(quiz):
    return [(each.rolls, each.slip.bet, each.outcome) for each in mistakes_in(quiz.marked)]


def pressed_one_unit(source):
    """The slips of a player who has $18 on the 6 and 8, and presses the 6 one unit when it hits."""
    game, quiz = quiz_on(system_of(source, "ladder"), HouseRules(minimum=15))
    roll(game, quiz, 4)
    game.tell("18 each on the 6 and 8")
    roll(game, quiz, 6)
    game.tell("press the 6 one unit")
    roll(game, quiz, 3)
    return quiz.marked[-1].slips


def test_a_ladders_press_of_one_unit_is_the_dealers():
    assert pressed_one_unit(Ladder("6 and 8", 1, (Hit("Press it one unit"),)).source) == ()


def test_a_press_in_units_is_explained_in_dollars():
    source = "after a point is set: bet 1 unit on place 6 and 8\nwhen place 6 wins: press by 1 unit"
    (slip,) = pressed_one_unit(source)
    assert slip.words == "$36 on place 6 (not $24)"
    assert slip.reason == "When the 6 wins, press the 6 to $36. The rule is to press that bet by $18."


def test_a_ladder_is_explained_by_its_hits():
    game, quiz = quiz_on(
        system_of(Ladder("6 and 8", 1, (Hit("Press it one unit"),)).source, "l"), HouseRules(minimum=15)
    )
    roll(game, quiz, 4)
    game.match(quiz.wanted)
    roll(game, quiz, 6, 3)
    assert quiz.marked[-1].slips[0].reason.startswith("After the first hit, press the 6 to $24.")


def test_a_progression_is_explained_by_the_rule_that_moved_it():
    game, quiz = quiz_on(built_in("martingale"))
    roll(game, quiz, 2, 2)
    expected = "When pass loses, set the wager to twice that bet. On the come-out, bet $10 on pass."
    assert quiz.marked[-1].slips[0].reason.startswith(expected)


def test_odds_forgotten_for_three_rolls_are_one_mistake():
    game, quiz = quiz_on(built_in("pass-odds"))
    game.bet("pass", 500)
    roll(game, quiz, 4, 5)
    assert summary(quiz) == [("2", "pass odds", "not decided")]
    roll(game, quiz, 6, 4)
    assert summary(quiz) == [("2 to 4", "pass odds", "−$30")]
    assert quiz.marked[1].slips[0].reason.startswith("With a point on, take $15 odds on pass. The rule is")
    assert verdict(mistakes_in(quiz.marked)) == "1 mistake cost you $30."


def test_a_forgotten_come_bet_is_marked_once_and_charged_with_its_odds():
    source = "before each roll if rolls is 1: bet 5 on come\nbefore each roll: bet 2x odds on come"
    game, quiz = quiz_on(system_of(source, "one come"))
    roll(game, quiz, 6, 4, 5, 4)
    assert (summary(quiz), quiz.score) == ([("2", "come", "−$25")], "3 of 4 rolls right")


def test_a_stray_bet_is_charged_with_its_vig():
    game, quiz = quiz_on(built_in("pass"), HouseRules(vig="up front"))
    game.bet("pass", 500)
    game.bet("lay 4", 4000)
    roll(game, quiz, 4)
    assert summary(quiz) == [("1", "lay 4", "−$41")] and game.seat.view.net == -4100


def test_undo_takes_back_the_mark_and_asks_the_same_question():
    game, quiz = quiz_on(built_in("martingale"))
    roll(game, quiz, 2)
    game.undo()
    assert quiz.undo() and not quiz.marked
    game.bet("pass", 500)
    roll(game, quiz, 7)
    assert quiz.score == "1 of 1 roll right"


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("leave", "leave the table"),
        ("take down place 6", "take down the 6"),
        ("call place 6 off", "turn the 6 off"),
    ],
)
def test_the_rule_that_ends_a_bet_is_told(action, words):
    rule = f"when place 6 wins: {action}"
    game, quiz = quiz_on(system_of(f"after a point is set: bet 6 on place 6\n{rule}", "one hit"))
    roll(game, quiz, 4)
    game.bet("place 6", 600)
    roll(game, quiz, 6, 5)
    assert [slip.reason for slip in quiz.marked[-1].slips] == [f"When the 6 wins, {words}."]


def test_a_plan_gives_one_reason_for_all_the_bets_of_a_game():
    text = "# Plan\n# Leave with $200. Odds are for the points 4, 5, 6, 8, 9, 10.\n"
    move = "with $100: pass 10, odds 30 40 50 50 40 30"
    description, table = read_text(text + move)
    game, quiz = quiz_on(plan_system("Plan", description, PackedMoves.of(table)), buy_in=10_000)
    game.bet("field", 500)
    roll(game, quiz, 4)
    reason = f"{table.move_at(10_000)}\nMake the bet with the best chance for your money."
    assert [slip.reason for slip in quiz.marked[0].slips] == [reason] * 2


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_wanted_bet_has_its_reason_and_every_spot_an_answer(name):
    game, quiz = quiz_on(built_in(name))
    chance = random.Random(1)
    for _ in range(25):
        if chance.random() < 0.6:
            game.match(quiz.wanted)
        roll(game, quiz, chance.choice(ROLLS).total)
    for marked in quiz.marked:
        assert set(marked.spot.wanted.stakes) <= set(marked.spot.reasons.behind)
        assert not marked.spot.slips(marked.spot.answer)
    assert quiz.marked[-1].spot.number == 25


def test_the_advice_names_the_unwanted_bets_together():
    game, quiz = quiz_on(built_in("pass"), HouseRules())
    game.tell("10 pass, 5 field, 5 hard 8")
    assert quiz.advice(game.seat.view) == "It wants $5 on pass (not $10) and nothing on hard 8 or field."
