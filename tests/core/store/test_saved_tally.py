import json

import pytest

from core.game.dice import Dice, Shooter
from core.game.narration import unfair_note
from core.game.rules import Score, Scorecard
from core.store.home import Home
from core.store.tally import SavedTally
from tests.helpers import dice


@pytest.fixture
def window(home, told):
    """Opens the tally as a window does, with these rolls made."""
    opened = []

    def open_one(rolls="", loaded=None):
        shooter = Shooter(dice=loaded or Dice(), rolls=dice(rolls))
        opened.append(SavedTally(Home(home, told.append), shooter))
        for _ in rolls.split():
            opened[-1].roll()
        return opened[-1]

    yield open_one
    for saved in opened:
        saved.close()


def test_two_windows_each_keep_their_own(window, told):
    first, second = window("7"), window("12")
    first.close()
    second.close()
    assert "tally-2.json" in told[0]
    assert [window().card.score, window().card.score] == [Score(1, 0), Score(0, 1)]


def test_a_game_begun_with_loaded_dice_is_still_unfair_after_a_restart(window):
    window("4", Dice.sevens(7)).close()
    assert window("4").card == Scorecard(Score(1, 0), 1, ("loaded dice (a 7 once in 7 rolls)",))


def test_the_note_counts_the_dice_that_it_has_no_room_to_name():
    assert unfair_note(Scorecard(Score(3, 2), 4, tuple("ABCD"))) == "Includes 4 games with A, B and 2 more."


@pytest.mark.parametrize(
    "damage",
    [
        {"wins": -1},
        {"losses": "3"},
        {"unfair_games": 5, "unfair_dice": ["some"]},
        {"unfair_dice": "words"},
        {"game": None},
        *(
            {"game": {"rolls": rolls, "unfair_dice": []}}
            for rolls in ([[7, 1]], [[None, None]], [[]], [[3, 4], [2, 2]])
        ),
    ],
)
def test_a_damaged_file_is_set_aside(window, home, told, damage):
    window("7").close()
    (home / "tally.copy.json").unlink()
    path = home / "tally.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    saved = window()
    assert (saved.card, saved.game.rolls) == (Scorecard(), ())
    assert "damaged" in told[0] and (home / "tally.damaged-1.json").exists()


def test_a_file_from_a_newer_version_is_left_alone(window, home):
    home.mkdir()
    newer = '{"format": "craps-tally", "version": 99}'
    (home / "tally.json").write_text(newer)
    assert window("7").card.score == Score(1, 0)
    assert (home / "tally.json").read_text() == newer
