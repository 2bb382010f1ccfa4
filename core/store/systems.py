"""The user's own systems, and the draft that is open in the editor."""

import re
from dataclasses import asdict, dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import InputError
from core.store.files import Home, Slot, write_whole
from core.strategy.system import SUFFIX, System, read_source, read_system, system_of


class Shelved(NamedTuple):
    """A file in the folder of systems: its system, or why it has none."""

    path: Path
    system: System | None
    problem: str = ""


@dataclass(frozen=True)
class Draft:
    text: str = ""
    file: str = ""  # in the folder of systems, if it has been there
    saved: str = ""  # the text as it was last opened or saved

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved


class Shelf:
    def __init__(self, home: Home) -> None:
        self._home, self.folder = home, home.folder / "systems"
        self._read: dict[tuple[Path, int, int], Shelved] = {}

    def systems(self) -> list[Shelved]:
        found = {}
        try:
            for path in sorted(
                path for path in self.folder.iterdir() if path.suffix.lower() == SUFFIX and path.is_file()
            ):
                key = path, path.stat().st_mtime_ns, path.stat().st_size
                found[key] = self._read.get(key) or _shelved(path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._home.tell(f"Your systems in {self.folder} cannot be read: {error.strerror}.")
        self._read = found
        return list(found.values())

    def draft_of(self, path: Path) -> Draft:
        text = read_source(path)
        return Draft(text, path.name if path.parent == self.folder else "", text)

    def save(self, draft: Draft) -> Draft:
        """Into the draft's own file, unless something else has changed that since; else into a new one."""
        name = system_of(draft.text, "My system").name
        path = self.folder / Path(draft.file).name
        try:
            if not (draft.file and path.is_file() and read_source(path) == draft.saved):
                # The prefix keeps clear of names such as CON, which Windows reserves.
                stem = "my-" + ("-".join(re.findall(r"\w+", name.lower())).removeprefix("my-") or "system")
                stems = chain([stem], (f"{stem}-{n}" for n in count(2)))
                path = next(p for p in (self.folder / f"{s}{SUFFIX}" for s in stems) if not p.exists())
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, draft.text.encode(errors="replace"))
        except OSError as error:
            raise InputError(f"The system cannot be saved in {self.folder}: {error.strerror}.") from None
        return Draft(draft.text, path.name, draft.text)


def _shelved(path: Path) -> Shelved:
    try:
        return Shelved(path, read_system(path))
    except InputError as error:
        return Shelved(path, None, str(error))


def _draft_of(document: dict[str, Any]) -> Draft:
    parts = [document[name] for name in ("text", "file", "saved")]
    if not all(isinstance(part, str) for part in parts):
        raise TypeError("a draft is text")
    return Draft(*parts)


class SavedDraft:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.draft = Draft()
        self._slot = Slot(home, "draft", self._load)

    def _load(self, name: str) -> None:
        self.draft = self._home.read(name, "draft", _draft_of) or Draft()

    def keep(self, draft: Draft) -> None:
        self.draft = draft
        with self._home.saving():
            self._slot.hold()
            self._home.write(self._slot.name, "draft", asdict(draft))

    def close(self) -> None:
        self._slot.close()
