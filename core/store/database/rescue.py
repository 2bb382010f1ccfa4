"""Make a new database of all that is sound in a damaged one and in its good copy, and say what was lost."""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from core.store.database.layout import connect, has_checksum, lay_out, size_of, sound_record, with_checksum
from core.store.database.remains import Remains
from core.text.formatting import counted, listed

_KEY = re.compile(r"[0-9a-f]{24}")
_NOUNS = {
    "pages": "practice page",
    "runs": "run",
    "comparisons": "comparison",
    "logs": "recent log",
    "drills": "drill score",
}


class _Name(NamedTuple):
    kind: str
    key: str


class _Entry(NamedTuple):
    id: int
    is_checked: bool
    record: str


class _Found:
    """What is sound in one file. Each table and index is known by the shape of its rows."""

    def __init__(self, path: Path) -> None:
        remains = Remains(path.read_bytes() if size_of(path) else b"")
        self.is_cut_short = remains.is_cut_short
        self.entries: dict[_Name, _Entry] = {}
        self.deleted: set[_Name] = set()
        self.imports: set[str] = set()
        self.indexed: dict[_Name, int] = {}  # the id of each entry that the file is known to have held
        for row_id, row in sorted(remains.table_rows(), key=lambda found: found[0]):
            match row:
                case (None, str(kind), str(key), str(stored)):
                    if record := sound_record(kind, key, stored):
                        self.entries[_Name(kind, key)] = _Entry(row_id, has_checksum(stored), record)
                case (str(kind), str(key)):
                    self.deleted.add(_Name(kind, key))
                case (str(kind),):
                    self.imports.add(kind)
        for row in remains.index_rows():
            match row:
                case (str(kind), _, str(key), int(row_id)) if _KEY.fullmatch(key):
                    self.indexed[_Name(kind, key)] = row_id


class Rescue:
    """The entries of both files. Of two versions of one entry, it takes the later."""

    def __init__(self, damaged: Path, copy: Path) -> None:
        self._damaged, self._copy = _Found(damaged), _Found(copy)
        self._copied_at = datetime.fromtimestamp(copy.stat().st_mtime) if size_of(copy) else None
        self._entries = {
            name: entry for name, entry in self._copy.entries.items() if name not in self._damaged.deleted
        }
        for name, entry in self._damaged.entries.items():
            copied = self._entries.get(name)
            if copied is None or (entry.id, entry.is_checked) >= (copied.id, copied.is_checked):
                self._entries[name] = entry

    def write(self, path: Path) -> None:
        """Make the new database."""
        in_order = sorted(self._entries.items(), key=lambda each: each[1].id)
        rows = [(*name, with_checksum(*name, entry.record)) for name, entry in in_order]
        imports = [(kind,) for kind in self._copy.imports | self._damaged.imports]
        deleted = (self._copy.deleted | self._damaged.deleted) - self._entries.keys()
        with connect(path) as connection:
            connection.execute("BEGIN")
            lay_out(connection)
            connection.executemany("INSERT INTO entries (kind, key, record) VALUES (?, ?, ?)", rows)
            connection.executemany("INSERT INTO imports VALUES (?)", imports)
            connection.executemany("INSERT INTO deleted VALUES (?, ?)", deleted)
            connection.execute("COMMIT")

    def account(self) -> str:
        """Say how much is back, and what is not."""
        if not self._entries and not self._damaged.indexed:
            return "Craps could restore nothing, so any work that it held is lost."
        sentences = [f"Craps has restored {counted(len(self._entries), 'item')}."]
        if lost := self._lost():
            sentences.append(f"It could not restore {listed(lost)}.")
        if self._damaged.is_cut_short or not self._is_fully_indexed():
            when = self._copied_at
            since = f" after {when.day} {when:%b %Y, %H:%M:%S}" if when else ""
            sentences.append(f"Anything else that you saved{since} is lost.")
        elif not lost:
            sentences.append("It found nothing missing.")
        return " ".join(sentences)

    def _is_fully_indexed(self) -> bool:
        """Say whether the damaged file's index seems whole, so that it shows what is missing."""
        indexed = self._damaged.indexed
        return bool(indexed) and self._damaged.entries.keys() <= indexed.keys()

    def _lost(self) -> list[str]:
        """Describe the entries that the index names, and that neither file has in their latest version."""
        ids = {entry.id for entry in self._damaged.entries.values()}
        gone: Counter[str] = Counter()
        older: Counter[str] = Counter()
        for name, row_id in self._damaged.indexed.items():
            if name in self._damaged.entries or row_id in ids:
                continue
            noun = _NOUNS.get(name.kind, "other item")
            if name not in self._entries:
                gone[noun] += 1
            elif self._entries[name].id < row_id:
                older[noun] += 1
        return [
            *(counted(count, noun) for noun, count in gone.items()),
            *(f"the latest changes to {counted(count, noun)}" for noun, count in older.items()),
        ]
