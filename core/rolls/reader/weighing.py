"""Which of a file's tables are its rolls. A program's printout has many, and most are notes or echoes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from core.errors import quoted
from core.rolls.log import TOTAL_OF_BYTE, TOTAL_ONLY
from core.rolls.reader import values
from core.rolls.reader.chooser import Finding, choose
from core.rolls.reader.columns import Column, Layout, columns_of, roll_in
from core.rolls.reader.questions import READ_NOTES, SKIP_NOTES, Answers, Question
from core.rolls.reader.records import Records, Table
from core.rolls.reader.roles import NAMES_ROLLS, Role, role_of
from core.rolls.reader.shapes import Shape

_LOOKED_AT = 4_000  # records, for echoes


class Evidence(IntEnum):
    """How surely a table holds rolls."""

    NOTE = 0
    DOUBTFUL = 1
    LIKELY = 2  # after words, as in 'Ann: 6 8 7'
    PLAIN = 3  # with nothing but numbers
    SURE = 4  # named as rolls by a heading, or faces that add up


@dataclass(eq=False)
class Source:
    """A table in which something looks like rolls."""

    table: Table
    columns: list[Column]
    finding: Finding
    evidence: Evidence = Evidence.NOTE

    @property
    def layout(self) -> Layout:
        """Where its rolls are."""
        return self.finding.layout

    @cached_property
    def is_list(self) -> bool:
        """Whether a record holds several rolls."""
        return len(self.layout.runs) > 1 or any(column.is_list for column in self.layout.runs)


def _evidence(source: Source, *, alone: bool) -> Evidence:
    table, layout, shape = source.table, source.layout, source.table.shapes[0]
    first, rows = layout.rolls[0], len(table.sample)
    unlike_rolls = first.role in (Role.OTHER, Role.COUNT)
    if layout.times:
        return Evidence.SURE
    if table.is_delimited:
        return Evidence.DOUBTFUL if unlike_rolls and len(layout.rolls) == 1 else Evidence.SURE
    if (
        layout.total
        or (layout.dice and first.role in NAMES_ROLLS)
        or (first.holds_pairs and "=" in first.values[0])
    ):
        return Evidence.DOUBTFUL if unlike_rolls else Evidence.SURE
    list_goes_on = shape.cells[-1].bracket == "[" and "]" not in table.sample[0][1]
    numbered = rows > 2 and any(column.counts for column in source.columns) and not unlike_rolls
    if not shape.words or list_goes_on:
        return Evidence.PLAIN
    rolls = sum(len(column.values) for column in layout.rolls) / rows
    if len({column.cell for column in layout.rolls}) > 1 and not layout.dice:
        crowded = rolls > 2 - bool(shape.cells[0].bracket) and rolls >= 1.5 * len(shape.words)
        return Evidence.DOUBTFUL if crowded or (rows > 2 and not unlike_rolls) else Evidence.NOTE
    if unlike_rolls:
        return Evidence.DOUBTFUL if rolls > 5 else Evidence.NOTE
    if first.role is Role.DIE:
        return Evidence.DOUBTFUL
    if (
        rolls > 1
        or len(first.values[0]) > 5
        or numbered
        or first.role is Role.ROLL
        or (rows > 2 and (alone or not first.name))
    ):
        return Evidence.LIKELY
    if first.role is Role.TOTAL:
        return Evidence.LIKELY if rows > 1 or alone else Evidence.NOTE
    return Evidence.DOUBTFUL if rows > 2 or len(shape.words) < 3 else Evidence.NOTE


def _sources(records: Records, answers: Answers) -> list[Source]:
    tables = records.tables
    if answers.columns:
        tables = sorted(tables, key=lambda table: (table.is_delimited, len(table.sample)))[-1:]
    sources = []
    for table in tables:
        columns = columns_of(table)
        if finding := choose(table, columns, answers):
            sources.append(Source(table, columns, finding))
    for source in sources:
        source.evidence = Evidence.SURE if answers.columns else _evidence(source, alone=len(sources) == 1)
    if not any(source.evidence for source in sources):
        for source in sources:
            if source.is_list or len(source.table.sample) > 2:
                source.evidence = Evidence.DOUBTFUL
    return [source for source in sources if source.evidence]


def _lead_in(source: Source, shape: Shape) -> tuple[str, ...]:
    """The word that names a lone total as a roll."""
    if source.is_list or source.layout.dice or source.evidence is not Evidence.LIKELY:
        return ()
    before = shape.cells[source.layout.rolls[0].cell].before
    return ("", *(word for word in before if role_of(word) in NAMES_ROLLS))[-1:]


def _lacks_dice(source: Source, shape: Shape) -> bool:
    return bool(source.layout.total and shape.words) and not any(c.places(shape) for c in source.layout.dice)


def _roll(source: Source, text: str, shape: Shape) -> bytes | None:
    """The record's roll, if it has just one."""
    found = [text[place].lower() for column in source.layout.rolls for place in column.places(shape)]
    if _lacks_dice(source, shape) and source.layout.total:
        found = [text[place] for place in source.layout.total.places(shape)]
    elif source.layout.dice and len(found) == len(source.layout.dice):
        return bytes([roll.code]) if (roll := roll_in(found)) else None
    return values.as_total(found[0]) if len(found) == 1 else None


def _same(one: bytes | None, other: bytes | None) -> bool:
    if not one or not other:
        return False
    both_have_faces = max(one[0], other[0]) < TOTAL_ONLY
    return one == other if both_have_faces else TOTAL_OF_BYTE[one[0]] == TOTAL_OF_BYTE[other[0]]


class Weighing:
    """`taken` gives the source of each shape whose records are rolls. `echoes` only repeat those."""

    def __init__(self, records: Records, answers: Answers) -> None:
        self._records, self._answers = records, answers
        self._source_of = {shape: each for each in _sources(records, answers) for shape in each.table.shapes}
        self.taken = self._surest()
        self.echoes: set[Shape] = set()
        sample = zip(records.texts[:_LOOKED_AT], records.shapes, strict=False)
        self._rolls = [(s, _roll(self._source_of[s], text, s)) for text, s in sample if s in self._source_of]
        self._weigh_the_rest()
        self._weigh_repeats()

    def ask(self, shapes: Collection[Shape], what: str) -> bool:
        """Whether to read these lines, which may not be rolls."""
        if not self._answers.notes:
            at = next(at for at, shape in enumerate(self._records.shapes) if shape in shapes)
            text = quoted(self._records.texts[at].strip(), 50)
            raise Question(f"On {self._records.where(at)}, {text} {what}.", READ_NOTES, SKIP_NOTES)
        return self._answers.notes == "read"

    def _surest(self) -> dict[Shape, Source]:
        best = max([Evidence.LIKELY, *(source.evidence for source in self._source_of.values())])
        taken = {shape: source for shape, source in self._source_of.items() if source.evidence is best}
        # Among rows with dice, one with only a total may be an event that follows a roll.
        taken = {shape: source for shape, source in taken.items() if not _lacks_dice(source, shape)}
        if best is Evidence.LIKELY and taken:
            # 'You rolled 6' and 'Your last roll was 6' cannot both be taken on trust.
            weights: Counter[tuple[str, ...]] = Counter()
            for source in dict.fromkeys(taken.values()):
                for _, _, shape in source.table.sample:
                    weights[_lead_in(source, shape)] += shape.values if source.is_list else 1
            leader = max(weights, key=weights.__getitem__)
            taken = {shape: source for shape, source in taken.items() if _lead_in(source, shape) == leader}
        return taken

    def _repeats(self, rolls: Iterable[tuple[Shape, bytes | None]]) -> dict[Shape, list[bool]]:
        """For each record, whether it is the same as the last roll taken."""
        found, last = defaultdict(list), None
        for shape, roll in rolls:
            found[shape].append(_same(roll, last))
            if shape in self.taken:
                last = roll
        return found

    def _weigh_the_rest(self) -> None:
        groups = defaultdict(list)
        for shape, source in self._source_of.items():
            if shape not in self.taken:
                groups[source, shape.words if shape.is_row else _lead_in(source, shape)].append(shape)
        directions = self._repeats(self._rolls), self._repeats(reversed(self._rolls))
        surer = set(self.taken.values())
        for (source, _), shapes in groups.items():
            checks = [[same for shape in shapes for same in direction[shape]] for direction in directions]
            if any(check and all(check) for check in checks):
                self.echoes.update(shapes)
            elif (source in surer and source.table.is_delimited) or (
                self._is_rival(source, surer) and self.ask(shapes, "could be rolls or a note")
            ):
                self.taken |= dict.fromkeys(shapes, source)

    @staticmethod
    def _is_rival(source: Source, surer: set[Source]) -> bool:
        """Whether it could be more of the same log."""
        first = source.layout.rolls[0]
        if not surer or source.evidence is Evidence.PLAIN:
            return not surer or first.share(values.is_roll) > 0
        if source.is_list or source.layout.dice or first.holds_pairs or first.role in NAMES_ROLLS:
            return True
        # As 'Bob: 6' is among named shooters, and '9 cold' among totals that have a line each.
        if source.table.shapes[0].cells[first.cell].number > 1:
            rows = len(source.table.sample)
            return any(not o.layout.dice and (o.evidence is Evidence.LIKELY or rows > 3) for o in surer)
        return any(not (other.layout.dice or other.is_list) for other in surer)

    def _weigh_repeats(self) -> None:
        """Among the lines taken, those of one wording may each tell of the roll before."""
        repeats, groups = self._repeats(self._rolls), defaultdict(list)
        for shape in self.taken:
            groups[shape.words].append(shape)
        for shapes in groups.values():
            check = [same for shape in shapes for same in repeats[shape]]
            too_many_for_luck = len(check) > (1 if self.taken[shapes[0]].layout.dice else 2)
            varied = (
                len({roll for _, roll in self._rolls[:50]}) > 1 if too_many_for_luck and all(check) else False
            )
            if varied and not self.ask(shapes, "and lines like it always repeat the roll before"):
                self.echoes.update(shapes)
                self.taken = {shape: source for shape, source in self.taken.items() if shape not in shapes}
        for source in dict.fromkeys(self.taken.values()):
            number = _roll_number(source)
            if number and not self.ask(source.table.shapes, f"and others share a roll, by column {number}"):
                source.finding = source.finding._replace(layout=source.layout._replace(once=number))


def _roll_number(source: Source) -> Column | None:
    """A column that numbers the rolls, in a table that gives a roll several records, as one for each bet."""
    rolls = [_roll(source, text, shape) for _, text, shape in source.table.sample]
    for column in source.columns:
        if (
            column not in source.layout.columns
            and len(column.steps) == len(rolls) - 1
            and len(set(rolls)) > 2
        ):
            stalls = [
                _same(*two) for two, step in zip(pairwise(rolls), column.steps, strict=True) if not step
            ]
            if len(stalls) > 2 and all(stalls) and min(column.steps) == 0:
                return column
    return None
