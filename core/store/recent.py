"""Lists of past work, newest first, which every window shares and which drop nothing by themselves.

To keep a new kind of thing, write a function that turns one into a record (a dict that JSON can hold) and
a function that turns it back, and give both to `Recent` with a name for the kind. `logs.py` is the
shortest example. The database needs no change.
"""

import json
from collections.abc import Callable, Iterator
from hashlib import blake2b
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from core.store.database.file import Database, Entries
from core.store.home import BAD_CONTENT, Home, Unusable, cause_of
from core.text.formatting import counted

T = TypeVar("T")
Found = TypeVar("Found")
Record = dict[str, Any]


class Change(NamedTuple):
    """A change to one entry waits in this form until the database has it."""

    text: str | None  # the record as JSON, or None to delete the entry
    goes_first: bool = False


def _whole_record(record: Record) -> object:
    return record


class Recent(Generic[T]):
    """The list of one kind of entry. An entry is decoded only when it is asked for.

    `decode` must raise an error for a record that `encode` could not have made. `identity` picks the part
    of a record that makes two entries the same one, such as a name; the entry's key is a digest of that
    part. `shown` limits `entries`, and never what is kept.

    A change that cannot be saved is told to the user, shows in this window, and is tried again later. A
    read that fails is told too, and finds nothing. So a change must never rest on an earlier read: one that
    depends on what is stored looks at it in `_apply`, within the transaction that writes it.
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
        self._unsaved: dict[str, Change] = {}  # by key, oldest first
        self._to_import: dict[str, str] = {}  # the older file's records by key, oldest first
        self._older_file_seen = False
        self._complaint = ""  # what the user was told of the latest failed read
        self._failure: OSError | None = None

    @property
    def entries(self) -> list[T]:
        """The newest entries that can be read. For a long list, use `keys` and `get`."""
        return list(islice(self._readable_entries(), self._shown))

    def every_entry(self) -> list[T]:
        """Return `entries`, or raise an OSError if the database cannot be read just now."""
        self._failure = None
        entries = self.entries
        if self._failure is not None:
            raise self._failure
        return entries

    def _readable_entries(self) -> Iterator[T]:
        for key in self.keys():
            entry = self.get(key)
            if entry is not None:
                yield entry

    def keys(self) -> list[str]:
        """Return the key of every entry, newest first, with those that other windows have added."""
        self._import_older_file()
        keys = self._read(Entries.keys) or []
        if not self._unsaved and not self._to_import:
            return keys
        added = [key for key, change in self._unsaved.items() if change.goes_first]
        deleted = {key for key, change in self._unsaved.items() if change.text is None}
        in_order = dict.fromkeys([*reversed(added), *keys, *reversed(self._to_import)])
        return [key for key in in_order if key not in deleted]

    def get(self, key: str) -> T | None:
        """Return an entry, or None if it cannot be read or has been deleted."""
        return self._entry_of(self._text_of(key))

    def _entry_of(self, text: str | None) -> T | None:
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
        self._save(key, Change(text, goes_first=True))

    def revise(self, entry: T) -> None:
        """Replace the entry that has the same identity, where it stands. A deleted one stays deleted."""
        key, text = self._stored_form(entry)
        waiting = self._unsaved.get(key, Change(text))
        if waiting.text is not None:
            self._save(key, Change(text, waiting.goes_first))

    def delete(self, key: str) -> None:
        """Remove an entry for good."""
        self._save(key, Change(None))

    def key_of(self, entry: T) -> str:
        """Return the key of any entry that has the same identity as this one."""
        return self._stored_form(entry)[0]

    def _stored_form(self, entry: T) -> tuple[str, str]:
        """Return an entry's key, and its record as JSON."""
        record = self._encode(entry)
        identity = json.dumps(self._identity(record), sort_keys=True)
        return blake2b(identity.encode(), digest_size=12).hexdigest(), json.dumps(record)

    def _text_of(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key].text
        return self._read(lambda stored: stored.get(key)) or self._to_import.get(key)

    def _read(self, look: Callable[[Entries], Found]) -> Found | None:
        """Ask about this kind of entry. If the database cannot answer, say why and find nothing."""
        try:
            found = self._database.read(self._kind, look)
        except OSError as error:
            self._failure = error
            self._complaint = f"Craps cannot show your past work just now: {cause_of(error)}."
            self._home.tell_once(self._complaint)
            return None
        self._home.forget_telling(self._complaint)
        return found

    def _save(self, key: str, change: Change) -> None:
        self._import_older_file()
        self._unsaved[key] = change
        self._home.save(self._kind, self._write)

    def _write(self) -> None:
        self._database.write(self._kind, self._apply_changes)
        self._unsaved.clear()
        self._to_import.clear()

    def _apply_changes(self, stored: Entries) -> None:
        # Asked again inside the transaction, since another window may have imported the file meanwhile.
        if self._to_import and not stored.are_imported():
            stored.mark_imported()
            for key, text in self._to_import.items():
                if stored.get(key) is None:
                    stored.add(key, text)
        for key, change in self._unsaved.items():
            self._apply(stored, key, change)

    def _apply(self, stored: Entries, key: str, change: Change) -> None:
        """Make one change, within a transaction that may yet fail and be tried again."""
        if change.text is None:
            stored.delete(key)
        elif change.goes_first:
            stored.add(key, change.text)
        else:
            stored.revise(key, change.text)

    def _import_older_file(self) -> None:
        """Take in, once, the JSON file in which format version 1 kept this kind. The file stays as it is."""
        if self._older_file_seen:
            return
        try:
            imported = self._database.read(self._kind, Entries.are_imported)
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
