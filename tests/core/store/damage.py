"""A data folder with work in it, and ways to damage it."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from core import analyze
from core.rolls.book.pages import BookPage
from core.store.chores import finish_chores
from core.store.home import Home
from core.store.kinds.book import Book
from core.store.kinds.logs import recent_logs
from core.store.kinds.runs import past_runs

PAGE = 4096


def store_work(folder):
    """Save one of each thing that a window reads as it opens, and return it as `work_in` does."""
    home = Home(folder)
    Book(home).add(BookPage("2-4 3-5", "Friday"))
    past_runs(home).add(analyze(10, 1))
    recent_logs(home).add(Path("friday.txt"))
    finish_chores()
    return work_in(home)


def work_in(home):
    return Book(home).pages(), past_runs(home).entries, recent_logs(home).entries


def as_in_release_1_2(folder):
    """Take away what that release did not write: the copy, the checksums and the table of deleted entries."""
    finish_chores()
    (folder / "craps.copy.db").unlink()
    with closing(sqlite3.connect(folder / "craps.db")) as connection, connection:
        connection.execute("DROP TABLE deleted")
        for row_id, text in connection.execute("SELECT id, record FROM entries").fetchall():
            record = json.loads(text)
            del record["crc32"]
            connection.execute("UPDATE entries SET record = ? WHERE id = ?", (json.dumps(record), row_id))


def flipped(content, at, bits=1):
    return content[:at] + bytes([content[at] ^ bits]) + content[at + 1 :]


@contextmanager
def locked(folder):
    """Keep the database from being read or written, as another program can."""
    finish_chores()
    with closing(sqlite3.connect(folder / "craps.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield
