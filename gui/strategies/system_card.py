"""One system on the summary: a sentence, a few large figures, and its histogram."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from core.comparison.charts import Histograms
from core.comparison.result import Comparison
from core.report.parts import Report
from gui.strategies.histogram import draw_histogram
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import button, label, show_text
from gui.widgets.layout import column, frame, row
from gui.widgets.report.cards import FigureCards


class SystemCard(QFrame):
    """One system, summed up. Its two links call `watch` and `show_rules`."""

    def __init__(self, watch: Callable[[], object], show_rules: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.name, self.sentence = label("", "heading", wrap=True), label(wrap=True)
        self.method = label("", "muted")
        self.cautions = label("", "caution", wrap=True)
        self.watch_button = button("Watch a session", watch, "link")
        self.rules_button = button("Its rules", show_rules, "link")
        self.figures = FigureCards(boxed=False)
        self.chart = Chart("Results of a session", 165)
        links = row(self.watch_button, self.rules_button, None, self.method, spacing=0)
        words = frame(column(self.name, self.sentence, self.figures, self.cautions, links, None, spacing=6))
        zoomed(words.setFixedWidth, 400)
        self.setLayout(row(words, (self.chart, 1), margin=10))

    def present(self, comparison: Comparison, report: Report, bars: Histograms, at: int) -> None:
        """Show the system that is at place `at` in the comparison and in its report."""
        section = report.all_sections[at]
        self.name.setText(": ".join(filter(None, (section.title, section.terms.words))))
        self.method.setText("Exact" if comparison.strategies[at].solved else "Sampled")
        self.sentence.setText(" ".join(section.sentences))
        self.figures.show_figures(section.leading)
        show_text(self.cautions, "\n".join(section.notes))
        self.watch_button.setAccessibleName(f"Watch a session of {section.title}")
        self.chart.setAccessibleName(f"{section.title}: results of a session")
        self.chart.present(partial(draw_histogram, comparison, bars, at), report.terms.words)
