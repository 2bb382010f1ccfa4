"""Find the columns that say who a student is, and when they handed in."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from core.checking.classes.sheet.cells import Row, is_blank, is_figure
from core.checking.classes.sheet.headings import Label, label_of, role_proved
from core.checking.classes.sheet.layout import Layout
from core.checking.classes.sheet.students import Identity

_LOOKS = {
    Label.EMAIL: re.compile(r"[^@\s]+@[^@\s]+"),
    Label.TIME: re.compile(r"(?=.*\d:\d\d).*(\d{4}|\d[/.-]\d+[/.-]\d).*"),
}
_FORMS_HEADINGS = {"start time", "completion time"}  # of Microsoft Forms, whose ID only numbers the rows


def _by_looks(layout: Layout, column: int) -> Label | None:
    cells = layout.filled(column)
    texts = list(filterfalse(is_figure, cells))
    for label, looks in _LOOKS.items():
        if 2 * sum(len(cell) < 80 and bool(looks.fullmatch(cell)) for cell in texts) > len(cells):
            return label
    return None


def _labels(layout: Layout) -> dict[int, Label]:
    from_forms = {heading.casefold() for heading in layout.heading.cells} >= _FORMS_HEADINGS
    labels = {}
    for at in range(layout.width):
        heading = layout.heading.cell(at)
        label = label_of(heading) or _by_looks(layout, at)
        if label and layout.filled(at) and not (from_forms and heading.casefold() == "id"):
            labels[at] = label
    return labels


def _unheaded_labels(layout: Layout, labels: dict[int, Label]) -> dict[int, Label]:
    """Take the first text for the names, where no heading says which they are."""
    free = [at for at in range(layout.width) if at not in labels and not role_proved(layout.heading.cell(at))]
    texts = [at for at in free if at not in layout.numbers and layout.filled(at)]
    if layout.heading.cells:
        varied = [at for at in texts if 2 * len(set(layout.filled(at))) > len(layout.filled(at))]
        is_first = [
            at for at in varied if not labels.keys() - _times(labels) or at < min(layout.numbers, default=0)
        ]
        return dict.fromkeys(is_first[:1], Label.NAME)
    names = [at for at in texts if at < max(layout.numbers, default=0)] or texts[:1]
    found = dict.fromkeys(names, Label.NAME)
    if len(layout.numbers) == 3 and layout.numbers[0] < min(names, default=1):
        found[layout.numbers[0]] = Label.ID  # a number before the name
    return found


def _times(labels: dict[int, Label]) -> list[int]:
    return [at for at, label in labels.items() if label is Label.TIME]


class People:
    """The columns of a sheet that are about its students. `names` and `figures` are those already chosen."""

    def __init__(self, layout: Layout, names: Sequence[int] = (), figures: Sequence[int] = ()) -> None:
        self._layout = layout
        labels = _labels(layout)
        if names:
            labels = {at: label for at, label in labels.items() if label is not Label.NAME}
            labels |= dict.fromkeys(names, Label.NAME)
        elif Label.NAME not in labels.values():
            labels |= _unheaded_labels(layout, labels)
        self.labels = {at: labels[at] for at in sorted(labels) if at not in figures}
        known_by = self.columns(Label.EMAIL)[:1] or self.columns(Label.ID)[:1]
        self.names = self.columns(Label.NAME) or known_by
        self._known_by = [*self.columns(Label.EMAIL), *self.columns(Label.ID)]

    def columns(self, label: Label) -> list[int]:
        """Return the columns of one kind."""
        return [at for at, each in self.labels.items() if each is label]

    @property
    def other_numbers(self) -> list[int]:
        """The columns of numbers that do not say who or when."""
        return [at for at in self._layout.numbers if at not in self.labels]

    @property
    def time(self) -> int | None:
        """The column that says when a row was handed in. One whose heading says so comes first."""
        times = _times(self.labels)
        return next(iter([at for at in times if label_of(self._layout.heading.cell(at))] or times), None)

    def name_in(self, row: Row) -> str:
        """Return the student's name, or else their e-mail or ID, or else an empty text."""
        parts = dict.fromkeys(cell for cell in map(row.cell, self.names) if not is_blank(cell))
        whole = [part for part in parts if not any(set(part.split()) < set(other.split()) for other in parts)]
        return " ".join(whole) or next(filter(None, map(row.cell, self._known_by)), "")

    def identity_in(self, row: Row) -> Identity:
        """Return the heading and the text of each of a row's identifying columns."""
        return tuple(
            (self._layout.heading.cell(at) or label.value, row.cell(at))
            for at, label in self.labels.items()
            if label is not Label.TIME
        )
