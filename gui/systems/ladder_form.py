"""This part of the builder asks what to do on a shooter's first hit, the second, and so on."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QWidget

from core.planning.ladders import HITS, NUMBERS, STEPS, Ladder
from core.text.parsing import parse_count
from gui.widgets.controls import button, combo, label
from gui.widgets.field import Field, captioned
from gui.widgets.layout import column, row

_FIRST_STEPS = ("Press it one unit", "Collect", "Regress to one unit")


class LadderForm(QWidget):
    """This form describes a press-and-regress ladder. The label `error` tells of a wrong number."""

    changed = Signal()

    def __init__(self, error: QLabel) -> None:
        super().__init__()
        self.numbers = combo("Place", [(name, None) for name in NUMBERS])
        self.numbers.currentIndexChanged.connect(self.changed)
        self.units = Field(
            "Units on each", partial(parse_count, what="number of units", most=1000), error, "2"
        )
        self.units.textChanged.connect(self.changed)
        self._rows = QFormLayout()
        self._rows.setVerticalSpacing(4)
        self.steps = [self._add_row(f"{hit} hit") for hit in HITS]
        self.later = self._add_row("Later hits")
        for choice, step in zip(self.steps, _FIRST_STEPS, strict=False):
            choice.setCurrentText(step)
        self.add_button = button("Add a hit", lambda: self._show_hits(self._hits + 1))
        self.remove_button = button("Remove a hit", lambda: self._show_hits(self._hits - 1))
        bets = row((captioned(self.numbers), 1), (captioned(self.units), 1))
        self.setLayout(column(bets, self._rows, row(self.add_button, self.remove_button), spacing=6))
        for choice in (*self.steps, self.later):
            choice.currentIndexChanged.connect(self._step_changed)
        self._show_hits(len(_FIRST_STEPS))

    def _add_row(self, name: str) -> QComboBox:
        choice = combo(name, [(step, None) for step in STEPS])
        self._rows.addRow(label(name, "muted"), choice)
        return choice

    def _show_hits(self, hits: int) -> None:
        """Show a row for each of this many hits."""
        self._hits = hits
        for index, choice in enumerate(self.steps):
            self._rows.setRowVisible(choice, index < hits)
        self._step_changed()

    def _step_changed(self) -> None:
        """Grey out the hits that cannot come about, such as those after the bets are taken down."""
        reached = Ladder(self.numbers.currentText(), 1, self._chosen_steps()).steps_reached
        for index, choice in enumerate((*self.steps[: self._hits], self.later)):
            choice.setEnabled(index < reached)
        self.add_button.setEnabled(self._hits < len(HITS) and self.later.isEnabled())
        self.remove_button.setEnabled(self._hits > 1)
        self.changed.emit()

    def _chosen_steps(self) -> tuple[str, ...]:
        return tuple(choice.currentText() for choice in self.steps[: self._hits])

    def ladder(self, win: int, loss: int) -> Ladder:
        """Return the ladder with these limits in dollars, or raise InputError if the units are wrong."""
        numbers, later = self.numbers.currentText(), self.later.currentText()
        return Ladder(numbers, self.units.value(), self._chosen_steps(), later, win, loss)
