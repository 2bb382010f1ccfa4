"""The saved table: a small state file that is replaced whole, and a history that only grows.

The state names how many bytes of history belong to it, so a kill between the two writes loses nothing.
Both are written at every roll, and the `Slot` has them on the disk a moment later.
"""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from core.store.home import Home, Unusable
from core.store.slot import Slot
from core.store.table_state import game_of, state_of, whole_number
from core.store.writing import write_whole
from core.table.live.game import LiveGame
from core.table.live.history import History

__all__ = ["SavedTable", "game_of", "state_of"]


class _State(NamedTuple):
    """A saved game, and the length in bytes and the checksum of the history that belongs to it."""

    game: LiveGame
    length: int
    crc: int
    quizzes: object

    def fits(self, history: bytes) -> bool:
        return len(history) >= self.length and zlib.crc32(history[: self.length]) == self.crc


def _saved_game(state: dict[str, Any]) -> _State:
    history = state["history"]
    length, crc = whole_number(history["bytes"]), whole_number(history["crc32"])
    return _State(game_of(state), length, crc, state.get("quizzes"))


def _read_history(path: Path) -> bytes:
    """Return a history file's content, undoing any line ends that a Windows editor gave it."""
    try:
        content = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise Unusable(f"{path.name} cannot be read ({error.strerror}), so it is left as it is.") from error
    if b"\r\n" in content:
        content = content.replace(b"\r\n", b"\n")
        with suppress(OSError):  # the first save reports it
            write_whole(path, content)
    return content


class SavedTable:
    """The window's `game` at the casino table, kept in its two files.

    `quizzes` is plain data that is saved with the game. It is not checked here, so that a damaged quiz does
    not cost the table. `new_game` is called only if none was saved, since its bets take time to compile.
    """

    def __init__(self, home: Home, new_game: Callable[[], LiveGame] = LiveGame) -> None:
        self._home = home
        self._loaded: LiveGame | None = None
        self.quizzes: Any = None
        self._claimed = 0  # bytes of history that the state on disk names
        self._start_history_afresh(History())
        self._slot = Slot(home, "table", self._load)
        self.game = self._loaded or new_game()

    def _start_history_afresh(self, history: History) -> None:
        """Note that none of the present game's rolls are in the file yet."""
        self._history = history  # the one that the file holds the start of
        self._rolls = self._bytes = self._crc = 0  # of the part that has been written

    def _history_path(self, name: str) -> Path:
        return self._home.folder / f"{name}-history.jsonl"

    def _load(self, name: str) -> None:
        """Take up the game in the files of this name. A damaged history does not cost the table."""
        path = self._history_path(name)
        saved = self._home.read(name, "table", _saved_game)
        content = _read_history(path)
        if saved is None:
            if content:
                self._home.tell(f"The rolls of that table are kept as {self._home.set_aside(path)}.")
            return
        self._claimed = saved.length
        if not saved.fits(content):  # a power cut may have spared the last state, and not its roll
            copied = self._home.read_copy(name, "table", _saved_game)
            if copied is not None and copied.length and copied.fits(content):
                self._home.tell(
                    "Your last roll was not saved whole, so Craps has restored the table from its copy."
                )
                saved = copied
        game, length, crc, self.quizzes = saved
        if saved.fits(content):
            game.history = self._history = History(content[:length].splitlines())
            self._rolls, self._bytes, self._crc = len(game.history), length, crc
        else:
            kept = f"It is kept as {self._home.set_aside(path)}." if content else "It is missing or empty."
            self._home.tell(f"Your table is as you left it, but its list of earlier rolls is damaged. {kept}")
        self._loaded = game

    def save(self) -> None:
        """Write the table, and the rolls since it was last written."""
        self._home.save("table", self._write)

    def _write(self) -> None:
        """Append the new rolls to the history, and then replace the state."""
        self._slot.hold()
        if self.game.history is not self._history:
            self._start_history_afresh(self.game.history)
        if self._claimed > self._bytes and self._history:
            # The state on disk must disown an old game's history before that is cut off.
            self._write_state()
        if fresh := b"".join(line + b"\n" for line in self._history.lines[self._rolls :]):
            with self._history_path(self._slot.name).open("ab") as file:
                file.truncate(self._bytes)
                file.write(fresh)
            self._rolls = len(self._history)
            self._bytes += len(fresh)
            self._crc = zlib.crc32(fresh, self._crc)
        self._write_state()

    def _write_state(self) -> None:
        history = {"bytes": self._bytes, "crc32": self._crc}
        state = state_of(self.game) | {"history": history, "quizzes": self.quizzes}
        self._slot.write(state, self._history_path(self._slot.name))
        self._claimed = self._bytes

    def close(self) -> None:
        """Put what was saved on the disk, and let another window have it."""
        self._slot.close()
