"""Classes that were marked, with all that they handed in, and the keys that a teacher has corrected."""

import base64
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2b
from operator import itemgetter
from typing import Any

from core.checking.classes.marking import source_as_json, source_from_json
from core.checking.classes.marks import Source
from core.checking.classes.printouts.hand_ins import Printouts
from core.checking.classes.sheet.source import SheetSource
from core.game.game_rules import GameRules
from core.store.database.file import Entries
from core.store.home import BAD_CONTENT, Home
from core.store.recent import Change, Recent, Record
from core.text.errors import InputError

LONGEST_NAME = 60
Keys = dict[str, Any]  # settled keys as JSON, by the digest of their printouts


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


@dataclass(frozen=True)
class SavedClass:
    """A class is its hand-ins and its game. The hand-ins stay `packed`, so that classes are quick to list."""

    name: str
    saved: datetime
    game: GameRules
    digest: str  # of the hand-ins
    packed: str
    columns: str = ""  # of a sheet, if the teacher chose them

    @classmethod
    def of(cls, source: Source, game: GameRules, name: str) -> "SavedClass":
        """Pack what a class handed in."""
        if isinstance(source, SheetSource):
            columns, text = source.columns, json.dumps(source_as_json(source.with_columns("")))
        else:
            columns, text = "", json.dumps(source_as_json(replace(source, keys={})))
        packed = base64.b64encode(zlib.compress(text.encode())).decode()
        return cls(name[:LONGEST_NAME], datetime.now(), game, _digest(text), packed, columns)

    def unpacked(self) -> Source:
        """Return what the class handed in, with any columns that were chosen."""
        try:
            source = source_from_json(json.loads(zlib.decompress(base64.b64decode(self.packed))))
        except (*BAD_CONTENT, zlib.error):
            raise InputError("This saved class is damaged. Open its files again.") from None
        return source.with_columns(self.columns) if isinstance(source, SheetSource) else source

    def is_same_class(self, other: "SavedClass") -> bool:
        return (self.digest, self.game) == (other.digest, other.game)


def _record(saved: SavedClass) -> Record:
    return {
        "name": saved.name,
        "saved": saved.saved.isoformat(timespec="seconds"),
        "game": saved.game.as_json(),
        "digest": saved.digest,
        "hand_ins": saved.packed,
        "columns": saved.columns,
    }


def _saved_class(record: Record) -> SavedClass:
    name, digest, packed, columns = texts = itemgetter("name", "digest", "hand_ins", "columns")(record)
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("A class's name, digest, hand-ins and columns must be texts.")
    saved, game = datetime.fromisoformat(record["saved"]), GameRules.of_json(record["game"])
    return SavedClass(name, saved, game, digest, packed, columns)


class SavedClasses(Recent[SavedClass]):
    """The list of classes, which every window shares.

    To a class that is already there, a window writes only the field that it has changed. So one window may
    rename a class while another changes its columns.
    """

    def __init__(self, home: Home) -> None:
        super().__init__(home, "classes", _record, _saved_class, identity=itemgetter("digest", "game"))
        self._changed: dict[str, set[str]] = {}  # by key, the fields that are still to be written

    def keep(self, saved: SavedClass) -> None:
        """Put a class first, with any columns that were chosen for it."""
        if saved.columns:
            self._change(saved, "columns")
        else:
            self.add(saved)

    def rename(self, saved: SavedClass, typed: str) -> SavedClass:
        """Give a class a name and return it, or raise an InputError."""
        renamed = replace(saved, name=" ".join(typed.split()))
        if not 0 < len(renamed.name) <= LONGEST_NAME:
            raise InputError(f"The name must have from 1 to {LONGEST_NAME} characters.")
        self._change(renamed, "name")
        return renamed

    def _change(self, saved: SavedClass, field: str) -> None:
        self._changed.setdefault(self.key_of(saved), set()).add(field)
        self.add(saved)

    def _write(self) -> None:
        super()._write()
        self._changed.clear()

    def _apply(self, stored: Entries, key: str, change: Change) -> None:
        theirs = self._entry_of(stored.get(key))
        if theirs and change.text:
            mine = json.loads(change.text)
            changed = {field: mine[field] for field in self._changed.get(key, ())}
            change = change._replace(text=json.dumps(_record(theirs) | changed))
        super()._apply(stored, key, change)


def _corrected(record: Record) -> Record:
    return {"printout": str(record["printout"]), "key": {**record["key"]}}


class CorrectedKeys(Recent[Record]):
    """One key for each printout. It goes by the text, so it holds in a later download of the class too."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, "printout keys", dict, _corrected, identity=itemgetter("printout"))

    def remember(self, printout: str, key: dict[str, Any]) -> None:
        """Keep a printout's settled key, given as JSON, in place of any earlier one."""
        self.add({"printout": _digest(printout), "key": key})

    def recall(self) -> Keys:
        """Return every key that has been corrected, in this window or another."""
        return {record["printout"]: record["key"] for record in self.entries}

    def forget(self, digests: Iterable[str]) -> None:
        """Delete the keys of the printouts that have these digests."""
        for digest in digests:
            self.delete(self.key_of({"printout": digest}))


def with_keys(printouts: Printouts, keys: Keys) -> Printouts:
    """Return the printouts with the keys that were corrected for them."""
    found = {path: keys.get(_digest(text)) for path, text in printouts.texts.items()}
    return replace(printouts, keys={path: key for path, key in found.items() if key})


def unused_keys(keys: Keys, classes: Iterable[SavedClass]) -> set[str]:
    """Return the digest of each key whose printout is in none of these classes.."""
    unused = set(keys)
    for saved in classes:
        if unused and isinstance(source := saved.unpacked(), Printouts):
            unused -= set(map(_digest, source.texts.values()))
    return unused
