"""What the assignment asks for can be ruled on."""

from dataclasses import replace
from random import Random

import pytest

from core import GameRules
from core.checking.assignment import LARGEST_CLASS, PRINTED_GAMES, games_to_run, printed_game
from core.checking.levels import level_for
from core.checking.referee.ruling import referee
from core.checking.rulings import Ruling
from core.checking.typed_count import claim_of
from core.game.game_rules import CRAPLESS, USUAL
from core.game.rules import chance_of_winning

GAMES = [USUAL, CRAPLESS, GameRules(8, (9, 15), (2, 3, 16), 9)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("students", [1, 30, LARGEST_CLASS])
def test_the_run_is_long_enough_alone_and_in_a_class(game, students):
    games = games_to_run(game)
    claim = claim_of(str(round(games * chance_of_winning(game=game))), games, game)
    assert replace(claim, level=level_for(students)).ruling is Ruling.RIGHT


def a_game(game, chance):
    point = None
    while True:
        faces = chance.randint(1, game.sides), chance.randint(1, game.sides)
        yield faces
        if game.event_of(point, sum(faces)).decides:
            return
        point = game.point_after(point, sum(faces))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_printout_in_the_example_s_words_is_ruled_right(game, seed):
    chance = Random(seed)
    lines = [line for _ in range(PRINTED_GAMES) for line in printed_game(a_game(game, chance), game)]
    decision = referee("\n".join(lines), game)
    assert (decision.ruling, decision.games_played) == (Ruling.RIGHT, PRINTED_GAMES)
