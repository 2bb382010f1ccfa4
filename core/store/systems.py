"""The user's own systems, and the draft that is open in the editor."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from core.store.home import Home
from core.store.slot import Slot
from core.store.upgrade import WHY, keep_original, upgrade_systems
from core.store.writing import free_name, move, write_whole
from core.strategy.system import SUFFIX, System, read_source, read_system, system_of
from core.strategy.writing.editor_support import renamed
from core.strategy.writing.upgrade import with_each
from core.text.errors import InputError

_LONGEST_NAME_IN_A_COPY = 48  # characters, which leaves room for " (copy 2)"


class Shelved(NamedTuple):
    """A file in the folder of systems, with its system or the reason why it has none."""

    path: Path
    system: System | None
    problem: str = ""


@dataclass(frozen=True)
class Draft:
    """A draft is the text in the editor, with what is needed to tell whether it has been saved."""

    text: str = ""
    file: str = ""  # in the folder of systems, if it has been there
    saved: str = ""  # the text as it was last opened or saved

    @property
    def unsaved(self) -> bool:
        """True if the text has changed since it was last opened or saved."""
        return self.text != self.saved


class Shelf:
    """The shelf is the folder of the user's own systems."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.folder = home.folder / "systems"
        self._read: dict[tuple[Path, int, int], Shelved] = {}  # by path, time of change and size
        with suppress(OSError):  # the first save reports it
            home.folder.mkdir(parents=True, exist_ok=True)
        upgrade_systems(home)

    def systems(self) -> list[Shelved]:
        """Return every system file in the folder. Only those that have changed are read again."""
        found = {}
        try:
            for path in sorted(self.folder.iterdir()):
                if path.suffix.lower() != SUFFIX or not path.is_file():
                    continue
                key = path, path.stat().st_mtime_ns, path.stat().st_size
                found[key] = self._read.get(key) or _shelved(path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._home.tell(f"Your systems in {self.folder} cannot be read: {error.strerror}.")
        self._read = found
        return list(found.values())

    def draft_of(self, path: Path) -> Draft:
        """Read a file, from any folder, as a draft that is ready to edit."""
        text = read_source(path)
        return Draft(text, path.name if path.parent == self.folder else "", text)

    def save(self, draft: Draft) -> Draft:
        """Write a draft to its own file, and return the draft as it then stands.

        It goes to a new file if it has none, if the system has a new name, or if something else has changed
        its file since. So no other work is overwritten.
        """
        name = system_of(draft.text, "My system").name
        path = self.folder / Path(draft.file).name
        with self._changing("saved"):
            unchanged = draft.file and path.is_file() and read_source(path) == draft.saved
            if not unchanged or _is_renamed(path, draft):
                # The prefix keeps clear of names such as CON, which Windows reserves.
                words = "-".join(re.findall(r"\w+", name.lower())).removeprefix("my-")
                path = free_name(self.folder, f"my-{words or 'system'}", SUFFIX)
            write_whole(path, draft.text.encode(errors="replace"))
        return Draft(draft.text, path.name, draft.text)

    def duplicate(self, system: System) -> str:
        """Keep a copy under a name of its own, and return its file's name."""
        taken = {own.system.name for own in self.systems() if own.system}
        stem = system.name[:_LONGEST_NAME_IN_A_COPY]
        name = f"{stem} (copy)"
        number = 1
        while name in taken:
            number += 1
            name = f"{stem} (copy {number})"
        return self.save(Draft(renamed(system.source, name))).file

    def rename(self, path: Path, name: str) -> None:
        """Change a system's name. Its file keeps its own, which commands and settings go by."""
        source = renamed(read_source(path), name)
        with self._changing("renamed"):
            write_whole(path, source.encode(errors="replace"))

    def delete(self, path: Path) -> Path:
        """Move a system to the folder of deleted ones, and return where it now is."""
        with self._changing("deleted"):
            (self.folder / "deleted").mkdir(exist_ok=True)
            return move(path, free_name(self.folder / "deleted", path.stem, SUFFIX))

    def restore(self, deleted: Path, stem: str) -> str:
        """Undo `delete`, and return the file's name."""
        with self._changing("restored"):
            return move(deleted, free_name(self.folder, stem, SUFFIX)).name

    @contextmanager
    def _changing(self, verb: str) -> Iterator[None]:
        """Make sure of the folder, and turn any trouble with it into an error that uses this verb."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise InputError(f"The system cannot be {verb} in {self.folder}: {error.strerror}.") from None


def _shelved(path: Path) -> Shelved:
    try:
        return Shelved(path, read_system(path))
    except InputError as error:
        return Shelved(path, None, str(error))


def _is_renamed(path: Path, draft: Draft) -> bool:
    """Say whether the draft gives its system another name than the file does."""
    before = _shelved(path).system
    return before is not None and before.name != system_of(draft.text, path.stem).name


def _draft_of(document: dict[str, Any]) -> tuple[Draft, int]:
    """Return the draft in a file, and the version that it was written in."""
    parts = [document[name] for name in ("text", "file", "saved")]
    if not all(isinstance(part, str) for part in parts):
        raise TypeError("a draft is text")
    return Draft(*parts), document["version"]


class SavedDraft:
    """The window's draft, saved at every change."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.draft = Draft()
        self._outdated = False  # its file is of version 1, and says something else in today's language
        self._slot = Slot(home, "draft", self._load)
        if self._outdated:
            self.keep(self.draft)

    def _load(self, name: str) -> None:
        stored, version = self._home.read(name, "draft", _draft_of) or (Draft(), 0)
        self.draft = stored
        if version == 1:
            self.draft = Draft(with_each(stored.text), stored.file, with_each(stored.saved))
        self._outdated = self.draft != stored

    def keep(self, draft: Draft) -> None:
        """Save this draft in place of the last one."""
        self.draft = draft
        self._home.save("draft", self._write)

    def _write(self) -> None:
        self._slot.hold()
        if self._outdated:
            self._keep_original()
        self._slot.write(asdict(self.draft))

    def _keep_original(self) -> None:
        with suppress(FileNotFoundError):
            original = keep_original(self._home, self._home.folder / f"{self._slot.name}.json")
            self._home.tell(f"{WHY} Craps has added it to your draft. The original is kept as {original}.")
        self._outdated = False

    def close(self) -> None:
        """Release the file, so that another window can have it."""
        self._slot.close()
