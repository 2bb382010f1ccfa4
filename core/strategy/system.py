"""Betting systems: the built-in ones, and those in files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from core.decoding import decode, plain_lines, read_bytes
from core.errors import InputError, did_you_mean, quoted
from core.strategy.errors import MOST_CHARACTERS, named
from core.strategy.program import Parameter, Program
from core.table.rules import HouseRules
from core.text import listed
from core.typed import parse_number
from resources import FOLDER

SUFFIX = ".craps"
# In the order that they are listed: flat bets, then patterns, then progressions.
BUILT_IN = (
    *("pass", "dont-pass", "field", "pass-odds", "dont-pass-odds", "three-point-molly", "three-point-dolly"),
    *("place-6-8", "inside", "across", "iron-cross", "press-and-regress", "doey-dont", "five-count"),
    *("dice-doctor", "martingale", "paroli", "one-three-two-six", "dalembert", "fibonacci", "oscars-grind"),
)


@dataclass(frozen=True)
class System:
    id: str
    name: str
    description: str
    source: str
    parameters: tuple[Parameter, ...]
    values: Mapping[str, float] = field(default_factory=dict)

    @property
    def settings(self) -> dict[str, float]:
        return {p.name: self.values.get(p.name, p.default) for p in self.parameters}

    def with_values(self, values: Mapping[str, object]) -> "System":
        known = list(self.settings)
        parsed = {}
        for name, value in values.items():
            if (key := name.strip().lower()) not in known:
                has = f"It has {listed(known)}." if known else "It has none."
                raise InputError(f"{self.name} has no parameter {quoted(name)}. {has}")
            parsed[key] = parse_number(value, f"parameter '{key}'")
        return replace(self, values={**self.values, **parsed})

    def program(self, rules: HouseRules) -> Program:
        with named(self.name):
            return Program(self.source, rules, self.values)


def system_of(source: str, id: str) -> System:
    source = plain_lines(source)
    program = Program(source)
    name = program.titles.get("name") or id
    return System(id, name, program.titles.get("description", ""), source, tuple(program.parameters))


@cache
def built_in(id: str) -> System:
    return system_of((FOLDER / "systems" / f"{id}{SUFFIX}").read_text("utf-8"), id)


def read_source(path: Path | str) -> str:
    # Four bytes is the most that any encoding spends on a character.
    return decode(read_bytes(path, 4 * MOST_CHARACTERS))


def read_system(path: Path | str) -> System:
    with named(Path(path).name):
        return system_of(read_source(path), "standard input" if path == "-" else Path(path).stem)


def find_system(name: "str | os.PathLike[str]") -> System:
    """A built-in's id, or a file."""
    id = "-".join(str(name).lower().replace("'", "").replace("’", "").replace("_", " ").split())
    if isinstance(name, str) and id in BUILT_IN:
        return built_in(id)
    if isinstance(name, str) and name != "-" and not os.path.lexists(name) and not Path(name).suffix:
        hint = did_you_mean(id, BUILT_IN) or " 'craps strategies' lists them."
        raise InputError(f"There is no built-in system or file called {quoted(name)}.{hint}")
    return read_system(name if isinstance(name, str) else Path(name))
