"""Find the system that a name on a command line or in a script stands for."""

import os
from pathlib import Path

from core.strategy.combine import combined
from core.strategy.system import BUILT_IN, System, built_in, read_system
from core.text.errors import InputError, did_you_mean, quoted

MOST_TOGETHER = 4


def find_system(name: "str | os.PathLike[str]") -> System:
    """Return the system with this name: a built-in's id, a file, or several of these joined by '+'."""
    if isinstance(name, os.PathLike):
        return read_system(Path(name))
    if not isinstance(name, str):
        raise InputError(f"A system is a built-in's id or a file's path, not {quoted(name)}.")
    id = _as_id(name)
    if id in BUILT_IN:
        return built_in(id)
    if name == "-" or os.path.lexists(name):
        return read_system(name)
    parts = name.split("+")
    if len(parts) > 1 and all(parts):
        if len(parts) > MOST_TOGETHER:
            raise InputError(f"At most {MOST_TOGETHER} systems can be played together, not {len(parts)}.")
        return combined([find_system(part.strip()) for part in parts])
    if Path(name).suffix:
        return read_system(name)  # a file was meant, so let the reader say why it cannot be opened
    hint = did_you_mean(id, BUILT_IN) or " 'craps strategies' lists them."
    raise InputError(f"There is no built-in system or file called {quoted(name)}.{hint}")


def _as_id(name: str) -> str:
    """Spell a name as ids are spelled, so that "Don't Pass" is 'dont-pass'."""
    plain = name.lower().replace("'", "").replace("’", "").replace("_", " ")
    return "-".join(plain.split())
