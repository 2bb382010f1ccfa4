"""Read rolls that follow one another, among lines of notes."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import chain
from typing import NamedTuple

from core.dice import Roll
from core.errors import quoted
from core.rolls import tokens
from core.rolls.lines import Kind, Line, read_line
from core.rolls.log import AS_FACES, AS_KEYS, AS_TOTALS, Choice, Hints, Log, Question

_READ_NOTES = Choice("Read the numbers on such lines as rolls", "--notes read", {"notes": "read"})
_SKIP_NOTES = Choice("Skip such lines", "--notes skip", {"notes": "skip"})
_FLAT_FACES = 6  # fewer bare numbers under 7 than this are ordinary totals
_LOOSE = "face"


class _Form(NamedTuple):
    read: Callable[[str], bytes | None]
    source: str


_FORMS = {
    "totals": _Form(tokens.as_total, "written one after another"),
    "faces": _Form(tokens.as_faces, "written in pairs"),
    "keys": _Form(tokens.as_keys, "written one key a roll"),
    _LOOSE: _Form(
        lambda token: bytes([face]) if (face := tokens.face(token)) else None, "taken two at a time"
    ),
}
Numbered = list[tuple[int, Line]]


def _doubt(number: int, raw: str) -> Question:
    return Question(
        f"On line {number:,}, {quoted(raw.strip(), 50)} could be rolls or a note.", _READ_NOTES, _SKIP_NOTES
    )


def _data_lines(lines: list[str], hints: Hints, log: Log) -> Numbered:
    known = {raw: read_line(raw) for raw in dict.fromkeys(lines)}
    plain = any(line.values and line.kind in (Kind.ROLLS, Kind.PAIRS) for line in known.values())
    doubtful = (Kind.DOUBTFUL, Kind.LABELLED) if plain else (Kind.DOUBTFUL,)
    data = []
    for number, raw in enumerate(lines, 1):
        line = known[raw]
        if line.aside:
            if line.kind in doubtful and not hints.notes:
                raise _doubt(number, raw)
            if line.kind is Kind.NOTE or (line.kind in doubtful and hints.notes == "skip"):
                log.skip(number, "a note", raw.strip())
                continue
            log.skip(number, "a note beside the rolls", line.aside)
        if line.values:
            data.append((number, line))
    return data


def _without_row_numbers(data: Numbered) -> Numbered:
    numbered = all(line.values[0] == str(n) and line.values[1:] for n, (_, line) in enumerate(data, 1))
    if len(data) > 2 and numbered and not all(tokens.face(v) for _, line in data for v in line.values):
        return [(number, line._replace(values=line.values[1:])) for number, line in data]
    return data


def _form_of(data: Numbered, seen: Counter[str], hints: Hints) -> str:
    def misfits(form: str) -> int:
        return sum(count for value, count in seen.items() if not _FORMS[form].read(value))

    def either(*choices: Choice, ways: str = "totals or pairs of faces") -> Question:
        number, line = data[0]
        return Question(
            f"From line {number:,}, values such as {quoted(' '.join(line.values[:4]))} could be {ways}.",
            *choices,
        )

    values = seen.total()
    if hints.read_as == "faces":
        return min(("faces", _LOOSE), key=misfits)
    if hints.read_as:
        return hints.read_as
    if all(map(tokens.is_pair, seen)):
        return "faces"
    # Rows of two, nearly all of them faces: a stray 7 there is a slip, not a sign of totals.
    paired = all(line.kind is Kind.PAIRS for _, line in data) and values > 2
    in_twos = paired or (len(data) > 1 and all(len(line.values) == 2 for _, line in data))
    if in_twos and misfits("totals") and misfits(_LOOSE) <= misfits("totals"):
        return _LOOSE
    if not misfits(_LOOSE) and values % 2 == 0 and (in_twos or values >= _FLAT_FACES):
        if misfits("totals") or paired or (in_twos and len(data) > 3):
            return _LOOSE
        raise either(AS_TOTALS, AS_FACES)
    if not misfits("totals"):
        if not misfits("faces"):
            raise either(AS_TOTALS, AS_FACES)
        return "totals"
    digits = [value for value in seen if tokens.number(value) is None or "." not in value]
    runs = sum(len(value) * seen[value] for value in digits if not tokens.is_pair(value)) >= 2.5 * values
    if runs or any(len(value) > 1 and value.isalnum() and set(value) & set("teb") for value in seen):
        if not misfits("faces"):
            if not misfits("keys"):
                raise either(AS_KEYS, AS_FACES, ways="totals, one key a roll, or pairs of faces")
            return "faces"
        return "keys" if runs or misfits("keys") < misfits("totals") else "totals"
    return min(("totals", "faces"), key=misfits)


def read_stream(lines: list[str], hints: Hints) -> Log:
    log = Log()
    data = _without_row_numbers(_data_lines(lines, hints, log))
    if not data:
        return log
    seen = Counter(chain.from_iterable(line.values for _, line in data))
    form = _form_of(data, seen, hints)
    read, log.source = cache(_FORMS[form].read), _FORMS[form].source
    others = [AS_KEYS] if form == "totals" and all(map(tokens.as_keys, seen)) else []
    others += [AS_FACES] if form == "totals" and all(map(tokens.face, seen)) else []
    # Among totals, a lone 3/5 is as likely to be the date.
    dated = form == "totals" and any(map(tokens.pair, seen)) and hints.notes != "read"
    whole_rolls = form != _LOOSE or all(len(line.values) % 2 == 0 for _, line in data)
    for number, line in data:
        if dated and len(line.values) == 1 and "/" in line.values[0]:
            if not hints.notes:
                raise _doubt(number, line.values[0])
            log.skip(number, "a note", line.values[0])
            continue
        found = list(map(read, line.values))
        if None in found:
            for at, value in enumerate(line.values):
                if read(value) is None:
                    cause = tokens.why_not(value, form)
                    if form == _LOOSE and not whole_rolls:
                        raise Question(f"On line {number:,}, {cause}.", AS_TOTALS)
                    log.refuse(number, cause, value, hints, *others)
                    if form == _LOOSE:
                        found[at ^ 1] = None  # its partner is no roll alone
        log.rolls += b"".join(filter(None, found))
    if form == _LOOSE:
        if len(log.rolls) % 2:
            log.refuse(data[-1][0], "the last die has no partner", str(log.rolls.pop()), hints)
        code = cache(lambda a, b: Roll(a, b).code)
        log.rolls = bytearray(map(code, log.rolls[::2], log.rolls[1::2]))
    return log
