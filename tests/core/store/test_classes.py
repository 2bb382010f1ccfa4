"""Saved classes and corrected keys, in one window and in two."""

from dataclasses import replace

import pytest

from core.checking.classes.marking import open_class
from core.checking.classes.printouts.hand_ins import Printouts
from core.game.game_rules import USUAL, GameRules
from core.store.home import Home
from core.store.kinds.classes import CorrectedKeys, SavedClass, SavedClasses, unused_keys, with_keys
from core.text.errors import InputError
from tests.helpers import CASES

PRINTOUTS = Printouts({"Иван.txt": "Бросок: 7\n", "Bo.txt": "Roll 2\n"}, {"craps.py": "source code"})
VARIANT = GameRules(wins_on=(7,), loses_on=(2, 3, 11, 12))


@pytest.fixture
def window(tmp_path):
    return lambda: SavedClasses(Home(tmp_path, pytest.fail))


def sheet_class(name="Monday"):
    return SavedClass.of(open_class(CASES / "classes" / "plain.csv"), USUAL, name)


def test_a_class_comes_back_whole(window):
    sheet = open_class(CASES / "classes" / "plain.csv").with_columns("wins=B,games=C")
    window().keep(SavedClass.of(sheet, USUAL, "Monday"))
    window().keep(SavedClass.of(PRINTOUTS, VARIANT, "Tuesday"))
    found = [(each.name, each.game, each.unpacked()) for each in window().entries]
    assert found == [("Tuesday", VARIANT, PRINTOUTS), ("Monday", USUAL, sheet)]


def test_neither_a_name_nor_another_game_replaces_a_class(window):
    window().keep(sheet_class())
    window().keep(SavedClass.of(PRINTOUTS, USUAL, "Monday"))
    window().keep(SavedClass.of(PRINTOUTS, VARIANT, "Monday"))
    assert len(window().entries) == 3


def test_two_windows_keep_each_other_s_changes(window):
    one, other, saved = window(), window(), sheet_class()
    one.keep(saved)
    one.keep(replace(saved, columns="wins=B,games=C"))
    other.rename(saved, " Period  3 ")
    one.keep(saved)
    assert [(each.name, each.columns) for each in window().entries] == [("Period 3", "wins=B,games=C")]


@pytest.mark.parametrize("name", [" ", "x" * 61])
def test_a_bad_name_is_refused(window, name):
    with pytest.raises(InputError, match="1 to 60"):
        window().rename(sheet_class(), name)


def test_damaged_hand_ins_are_named_as_such():
    with pytest.raises(InputError, match="damaged"):
        replace(sheet_class(), packed="AAAA").unpacked()


def test_a_key_follows_its_printout_into_a_later_download(tmp_path):
    one, other = CorrectedKeys(Home(tmp_path)), CorrectedKeys(Home(tmp_path))
    one.remember("Бросок: 7\n", {"a": 1})
    other.remember("Roll 2\n", {"b": 2})
    later = Printouts({"ivan_1_2_out.txt": "Бросок: 7\n", "Bo.txt": "Roll 2\n", "Cy.txt": "Roll 3\n"})
    assert with_keys(later, one.recall()).keys == {"ivan_1_2_out.txt": {"a": 1}, "Bo.txt": {"b": 2}}


def test_only_a_key_that_no_class_uses_is_forgotten(tmp_path):
    keys = CorrectedKeys(Home(tmp_path))
    keys.remember("Roll 2\n", {"b": 2})
    keys.remember("Roll 3\n", {"c": 3})
    keys.forget(unused_keys(keys.recall(), [sheet_class(), SavedClass.of(PRINTOUTS, USUAL, "Tuesday")]))
    assert list(CorrectedKeys(Home(tmp_path)).recall().values()) == [{"b": 2}]
