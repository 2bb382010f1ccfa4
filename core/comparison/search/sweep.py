"""Vary one or two numbers of a system or of its session, to make the variants that a search then measures."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from core.sessions.setup import Setup, setup_of
from core.strategy.playing.program import LONGEST_TITLE
from core.strategy.system import System, system_of
from core.strategy.writing.editor_support import renamed, with_defaults
from core.text.errors import InputError, quoted
from core.text.formatting import dollars, listed
from core.text.parsing import parse_fraction

MOST_VARIANTS = 400
TERMS = ("bankroll", "unit", "stop-win", "stop-loss")
_USUAL_STEPS = 10
_LONGEST_TEXT = 200  # characters of an axis that are read, which keeps the pattern quick
_SHORTEST_NAME = 8  # characters of a system's own name that its variants always keep


class Axis(NamedTuple):
    """One thing to vary, a system's parameter or one of TERMS, and the values that it takes."""

    name: str
    values: list[float]


def axis_of(text: str, system: System) -> Axis:
    """Read an axis from text of the form NAME=FROM..TO, with :STEP if wanted."""
    match = re.fullmatch(
        r"\s*([^=]+?)\s*=(.+?)\.\.+([^:]+)(?::(.+))?", text.replace("…", "..")[:_LONGEST_TEXT]
    )
    if not match:
        raise InputError(
            f"Write what to vary as NAME=FROM..TO[:STEP], such as size=1..5, not {quoted(text)}."
        )
    name = match[1].lower()
    if name not in system.settings:
        name = name.replace("_", "-")
        if name not in TERMS:
            choices = listed([*system.settings, *TERMS], "or")
            raise InputError(f"{quoted(match[1])} cannot be varied. Choose {choices}.")
    low, high = parse_fraction(match[2], "first value"), parse_fraction(match[3], "last value")
    if high < low:
        raise InputError(f"The range of {name} runs backwards: put the smaller value first.")
    step = parse_fraction(match[4], "step") if match[4] else _usual_step(low, high)
    if step <= 0:
        raise InputError("The step must be above zero.")
    if (count := (high - low) // step + 1) > MOST_VARIANTS:
        raise InputError(
            f"That is {count:,} values of {name}: the limit is {MOST_VARIANTS}. Give a larger step."
        )
    return Axis(name, [float(low + at * step) for at in range(count)])


def _usual_step(low: Fraction, high: Fraction) -> Fraction:
    """Choose a step for a range that was given none. A range between whole numbers gets a whole step."""
    span = high - low
    if not span:
        return Fraction(1)
    if low.denominator != 1 or high.denominator != 1:
        return span / _USUAL_STEPS
    if span <= 2 * _USUAL_STEPS:
        return Fraction(1)
    return Fraction(math.ceil(span / _USUAL_STEPS))


def axes_of(texts: Sequence[str], system: System) -> list[Axis]:
    """Read one or two axes, and refuse them if they make too many combinations."""
    if not system.in_the_language:
        raise InputError("A plan has no numbers to vary.")
    axes = [axis_of(text, system) for text in texts[:3]]
    if not 1 <= len(axes) <= 2 or len({axis.name for axis in axes}) < len(axes):
        raise InputError("With a system named, vary one or two different things, such as size=1..5.")
    if (count := math.prod(len(axis.values) for axis in axes)) > MOST_VARIANTS:
        raise InputError(f"That is {count:,} combinations: the limit is {MOST_VARIANTS}. Give larger steps.")
    return axes


def varied_setup(setup: Setup, settings: Mapping[str, float], system: System) -> Setup:
    """Return the session's terms, changed by those of the settings that are not the system's parameters."""
    terms = {name.replace("-", "_"): value for name, value in settings.items() if name not in system.settings}
    typed = setup.as_json() | {
        "sessions": setup.sessions,
        "dice": setup.dice,
        "unit": setup.unit and dollars(setup.unit),
    }
    return setup_of(**typed | terms)


class Variant(NamedTuple):
    """One combination of values for a system, with the session's terms that it makes."""

    settings: dict[str, float]
    original: System
    setup: Setup

    def system(self) -> System:
        """Write the values into the system's text, so that it can be saved, and read it again."""
        original = self.original
        parameters = {name: value for name, value in self.settings.items() if name in original.settings}
        source = with_defaults(original.source, original.with_values(parameters).values)
        return system_of(renamed(source, _variant_name(original, self.settings)), original.id)


def _variant_name(system: System, settings: Mapping[str, float]) -> str:
    """Name a variant like "Martingale: size 2", shortening the system's name to make room for the values."""
    longest = LONGEST_TITLE["name"]
    values = ", ".join(f"{name} {value:g}" for name, value in settings.items())
    room = max(_SHORTEST_NAME, longest - len(values) - len(": "))
    return f"{system.name[:room]}: {values}"[:longest]


def variants_of(system: System, setup: Setup, axes: Sequence[Axis]) -> Iterator[Variant]:
    """Yield each combination of values."""
    names = [axis.name for axis in axes]
    for values in product(*(axis.values for axis in axes)):
        settings = dict(zip(names, values, strict=True))
        yield Variant(settings, system, varied_setup(setup, settings, system))
