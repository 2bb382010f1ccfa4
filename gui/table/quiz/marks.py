"""Says whether the player's bets were right, and corrects those that were not."""

from PySide6.QtWidgets import QWidget

from core.practice.quiz import Slip, corrections
from gui.widgets.controls import label, restyle
from gui.widgets.layout import column, empty


class Marks(QWidget):
    """A `heading`, and under it each correction with the line of the system behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = label("", "strong", wrap=True)
        self._corrections = column(spacing=1)
        self._slips: tuple[Slip, ...] = ()
        self.setLayout(column(self.heading, self._corrections, spacing=1))

    def ask(self, question: str) -> None:
        """Show a question, and no marks."""
        self._present(question, "", ())

    def tell(self, heading: str, slips: tuple[Slip, ...]) -> None:
        """Show the heading in the colour of a right or a wrong answer, and correct these slips."""
        self._present(heading, "loss" if slips else "gain", slips)

    def _present(self, heading: str, tone: str, slips: tuple[Slip, ...]) -> None:
        self.heading.setText(heading)
        restyle(self.heading, "tone", tone)
        if slips == self._slips:
            return
        self._slips = slips
        empty(self._corrections)
        for wanted, reason in corrections(slips):
            self._corrections.addWidget(label(wanted, wrap=True))
            self._corrections.addWidget(label(reason, "small", wrap=True))
