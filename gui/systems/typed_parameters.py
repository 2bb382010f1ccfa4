"""The parameters that were typed for each system in a picker are kept in the settings."""

from core.store.settings import Settings
from core.strategy.system import System


class TypedParameters:
    """Parameters as they were typed, valid or not.

    `picker` is the picker's key in the settings. Each text is stored under "key/name", where the key is the
    system's in the picker's list and the name is the parameter's.
    """

    def __init__(self, settings: Settings, picker: str) -> None:
        self._settings = settings
        self._setting = f"{picker}.parameters"

    def _all(self) -> dict[str, str]:
        stored: dict[object, object] = self._settings.get(self._setting, {})
        return {str(place): str(text) for place, text in stored.items()}

    def texts(self, key: str, system: System) -> dict[str, str]:
        """Return what was typed for this system, by the name of the parameter."""
        typed = self._all()
        return {name: typed[f"{key}/{name}"] for name in system.settings if f"{key}/{name}" in typed}

    def applied(self, key: str, system: System) -> System:
        """Return the system with what was typed for it, or raise an `InputError`."""
        return system.with_values(self.texts(key, system))

    def keep(self, key: str, name: str, text: str) -> None:
        """Remember one parameter's text."""
        self._settings.set(self._setting, self._all() | {f"{key}/{name}": text})

    def forget(self, key: str) -> None:
        """Put a system back to its defaults."""
        others = {place: text for place, text in self._all().items() if not place.startswith(f"{key}/")}
        self._settings.set(self._setting, others)
