"""The SQLite file that holds whatever accumulates, as rows of JSON text.

The file is opened for each read or write and closed again, so no window holds it against another. Each
write is one transaction, which is on the disk before the call returns. A damaged file is restored on the
way. Any other trouble comes out as an `OSError` whose message names the cause.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakKeyDictionary

from core.store.database.good_copy import GoodCopy
from core.store.database.layout import (
    FILE_NAME,
    WAIT,
    Damaged,
    connect,
    is_laid_out,
    lay_out,
    size_of,
    sound_record,
    with_checksum,
)
from core.store.home import Home

T = TypeVar("T")

_LARGEST_CHECKED_AT_ONCE = 4_000_000  # bytes; a larger file is checked only off the window's thread
_KEYS = "SELECT group_concat(key, ' ') FROM (SELECT key FROM entries WHERE kind = ? ORDER BY id DESC)"
_copies: WeakKeyDictionary[Home, GoodCopy] = WeakKeyDictionary()


class Entries:
    """The entries of one kind, within one transaction. Each is a record, as JSON, under a key."""

    def __init__(self, connection: sqlite3.Connection, kind: str) -> None:
        self._execute, self._kind = connection.execute, kind

    def keys(self) -> list[str]:
        """Return every key, newest first."""
        # They come as one text, which is several times as quick as a row for each.
        (keys,) = self._execute(_KEYS, (self._kind,)).fetchone()
        return str(keys or "").split()

    def get(self, key: str) -> str | None:
        """Return a record, or None if there is none."""
        query = "SELECT record FROM entries WHERE kind = ? AND key = ?"
        row = self._execute(query, (self._kind, key)).fetchone()
        if row is None:
            return None
        record = sound_record(self._kind, key, row[0])
        if record is None:
            raise Damaged
        return record

    def add(self, key: str, record: str) -> None:
        """Put a record first, in place of any under this key."""
        self._store("INSERT OR REPLACE INTO entries (record, kind, key) VALUES (?, ?, ?)", key, record)
        self._execute("DELETE FROM deleted WHERE kind = ? AND key = ?", (self._kind, key))

    def revise(self, key: str, record: str) -> None:
        """Replace a record where it stands, if it is there."""
        self._store("UPDATE entries SET record = ? WHERE kind = ? AND key = ?", key, record)

    def _store(self, statement: str, key: str, record: str) -> None:
        self._execute(statement, (with_checksum(self._kind, key, record), self._kind, key))

    def delete(self, key: str) -> None:
        """Remove a record, and note that this was meant."""
        self._execute("DELETE FROM entries WHERE kind = ? AND key = ?", (self._kind, key))
        self._execute("INSERT OR IGNORE INTO deleted VALUES (?, ?)", (self._kind, key))

    def are_imported(self) -> bool:
        """Say whether this kind's older JSON file has been taken in."""
        return bool(self._execute("SELECT 1 FROM imports WHERE kind = ?", (self._kind,)).fetchall())

    def mark_imported(self) -> None:
        """Note that this kind's older JSON file has been taken in."""
        self._execute("INSERT INTO imports VALUES (?)", (self._kind,))


class Database:
    """The data folder's `craps.db`. The whole file is checked when a window first asks for it."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.folder / FILE_NAME
        self._in_trouble = False
        if home in _copies:
            self._copy = _copies[home]
            return
        self._copy = _copies[home] = GoodCopy(home.folder)
        with suppress(OSError):  # the first read or write reports it
            self._use(self._check)

    def _check(self, wait: float) -> None:
        size = size_of(self._path)
        if not size:
            if self._path.is_file() or self._copy.exists:
                raise Damaged
            return
        self._copy.renewal.ask()
        if size <= _LARGEST_CHECKED_AT_ONCE:
            self._copy.check(wait)

    def read(self, kind: str, look: Callable[[Entries], T]) -> T | None:
        """Return what `look` finds among the entries of a kind, or None if nothing was ever stored."""

        def fetch(wait: float) -> T | None:
            if size_of(self._path):
                with connect(self._path, wait) as connection:
                    connection.execute("BEGIN")
                    if is_laid_out(connection):
                        return look(Entries(connection, kind))
            if self._copy.exists:
                raise Damaged
            return None

        return self._use(fetch)

    def write(self, kind: str, change: Callable[[Entries], None]) -> None:
        """Make all of a change or none of it. Nobody else writes between what it reads and what it writes."""

        def commit(wait: float) -> None:
            # The lock keeps a write from going into a file that another window is about to set aside.
            with self._home.lock(FILE_NAME, wait):
                if not size_of(self._path) and self._copy.exists:
                    raise Damaged
                with connect(self._path, wait) as connection:
                    connection.execute("PRAGMA synchronous = EXTRA")
                    connection.execute("PRAGMA fullfsync = ON")  # macOS needs this to empty the drive's cache
                    connection.execute("BEGIN IMMEDIATE")
                    if not is_laid_out(connection) and self._copy.exists:
                        raise Damaged
                    lay_out(connection)
                    change(Entries(connection, kind))
                    connection.execute("COMMIT")

        try:
            self._use(commit)
        finally:
            self._copy.renewal.ask()  # after a failure too, since its check may find the reason

    def _use(self, work: Callable[[float], T]) -> T:
        # Once the file has failed, nothing waits for it until it works again, so a lock cannot stall play.
        wait = 0 if self._in_trouble else WAIT
        self._in_trouble = True
        try:
            self._heed_renewal()
            result = work(wait)
        except Damaged:
            if account := self._copy.restore(wait):
                self._home.tell(account)
            self._copy.renewal.failure = None
            result = work(wait)
        self._in_trouble = False
        return result

    def _heed_renewal(self) -> None:
        """Act on whatever went wrong when the copy was last renewed."""
        failure = self._copy.renewal.failure
        if isinstance(failure, Damaged):
            raise Damaged
        if failure is not None:
            self._home.tell_once(f"Craps cannot renew its spare copy of your past work: {failure.strerror}.")
