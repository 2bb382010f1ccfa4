"""What the assignment asks for can be ruled on."""

from dataclasses import replace

import pytest

from core import GameRules
from core.checking.assignment import LARGEST_CLASS, games_to_run
from core.checking.levels import level_for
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
