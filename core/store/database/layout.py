"""The tables of `craps.db`, and the marks by which a sound file is told from a damaged one."""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

FILE_NAME = "craps.db"
VERSION = 1
WAIT = 0.5  # seconds, for another window to finish its write

# A newer entry has a greater id. `imports` names each kind whose older JSON file has been taken in.
# A file is compared with these statements, so not even their spacing may change.
_FIRST_TABLES = (
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (kind, key)
    )""",
    "CREATE INDEX entries_in_order ON entries (kind, id, key)",
    "CREATE TABLE imports (kind TEXT PRIMARY KEY)",
)
# What the user has deleted is named, so that any other entry that goes missing is known to be lost.
_TABLES = (*_FIRST_TABLES, "CREATE TABLE deleted (kind TEXT, key TEXT, PRIMARY KEY (kind, key))")
_LIKELY_VERSIONS = range(VERSION + 1, 100)
_CHECKSUM = re.compile(r', "crc32": "([0-9a-f]{8})"}')
_CHECKSUM_LENGTH = len(', "crc32": "00000000"}')
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
)
_CAUSES = {
    sqlite3.SQLITE_READONLY: f"{FILE_NAME} is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_CANTOPEN: f"{FILE_NAME} cannot be opened",
}


class Damaged(OSError):
    """The database does not hold what Craps wrote in it."""

    def __init__(self) -> None:
        super().__init__(0, f"{FILE_NAME} is damaged")


class Locked(OSError):
    """Another program is using the database."""

    def __init__(self) -> None:
        super().__init__(0, f"another program has locked {FILE_NAME}")


@contextmanager
def connect(path: Path, wait: float = WAIT) -> Iterator[sqlite3.Connection]:
    """Open a file for a `with` block, which undoes whatever it does not commit.

    SQLite's errors come out as an `OSError` that names the cause.
    """
    try:
        with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as connection:
            connection.text_factory = text_of
            yield connection
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise trouble_of(error) from error


def trouble_of(error: sqlite3.Error | UnicodeDecodeError) -> OSError:
    """Return what one of SQLite's errors means to the user."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the primary code is the low byte
    # SQLite's message cannot be decoded if it quotes a damaged schema.
    if code in _DAMAGE or isinstance(error, UnicodeDecodeError):
        return Damaged()
    if code == sqlite3.SQLITE_BUSY:
        return Locked()
    return OSError(0, _CAUSES.get(code, f"{FILE_NAME} cannot be used ({error})"))


def text_of(stored: bytes) -> str:
    """Decode a stored text so that a damaged byte spoils its own entry, and not the whole query."""
    return stored.decode(errors="replace")


def size_of(path: Path) -> int:
    """Return a file's size, or 0 if there is no such file. One that cannot be looked at raises an error."""
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


def _statements(connection: sqlite3.Connection) -> set[str]:
    """Return the statements that made the file's tables, leaving out those that SQLite keeps for itself."""
    query = "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
    return {statement for (statement,) in connection.execute(query)}


def is_laid_out(connection: sqlite3.Connection) -> bool:
    """Say whether the file has its tables yet. A damaged or a newer one raises an error."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    newer = OSError(0, f"{FILE_NAME} is from a newer version of Craps, so it is left as it is")
    if version in _LIKELY_VERSIONS and (version ^ VERSION).bit_count() > 1:
        raise newer
    # Any other number could be a flipped bit, so it is believed only if the tables have changed too.
    statements = _statements(connection)
    if version > VERSION and statements not in (set(_FIRST_TABLES), set(_TABLES)):
        raise newer
    if version == 0 and not statements:
        return False
    if version != VERSION or not statements.issuperset(_FIRST_TABLES):
        raise Damaged
    return True


def lay_out(connection: sqlite3.Connection) -> None:
    """Make whichever tables the file lacks."""
    present = _statements(connection)
    for statement in _TABLES:
        if statement not in present:
            connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")


def with_checksum(kind: str, key: str, record: str) -> str:
    """Return a record as it is stored. SQLite itself does not notice a changed letter or digit."""
    checksum = zlib.crc32(f"{kind} {key} {record}".encode())
    return f'{record[:-1]}, "crc32": "{checksum:08x}"}}'


def has_checksum(stored: str) -> bool:
    """Say whether a stored record ends with a checksum, as those of release 1.2.0 do not."""
    return _CHECKSUM.fullmatch(stored[-_CHECKSUM_LENGTH:]) is not None


def sound_record(kind: str, key: str, stored: object) -> str | None:
    """Return a stored record without its checksum, or None if it is damaged."""
    if not isinstance(stored, str):
        return None
    if has_checksum(stored):
        record = stored[:-_CHECKSUM_LENGTH] + "}"
        return record if with_checksum(kind, key, record) == stored else None
    try:
        # Records are written in ASCII.
        return stored if stored.isascii() and isinstance(json.loads(stored), dict) else None
    except (ValueError, RecursionError):
        return None
