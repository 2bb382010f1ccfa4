"""A damaged database: what comes back, what is said, and what becomes of the copy."""

import os
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from core.store.chores import finish_chores
from core.store.database import file as database
from core.store.database import good_copy
from core.store.home import Home
from core.store.recent import Recent
from tests.core.store.damage import PAGE, as_in_release_1_2, flipped, store_work, work_in
from tests.helpers import python

# Newest first. The oldest is long enough to run over several pages of the file.
TEXTS = [*(f"{number:03} " * 100 for number in range(39, 0, -1)), "long " * 3000]


def pages(home):
    return Recent(
        home,
        "pages",
        lambda text: {"text": text},
        lambda record: record["text"],
        identity=lambda record: record["text"][:4],
    )


@pytest.fixture
def window(home, told):
    """Opens the list as a new window does."""
    yield lambda: pages(Home(home, told.append))
    finish_chores()


@pytest.fixture
def path(home, window, monkeypatch):
    """The database, with TEXTS in it and in its copy. The copy is renewed only when a test says so."""
    monkeypatch.setattr(good_copy, "_DELAY", 600)
    kept = window()
    for text in reversed(TEXTS):
        kept.add(text)
    finish_chores()
    return home / "craps.db"


def without_page(content, at):
    start = at // PAGE * PAGE
    return content[:start] + bytes(PAGE) + content[start + PAGE :]


SPARES_THE_ROWS = {
    "bad header": lambda content: b"\xff" * 100 + content[100:],
    "no first page": lambda content: without_page(content, 0),
    "no top of the table": lambda content: without_page(content, PAGE),
    "schema": lambda content: flipped(content, content.index(b"TABLE entries"), 0x80),
    "column": lambda content: flipped(content, content.index(b"record TEXT")),
    "version": lambda content: flipped(content, 63, 2),
    "write format": lambda content: flipped(content, 18, 4),
}
DAMAGE = SPARES_THE_ROWS | {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2 + 7],
    "overwritten": lambda content: b"not a database" * 100,
    "a page": lambda content: without_page(content, content.index(b"020 020")),
    "a digit": lambda content: flipped(content, content.index(b"020 020")),
    "a long text": lambda content: flipped(content, content.index(b"long " * 700)),
}


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.slow
def test_everything_comes_back_and_the_damaged_file_is_kept(path, window, told, damage, running):
    kept = window()
    finish_chores()
    damaged = DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)
    kept = kept if running else window()
    assert kept.entries == TEXTS
    kept.add("new")
    finish_chores()
    kept.add("newer")
    assert window().entries == ["newer", "new", *TEXTS]
    assert path.with_name("craps.damaged-1.db").read_bytes() == damaged
    assert "restored 40 items" in told[-1] and len(told) == (2 if running and damage == "write format" else 1)


@pytest.mark.parametrize("how", ["deleted", "emptied", "rows deleted"])
def test_an_emptied_database_never_replaces_the_copy(path, window, told, how):
    kept, copy = window(), path.with_name("craps.copy.db").read_bytes()
    if how == "rows deleted":
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("DELETE FROM entries")
    elif how == "emptied":
        path.write_bytes(b"")
    else:
        path.unlink()
    finish_chores()
    assert path.with_name("craps.copy.db").read_bytes() == copy
    kept.add("new")
    assert kept.entries == ["new", *TEXTS]
    assert len(told) == 1 and "Anything else that you saved after" in told[0]


def test_what_the_user_deletes_stays_deleted(path, window, told):
    kept = window()
    for key in kept.keys():  # noqa: SIM118
        kept.delete(key)
    assert (window().entries, told) == ([], [])
    path.write_bytes(DAMAGE["bad header"](path.read_bytes()))
    assert window().entries == []


def test_work_since_the_copy_is_added_to_it(path, window, told):
    window().add("020 changed")
    window().add("new")
    path.write_bytes(DAMAGE["no first page"](path.read_bytes()))
    assert window().entries == ["new", "020 changed", *(text for text in TEXTS if text[:3] != "020")]
    assert "restored 41 items. It found nothing missing." in told[0]


def test_what_neither_file_has_is_named(path, window, told):
    window().add("020 changed")
    window().add("brand new")
    path.write_bytes(path.read_bytes().replace(b"changed", b"chanfed").replace(b"brand", b"brane"))
    assert window().entries == TEXTS
    assert "could not restore 1 practice page and the latest changes to 1 practice page." in told[0]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.slow
def test_a_damaged_copy_is_replaced_without_a_word(path, window, told, damage):
    copy = path.with_name("craps.copy.db")
    sound = copy.read_bytes()
    copy.write_bytes(DAMAGE[damage](sound))
    assert window().entries == TEXTS
    finish_chores()
    assert (copy.read_bytes(), told) == (sound, [])


def test_a_folder_of_release_1_2_gets_a_copy_that_guards_each_digit(path, home, window, told):
    as_in_release_1_2(home)
    content = path.read_bytes()
    window()
    finish_chores()
    assert (path.read_bytes(), told) == (content, [])
    path.write_bytes(DAMAGE["a digit"](content))
    assert window().entries == TEXTS


@pytest.mark.parametrize("damage", SPARES_THE_ROWS)
def test_with_no_copy_every_row_that_is_left_is_rescued(path, home, window, told, damage):
    as_in_release_1_2(home)
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert window().entries == TEXTS
    assert len(told) == 1 and "restored 40 items" in told[0]


def test_with_no_copy_a_lost_page_costs_only_its_own_rows(path, home, window, told):
    as_in_release_1_2(home)
    path.write_bytes(damaged := DAMAGE["a page"](path.read_bytes()))
    left = [text for text in TEXTS[:-1] if text.encode() in damaged]
    assert window().entries == [*left, TEXTS[-1]]
    assert f"could not restore {39 - len(left)} practice pages" in told[0]


def test_with_no_copy_an_emptied_database_is_still_told_of(path, home, window, told):
    as_in_release_1_2(home)
    path.write_bytes(b"")
    assert window().entries == window().entries == []
    assert len(told) == 1 and "was empty. Craps could restore nothing" in told[0]


def test_a_damaged_file_that_another_program_holds_open_loses_nothing(path, home, window, told):
    path.write_bytes(DAMAGE["bad header"](path.read_bytes()))
    data = Home(home, told.append)
    with path.open("rb"):  # Windows cannot move it meanwhile
        pages(data).add("new")
    assert data.save_the_rest() and window().entries == ["new", *TEXTS]
    assert "restored 40 items" in told[-1]


def test_a_missing_file_is_reported_even_if_its_copy_was_emptied(path, window, told):
    path.unlink()
    path.with_name("craps.copy.db").write_bytes(b"")
    kept = window()
    assert kept.entries == [] and "was missing. Craps could restore nothing" in told[0]
    kept.add("new")
    assert window().entries == ["new"] and len(told) == 1


def test_a_large_file_is_checked_off_the_windows_thread(path, window, told, monkeypatch):
    monkeypatch.setattr(database, "_LARGEST_CHECKED_AT_ONCE", 0)
    path.write_bytes(DAMAGE["a long text"](path.read_bytes()))
    kept = window()
    assert told == []
    finish_chores()
    assert len(kept.keys()) == 40 and "restored 40 items" in told[0]


def test_the_copy_is_renewed_by_another_thread(window, monkeypatch):
    threads, renewed = [], threading.Event()
    monkeypatch.setattr(good_copy, "_DELAY", 0)
    monkeypatch.setattr(
        good_copy, "move_for_good", lambda *_: (threads.append(threading.current_thread()), renewed.set())
    )
    window().add("new")
    assert renewed.wait(30) and threading.current_thread() not in threads


WRITER = """
import pathlib, sys, time
from core.store.database import good_copy
from core.store.home import Home
from core.store.kinds.logs import recent_logs
good_copy._DELAY = 0
home = Home()
logs = recent_logs(home)
for number in range(25):
    logs.add(pathlib.Path(sys.argv[1] + str(number)))
while not home.save_the_rest():
    time.sleep(0.01)
"""


def test_two_windows_that_meet_the_damage_together_restore_it_once(path, home, window):
    path.write_bytes(DAMAGE["bad header"](path.read_bytes()))
    writers = [python("-c", WRITER, name, stdout=subprocess.PIPE) for name in "ab"]
    said = "".join(writer.communicate()[0] for writer in writers)
    assert said.count("restored") == 1 and window().entries == TEXTS
    assert len(Recent(Home(home), "logs", dict, dict).keys()) == 50


@pytest.mark.slow
def test_the_work_is_there_whichever_byte_of_the_first_page_is_flipped(home, monkeypatch):
    work = store_work(home)
    as_in_release_1_2(home)  # the harder case, with no copy to fall back on
    sound = (home / "craps.db").read_bytes()
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(good_copy.Chore, "ask", lambda chore: None)
    for at in range(PAGE):
        for old in home.glob("*.db"):
            old.unlink()
        (home / "craps.db").write_bytes(flipped(sound, at, 1 << at % 8))
        told = []
        assert work_in(Home(home, told.append)) == work, at
        assert len(told) == (home / "craps.damaged-1.db").exists(), at
