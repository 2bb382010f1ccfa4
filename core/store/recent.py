"""Lists of past work, newest first, shared by every window."""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from core.store.home import LARGEST_FILE, Home, Unusable

T = TypeVar("T")
Record = dict[str, Any]


class Recent(Generic[T]):
    """A file of `entries`. `decode` raises an error for a record that `encode` could not have made."""

    def __init__(
        self, home: Home, name: str, most: int, encode: Callable[[T], Record], decode: Callable[[Record], T]
    ) -> None:
        self._home, self._name, self._most = home, name, most
        self._encode, self._decode = encode, decode
        self._usable = True
        self._unsaved: list[Record] = []
        self._revised: list[tuple[Record, Record]] = []  # each as it was and as it is, until saved
        self._records = self._read()

    @property
    def entries(self) -> list[T]:
        """Newest first."""
        return [self._decode(record) for record in self._records]

    def add(self, entry: T) -> None:
        """Put an entry first, in place of any that equals it."""
        record = self._record(entry)
        self._unsaved.insert(0, record)
        self._records = self._trimmed([record, *self._records])
        self._home.save(self._name, self._write)

    def revise(self, old: T, new: T) -> None:
        """Put an entry where an older form of it stands. One that has left the list stays out."""
        # An earlier release may have written the same entry another way, so both are read and written anew.
        wanted = self._rewritten(self._record(old))
        stored = next((record for record in self._records if self._rewritten(record) == wanted), None)
        if stored is None:
            return
        self._revised.append((stored, self._record(new)))
        self._records = self._trimmed(self._with_revisions(self._records))
        self._home.save(self._name, self._write)

    def _record(self, entry: T) -> Record:
        record: Record = json.loads(json.dumps(self._encode(entry)))
        return record

    def _rewritten(self, record: Record) -> Record:
        return self._record(self._decode(record))

    def _with_revisions(self, records: list[Record]) -> list[Record]:
        for old, new in self._revised:
            records = [new if record == old else record for record in records]
        return records

    def _trimmed(self, records: list[Record]) -> list[Record]:
        texts = list(dict.fromkeys(map(json.dumps, records)))[: self._most]
        while sum(map(len, texts)) > 0.9 * LARGEST_FILE:
            texts.pop()
        return list(map(json.loads, texts))

    def _checked(self, document: Record) -> list[Record]:
        for record in document["entries"]:
            self._decode(record)
        return list(document["entries"])

    def _read(self) -> list[Record]:
        try:
            return self._home.read(self._name, self._name, self._checked) or []
        except Unusable as reason:
            self._usable = False
            self._home.tell(f"{reason} New {self._name} are kept until this window closes.")
            return []

    def _write(self) -> None:
        if not self._usable:
            return
        # Read again under the lock, so that what another window added meanwhile is kept.
        with self._home.lock(self._name, wait=0.5):
            records = self._trimmed(self._with_revisions(self._unsaved + self._read()))
            if self._usable:
                self._home.write(self._name, self._name, {"entries": records})
                self._unsaved.clear()
                self._revised.clear()
