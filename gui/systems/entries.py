"""The lines of a list of betting systems: the user's own, and the built-in ones."""

from pathlib import Path
from typing import NamedTuple

from core.store.settings import Settings
from core.store.systems import Shelf
from core.strategy.families import FAMILIES, matches
from core.strategy.system import SUFFIX, System, built_in

# A system can be listed again, to play with other parameters. Each repeat adds this to the end of its key.
AGAIN = "*"
PICKER = "compare"  # the key in the settings of the ticks and the parameters that every list shares
_OWN_FAMILY = "Yours"
_FIRST_TICKED = ["pass", "pass-odds", "martingale"]


class Entry(NamedTuple):
    """An entry is one line of the list. A file with an error has a `problem` and no `system`."""

    key: str  # a built-in's id, or the name of the user's file
    system: System | None
    path: Path | None = None
    problem: str = ""
    family: str = _OWN_FAMILY  # the heading that it is listed under

    @property
    def words(self) -> str:
        """The text that the list shows."""
        if not self.system:
            return f"{self.key} (has an error)"
        if self.key.endswith(AGAIN):
            return f"{self.system.name} (again)"
        return f"{self.system.name} (yours)" if self.path else self.system.name

    def is_found_by(self, search: str) -> bool:
        """Return whether every word of the search is in the entry's family, key, name or description."""
        description = self.system.description if self.system else ""
        return matches(search, self.family, self.key.removesuffix(SUFFIX), self.words, description)


def shelf_entries(shelf: Shelf) -> list[Entry]:
    """Return the systems that the user has saved, and then the built-in ones, family by family."""
    entries = [Entry(own.path.name, own.system, own.path, own.problem) for own in shelf.systems()]
    for family, ids in FAMILIES.items():
        entries += [Entry(id, built_in(id), family=family) for id in ids]
    return entries


def guest_entry(system: System) -> Entry:
    """Return the entry for a guest: a system that has no file, such as one that a plan made."""
    return Entry(f"<{system.name}>", system)


def ticked_keys(settings: Settings, picker: str) -> set[str]:
    """Return the keys of the lines that are ticked in the picker that has this key in the settings."""
    return {str(key) for key in settings.get(f"{picker}.systems", _FIRST_TICKED)}


def with_repeats(entries: list[Entry], ticked: set[str]) -> list[Entry]:
    """Return the entries, each followed by a line for every ticked repeat of it."""
    lines = []
    for entry in entries:
        lines.append(entry)
        for key in sorted(ticked):
            if key != entry.key and key.rstrip(AGAIN) == entry.key:
                lines.append(Entry(key, entry.system, family=entry.family))
    return lines
