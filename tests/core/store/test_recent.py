"""The lists in the database: what they keep, how they are shared, and what trouble does to them."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from core.analysis.many_runs.run import many_runs
from core.game.dice import FAIR
from core.store.database import file as database
from core.store.kinds.comparisons import past_comparisons
from core.store.kinds.logs import recent_logs
from core.store.kinds.many_runs import last_many_runs
from core.store.kinds.runs import past_runs
from core.store.recent import Recent
from core.work.jobs import finish
from tests.helpers import CASES, python


def sql(home, statement):
    with closing(sqlite3.connect(home / "craps.db", isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def notes(data, **options):
    return Recent(data, "notes", lambda text: {"text": text}, lambda record: record["text"], **options)


@pytest.fixture
def version_1(home):
    shutil.copytree(CASES / "version-1", home)


def test_every_log_is_kept_and_the_latest_ten_are_shown(data, tmp_path):
    logs = recent_logs(data)
    for number in [*range(12), 0]:
        logs.add(tmp_path / str(number))
    assert [int(path.name) for path in recent_logs(data).entries] == [0, 11, 10, 9, 8, 7, 6, 5, 4, 3]
    assert len(logs.keys()) == 12


def test_two_windows_share_a_list_and_a_deleted_entry_is_not_revised_back(data):
    one, other = notes(data), notes(data)
    one.add("a")
    other.add("b")
    assert one.entries == ["b", "a"]
    one.delete(one.keys()[0])
    other.revise("b")
    assert other.entries == ["a"]


def test_an_entry_replaces_one_of_the_same_identity(data):
    by_initial = notes(data, identity=lambda record: record["text"][0])
    for text in ("ace", "box", "any"):
        by_initial.add(text)
    assert by_initial.entries == ["any", "box"]


VERSION_1_RUNS = [(200, 83), (100, 50)]


def games_and_wins(runs):
    return [(run.games, run.wins) for run in runs.entries]


def test_the_lists_of_version_1_are_imported_once_and_left_in_place(data, home, told, version_1):
    runs = past_runs(data)
    assert games_and_wins(runs) == VERSION_1_RUNS
    (past,) = past_comparisons(data).entries
    assert (past.setup.sessions, past.setup.seed, len(past.findings)) == (50, 3, 1)
    assert [path.name for path in recent_logs(data).entries] == ["sunday.csv", "friday.txt"]
    runs.delete(runs.keys()[0])
    assert games_and_wins(past_runs(data)) == VERSION_1_RUNS[1:]
    for name in ("runs.json", "comparisons.json", "logs.json"):
        assert (home / name).read_bytes() == (CASES / "version-1" / name).read_bytes()
    assert told == []


def test_a_bad_entry_of_version_1_does_not_cost_the_rest(data, home, told, version_1):
    document = json.loads((home / "runs.json").read_text())
    document["entries"][0]["trace"] = []
    (home / "runs.json").write_text(json.dumps(document))
    assert games_and_wins(past_runs(data)) == games_and_wins(past_runs(data)) == VERSION_1_RUNS[1:]
    assert len(told) == 1 and "runs.json is damaged in 1 place" in told[0]


@pytest.mark.parametrize(
    "damage",
    [{"wins": []}, {"wins": [99] * 3}, {"wins": [2**70]}, {"along": []}, {"wins_along": [[1]]}, {"games": 0}],
)
def test_damaged_many_runs_are_told_and_not_shown(data, home, told, damage):
    last_many_runs(data).add(finish(many_runs(10, 3, 1, 0, FAIR)))
    ((text,),) = sql(home, "SELECT record FROM entries")
    record = json.loads(text) | damage
    del record["crc32"]
    sql(home, f"UPDATE entries SET record = '{json.dumps(record)}'")
    assert last_many_runs(data).entries == []
    assert "is damaged" in told[0]


@pytest.mark.parametrize(
    "changes", [["PRAGMA user_version = 2"], ["PRAGMA user_version = 3", "CREATE TABLE more (text)"]]
)
def test_a_newer_database_is_left_as_it_is(data, home, told, changes):
    notes(data).add("old")
    for change in changes:
        sql(home, change)
    content = (home / "craps.db").read_bytes()
    kept = notes(data)
    kept.add("new")
    assert kept.entries == ["new"] and "newer version" in told[0]
    assert (home / "craps.db").read_bytes() == content


@pytest.mark.slow
def test_changes_made_during_a_lock_are_saved_after_it(data, home, told):
    kept = notes(data)
    kept.add("old")
    kept.add("unwanted")
    with closing(sqlite3.connect(home / "craps.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        kept.delete(kept.keys()[0])
        kept.add("new")
        assert kept.entries == ["new", "old"] and not data.save_the_rest()
    assert len(told) == 1 and "locked" in told[0]
    assert data.save_the_rest() and notes(data).entries == ["new", "old"]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "read-only")]
)
def test_a_database_that_takes_no_more_loses_nothing(data, told, monkeypatch, pragma, cause):
    kept, long_note, connect = notes(data), "x" * 50_000, database.connect

    @contextmanager
    def limited(*arguments):
        with connect(*arguments) as connection:
            connection.execute(f"PRAGMA {pragma}")
            yield connection

    kept.add("old")
    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", limited)
        kept.add(long_note)
        assert kept.entries == [long_note, "old"] and notes(data).entries == ["old"]
    assert len(told) == 1 and cause in told[0]
    assert data.save_the_rest() and notes(data).entries == [long_note, "old"]


WRITER = """
import itertools, pathlib
from core.store.home import Home
from core.store.kinds.logs import recent_logs
logs = recent_logs(Home())
for number in itertools.count():
    logs.add(pathlib.Path(str(number)))
    print(number, flush=True)
"""


def test_a_kill_loses_nothing_that_was_added(data, told):
    with python("-c", WRITER, stdout=subprocess.PIPE) as writer:
        for _ in range(15):
            writer.stdout.readline()
        writer.kill()
    logs = recent_logs(data)
    numbers = [int(logs.get(key).name) for key in reversed(logs.keys())]
    assert len(numbers) >= 15 and numbers == list(range(len(numbers))) and told == []
