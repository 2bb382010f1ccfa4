"""A setup as the terms of a report."""

from core import Dice
from core.sessions.setup import setup_of


def test_the_terms_name_the_dice_first_and_the_seed_last():
    words, values = setup_of(None, bankroll=300, rolls=50, seed=7).as_terms()
    assert words.startswith("Fair dice, $300 bankroll")
    assert words.endswith("50 rolls, seed 7")
    assert (values["bankroll"], values["rolls"], values["seed"]) == (300, 50, 7)
    assert "dice" not in values


def test_terms_without_a_seed_keep_their_loaded_dice():
    dice = Dice.sevens(7)
    words, values = setup_of(None, dice, bankroll=300, seed=7).as_terms(seeded=False)
    assert words.startswith(dice.warning)
    assert "seed" not in words
    assert "seed" not in values
    assert values["dice"] == dice
