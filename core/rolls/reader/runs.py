"""How rolls that follow one another are written: as totals, as pairs, as keys or as loose faces."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from core.errors import quoted
from core.rolls.reader import values
from core.rolls.reader.questions import AS_FACES, AS_KEYS, AS_TOTALS, Choice, Question

_FEWEST_LOOSE = 6  # fewer bare numbers under 7 than this are ordinary totals


class Form(NamedTuple):
    """How to read one value, how a log says that it was read, and the answer that asks for it."""

    name: str
    read: Callable[[str], bytes | None]
    source: str
    choice: Choice


TOTALS = Form("totals", values.as_total, "written one after another", AS_TOTALS)
PAIRS = Form("faces", values.as_faces, "written in pairs", AS_FACES)
KEYS = Form("keys", values.as_keys, "written one key a roll", AS_KEYS)
LOOSE = Form("face", values.as_die, "taken in twos", AS_FACES)
_ANSWERED = {"totals": [TOTALS], "tally": [TOTALS], "faces": [PAIRS, LOOSE], "keys": [KEYS]}


def _possible(seen: Counter[str], *, in_twos: bool) -> list[Form]:
    count = seen.total()
    if all(map(values.PAIR.fullmatch, seen)):
        return [TOTALS]
    if count % 2 == 0 and (in_twos or count >= _FEWEST_LOOSE) and all(map(values.face, seen)):
        return [TOTALS, LOOSE]
    # Long runs of keys, as opposed to a separator missed here and there.
    keys = {value: times for value, times in seen.items() if re.fullmatch("[0-9teb]+", value)}
    if sum(len(value) * times for value, times in keys.items()) >= 2.5 * count:
        return [KEYS, PAIRS, TOTALS]
    has_letters = any(value[1:] and not value.isdigit() for value in keys)
    return [TOTALS, PAIRS, KEYS] if has_letters else [TOTALS, PAIRS]


def form_of(seen: Counter[str], read_as: str | None, where: str, *, in_twos: bool) -> Form:
    """The form that fits these values best, or a question where two fit."""
    possible = _ANSWERED[read_as] if read_as else _possible(seen, in_twos=in_twos)
    fitting = [form for form in possible if all(map(form.read, seen))]
    if len(fitting) > 1 and not read_as:
        ways = " or ".join(form.choice.words.removeprefix("Read as ") for form in fitting)
        cause = f"From {where}, values such as {quoted(' '.join(islice(seen, 4)))} could be {ways}."
        raise Question(cause, *(form.choice for form in fitting))
    if fitting:
        return fitting[0]
    return min(possible, key=lambda form: sum(times for value, times in seen.items() if not form.read(value)))
