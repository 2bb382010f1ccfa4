"""How rolls that follow one another are written: as totals, as pairs, as keys or as loose faces."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from core.dice import FACES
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


def adds_up(run: Sequence[str]) -> bool:
    """Whether a run is really faces, each two beside their total."""
    numbers = [values.number(value) or 0 for value in run]
    threes = [sorted(numbers[at : at + 3]) for at in range(0, len(run) - 2, 3)]
    return len(threes) > 3 and len(set(run)) > 3 and all(a + b == c and b in FACES for a, b, c in threes)


def may_be_a_die_each(lines: Sequence[Sequence[str]]) -> bool:
    """Whether these are two equal lines of faces, too long or too odd to be rolls that ran over."""
    if len(lines) != 2 or len(lines[0]) != len(lines[1]):
        return False
    return len(lines[0]) > 20 or len(lines[0]) % 2 == 1


def beside_lengths(lines: Sequence[Sequence[str]]) -> slice | None:
    """Where the rolls are, if each line starts or ends by saying how many it has."""
    for at, rolls in ((0, slice(1, None)), (-1, slice(-1))):
        if all(values.number(line[at]) == len(line) - 1 for line in lines) and len(set(map(len, lines))) > 1:
            return rolls
    return None


def suspects(run: Sequence[str], seen: Counter[str]) -> tuple[list[str], str]:
    """Values that may be no rolls, and what else they could be. `run` is the first of those `seen`."""
    days = [value for value in seen if re.fullmatch(r"\d/\d", value)]
    if days and 2 * sum(seen[day] for day in days) < seen.total():
        return days, "could be two faces or a date"
    of_pairs = [values.total_of(value) for value in run if values.pair(value)]
    if of_pairs[1:] and of_pairs == [values.total(value) for value in run if not values.pair(value)]:
        return [value for value in seen if values.total(value)], "could be a roll, or the total of two faces"
    # As in '11 yo' and '4-4 hard 8'.
    calls = [value for value in seen if value in values.CALLS or value.startswith(("hard", "easy", "soft"))]
    plain = [None, *(None if value in calls else values.total_of(value) for value in run), None]
    repeats = [values.total_of(v) in (plain[at], plain[at + 2]) for at, v in enumerate(run) if v in calls]
    return calls if repeats and all(repeats) else [], "could be a roll, or the name of the one beside it"
