"""Work out from a sample of a table's rows which columns hold the rolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from core.dice import TOTALS
from core.errors import InputError, quoted
from core.formatting import listed, shell_word
from core.rolls import tokens
from core.rolls.headers import Hint, hint_of
from core.rolls.log import AS_FACES, AS_TOTALS, Choice, Hints, Question


@lru_cache(4096)
def is_roll(cell: str) -> bool:
    return bool(tokens.face(cell) or tokens.total(cell) or tokens.is_pair(cell) or tokens.joined_pair(cell))


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    cells: list[str]

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else str(self.at + 1)

    @cached_property
    def hint(self) -> Hint:
        return hint_of(self.heading)

    def share(self, test: Callable[[str], object]) -> float:
        filled = [cell for cell in self.cells if cell]
        return sum(bool(test(cell)) for cell in filled) / max(1, len(filled))

    @property
    def dense(self) -> bool:
        return sum(map(bool, self.cells)) > 0.8 * len(self.cells)

    @cached_property
    def _numbers(self) -> list[float]:
        return [n for cell in self.cells if (n := tokens.number(cell.strip("#.:)"))) is not None]

    @cached_property
    def counts(self) -> bool:
        """It numbers the rows, perhaps backwards, with gaps, or afresh for each shooter."""
        steps = list(pairwise(self._numbers))
        if len(steps) < 4:
            return (
                bool(steps or self.heading)
                and self._numbers[:1] in ([0], [1])
                and all(b == a + 1 for a, b in steps)
            )
        ups, restarts = sum(b == a + 1 for a, b in steps), sum(b == 1 for _, b in steps)
        most = 0.8 * len(steps)
        return (ups + restarts >= most and ups > restarts) or sum(b == a - 1 for a, b in steps) >= most

    @property
    def creeps(self) -> bool:
        """It hardly changes, like a shooter's or a table's number."""
        steps = [b - a for a, b in pairwise(self._numbers)]
        constant = len(self.cells) > 5 and len(set(self.cells)) == 1
        return constant or (len(steps) > 4 and all(step in (0, 1) for step in steps))

    @cached_property
    def holds_faces(self) -> bool:
        return self.hint is Hint.DIE or self.share(tokens.face) > 0.85

    @cached_property
    def holds_pairs(self) -> bool:
        joined = self.share(tokens.joined_pair) > 0.7 and self.share(tokens.total) < 0.7
        return joined or self.share(tokens.is_pair) > 0.5


class Layout(NamedTuple):
    """`dice` (two columns of faces, or one of pairs) with a `total` to check; or `singles`, a roll a cell."""

    dice: Sequence[Column] = ()
    total: Column | None = None
    singles: Sequence[Column] = ()

    @property
    def columns(self) -> list[Column]:
        return [*self.dice, *filter(None, [self.total]), *self.singles]

    def __str__(self) -> str:
        used = self.dice or self.singles
        check = f", checked against column {self.total}" if self.total else ""
        return f"from column{'s' * (len(used) > 1)} {listed(used)}{check}"


def _agreement(dice: Sequence[Column], total: Column) -> float:
    def made(*cells: str) -> float | None:
        if len(cells) == 1:
            roll = tokens.pair(cells[0]) or tokens.joined_pair(cells[0])
            return roll.total if roll else None
        first, second = map(tokens.face, cells)
        return first + second if first and second else None

    sums = map(made, *(column.cells for column in dice))
    agreed = sum(
        n is not None and n == tokens.number(cell) for n, cell in zip(sums, total.cells, strict=True)
    )
    return agreed / len(total.cells)


def _checked(dice: Sequence[Column], others: list[Column]) -> Layout:
    totals = [c for c in others if c not in dice and (_agreement(dice, c) >= 0.5 or c.hint is Hint.TOTAL)]
    return Layout(dice, max(totals, key=lambda column: _agreement(dice, column), default=None))


def _named(columns: list[Column], hints: Hints) -> Layout:
    chosen = []
    for name in hints.columns:
        matches = [c for c in columns if name.strip().lower() in (str(c.at + 1), c.heading.lower())]
        if not matches:
            raise InputError(f"There is no column {quoted(name)}. The columns are {listed(columns[:20])}.")
        chosen.append(matches[0])
    if hints.read_as != "totals":
        dice = [c for c in chosen if c.holds_faces]
        if len(chosen) == 1 and (chosen[0].holds_pairs or hints.read_as == "faces"):
            return Layout(chosen)
        if len(chosen) in (2, 3) and (len(dice) > 1 or hints.read_as == "faces"):
            dice = dice[:2] if len(dice) > 1 else chosen[:2]
            return Layout(dice, next((c for c in chosen if c not in dice), None))
    return Layout(singles=chosen)


def _choice(columns: Sequence[Column], words: str, read_as: str | None = None) -> Choice:
    numbers = tuple(str(column.at + 1) for column in columns)
    flag = f"--columns {shell_word(','.join(numbers))}" + (f" --as {read_as}" if read_as else "")
    return Choice(words, flag, {"columns": numbers, "read_as": read_as})


def _which(candidates: list[Column], line: int) -> Question:
    dice = [column for column in candidates if column.holds_faces][:3]
    choices = [_choice(two, f"Faces from columns {listed(two)}", "faces") for two in combinations(dice, 2)]
    choices += [
        _choice([c], f"Rolls from column {c}") for c in candidates[:4] if c.share(tokens.as_total) > 0.8
    ]
    choices.append(_choice(candidates, "All of these, row by row", "totals"))
    return Question(
        f"From line {line:,}, columns {listed(candidates[:8])} could each hold the rolls.", *choices
    )


def _by_sums(columns: list[Column], candidates: list[Column]) -> Layout | None:
    """Two faces and their total, which no heading is needed to recognise."""
    rows = len(columns[0].cells)
    faces = [column for column in columns if column.share(tokens.face) >= 0.5][:8]
    best = max(
        (
            (_agreement(two, c), two, c)
            for two in combinations(faces, 2)
            for c in candidates[:12]
            if c not in two
        ),
        key=lambda found: found[0],
        default=None,
    )
    if best is None:
        return None
    agreement, two, total = best
    alone = set(candidates) <= {*two, total}
    return Layout(two, total) if (agreement >= 0.5 if alone else agreement >= 0.75 and rows > 3) else None


def choose(columns: list[Column], hints: Hints, line: int, *, loose: bool) -> Layout | None:
    """None if this is no table of rolls but rolls written side by side. `loose` rows are split at spaces."""
    if hints.columns:
        return _named(columns, hints)
    hinted = {hint: [c for c in columns if c.hint is hint and any(c.cells)] for hint in Hint}
    if len(hinted[Hint.DIE]) == 2:
        dice = sorted(hinted[Hint.DIE], key=lambda column: "2" in column.heading)
        return _checked(dice, [c for c in columns if c.share(tokens.number)])
    named = any(hinted[hint] for hint in (Hint.DIE, Hint.TOTAL, Hint.ROLL))
    candidates = [
        column
        for column in columns
        if column.hint is Hint.TOTAL or (column.share(is_roll) >= 0.4 and not column.counts)
    ]
    if any(c.hint is not Hint.OTHER for c in candidates) and named:
        candidates = [c for c in candidates if c.hint is not Hint.OTHER]
    if not candidates:
        # So that a column of dates, made by a spreadsheet out of 2-4, is refused with its cause.
        rolls = [c for c in hinted[Hint.ROLL] if not c.counts or len(hinted[Hint.ROLL]) == len(columns)]
        return Layout(singles=rolls[:1]) if rolls else None
    if hints.read_as != "totals" and (layout := _by_sums(columns, candidates)):
        return layout
    extras = [c for c in columns if c not in candidates and any(c.cells)]
    labelled = any(c.counts or c.share(_is_time) > 0.8 for c in extras) if loose else bool(extras)
    # A title with commas in it can pass for headings, but seldom for one-word ones.
    headed = len(candidates) > 1 and any(c.heading and " " not in c.heading for c in candidates)
    if not (named or labelled or headed):
        return None
    return _among(candidates, extras, hints, line, loose)


def _is_time(cell: str) -> bool:
    return ":" in cell and cell[0].isdigit()


def _among(
    candidates: list[Column], extras: list[Column], hints: Hints, line: int, loose: bool
) -> Layout | None:
    likely = [c for c in candidates if c.hint in (Hint.TOTAL, Hint.DIE) or not c.creeps] or candidates
    if any(c.heading for c in likely):
        likely = [c for c in likely if c.dense or c.hint is Hint.TOTAL] or likely
    pairs, dice = [c for c in likely if c.holds_pairs], [c for c in likely if c.holds_faces]
    totals = [c for c in likely if c.hint is Hint.TOTAL]
    if len(pairs) == 1:
        return _checked(pairs, likely)
    dice = [c for c in dice if c not in totals]
    if len(dice) == 2 and set(likely) <= {*dice, *totals} and hints.read_as != "totals":
        return _checked(dice, likely)
    only = totals or (likely if len(likely) == 1 else [c for c in likely if c.hint is Hint.ROLL])
    if len(only) != 1:
        if loose:
            return None
        raise _which(candidates, line)
    column = only[0]
    counters = [c for c in extras if c.counts and c.share(tokens.face) == 1 and not c.heading]
    if column.cells[:11] == [str(total) for total in TOTALS] and not hints.read_as:
        cause = f"Column {column} runs from 2 to 12, like a tally of totals. A log lists each roll in order."
        raise Question(cause, AS_TOTALS)
    if column.hint is not Hint.TOTAL and hints.read_as != "totals":
        if counters and column.share(tokens.face) == 1:
            if hints.read_as == "faces" or column.share(tokens.total) < 1:
                return Layout(sorted([counters[0], column], key=lambda c: c.at))
            raise Question(
                f"From line {line:,}, these could be numbered totals or pairs of faces.", AS_TOTALS, AS_FACES
            )
        if hints.read_as == "faces":
            return Layout([column])
        if column.share(tokens.joined_pair) == 1:
            raise Question(
                f"From line {line:,}, column {column} could be totals or pairs of faces.", AS_TOTALS, AS_FACES
            )
    return Layout(singles=[column])
