"""The generator tells the truth about its programs, and gives the same ones on every Python."""

import hashlib

import pytest

from tests.core.checking.generator import mistakes, program
from tests.core.checking.generator.chance import Chance
from tests.core.checking.generator.games import Game, play
from tests.core.checking.generator.languages import LANGUAGES


def test_a_seed_keeps_its_printout():
    text = "".join(program(seed).text for seed in range(20))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "4066ca90a3f8"


@pytest.mark.slow
def test_every_language_is_spoken_and_every_mistake_shows():
    programs = [program(seed) for seed in range(500)]
    assert min(each.games for each in programs) >= 30
    assert {each.language for each in programs} == set(LANGUAGES)
    assert {each.mistake for each in programs if each.shows} == set(mistakes.ALL)


def test_fair_games_show_no_mistake():
    games = play(2000, None, (1,), Chance(1))
    assert not any(mistakes.breaks_the_rules(game) for game in games)
    assert not mistakes.dice_are_unfair([games], faces_are_printed=True)


@pytest.mark.parametrize(
    ("totals", "won"),
    [([7], False), ([6], False), ([12, 12], True), ([6, 11], True), ([6, 7, 6], True), ([6, 6, 7], False)],
)
def test_a_game_against_the_rules_is_seen(totals, won):
    assert mistakes.breaks_the_rules(Game(tuple((total, 0) for total in totals), won, 1))
