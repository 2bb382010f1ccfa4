"""The saved table: a small state file that is replaced whole, and a history that only grows.

The state names how many bytes of history belong to it, so a kill between the two writes loses nothing.
Both are written at every roll, so they wait for the disk only when the table is closed.
"""

import math
import zlib
from contextlib import suppress
from typing import Any

from core.game.rules import points
from core.store.home import Home, Unusable
from core.store.slot import Slot
from core.store.writing import flush, without_waiting_for_disk, write_whole
from core.table.compiled_bets import CALLS, OFF
from core.table.history import History
from core.table.house_rules import HouseRules
from core.table.live_game import LiveGame
from core.table.seat import Seat
from core.text.formatting import DOLLAR


def state_of(game: LiveGame) -> dict[str, Any]:
    seat, tables, view = game.seat, game.seat.tables, game.seat.view
    return {
        "rules": dict(vars(seat.rules)),
        "buy_in": tables.buy_in,
        "rail": view.rail,
        "point": view.point,
        "bets": view.stakes,
        "calls": {
            tables.compiled.bets[row].name: CALLS[call]
            for row, call in enumerate(tables.calls[:, 0].tolist())
            if call
        },
        "marks": view.marks,
        "new_shooter": bool(tables.new_shooter[0]),
        "after_seven": bool(tables.after_seven[0]),
        "shooters": int(tables.shooters[0]),
        "wagered": int(tables.wagered[0]),
        "luck": float(tables.luck[0]),
        "last_bets": game.last_bets,
    }


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("not a state that play can reach")


def _whole(value: object, step: int = 1, most: int = 2**60) -> int:
    if type(value) is not int or not 0 <= value <= most or value % step:
        raise ValueError("not a whole amount")
    return value


def game_of(state: dict[str, Any]) -> LiveGame:
    """The inverse of `state_of`. A state that makes no sense raises an error."""
    rules = HouseRules(**state["rules"])
    seat = Seat(rules, _whole(state["buy_in"]))
    tables, game = seat.tables, LiveGame(seat)
    _require(state["point"] in (None, *points(crapless=rules.crapless)) and math.isfinite(state["luck"]))
    tables.point[0], tables.luck[0] = state["point"] or OFF, state["luck"]
    for name in ("rail", "shooters", "wagered"):
        getattr(tables, name)[0] = _whole(state[name])
    for name in ("new_shooter", "after_seven"):
        _require(isinstance(state[name], bool))
        getattr(tables, name)[0] = state[name]
    for name, cents in state["bets"].items():
        tables.stakes[seat.row(name), 0] = _whole(cents, DOLLAR, 10**11)
        flat = seat.definition(name).backs
        _require(not flat or flat in state["bets"])
    for name, on in state["calls"].items():
        _require(on in CALLS)
        seat.call(name, on)
    sides = [side.row for side in tables.compiled.sides]
    for name, numbers in state["marks"].items():
        side = seat.definition(name).collection
        _require(
            side and seat.stake(name) and set(numbers) <= set(side.numbers) and len(numbers) < side.complete
        )
        tables.marks[sides.index(seat.row(name)), 0] = sum(1 << number for number in set(numbers))
    game.last_bets = {seat.definition(name).name: _whole(c, DOLLAR) for name, c in state["last_bets"].items()}
    return game


class SavedTable:
    """This window's game, and its two files."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.game = LiveGame()
        self._claimed = 0  # bytes of history that the state on disk names
        self._written = False
        self._forget()
        self._slot = Slot(home, "table", self._load)

    def _forget(self) -> None:
        self._history = self.game.history  # the one that the file holds the start of
        self._rolls = self._bytes = self._crc = 0

    def _load(self, name: str) -> None:
        def build(state: dict[str, Any]) -> tuple[LiveGame, int, int]:
            return game_of(state), _whole(state["history"]["bytes"]), _whole(state["history"]["crc32"])

        path = self._home.folder / f"{name}-history.jsonl"
        saved = self._home.read(name, "table", build)
        try:
            content = path.read_bytes()
            if b"\r\n" in content:
                content = content.replace(b"\r\n", b"\n")
                with suppress(OSError):  # the first save reports it
                    write_whole(path, content)
        except (FileNotFoundError, NotADirectoryError):
            content = b""
        except OSError as error:
            raise Unusable(
                f"{path.name} cannot be read ({error.strerror}), so it is left as it is."
            ) from error
        if saved is None:
            if content:
                self._home.tell(f"The rolls of that table are kept as {self._home.set_aside(path)}.")
            return
        game, length, crc = saved
        self._claimed = length
        if len(content) >= length and zlib.crc32(content[:length]) == crc:
            game.history = self._history = History(content[:length].splitlines())
            self._rolls, self._bytes, self._crc = len(game.history), length, crc
        else:
            kept = f"It is kept as {self._home.set_aside(path)}." if content else "It is missing or empty."
            self._home.tell(f"Your table is as you left it, but its list of earlier rolls is damaged. {kept}")
        self.game = game

    def save(self) -> None:
        """Write the table, and the rolls since it was last written."""
        self._home.save("table", self._write)

    @without_waiting_for_disk()
    def _write(self) -> None:
        self._slot.hold()
        if self.game.history is not self._history:
            self._forget()
        if self._claimed > self._bytes and self._history:
            # The state on disk must disown an old game's history before that is cut off.
            self._write_state()
        if fresh := b"".join(line + b"\n" for line in self._history.lines[self._rolls :]):
            with (self._home.folder / f"{self._slot.name}-history.jsonl").open("ab") as file:
                file.truncate(self._bytes)
                file.write(fresh)
            self._rolls, self._bytes = len(self._history), self._bytes + len(fresh)
            self._crc = zlib.crc32(fresh, self._crc)
        self._write_state()

    def _write_state(self) -> None:
        history = {"bytes": self._bytes, "crc32": self._crc}
        self._home.write(self._slot.name, "table", state_of(self.game) | {"history": history})
        self._claimed = self._bytes
        self._written = True

    def close(self) -> None:
        """Put what was saved on the disk, and let another window have it."""
        if self._written:
            for name in (f"{self._slot.name}-history.jsonl", f"{self._slot.name}.json"):
                with suppress(OSError):  # there may be no rolls yet, and a failed save was reported
                    flush(self._home.folder / name)
        self._slot.close()
