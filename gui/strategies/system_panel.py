"""What a row of the ranking opens: a sentence, any warnings, and the distribution of results."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.comparison.ranking import ENDINGS, row_figures
from core.comparison.system_result import SystemResult
from core.report.parts import Report
from gui.strategies.card_job import show_pocket_card
from gui.strategies.endings_bar import in_words
from gui.strategies.histogram import draw_histogram
from gui.systems.code_view import show_rules
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import button, label, show_text
from gui.widgets.layout import column, row


class SystemPanel(QFrame):
    """One system in full. `watched` is sent when the user asks to see one of its sessions."""

    watched = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._result: SystemResult
        self.sentence, self.endings = label(wrap=True), label("", "muted", wrap=True)
        self.cautions = label("", "caution", wrap=True)
        self.watch_button = button("Watch a session", self.watched.emit)
        self.rules_button = button("How it bets", self._show_rules)
        self.card_button = button("Pocket card", lambda: show_pocket_card(self, self._result))
        self.chart = Chart("Results of a session")
        zoomed(self.chart.setMinimumHeight, 250)
        buttons = row(self.watch_button, self.rules_button, self.card_button, None)
        self.setLayout(
            column(self.sentence, self.endings, self.cautions, buttons, (self.chart, 1), spacing=6, margin=10)
        )

    def present(self, result: SystemResult, section: Report, terms: str) -> None:
        """Show a system, given its section of the report and the comparison's terms in words."""
        self._result = result
        figures = row_figures(section)
        self.sentence.setText(" ".join(section.sentences))
        self.endings.setText(". ".join(in_words(figures[key]) for key in ENDINGS) + ".")
        show_text(self.cautions, "\n".join(section.notes))
        self.watch_button.setAccessibleName(f"Watch a session of {section.title}")
        self.card_button.setAccessibleName(f"Pocket card for {section.title}")
        self.chart.setAccessibleName(f"{section.title}: results of a session")
        self.chart.present(partial(draw_histogram, result), terms)

    def _show_rules(self) -> None:
        show_rules(self, self._result.system, self._result.best.setup)
