import errno
import json
import random
import shutil
import time
from pathlib import Path

import pytest

from core.game.dice import Shooter
from core.store.settings import Settings
from core.store.systems import Draft, SavedDraft, Shelf
from core.store.table import SavedTable, state_of
from core.strategy.writing.editor_support import NEW_SYSTEM
from core.table.live.game import LiveGame
from tests.helpers import CASES, dice, python


def saved_game(data, rolls="4 6 8"):
    saved = SavedTable(data)
    for name in ("pass", "fire", "small", "place 6"):
        saved.game.bet(name, 1000)
    for roll in dice(rolls):
        saved.game.roll(roll)
        saved.save()
    return saved


def reopened(data, saved):
    saved.close()
    again = SavedTable(data)
    again.close()
    return again.game


def test_a_table_comes_back_whole(data, told):
    saved = saved_game(data)
    saved.game.toggle("place 6")
    saved.save()
    game = reopened(data, saved)
    assert (state_of(game), game.history.lines, told) == (
        state_of(saved.game),
        saved.game.history.lines,
        [],
    )


def test_version_1_files_open(data, home, told):
    shutil.copytree(CASES / "version-1", home)
    game = SavedTable(data).game
    view = game.seat.view
    assert (view.point, view.rail, view.net, view.resting) == (4, 97_100, 1_100, {"place 6"})
    assert view.marks == {"small": (4, 6)}
    assert [game.history[n].record.total for n in range(len(game.history))] == [4, 6, 8]
    assert Settings(data).get("theme", "") == "Dark"
    assert SavedDraft(data).draft.text == "when pass"
    assert [own.system.name for own in Shelf(data).systems()] == ["My system"]
    assert told == []


def test_a_new_game_replaces_the_history(data, told):
    saved = saved_game(data)
    saved.game = LiveGame()
    saved.save()
    saved.game.roll(*dice("9"))
    saved.save()
    assert (reopened(data, saved).history.lines, told) == (saved.game.history.lines, [])


def test_rolls_that_were_never_committed_are_ignored(data, home, told):
    saved = saved_game(data)
    saved.close()
    with (home / "table-history.jsonl").open("ab") as file:
        file.write(b'{"dice":[1,')
    saved = SavedTable(data)
    saved.game.roll(*dice("9"))
    saved.save()
    assert (len(reopened(data, saved).history), told) == (4, [])


def test_files_that_an_editor_saved_again_still_open(data, home, told):
    saved = saved_game(data)
    state, history = home / "table.json", home / "table-history.jsonl"
    state.write_text(json.dumps(json.loads(state.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    history.write_bytes(history.read_bytes().replace(b"\n", b"\r\n"))
    assert (len(reopened(data, saved).history), told) == (3, [])


DAMAGE = [
    lambda state: b"",
    lambda state: b"\xff\x00garbage",
    lambda state: b"[" * 100_000,
    lambda state: json.dumps(state)[:-9].encode(),
    *(
        lambda state, change=change: json.dumps(state | change).encode()
        for change in (
            {"rail": -1},
            {"rail": 1e99},
            {"point": 7},
            {"bets": {"moon": 100}},
            {"bets": {"pass odds": 100}, "marks": {}},
            {"marks": {"small": [9]}},
            {"rules": {"odds": "lots"}},
            {"luck": None},
            {"version": "1"},
        )
    ),
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_is_kept_and_reported(data, home, told, damage):
    saved_game(data).close()
    (home / "table.copy.json").unlink()
    history = (home / "table-history.jsonl").read_bytes()
    content = damage(json.loads((home / "table.json").read_text()))
    (home / "table.json").write_bytes(content)
    saved_game(data, "5").close()
    assert (home / "table.damaged-1.json").read_bytes() == content
    assert (home / "table-history.damaged-1.jsonl").read_bytes() == history
    assert "damaged" in told[0]


def test_a_damaged_history_is_kept_and_the_table_goes_on(data, home, told):
    saved = saved_game(data)
    (home / "table-history.jsonl").write_bytes(b"oops\n")
    assert state_of(reopened(data, saved)) == state_of(saved.game)
    assert (home / "table-history.damaged-1.jsonl").read_bytes() == b"oops\n"
    assert len(told) == 1


def test_files_from_a_newer_version_are_left_alone(data, home, told):
    home.mkdir()
    for name in ("table.json", "settings.json"):
        (home / name).write_text('{"version": 2}')
    saved = saved_game(data)
    Settings(data).set("theme", "Dark")
    assert [(home / name).read_text() for name in ("table.json", "settings.json")] == ['{"version": 2}'] * 2
    assert len(told) == 2 and all("newer version" in message for message in told)
    assert len(reopened(data, saved).history) == 3


def test_a_full_disk_is_told_once_and_saving_resumes(data, told, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved = saved_game(data)
    with monkeypatch.context() as disk:
        disk.setattr(Path, "write_bytes", full)
        for roll in dice("5 9"):
            saved.game.roll(roll)
            saved.save()
    assert len(told) == 1 and "No space left" in told[0]
    saved.save()
    assert len(reopened(data, saved).history) == 5


def test_play_goes_on_where_no_folder_can_be_made(data, home, told):
    home.write_text("a file is in the way")
    Settings(data).set("theme", "Dark")
    assert len(saved_game(data).game.history) == 3
    assert len(told) == 1 and "cannot save" in told[0]


def test_two_windows_keep_their_own_games_and_share_settings(data, told):
    first, second = saved_game(data, "4"), saved_game(data, "5 6")
    assert "Another window" in told[0]
    second.close()
    assert len(SavedTable(data).game.history) == 2
    assert len(reopened(data, first).history) == 1
    one, other = Settings(data), Settings(data)
    one.set("theme", "Dark")
    other.set("tumble", False)
    assert (Settings(data).get("theme", ""), Settings(data).get("tumble", True)) == ("Dark", False)


PLAYER = """
from itertools import islice
from core.game.dice import Shooter
from core.store.home import Home
from core.store.table import SavedTable
from core.table.live.game import LiveGame
saved = SavedTable(Home())
print("playing", flush=True)
while True:
    for roll in islice(iter(Shooter(1).throw, None), len(saved.game.history), 25):
        saved.game.bet("field", 500)
        saved.game.roll(roll)
        saved.save()
    saved.game = LiveGame()
    saved.save()
"""


@pytest.mark.slow
def test_a_kill_at_any_moment_leaves_a_whole_state(data, told):
    source = random.Random(2)
    for _ in range(12):
        with python("-c", PLAYER) as player:
            assert player.stdout.readline() == "playing\n"
            time.sleep(source.uniform(0.01, 0.08))
            player.kill()
        saved, expected, rolls = SavedTable(data), LiveGame(), iter(Shooter(1).throw, None)
        saved.close()
        for _ in range(len(saved.game.history)):
            expected.bet("field", 500)
            expected.roll(next(rolls))
        assert (state_of(saved.game), saved.game.history.lines) == (
            state_of(expected),
            expected.history.lines,
        )
    assert told == []


def test_saving_a_system_never_overwrites_another(data):
    shelf = Shelf(data)
    first, second = shelf.save(Draft(NEW_SYSTEM)), shelf.save(Draft(NEW_SYSTEM))
    assert (first.file, second.file) == ("my-system.craps", "my-system-2.craps")
    assert shelf.save(Draft(NEW_SYSTEM + "# one", first.file, first.saved)).file == first.file
    # A second window still holds the text from before that save.
    assert shelf.save(Draft(NEW_SYSTEM + "# two", first.file, first.saved)).file == "my-system-3.craps"
    assert shelf.save(Draft(NEW_SYSTEM.replace("My system", "../../x"))).file == "my-x.craps"
