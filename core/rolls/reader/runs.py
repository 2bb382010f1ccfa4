"""How rolls that follow one another are written: as totals, as pairs, as keys or as loose faces."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from core.dice import FACES, Roll
from core.errors import quoted
from core.rolls.log import TOTAL_OF_BYTE
from core.rolls.reader import values
from core.rolls.reader.questions import AS_FACES, AS_KEYS, AS_TOTALS, Answers, Choice, Question

LOOSE = "face"
_FEWEST_LOOSE = 6  # fewer bare numbers under 7 than this are ordinary totals


class Form(NamedTuple):
    """How to read one value, and how a log says that it was read."""

    read: Callable[[str], bytes | None]
    source: str


def _as_face(value: str) -> bytes | None:
    return bytes([face]) if (face := values.face(value)) else None


FORMS = {
    "totals": Form(values.as_total, "written one after another"),
    "faces": Form(values.as_faces, "written in pairs"),
    "keys": Form(values.as_keys, "written one key a roll"),
    LOOSE: Form(_as_face, "taken in twos"),
}


def form_of(seen: Counter[str], answers: Answers, start: str, *, in_twos: bool, headed_total: bool) -> str:
    """The form that fits these values best. Where two fit, a question that begins with `start`."""

    @cache
    def misfits(form: str) -> int:
        return sum(count for value, count in seen.items() if not FORMS[form].read(value))

    def either(ways: str, *choices: Choice) -> Question:
        return Question(
            f"{start}, values such as {quoted(' '.join(islice(seen, 4)))} could be {ways}.", *choices
        )

    count = seen.total()
    if answers.read_as == "faces":
        return min(("faces", LOOSE), key=misfits)
    if answers.read_as == "keys":
        return "keys"
    if answers.read_as or headed_total or all(map(values.is_pair, seen)):
        return "totals"
    if not misfits(LOOSE) and count % 2 == 0 and (in_twos or count >= _FEWEST_LOOSE):
        if misfits("totals"):
            return LOOSE
        raise either("totals or pairs of faces", AS_TOTALS, AS_FACES)
    if not misfits("totals"):
        if not misfits("faces"):
            raise either("totals or pairs of faces", AS_TOTALS, AS_FACES)
        return "totals"
    # Long runs of keys, as opposed to a separator missed here and there.
    keys = {value: times for value, times in seen.items() if re.fullmatch("[0-9teb]+", value)}
    long_runs = sum(len(value) * times for value, times in keys.items()) >= 2.5 * count
    if long_runs or any(len(value) > 1 and not value.isdigit() for value in keys):
        if misfits("faces"):
            return "keys" if long_runs or misfits("keys") < misfits("totals") else "totals"
        if not misfits("keys"):
            raise either("totals, one key a roll, or pairs of faces", AS_KEYS, AS_FACES)
    return min(("totals", "faces"), key=misfits)


def other_forms(seen: Counter[str], form: str) -> list[Choice]:
    """The ways to read every value, where this form has met one that it cannot."""
    tests = {
        "totals": (AS_TOTALS, values.as_total),
        "keys": (AS_KEYS, values.as_keys),
        LOOSE: (AS_FACES, values.face),
    }
    return [choice for name, (choice, test) in tests.items() if name != form and all(map(test, seen))]


def in_pairs(faces: bytes) -> bytes:
    """Loose faces as rolls."""
    return bytes(map(cache(lambda a, b: Roll(a, b).code), faces[::2], faces[1::2]))


def calls_repeat(run: Sequence[str]) -> bool:
    """Whether every call stands beside the very roll that it names, as in '11 yo' and '4-4 hard 8'."""
    totals = [0, *((values.as_total(value) or b"\xff").translate(TOTAL_OF_BYTE)[0] for value in run), 0]
    calls = [at for at, value in enumerate(run, 1) if values.is_call(value)]
    repeats = [any(totals[at] == totals[n] and n not in calls for n in (at - 1, at + 1)) for at in calls]
    return bool(calls) and all(repeats)


def adds_up(run: Sequence[str]) -> bool:
    """Whether a run is really faces, each two beside their total."""
    if all(map(values.is_pair, run[::2])) != all(map(values.is_pair, run[1::2])):
        totals = [(values.as_total(value) or b"\xff").translate(TOTAL_OF_BYTE) for value in run]
        return len(run) > 3 and totals[::2] == totals[1::2]
    numbers = [values.number(value) or math.nan for value in run[: len(run) // 3 * 3]]
    threes = [sorted(numbers[at : at + 3]) for at in range(0, len(numbers), 3)]
    return len(threes) > 3 and len(set(run)) > 3 and all(a + b == c and b <= len(FACES) for a, b, c in threes)
