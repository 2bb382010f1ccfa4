"""The SQLite file that holds whatever accumulates, as rows of JSON text.

The file is opened for each read or write and closed again, so no window holds it against another. Each
write is one transaction, which is on the disk before the call returns. Any trouble comes out as an
`OSError` whose message names the cause, as it does for the other files of the data folder.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from core.store.home import Home, Unusable
from core.store.writing import move
from core.text.formatting import counted

T = TypeVar("T")

FILE_NAME = "craps.db"
VERSION = 1

# A newer entry has a greater id. `imports` names each kind whose older JSON file has been taken in.
_SCHEMA = (
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (kind, key)
    )""",
    "CREATE INDEX entries_in_order ON entries (kind, id, key)",
    "CREATE TABLE imports (kind TEXT PRIMARY KEY)",
    f"PRAGMA user_version = {VERSION}",
)
_WAIT = 0.5  # seconds, for another window to finish its write
_LONGEST_DAMAGED_STRETCH = 10_000  # unreadable ids in a row, after which a rescue looks no further
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CAUSES = {
    sqlite3.SQLITE_BUSY: f"another program has locked {FILE_NAME}",
    sqlite3.SQLITE_READONLY: f"{FILE_NAME} is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_CANTOPEN: f"{FILE_NAME} cannot be opened",
}


class Database:
    """This is the data folder's `craps.db`. A damaged one is set aside, and its readable entries rescued."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.folder / FILE_NAME
        self._in_trouble = False

    def read(self, query: str, *values: object) -> list[Any]:
        """Return the first column of each row that a query finds. A missing file has no rows."""

        def fetch(connection: sqlite3.Connection) -> list[Any]:
            if _version_of(connection) == 0:
                return []
            return [row[0] for row in connection.execute(query, values)]

        if not self._path.exists():
            return []
        return self._use(fetch)

    def write(self, change: Callable[[sqlite3.Connection], None]) -> None:
        """Make all of a change or none of it."""

        def commit(connection: sqlite3.Connection) -> None:
            _begin_writing(connection)
            change(connection)
            connection.execute("COMMIT")

        self._use(commit)

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        # Once the file has failed, nothing waits for it until it works again, so a lock cannot stall play.
        wait = 0 if self._in_trouble else _WAIT
        self._in_trouble = True
        try:
            result = self._work_or_repair(work, wait)
        except sqlite3.Error as error:
            cause = _CAUSES.get(_code_of(error), f"{FILE_NAME} cannot be used ({error})")
            raise OSError(0, cause) from error
        self._in_trouble = False
        return result

    def _work_or_repair(self, work: Callable[[sqlite3.Connection], T], wait: float) -> T:
        try:
            with _connect(self._path, wait) as connection:
                return work(connection)
        except sqlite3.Error as error:
            if _code_of(error) not in _DAMAGE:
                raise
        self._repair()
        with _connect(self._path, wait) as connection:
            return work(connection)

    def _repair(self) -> None:
        """Set the damaged file aside, and put in its place a new one with all that can still be read."""
        with self._home.lock(FILE_NAME, _WAIT):
            if _is_sound(self._path):  # another window has just repaired it
                return
            # The new file is finished first, so a full disk leaves the damaged one where it was.
            rescued = self._path.with_name(f".{FILE_NAME}.tmp")
            rescued.unlink(missing_ok=True)
            count = _rescue(self._path, rescued)
            try:
                damaged = self._home.set_aside(self._path)
            except Unusable as error:
                raise OSError(0, f"{FILE_NAME} is damaged and cannot be moved") from error
            move(rescued, self._path)
        self._home.tell(
            f"{FILE_NAME}, which holds your past work, is damaged. "
            f"Craps has rescued {counted(count, 'item')} from it, and kept it as {damaged}."
        )


def _connect(path: Path, wait: float = _WAIT) -> closing[sqlite3.Connection]:
    """Open the file for a `with` block. Closing it undoes whatever was not committed."""
    connection = sqlite3.connect(path, timeout=wait, isolation_level=None)
    connection.text_factory = _text_of
    return closing(connection)


def _text_of(stored: bytes) -> str:
    """Decode a stored text so that a damaged byte spoils its own entry, and not the whole query."""
    return stored.decode(errors="replace")


def _code_of(error: sqlite3.Error) -> int:
    """Return SQLite's primary code for an error, which is the low byte of its extended code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _version_of(connection: sqlite3.Connection) -> int:
    """Return the file's format version, or 0 if it is still empty. A newer version is refused."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise OSError(0, f"{FILE_NAME} is from a newer version of Craps, so it is left as it is")
    return version


def _begin_writing(connection: sqlite3.Connection) -> None:
    """Start a transaction that will outlast a power cut, and lay out the file if it is new."""
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")  # macOS needs this to empty the drive's own cache
    connection.execute("BEGIN IMMEDIATE")
    if _version_of(connection) == 0:
        for statement in _SCHEMA:
            connection.execute(statement)


def _is_sound(path: Path) -> bool:
    try:
        with _connect(path) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if _code_of(error) not in _DAMAGE:
            raise
        return False


def _rescue(damaged: Path, target: Path) -> int:
    """Copy what can be read of a damaged file into a new one, and return the number of entries."""
    with _connect(damaged) as old, _connect(target) as new:
        _begin_writing(new)
        imports = []
        with suppress(sqlite3.Error):
            old.execute("PRAGMA writable_schema = ON")  # SQLite then reads even a file that is cut short
            imports = old.execute("SELECT kind FROM imports").fetchall()
        entries = list(_readable_entries(old))
        new.executemany("INSERT OR IGNORE INTO imports VALUES (?)", imports)
        new.executemany("INSERT OR IGNORE INTO entries (kind, key, record) VALUES (?, ?, ?)", entries)
        new.execute("COMMIT")
    return len(entries)


def _readable_entries(connection: sqlite3.Connection) -> Iterator[tuple[str, str, str]]:
    """Yield the kind, key and record of each entry, oldest first, stepping over any damaged stretch."""
    query = "SELECT id, kind, key, record FROM entries WHERE id >= ? ORDER BY id LIMIT 1"
    next_id, misses = 1, 0
    while misses < _LONGEST_DAMAGED_STRETCH:
        try:
            row = connection.execute(query, (next_id,)).fetchone()
        except sqlite3.Error:
            next_id += 1
            misses += 1
            continue
        if row is None:
            return
        found_id, kind, key, record = row
        yield kind, key, record
        next_id = max(next_id, found_id) + 1
        misses = 0
