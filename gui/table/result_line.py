"""The line of the scoreboard that says what the last roll did to the player's bets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.table.live.roll_words import bet_by_bet, in_all, in_brief
from core.table.record import RollRecord
from gui.widgets.controls import restyle, tone_of


class ResultLine(QLabel):
    """A label that uses the fullest wording that it has room for. Its tooltip always names every bet."""

    def __init__(self) -> None:
        super().__init__()
        self._wordings = [""]
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def present(self, record: RollRecord | None) -> None:
        """Say what this roll did, or with None nothing."""
        self._wordings = [bet_by_bet(record), in_brief(record), in_all(record)] if record else [""]
        self.setToolTip(self._wordings[0])
        restyle(self, "tone", tone_of(record.gain_cents if record else 0))
        self._choose_wording()

    def _choose_wording(self) -> None:
        metrics = self.fontMetrics()
        fitting = [words for words in self._wordings if metrics.horizontalAdvance(words) <= self.width()]
        self.setText(fitting[0] if fitting else self._wordings[-1])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._choose_wording()
