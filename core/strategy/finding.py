"""The system that a name on a command line or in a script stands for."""

import os
from pathlib import Path

from core.strategy.combine import combined
from core.strategy.system import BUILT_IN, System, built_in, read_system
from core.text.errors import InputError, did_you_mean, quoted

MOST_TOGETHER = 4


def find_system(name: "str | os.PathLike[str]") -> System:
    """A built-in's id, a file, or several of these joined by +."""
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"A system is a built-in's id or a file's path, not {quoted(name)}.")
    id = "-".join(str(name).lower().replace("'", "").replace("’", "").replace("_", " ").split())
    if isinstance(name, str) and id in BUILT_IN:
        return built_in(id)
    if isinstance(name, str) and not os.path.lexists(name) and all(parts := name.split("+")) and parts[1:]:
        if len(parts) > MOST_TOGETHER:
            raise InputError(f"At most {MOST_TOGETHER} systems can be played together, not {len(parts)}.")
        return combined([find_system(part.strip()) for part in parts])
    if isinstance(name, str) and name != "-" and not os.path.lexists(name) and not Path(name).suffix:
        hint = did_you_mean(id, BUILT_IN) or " 'craps strategies' lists them."
        raise InputError(f"There is no built-in system or file called {quoted(name)}.{hint}")
    return read_system(name if isinstance(name, str) else Path(name))
