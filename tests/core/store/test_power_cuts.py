"""What is saved at every move reaches the disk by itself, and no move waits for that."""

import errno
import os
import threading
from queue import Queue

import pytest

from core.game.dice import Shooter
from core.store import slot
from core.store.chores import finish_chores
from core.store.systems import Draft, SavedDraft
from core.store.table import SavedTable, state_of
from core.store.tally import SavedTally
from tests.helpers import dice


def roll(table, total="4"):
    table.game.bet("field", 500)
    table.game.roll(*dice(total))
    table.save()


KINDS = {  # how each is opened, moved and looked at
    "table": (SavedTable, roll, lambda table: (state_of(table.game), table.game.history.lines)),
    "tally": (lambda data: SavedTally(data, Shooter(1)), SavedTally.roll, lambda tally: tally.game.rolls),
    "draft": (SavedDraft, lambda saved: saved.keep(Draft("when pass")), lambda saved: saved.draft),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_move_is_flushed_by_another_thread_unasked(data, home, monkeypatch, kind):
    finish_chores()
    flushes = Queue()
    monkeypatch.setattr(
        os, "fsync", lambda file: flushes.put((threading.current_thread(), os.fstat(file).st_size))
    )
    start, move, _ = KINDS[kind]
    saved = start(data)
    move(saved)
    for name in ["table-history.jsonl"] * (kind == "table") + [f"{kind}.json"]:
        thread, size = flushes.get(timeout=30)
        assert thread is not threading.current_thread() and size == (home / name).stat().st_size
    saved.close()
    assert slot._DELAY < 0.5


@pytest.mark.parametrize("left", [b"", bytes(300), None])
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_a_cut_left_empty_comes_back_from_its_copy(data, home, told, kind, left):
    start, move, look = KINDS[kind]
    saved = start(data)
    move(saved)
    saved.close()
    (home / f"{kind}.json").unlink()
    if left is not None:
        (home / f"{kind}.json").write_bytes(left)
    for _ in range(2):
        again = start(data)
        again.close()
        assert look(again) == look(saved)
    assert len(told) == 1 and f"restored your {kind}" in told[0]


def test_a_cut_that_spares_a_state_and_not_its_roll_keeps_the_history(data, home, told):
    table = SavedTable(data)
    roll(table)
    finish_chores()
    state = state_of(table.game)
    on_disk = {path: path.read_bytes() for path in (home / "table.copy.json", home / "table-history.jsonl")}
    roll(table, "9")
    table.close()
    for path, content in on_disk.items():
        path.write_bytes(content)
    game = SavedTable(data).game
    assert (state_of(game), len(game.history), len(told)) == (state, 1, 1)


def test_a_flush_that_fails_is_told_and_tried_again(data, home, told, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.EIO, "Disk error")

    table = SavedTable(data)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fail)
        roll(table)
        finish_chores()
        roll(table)
    assert len(told) == 1 and "Disk error" in told[0]
    assert data.save_the_rest()
    assert (home / "table.copy.json").read_bytes() == (home / "table.json").read_bytes()
