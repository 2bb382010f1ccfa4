"""One system, with one or two of its numbers varied."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from core.sessions.setup import Setup, setup_of
from core.strategy.editor_support import renamed, with_defaults
from core.strategy.program import LONGEST_TITLE
from core.strategy.system import System, system_of
from core.text.errors import InputError, quoted
from core.text.formatting import dollars, listed
from core.text.parsing import parse_fraction

MOST_POINTS = 400
TERMS = ("bankroll", "unit", "stop-win", "stop-loss")
_USUAL_POINTS = 10


class Axis(NamedTuple):
    """A parameter or one of TERMS, and the values that it takes."""

    name: str
    values: list[float]


def axis_of(text: str, system: System) -> Axis:
    """From NAME=FROM..TO, with :STEP if wanted."""
    match = re.fullmatch(r"\s*([^=]+?)\s*=(.+?)\.\.+([^:]+)(?::(.+))?", text.replace("…", "..")[:200])
    if not match:
        raise InputError(
            f"Write what to vary as NAME=FROM..TO[:STEP], such as size=1..5, not {quoted(text)}."
        )
    name = match[1].lower()
    if name not in system.settings and (name := name.replace("_", "-")) not in TERMS:
        raise InputError(
            f"{quoted(match[1])} cannot be varied. Choose {listed([*system.settings, *TERMS], 'or')}."
        )
    low, high = parse_fraction(match[2], "first value"), parse_fraction(match[3], "last value")
    if high < low:
        raise InputError(f"The range of {name} runs backwards: put the smaller value first.")
    step = (high - low) / _USUAL_POINTS or Fraction(1)
    if match[4]:
        step = parse_fraction(match[4], "step")
    elif low.denominator == high.denominator == 1:
        step = Fraction(1 if high - low <= 2 * _USUAL_POINTS else math.ceil(step))
    if step <= 0:
        raise InputError("The step must be above zero.")
    if (count := (high - low) // step + 1) > MOST_POINTS:
        raise InputError(
            f"That is {count:,} values of {name}: the limit is {MOST_POINTS}. Give a larger step."
        )
    return Axis(name, [float(low + at * step) for at in range(count)])


def axes_of(texts: Sequence[str], system: System) -> list[Axis]:
    """One or two, checked together."""
    if not system.in_the_language:
        raise InputError("A plan has no numbers to vary.")
    axes = [axis_of(text, system) for text in texts[:3]]
    if not 1 <= len(axes) <= 2 or len({axis.name for axis in axes}) < len(axes):
        raise InputError("With a system named, vary one or two different things, such as size=1..5.")
    if (count := math.prod(len(axis.values) for axis in axes)) > MOST_POINTS:
        raise InputError(f"That is {count:,} combinations: the limit is {MOST_POINTS}. Give larger steps.")
    return axes


def varied_setup(setup: Setup, settings: Mapping[str, float], system: System) -> Setup:
    """The terms, with those of these settings that are not the system's own."""
    terms = {name.replace("-", "_"): value for name, value in settings.items() if name not in system.settings}
    typed = setup.as_json() | {
        "sessions": setup.sessions,
        "dice": setup.dice,
        "unit": setup.unit and dollars(setup.unit),
    }
    return setup_of(**typed | terms)


def points_of(
    system: System, setup: Setup, axes: Sequence[Axis]
) -> Iterator[tuple[dict[str, float], System, Setup]]:
    """Each combination, with a system whose own text has its values."""
    for values in product(*(axis.values for axis in axes)):
        settings = dict(zip((axis.name for axis in axes), values, strict=True))
        changed = system.with_values({name: n for name, n in settings.items() if name in system.settings})
        words = ", ".join(f"{name} {value:g}" for name, value in settings.items())
        name = f"{system.name[: max(8, LONGEST_TITLE['name'] - len(words) - 2)]}: {words}"[
            : LONGEST_TITLE["name"]
        ]
        source = renamed(with_defaults(system.source, changed.values), name)
        yield settings, system_of(source, system.id), varied_setup(setup, settings, system)
