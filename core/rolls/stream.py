"""Read rolls that follow one another, among lines of notes. Each different line is worked out once."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import chain
from typing import NamedTuple

from core.dice import Roll
from core.errors import quoted
from core.rolls import tokens
from core.rolls.lines import Kind, Line, read_line
from core.rolls.log import AS_FACES, AS_KEYS, AS_TOTALS, Choice, Hints, Log, Question, doubt

_FLAT_FACES = 6  # fewer bare numbers under 7 than this are ordinary totals
_LOOSE = "face"


class _Form(NamedTuple):
    read: Callable[[str], bytes | None]
    source: str


_FORMS = {
    "totals": _Form(tokens.as_total, "written one after another"),
    "faces": _Form(tokens.as_faces, "written in pairs"),
    "keys": _Form(tokens.as_keys, "written one key a roll"),
    _LOOSE: _Form(lambda value: bytes([face]) if (face := tokens.face(value)) else None, "taken in twos"),
}


class _Stream:
    def __init__(self, lines: list[str], hints: Hints) -> None:
        self._lines, self._hints = lines, hints
        self._times = Counter(lines)
        self._data: dict[str, Line] = {}
        self._notes: dict[str, tuple[str, str]] = {}  # why a line, or a part of it, is not read; and which
        self._sort_lines()
        self._drop_row_numbers()
        self._seen = Counter(chain.from_iterable(line.values for line in self._data.values()))
        for raw, line in self._data.items():
            if repeats := self._times[raw] - 1:
                self._seen.update({value: repeats * count for value, count in Counter(line.values).items()})

    def _doubtful(self, raw: str) -> bool:
        """Whether to skip a line that could be rolls or a note."""
        if not self._hints.notes:
            raise doubt(self._lines.index(raw) + 1, raw)
        return self._hints.notes == "skip"

    def _sort_lines(self) -> None:
        known = {raw: read_line(raw) for raw in self._times}
        plain = any(line.values and line.kind in (Kind.ROLLS, Kind.PAIRS) for line in known.values())
        doubtful = (Kind.DOUBTFUL, Kind.LABELLED) if plain else (Kind.DOUBTFUL,)
        notes = (Kind.NOTE, Kind.MENTION) if plain and self._hints.notes != "read" else (Kind.NOTE,)
        for raw, line in known.items():
            if line.kind in notes or (line.kind in doubtful and self._doubtful(raw)):
                self._notes[raw] = "a note", raw.strip()
                continue
            if line.aside:
                self._notes[raw] = "a note beside the rolls", line.aside
            if line.values:
                self._data[raw] = line

    def _drop_row_numbers(self) -> None:
        rows = self._data.values()
        numbered = all(line.values[0] == str(n) and line.values[1:] for n, line in enumerate(rows, 1))
        if len(rows) > 2 and numbered and not all(tokens.face(v) for line in rows for v in line.values):
            self._data = {raw: line._replace(values=line.values[1:]) for raw, line in self._data.items()}

    def _misfits(self, form: str) -> int:
        return sum(count for value, count in self._seen.items() if not _FORMS[form].read(value))

    def _either(self, *choices: Choice, ways: str = "totals or pairs of faces") -> Question:
        raw, line = next(iter(self._data.items()))
        values = quoted(" ".join(line.values[:4]))
        return Question(
            f"From line {self._lines.index(raw) + 1:,}, values such as {values} could be {ways}.", *choices
        )

    def _holds_loose_faces(self) -> bool:
        """Whether each value is one die."""
        values, rows = self._seen.total(), sum(self._times[raw] for raw in self._data)
        not_totals, not_faces = self._misfits("totals"), self._misfits(_LOOSE)
        paired = values > 2 and all(line.kind is Kind.PAIRS for line in self._data.values())
        in_twos = paired or (rows > 1 and all(len(line.values) == 2 for line in self._data.values()))
        # In rows of two that are nearly all faces, a stray 7 is a slip and no sign of totals.
        if (in_twos and not_totals and not_faces <= not_totals) or (paired and 4 * not_faces <= values):
            return True
        if not_faces or values % 2 or not (in_twos or values >= _FLAT_FACES):
            return False
        if not_totals or paired or (in_twos and rows > 3):
            return True
        raise self._either(AS_TOTALS, AS_FACES)

    def _form(self) -> str:
        seen, misfits = self._seen, self._misfits
        if self._hints.read_as == "faces":
            return min(("faces", _LOOSE), key=misfits)
        if self._hints.read_as:
            return self._hints.read_as
        if all(map(tokens.is_pair, seen)):
            return "faces"
        if self._holds_loose_faces():
            return _LOOSE
        if not misfits("totals"):
            if not misfits("faces"):
                raise self._either(AS_TOTALS, AS_FACES)
            return "totals"
        # Long runs of keys, as opposed to a separator missed here and there.
        runs = (
            sum(len(value) * count for value, count in seen.items() if value.isalnum()) >= 2.5 * seen.total()
        )
        if runs or any(len(value) > 1 and value.isalnum() and set(value) & set("teb") for value in seen):
            if misfits("faces"):
                return "keys" if runs or misfits("keys") < misfits("totals") else "totals"
            if not misfits("keys"):
                raise self._either(AS_KEYS, AS_FACES, ways="totals, one key a roll, or pairs of faces")
        return min(("totals", "faces"), key=misfits)

    def _drop_dates(self) -> None:
        """Among totals, a lone 3/5 is as likely to be the day."""
        for raw in [
            raw for raw, line in self._data.items() if len(line.values) == 1 and "/" in line.values[0]
        ]:
            if self._doubtful(raw):
                self._notes[raw] = "a note", raw.strip()
                del self._data[raw]

    def read(self) -> Log:
        form = self._form() if self._data else "totals"
        read, log = cache(_FORMS[form].read), Log(source=_FORMS[form].source)
        other_ways = [AS_TOTALS] * (form == _LOOSE and not self._misfits("totals"))
        if form == "totals":
            self._drop_dates()
            other_ways += [AS_KEYS] * all(map(tokens.as_keys, self._seen))
            other_ways += [AS_FACES] * all(map(tokens.face, self._seen))
        rolls, wrong = dict.fromkeys(self._times, b""), {}
        for raw, line in self._data.items():
            found = list(map(read, line.values))
            if None in found:
                wrong[raw] = [(at, line.values[at]) for at, roll in enumerate(found) if roll is None]
                if form == _LOOSE and len(found) % 2 == 0:
                    for at, _ in wrong[raw]:
                        found[at ^ 1] = None  # its partner is no roll alone
            rolls[raw] = b"".join(filter(None, found))
        noted = self._notes.keys() | wrong.keys()
        for number, raw in ((number, raw) for number, raw in enumerate(self._lines, 1) if raw in noted):
            if raw in self._notes:
                log.skip(number, *self._notes[raw])
            for _, value in wrong.get(raw, ()):
                if form == _LOOSE and len(self._data[raw].values) % 2:
                    raise Question(f"On line {number:,}, {tokens.why_not(value, form)}.", AS_TOTALS)
                log.refuse(number, tokens.why_not(value, form), value, self._hints, *other_ways)
        log.rolls += b"".join(map(rolls.__getitem__, self._lines))
        if form == _LOOSE:
            self._pair_up(log)
        return log

    def _pair_up(self, log: Log) -> None:
        if len(log.rolls) % 2:
            last = max(number for number, raw in enumerate(self._lines, 1) if raw in self._data)
            log.refuse(last, "the last die has no partner", str(log.rolls.pop()), self._hints)
        log.rolls = bytearray(map(cache(lambda a, b: Roll(a, b).code), log.rolls[::2], log.rolls[1::2]))


def read_stream(lines: list[str], hints: Hints) -> Log:
    return _Stream(lines, hints).read()
