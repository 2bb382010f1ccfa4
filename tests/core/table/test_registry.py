"""A bet's name may not be another bet's, or a word of the language of betting systems."""

import pytest

from core.strategy.reading.lexer import KINDS, SYNONYMS
from core.strategy.reading.parse import keywords
from core.table import bets
from core.table.definition import LOSE, Bet
from core.table.house_rules import HouseRules
from core.table.registry import language_words


@pytest.fixture
def table_with(monkeypatch):
    def add(kind, **details):
        new = Bet(kind, lambda point, roll: LOSE, **details)
        monkeypatch.setitem(bets.SIDE_BETS, "fire", lambda rules: [new])
        return bets.bets_of.__wrapped__(HouseRules())

    return add


@pytest.mark.parametrize("word", ["over", "press", "take down", "inside"])
def test_a_word_of_the_language_is_refused_by_name(table_with, word):
    message = f"'{word}', which is a word of the language"
    with pytest.raises(ValueError, match=message):
        table_with(word)
    with pytest.raises(ValueError, match=message):
        table_with(word, number=7)
    with pytest.raises(ValueError, match=message):
        table_with("new", nicknames=(word,))


@pytest.mark.parametrize("name", ["field", "place 6", "yo"])
def test_a_name_that_another_bet_has_is_refused(table_with, name):
    with pytest.raises(ValueError, match=f"Two bets are called '{name}'"):
        table_with(name)
    with pytest.raises(ValueError, match=f"Two bets are called '{name}'"):
        table_with("new", nicknames=(name,))


def test_a_longer_name_may_hold_a_word_of_the_language(table_with):
    assert "over seven" in table_with("over seven")


def test_the_reserved_words_are_those_that_the_parser_knows():
    assert language_words() == set(keywords())


def test_no_name_of_a_bet_hides_a_synonym():
    synonyms = {synonym for others in SYNONYMS.values() for synonym in others}
    assert not synonyms & set(KINDS)
