"""Preferences and last-used values, shared by every window."""

from typing import Any, TypeVar

from core.store.home import Home, Unusable

T = TypeVar("T")


class Settings:
    """Small values, by key, that come back at the next start."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._unsaved: dict[str, Any] = {}
        self._usable = True
        self._values = self._read()

    def _read(self) -> dict[str, Any]:
        try:
            return self._home.read("settings", "settings", lambda document: {**document["values"]}) or {}
        except Unusable as reason:
            self._usable = False
            self._home.tell(f"{reason} Settings changed now last until this window closes.")
            return {}

    def get(self, key: str, default: T) -> T:
        """Return a setting, or the default if it is missing or is not of the default's type."""
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        """Keep a value, and save."""
        if self._values.get(key) == value:
            return
        self._values[key] = self._unsaved[key] = value
        self._home.save("settings", self._write)

    def _write(self) -> None:
        """Merge this window's changes into the file, unless that must be left as it is."""
        if not self._usable:
            return
        # Read again under the lock, so that what another window changed meanwhile is kept.
        with self._home.lock("settings", wait=0.5):
            values = self._read() | self._unsaved
            if self._usable:
                self._home.write("settings", "settings", {"values": values})
                self._unsaved.clear()
