"""The known good copy of `craps.db`: how it is checked, renewed and restored from.

The database is checked in a snapshot, so that nobody waits to write meanwhile. Only a snapshot that is
sound, and that lacks nothing which the copy has, becomes the new copy.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path

from core.store.chores import Chore
from core.store.database.layout import (
    FILE_NAME,
    WAIT,
    Damaged,
    Locked,
    connect,
    has_checksum,
    is_laid_out,
    lay_out,
    size_of,
    sound_record,
    trouble_of,
    with_checksum,
)
from core.store.database.rescue import Rescue
from core.store.home import Home, Unusable
from core.store.writing import discard, flush, move_for_good

COPY_NAME = "craps.copy.db"
_DELAY = 1  # seconds from a change to the renewal
_PAGES_AT_A_TIME = 256  # a write waits for no more than these to be copied
_WRITE_FORMAT = 18  # the place of a byte in the header; past 2, SQLite takes the file to be read-only
_NOT_IN_SNAPSHOT = """
    SELECT kind, key, record FROM copy.entries AS old
    WHERE NOT EXISTS (SELECT 1 FROM main.entries WHERE kind = old.kind AND key = old.key)
    AND NOT EXISTS (SELECT 1 FROM main.deleted WHERE kind = old.kind AND key = old.key)
"""
_CHANGED_IN_PLACE = """
    SELECT old.kind, old.key, old.record FROM unchecked
    JOIN main.entries AS new USING (id) JOIN copy.entries AS old USING (id, kind, key)
    WHERE old.record != new.record
"""


class GoodCopy:
    """Looks after the copy in one data folder. `renewal` is asked for after each change."""

    def __init__(self, folder: Path) -> None:
        self._home = Home(folder)
        self._original, self._path = folder / FILE_NAME, folder / COPY_NAME
        self._draft = folder / f".{COPY_NAME}.tmp"
        self.renewal = Chore(self._renew, _DELAY)

    @property
    def exists(self) -> bool:
        """Whether there is a copy, even an emptied one, and so ought to be a database."""
        return self._path.is_file()

    def check(self, wait: float) -> None:
        """Go through the whole database, and raise `Damaged` if anything is wrong with it."""
        with self._drafting(wait):
            self._take_sound_snapshot(wait)

    def _renew(self) -> None:
        try:
            with self._drafting(WAIT):
                if self._take_sound_snapshot(WAIT) and not _are_alike(self._draft, self._path):
                    move_for_good(self._draft, self._path)
        except (Locked, TimeoutError):
            self.renewal.ask()

    def restore(self, wait: float) -> str | None:
        """Replace a damaged database, and return what to tell the user.

        Return None if it is sound, as when another window has just restored it.
        """
        with self._home.lock(FILE_NAME, wait), self._drafting(wait):
            with suppress(Damaged):
                if self._take_sound_snapshot(wait) or not self._original.is_file():
                    return None
            rescue = Rescue(self._original, self._path)
            self._draft.unlink(missing_ok=True)
            rescue.write(self._draft)
            # The new file is finished first, so a full disk leaves the damaged one in place.
            flush(self._draft)
            trouble, kept = self._set_aside()
            move_for_good(self._draft, self._original)
            with suppress(OSError):  # the next renewal reports it
                self._take_snapshot(wait)
                move_for_good(self._draft, self._path)
        return f"{FILE_NAME}, which holds your past work, was {trouble}. {rescue.account()}{kept}"

    def _set_aside(self) -> tuple[str, str]:
        """Move the damaged database away. Return a word for its trouble, and a sentence on where it is."""
        trouble, kept = "missing", ""
        if self._original.exists():
            trouble = "damaged" if size_of(self._original) else "empty"
            try:
                kept = f" The old file is kept as {self._home.set_aside(self._original)}."
            except Unusable as error:
                raise OSError(0, f"{FILE_NAME} is damaged and cannot be moved") from error
        # SQLite would apply the old file's journal to the new one.
        self._original.with_name(f"{FILE_NAME}-journal").unlink(missing_ok=True)
        return trouble, kept

    @contextmanager
    def _drafting(self, wait: float) -> Iterator[None]:
        """Keep the copy and its draft from other windows and threads."""
        if not self._home.folder.is_dir():  # the lock would make it again
            raise OSError(0, "the folder is missing")
        with self._home.lock(COPY_NAME, wait):
            self._draft.unlink(missing_ok=True)
            try:
                yield
            finally:
                discard(self._draft)

    def _take_sound_snapshot(self, wait: float) -> bool:
        """Copy the database to the draft, or raise `Damaged`. Return False if nothing was ever stored."""
        if not self._take_snapshot(wait):
            if self.exists:
                raise Damaged
            return False
        with self._draft.open("rb") as file:
            if file.read(100)[_WRITE_FORMAT] > 2:
                raise Damaged
        with _connect_to_draft(self._draft) as snapshot:
            if snapshot.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise Damaged
            lay_out(snapshot)
            _check_records(snapshot)
            if size_of(self._path) and _has_lost_work(snapshot, self._path):
                raise Damaged
        return True

    def _take_snapshot(self, wait: float) -> bool:
        if not size_of(self._original):
            return False
        with connect(self._original, wait) as original, _connect_to_draft(self._draft) as snapshot:
            if not is_laid_out(original):
                return False
            original.backup(snapshot, pages=_PAGES_AT_A_TIME, progress=_give_up_if_locked)
        return True


@contextmanager
def _connect_to_draft(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a file that counts for nothing until it is flushed and moved, and so needs no journal."""
    with connect(path) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("PRAGMA synchronous = OFF")
        yield connection


def _give_up_if_locked(status: int, *_: int) -> None:
    if status == sqlite3.SQLITE_BUSY:
        raise Locked


def _check_records(snapshot: sqlite3.Connection) -> None:
    """Raise `Damaged` for a damaged record. Those with no checksum get one, and are listed in `unchecked`."""
    unchecked = []
    for row_id, kind, key, stored in snapshot.execute("SELECT id, kind, key, record FROM entries"):
        if sound_record(kind, key, stored) is None:
            raise Damaged
        if not has_checksum(stored):
            unchecked.append((row_id,))
    snapshot.create_function("with_checksum", 3, with_checksum)
    snapshot.execute("BEGIN")
    snapshot.execute("CREATE TEMP TABLE unchecked (id INTEGER PRIMARY KEY)")
    snapshot.executemany("INSERT INTO unchecked VALUES (?)", unchecked)
    snapshot.execute("UPDATE entries SET record = with_checksum(kind, key, record) WHERE id IN unchecked")
    snapshot.execute("COMMIT")


def _has_lost_work(snapshot: sqlite3.Connection, copy: Path) -> bool:
    """Say whether a sound entry of the copy has gone or changed, though Craps did not do that."""
    try:
        snapshot.execute("ATTACH ? AS copy", (str(copy),))
        for query in (_NOT_IN_SNAPSHOT, _CHANGED_IN_PLACE):
            for kind, key, stored in snapshot.execute(query):
                if sound_record(kind, key, stored) and has_checksum(stored):
                    return True
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # A copy that is itself damaged gives way to a sound database. One that cannot be read stays.
        if not isinstance(trouble_of(error), Damaged):
            raise
    return False


def _are_alike(one: Path, other: Path) -> bool:
    return size_of(one) == size_of(other) and _digest(one) == _digest(other)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha1").digest()
