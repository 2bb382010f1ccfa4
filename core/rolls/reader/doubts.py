"""Signs that values which read as rolls are something else: sums, lengths, labels or echoes."""

import re
from collections import Counter
from collections.abc import Sequence

from core.dice import FACES
from core.rolls.reader import values

# Rolls if most are written so, and otherwise in doubt.
_LOOKALIKES = {r"\d/\d": "could be two faces or a date", r"\+\d+": "could be a roll or an amount won"}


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


def beside_others(lines: Sequence[Sequence[str]]) -> slice | None:
    """The same, if hands seem to have one number more: after each one's 7, or the same before each."""
    if len(lines) < 4 or len(set(map(len, lines))) < 3 or min(map(len, lines)) < 2:
        return None
    last, before_last = ({values.total_of(line[at]) for line in lines[:-1]} for at in (-1, -2))
    if before_last == {7} and last != {7}:
        return slice(-1)
    return slice(1, None) if len({line[0] for line in lines}) == 1 else None


def suspects(run: Sequence[str], seen: Counter[str]) -> tuple[list[str], str]:
    """Values that may be no rolls, and what else they could be. `run` is the first of those `seen`."""
    for pattern, cause in _LOOKALIKES.items():
        odd = [value for value in seen if re.fullmatch(pattern, value)]
        if odd and 2 * sum(seen[value] for value in odd) < seen.total():
            return odd, cause
    of_pairs = [values.total_of(value) for value in run if values.pair(value)]
    if of_pairs[1:] and of_pairs == [values.total(value) for value in run if not values.pair(value)]:
        return [value for value in seen if values.total(value)], "could be a roll, or the total of two faces"
    # As in '11 yo' and '4-4 hard 8'.
    calls = [value for value in seen if value in values.CALLS or value.startswith(("hard", "easy", "soft"))]
    plain = [None, *(None if value in calls else values.total_of(value) for value in run), None]
    repeats = [values.total_of(v) in (plain[at], plain[at + 2]) for at, v in enumerate(run) if v in calls]
    return calls if repeats and all(repeats) else [], "could be a roll, or the name of the one beside it"
