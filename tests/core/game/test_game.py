"""One game follows the rules, and its exact chances are right."""

from fractions import Fraction

import pytest

from core import Game, InputError
from core.analysis import theory
from core.game.dice import ROLLS
from core.game.narration import sentence
from core.game.rules import Event, chance_of_winning
from tests.helpers import dice

COME_OUT = {2: False, 3: False, 7: True, 11: True, 12: False}


@pytest.mark.parametrize("roll", ROLLS, ids=str)
def test_the_come_out(roll):
    game = Game()
    game.roll(*roll)
    assert game.won is COME_OUT.get(roll.total)
    assert game.point == (None if roll.total in COME_OUT else roll.total)


@pytest.mark.parametrize("point", [4, 5, 6, 8, 9, 10])
def test_every_roll_against_every_point(point):
    for roll in ROLLS:
        game = Game(dice=dice(f"{point} {roll}"))
        game.roll()
        throw = game.roll()
        assert game.won is {point: True, 7: False}.get(roll.total)
        assert game.point == (None if game.over else point)
        assert str(roll.total) in sentence(throw)


def test_a_finished_game_takes_no_more_rolls():
    game = Game()
    game.roll(3, 4)
    with pytest.raises(InputError, match="over"):
        game.roll()


@pytest.mark.parametrize("faces", [(0, 1), (7, 1), (2.5, 1), (True, 1), (3, None), ("3", 4)])
def test_impossible_dice_change_nothing(faces):
    game = Game()
    with pytest.raises(InputError):
        game.roll(*faces)
    assert game.rolls == ()


def test_a_seed_repeats_the_dice():
    assert [Game(seed=n).roll() for n in range(20)] == [Game(seed=n).roll() for n in range(20)]


def test_exact_chances():
    assert (Fraction(244, 495), Fraction(-7, 495)) == (chance_of_winning(), (2 * chance_of_winning() - 1))
    assert [chance_of_winning(n) for n in (4, 5, 6)] == [Fraction(1, 3), Fraction(2, 5), Fraction(5, 11)]
    ends = theory.decisions()
    assert sum(ends.values()) == 1
    assert ends[Event.NATURAL, None] == Fraction(2, 9)
    assert sum(p for (event, _), p in ends.items() if event.wins) == chance_of_winning()


def test_exact_lengths():
    chances = {n: float(theory.chance_of_length(n)) for n in range(1, 200)}
    assert [chances[n] for n in (1, 2, 3, 4)] == pytest.approx(
        [1 / 3, 0.188272, 0.134774, 0.096567], abs=5e-7
    )
    assert float(theory.chance_of_more_than(20)) == pytest.approx(0.00143557, abs=5e-9)
    assert sum(n * p for n, p in chances.items()) == pytest.approx(557 / 165)
    assert sum((n - 557 / 165) ** 2 * p for n, p in chances.items()) == pytest.approx(245672 / 27225)
