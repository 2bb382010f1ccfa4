"""The part of the builder that asks what to do on a shooter's first hit, the second, and so on."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from core.strategy.writing.ladders import HITS, NUMBERS, STEPS, Hit, Ladder, steps_reached
from gui.systems.first_bet import FirstBet, whole_dollars
from gui.theme import zoomed
from gui.widgets.controls import button, combo, label
from gui.widgets.field import Field
from gui.widgets.layout import column, row

_FIRST_STEPS = ("Press it one unit", "Collect", "Regress to the minimum")


class HitRow(QWidget):
    """A choice of what to do on one hit, with a field for dollars if that step takes any."""

    changed = Signal()

    def __init__(self, name: str, error: QLabel) -> None:
        super().__init__()
        self.step = combo(name, [(step, None) for step in STEPS])
        self.step.setMinimumContentsLength(8)
        self.step.setSizeAdjustPolicy(self.step.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.dollars = Field(f"{name}, $", whole_dollars, error, "$30")
        zoomed(self.dollars.setFixedWidth, 60)
        self.setLayout(row((self.step, 1), self.dollars, spacing=4))
        self.dollars.hide()
        self.step.currentIndexChanged.connect(self._follow_step)
        self.dollars.textChanged.connect(self.changed)

    def _follow_step(self) -> None:
        self.dollars.setVisible(STEPS[self.step.currentText()].takes_dollars)
        self.changed.emit()

    def hit(self) -> Hit:
        """Return what is chosen, or raise InputError if dollars that will be used are wrong."""
        step = self.step.currentText()
        if self.isEnabled() and STEPS[step].takes_dollars:
            return Hit(step, self.dollars.value())
        return Hit(step)


class LadderForm(QWidget):
    """A form for a press-and-regress ladder. The label `error` tells of a wrong number."""

    changed = Signal()

    def __init__(self, error: QLabel) -> None:
        super().__init__()
        self.numbers = combo("Place", [(name, None) for name in NUMBERS])
        self.numbers.currentIndexChanged.connect(self.changed)
        self.first_bet = FirstBet("On each number", error)
        self.first_bet.changed.connect(self.changed)
        self._rows = QFormLayout()
        self._rows.setVerticalSpacing(4)
        self.hits = [self._add_row(f"{hit} hit", error) for hit in HITS]
        self.later = self._add_row("Later hits", error)
        for hit, step in zip(self.hits, _FIRST_STEPS, strict=False):
            hit.step.setCurrentText(step)
        self.add_button = button("Add a hit", lambda: self._show_hits(self._shown + 1))
        self.remove_button = button("Remove a hit", lambda: self._show_hits(self._shown - 1))
        numbers = row(label("Place", "muted"), (self.numbers, 1))
        buttons = row(self.add_button, self.remove_button)
        self.setLayout(column(numbers, self.first_bet, self._rows, buttons, spacing=6))
        for hit in (*self.hits, self.later):
            hit.changed.connect(self._step_changed)
        self._show_hits(len(_FIRST_STEPS))

    def _add_row(self, name: str, error: QLabel) -> HitRow:
        hit = HitRow(name, error)
        self._rows.addRow(label(name, "muted"), hit)
        return hit

    def _show_hits(self, count: int) -> None:
        """Show a row for each of this many hits."""
        self._shown = count
        for index, hit in enumerate(self.hits):
            self._rows.setRowVisible(hit, index < count)
        self._step_changed()

    def _step_changed(self) -> None:
        """Grey out the hits that cannot come about, such as those after the bets are taken down."""
        rows = (*self.hits[: self._shown], self.later)
        reached = steps_reached([hit.step.currentText() for hit in rows])
        for index, hit in enumerate(rows):
            hit.setEnabled(index < reached)
        self.add_button.setEnabled(self._shown < len(HITS) and self.later.isEnabled())
        self.remove_button.setEnabled(self._shown > 1)
        self.changed.emit()

    def ladder(self, win: int, loss: int) -> Ladder:
        """Return the ladder with these limits in dollars, or raise InputError if an amount is wrong."""
        size = self.first_bet.amount.value()
        hits = tuple(hit.hit() for hit in self.hits[: self._shown])
        numbers = self.numbers.currentText()
        return Ladder(numbers, size, hits, self.later.hit(), win, loss, self.first_bet.in_dollars)
