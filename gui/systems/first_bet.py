"""The part of the builder that asks how large the first bet is: in table minimums, or in dollars."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from core.table.house_rules import HIGHEST_MAXIMUM
from core.text.formatting import DOLLAR
from core.text.parsing import parse_count, parse_dollars
from gui.widgets.controls import combo
from gui.widgets.field import Field, captioned
from gui.widgets.layout import row

_MOST_MINIMUMS = 1000


def whole_dollars(text: str) -> int:
    """Read a stake, and return it in dollars."""
    return parse_dollars(text, "amount", 1, HIGHEST_MAXIMUM) // DOLLAR


class FirstBet(QWidget):
    """A number under the caption `name`, beside a choice of what it counts."""

    changed = Signal()

    def __init__(self, name: str, error: QLabel) -> None:
        super().__init__()
        self.measure = combo("Counted in", [("table minimums", False), ("dollars", True)])
        self.amount = Field(name, self._parse, error, "1")
        self.measure.currentIndexChanged.connect(self.changed)
        self.amount.textChanged.connect(self._follow_text)
        self.setLayout(row((captioned(self.amount), 1), (captioned(self.measure), 1)))

    @property
    def in_dollars(self) -> bool:
        """Whether the number is dollars."""
        return bool(self.measure.currentData())

    def _parse(self, text: str) -> int:
        if self.in_dollars:
            return whole_dollars(text)
        return parse_count(text, "number of table minimums", _MOST_MINIMUMS)

    def _follow_text(self, text: str) -> None:
        if "$" in text:
            self.measure.setCurrentText("dollars")
        self.changed.emit()
