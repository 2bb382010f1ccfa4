"""Which of a file's lines are its rolls. In a program's printout, most are notes or echoes."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import pairwise

from core.errors import quoted
from core.rolls.log import TOTAL_OF_BYTE, TOTAL_ONLY
from core.rolls.reader import values
from core.rolls.reader.chooser import choose
from core.rolls.reader.columns import Layout, columns_of
from core.rolls.reader.questions import Answers
from core.rolls.reader.records import Records
from core.rolls.reader.shapes import Shape
from core.rolls.reader.trust import Claim, Trust, claims_of, is_rival

_LOOKED_AT = 4_000  # records, for echoes


def _roll(layout: Layout, text: str, shape: Shape) -> bytes | None:
    """The record's roll, if it has just one."""
    found = layout.values([text[place] for place in layout.places(shape)])
    return values.as_total(found[0]) if len(found) == 1 else None


def _same(one: bytes | None, other: bytes | None) -> bool:
    if not one or not other:
        return False
    both_have_faces = max(one[0], other[0]) < TOTAL_ONLY
    return one == other if both_have_faces else TOTAL_OF_BYTE[one[0]] == TOTAL_OF_BYTE[other[0]]


class Weighing:
    """`taken` gives the layout of each shape whose records are rolls. `echoes` only repeat those."""

    def __init__(self, records: Records, answers: Answers) -> None:
        self._records, self._answers, self.echoes = records, answers, set[Shape]()
        tables = records.tables
        if answers.columns:
            tables = sorted(tables, key=lambda table: (table.is_grid, len(table.sample)))[-1:]
        self.columns = {table: columns_of(table) for table in tables}
        claims = self._claims = dict[Shape, Claim]()
        for columns in self.columns.values():
            if layout := choose(columns, answers):
                claims |= claims_of(layout, columns, was_named=bool(answers.columns))
        sample = zip(records.texts[:_LOOKED_AT], records.shapes, strict=False)
        self._rolls = [(s, _roll(claims[s].layout, text, s)) for text, s in sample if s in claims]

        weights = Counter(claims[shape].kind for shape, _ in self._rolls)
        kinds = [claim.kind for claim in claims.values() if claim.trust >= Trust.LIKELY]
        surest = max(kinds, key=lambda kind: (kind[0], weights[kind]), default=None)
        self.taken = {shape: claim.layout for shape, claim in claims.items() if claim.kind == surest}
        self._weigh_the_rest()
        if len({roll for _, roll in self._rolls[:50]}) > 2:  # dice that never vary repeat with no echo
            self._weigh_echoes()
            for layout in self.layouts:
                self._weigh_shared_rolls(layout)

    @property
    def layouts(self) -> list[Layout]:
        """Of the tables that are taken."""
        return list({layout.table: layout for layout in self.taken.values()}.values())

    def _ask(self, shapes: Collection[Shape], what: str) -> bool:
        """Whether to read these lines, which may not be rolls."""
        if self._answers.notes:
            return self._answers.notes == "read"
        at = next(at for at, shape in enumerate(self._records.shapes) if shape in shapes)
        text = quoted(self._records.texts[at].strip(), 50)
        return self._answers.reads_notes(f"On {self._records.where(at)}, {text} {what}.")

    def _repeats(self, group_of: dict[Shape, object], direction: int) -> dict[object, list[bool]]:
        """For each record of each group, whether it is the same as the last roll taken."""
        repeats, last = defaultdict(list), None
        for shape, roll in self._rolls[::direction]:
            repeats[group_of.get(shape)].append(_same(roll, last))
            if shape in self.taken:
                last = roll
        return repeats

    def _weigh_the_rest(self) -> None:
        """Each other kind of line is an echo, a note, or a rival that has to be asked about."""
        rest = {shape: claim for shape, claim in self._claims.items() if shape not in self.taken}
        groups: dict[Shape, object] = {shape: (each.layout.table, each.kind) for shape, each in rest.items()}
        repeats, surer = (self._repeats(groups, 1), self._repeats(groups, -1)), dict(self.taken)
        layouts = self.layouts
        for shape, claim in rest.items():
            # A line that is just like those taken may repeat one by luck.
            fewest = 3 if claim.layout in layouts and not claim.layout.are_dice else 1
            if any(len(each[groups[shape]]) >= fewest and all(each[groups[shape]]) for each in repeats):
                self.echoes.add(shape)
            elif shape.is_row and claim.layout.total:
                self.taken[shape] = claim.layout  # a total alone, among rows that also have their dice
            elif is_rival(shape, claim, surer) and self._ask([shape], "could be rolls or a note"):
                self.taken[shape] = claim.layout

    def _weigh_echoes(self) -> None:
        """Among the lines taken, those of one wording may each tell of the roll before."""
        repeats = self._repeats({shape: shape.words for shape in self.taken}, 1)
        for shape, layout in list(self.taken.items()):
            same = repeats[shape.words]
            past_luck = len(same) > (1 if layout.are_dice else 2) and all(same)
            if past_luck and not self._ask([shape], "and lines like it always repeat the roll before"):
                self.echoes.add(shape)
                del self.taken[shape]

    def _weigh_shared_rolls(self, layout: Layout) -> None:
        """A table may give each roll several records, as one for each bet, and number the rolls."""
        same = [_same(*two) for two in pairwise(_roll(layout, *record) for record in layout.table.sample)]
        shapes = [shape for shape in layout.table.shapes if shape in self.taken]
        for column in self.columns[layout.table]:
            stalls = [repeats for repeats, step in zip(same, column.steps, strict=False) if step == 0]
            numbers_rolls = len(stalls) > 2 and all(stalls) and min(column.steps) == 0
            if numbers_rolls and not self._ask(shapes, f"and others share a roll, by column {column}"):
                self.taken |= dict.fromkeys(shapes, layout._replace(once=column))
