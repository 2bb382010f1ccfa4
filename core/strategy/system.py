"""A betting system is a checked text with its parameters. It is built in, or read from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import ClassVar

from core.strategy.errors import MOST_CHARACTERS, named
from core.strategy.families import FAMILIES
from core.strategy.playing.playable import Playable
from core.strategy.playing.program import Parameter, Program
from core.table.house_rules import HouseRules
from core.text.decoding import decode, plain_lines, read_bytes
from core.text.errors import InputError, did_you_mean, quoted
from core.text.formatting import listed
from core.text.parsing import parse_number
from resources import FOLDER

SUFFIX = ".craps"
BUILT_IN = tuple(chain.from_iterable(FAMILIES.values()))  # the ids, in the order that they are listed


@dataclass(frozen=True)
class System:
    """A checked text, with the values given for its parameters."""

    id: str
    name: str
    description: str
    source: str
    parameters: tuple[Parameter, ...]
    values: Mapping[str, float] = field(default_factory=dict)
    cautions: tuple[str, ...] = ()  # sentences that anyone who plays it should be shown

    in_the_language: ClassVar[bool] = True

    @property
    def settings(self) -> dict[str, float]:
        """The value of every parameter: the one that was given, or else its default."""
        return {p.name: self.values.get(p.name, p.default) for p in self.parameters}

    @property
    def changes(self) -> str:
        """The parameters that are not at their defaults, as in 'size 2, goal 50'."""
        changed = [each.name for each in self.parameters if self.settings[each.name] != each.default]
        return ", ".join(f"{name} {self.values[name]:.12g}" for name in changed)

    def with_values(self, values: Mapping[str, object]) -> "System":
        """Return a copy with these parameters set. Names and values may be as a person typed them."""
        known = list(self.settings)
        parsed = {}
        for name, value in values.items():
            if (key := name.strip().lower()) not in known:
                has = f"It has {listed(known)}." if known else "It has none."
                raise InputError(f"{self.name} has no parameter {quoted(name)}. {has}")
            parsed[key] = parse_number(value, f"parameter '{key}'")
        return replace(self, values={**self.values, **parsed})

    def program(self, rules: HouseRules) -> Playable:
        """Return a program that plays the system under these house rules."""
        with named(self.name):
            return Program(self.source, rules, self.values)


@lru_cache(256)
def system_of(source: str, id: str) -> System:
    """Check a system's text. `id` is its name if the text gives none."""
    source = plain_lines(source)
    program = Program(source)
    name = program.titles.get("name") or id
    return System(id, name, program.titles.get("description", ""), source, tuple(program.parameters))


@cache
def built_in(id: str) -> System:
    """Return the built-in system with this id."""
    return system_of((FOLDER / "systems" / f"{id}{SUFFIX}").read_text("utf-8"), id)


def read_source(path: Path | str) -> str:
    """Return a file's text, whatever encoding it was saved in."""
    # Four bytes is the most that any encoding spends on a character.
    return decode(read_bytes(path, 4 * MOST_CHARACTERS))


def read_system(path: Path | str) -> System:
    """Read and check the system in a file. The path '-' means standard input."""
    with named(Path(path).name):
        return system_of(read_source(path), "standard input" if path == "-" else Path(path).stem)


def with_distinct_names(systems: Sequence[System]) -> list[System]:
    """Return the systems, with its position added to the name of each that shares its name with another."""
    names = [system.name for system in systems]
    distinct = []
    for position, system in enumerate(systems, 1):
        if names.count(system.name) > 1:
            distinct.append(replace(system, name=f"{system.name} ({position})"))
        else:
            distinct.append(system)
    return distinct


def with_parameters(systems: Sequence[System], values: Mapping[str, object]) -> list[System]:
    """Return the systems with these parameters set.

    The key 'size' sets that parameter in every system that has it. 'martingale.size' picks a system by its
    id, and '2.size' by its position.
    """
    if not isinstance(values, Mapping):
        raise InputError(f"The parameters must be a mapping such as {{'size': 2}}, not {quoted(values)}.")
    systems = list(systems)
    for key, value in values.items():
        owner, _, name = str(key).strip().lower().rpartition(".")
        meant = _systems_called(owner, systems) if owner else _systems_with(name, systems)
        for at in meant:
            systems[at] = systems[at].with_values({name: value})
    return systems


def _systems_called(owner: str, systems: Sequence[System]) -> list[int]:
    """Return the indexes of the systems with this id or position. There must be one at least."""
    meant = [at for at, system in enumerate(systems) if owner in (system.id.lower(), str(at + 1))]
    if not meant:
        hint = did_you_mean(owner, [system.id for system in systems])
        raise InputError(f"None of these systems is called {quoted(owner)}.{hint}")
    return meant


def _systems_with(parameter: str, systems: Sequence[System]) -> list[int]:
    """Return the indexes of the systems that have this parameter. There must be one at least."""
    meant = [at for at, system in enumerate(systems) if parameter in system.settings]
    if not meant:
        hint = did_you_mean(parameter, [name for system in systems for name in system.settings])
        raise InputError(f"None of these systems has a parameter {quoted(parameter)}.{hint}")
    return meant
