"""Lists of past work, newest first, which every window shares and which drop nothing by themselves.

To keep a new kind of thing, write a function that turns one into a record (a dict that JSON can hold) and
a function that turns it back, and give both to `Recent` with a name for the kind. `logs.py` is the
shortest example. The database needs no change.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from hashlib import blake2b
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from core.store.database import Database
from core.store.home import BAD_CONTENT, Home, Unusable
from core.text.formatting import counted

T = TypeVar("T")
Record = dict[str, Any]

# The keys come as one text, which is several times as quick as a row for each.
_KEYS = "SELECT group_concat(key, ' ') FROM (SELECT key FROM entries WHERE kind = ? ORDER BY id DESC)"
_RECORD = "SELECT record FROM entries WHERE kind = ? AND key = ?"
_ADD = "INSERT OR REPLACE INTO entries (record, kind, key) VALUES (?, ?, ?)"
_ADD_IF_ABSENT = "INSERT OR IGNORE INTO entries (record, kind, key) VALUES (?, ?, ?)"
_REVISE = "UPDATE entries SET record = ? WHERE kind = ? AND key = ?"
_DELETE = "DELETE FROM entries WHERE kind = ? AND key = ?"
_IS_IMPORTED = "SELECT kind FROM imports WHERE kind = ?"
_MARK_IMPORTED = "INSERT INTO imports VALUES (?)"


class _Change(NamedTuple):
    """A change to one entry waits in this form until the database has it."""

    text: str | None  # the record as JSON, or None to delete the entry
    goes_first: bool = False


def _whole_record(record: Record) -> object:
    return record


class Recent(Generic[T]):
    """This is the list of one kind of entry. An entry is decoded only when it is asked for.

    `decode` must raise an error for a record that `encode` could not have made. `identity` picks the part
    of a record that makes two entries the same one, such as a name; the entry's key is a digest of that
    part. `shown` limits `entries`, and never what is kept.

    A change that cannot be saved is told to the user, shows in this window, and is tried again later.
    """

    def __init__(
        self,
        home: Home,
        kind: str,
        encode: Callable[[T], Record],
        decode: Callable[[Record], T],
        *,
        identity: Callable[[Record], object] = _whole_record,
        shown: int | None = None,
    ) -> None:
        self._home, self._kind = home, kind
        self._encode, self._decode = encode, decode
        self._identity = identity
        self._shown = shown
        self._database = Database(home)
        self._unsaved: dict[str, _Change] = {}  # by key, oldest first
        self._to_import: dict[str, str] = {}  # the older file's records by key, oldest first
        self._older_file_seen = False

    @property
    def entries(self) -> list[T]:
        """These are the newest entries that can be read. For a long list, use `keys` and `get`."""
        return list(islice(self._readable_entries(), self._shown))

    def _readable_entries(self) -> Iterator[T]:
        for key in self.keys():
            entry = self.get(key)
            if entry is not None:
                yield entry

    def keys(self) -> list[str]:
        """Return the key of every entry, newest first, with those that other windows have added."""
        self._import_older_file()
        keys = self._stored_keys()
        if not self._unsaved and not self._to_import:
            return keys
        added = [key for key, change in self._unsaved.items() if change.goes_first]
        deleted = {key for key, change in self._unsaved.items() if change.text is None}
        in_order = dict.fromkeys([*reversed(added), *keys, *reversed(self._to_import)])
        return [key for key in in_order if key not in deleted]

    def get(self, key: str) -> T | None:
        """Return an entry, or None if it cannot be read or has been deleted."""
        text = self._text_of(key)
        if text is None:
            return None
        try:
            return self._decode(json.loads(text))
        except BAD_CONTENT:
            self._home.tell_once(f"One of your saved {self._kind} is damaged. The others are not affected.")
            return None

    def add(self, entry: T) -> None:
        """Put an entry first, in place of any that has the same identity."""
        key, text = self._stored_form(entry)
        self._unsaved.pop(key, None)
        self._save(key, _Change(text, goes_first=True))

    def revise(self, entry: T) -> None:
        """Replace the entry that has the same identity, where it stands. A deleted one stays deleted."""
        key, text = self._stored_form(entry)
        waiting = self._unsaved.get(key, _Change(text))
        if waiting.text is not None:
            self._save(key, _Change(text, waiting.goes_first))

    def delete(self, key: str) -> None:
        """Remove an entry for good."""
        self._save(key, _Change(None))

    def _stored_form(self, entry: T) -> tuple[str, str]:
        """Return an entry's key, and its record as JSON."""
        record = self._encode(entry)
        identity = json.dumps(self._identity(record), sort_keys=True)
        return blake2b(identity.encode(), digest_size=12).hexdigest(), json.dumps(record)

    def _stored_keys(self) -> list[str]:
        found: list[str | None] = self._read(_KEYS)
        if not found or found[0] is None:
            return []
        return found[0].split()

    def _text_of(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key].text
        found: list[str] = self._read(_RECORD, key)
        return found[0] if found else self._to_import.get(key)

    def _read(self, query: str, *values: str) -> list[Any]:
        """Ask about this kind of entry. If the database cannot answer, say why and find nothing."""
        try:
            return self._database.read(query, self._kind, *values)
        except OSError as error:
            cause = error.strerror or "the folder is in use"
            self._home.tell_once(f"Craps cannot show your past work just now: {cause}.")
            return []

    def _save(self, key: str, change: _Change) -> None:
        self._import_older_file()
        self._unsaved[key] = change
        self._home.save(self._kind, self._write)

    def _write(self) -> None:
        self._database.write(self._apply_changes)
        self._unsaved.clear()
        self._to_import.clear()

    def _apply_changes(self, connection: sqlite3.Connection) -> None:
        # Asked again inside the transaction, since another window may have imported the file meanwhile.
        if self._to_import and not connection.execute(_IS_IMPORTED, (self._kind,)).fetchall():
            connection.execute(_MARK_IMPORTED, (self._kind,))
            for key, text in self._to_import.items():
                connection.execute(_ADD_IF_ABSENT, (text, self._kind, key))
        for key, change in self._unsaved.items():
            if change.text is None:
                connection.execute(_DELETE, (self._kind, key))
            elif change.goes_first:
                connection.execute(_ADD, (change.text, self._kind, key))
            else:
                connection.execute(_REVISE, (change.text, self._kind, key))

    def _import_older_file(self) -> None:
        """Take in, once, the JSON file in which format version 1 kept this kind. The file stays as it is."""
        if self._older_file_seen:
            return
        try:
            imported = self._database.read(_IS_IMPORTED, self._kind)
        except OSError:
            return  # the read or write that follows tells the user, and the next one asks again
        self._older_file_seen = True
        if imported:
            return
        try:
            self._to_import = self._home.read(self._kind, self._kind, self._sound_entries) or {}
        except Unusable as reason:
            self._home.tell(str(reason))
        if self._to_import:
            self._home.save(self._kind, self._write)

    def _sound_entries(self, document: Record) -> dict[str, str]:
        """Return the stored form of each sound entry of an older file, oldest first."""
        sound = {}
        damaged = 0
        for record in reversed(document["entries"]):
            try:
                key, text = self._stored_form(self._decode(record))
            except BAD_CONTENT:
                damaged += 1
            else:
                sound[key] = text
        if damaged:
            self._home.tell(
                f"{self._kind}.json is damaged in {counted(damaged, 'place')}. "
                "Craps has taken in the rest, and left the file as it is."
            )
        return sound
