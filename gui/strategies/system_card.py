"""One system on the summary: a sentence, a few large figures, and its histogram."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from core.comparison.charts import Histograms
from core.comparison.measures import MEASURES
from core.comparison.report import caption
from core.comparison.result import Comparison
from core.comparison.sentences import cautions, sentence
from gui.strategies.histogram import draw_histogram
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import button, label, restyle, show_text
from gui.widgets.layout import column, frame, row

_LONGEST_IN_LARGE_TYPE = 9  # characters


class SystemCard(QFrame):
    """This sums up one system. Its two links call `watch` and `show_rules`."""

    def __init__(self, watch: Callable[[], object], show_rules: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.name, self.sentence = label("", "heading", wrap=True), label(wrap=True)
        self.method = label("", "muted")
        self.cautions = label("", "caution", wrap=True)
        self.watch_button = button("Watch a session", watch, "link")
        self.rules_button = button("Its rules", show_rules, "link")
        # Each of the three figures has a name, a value and a line about its uncertainty.
        self.figures = [
            (label("", "muted"), label("", "figure"), label("", "small", wrap=True)) for _ in range(3)
        ]
        figures = row(*((column(*labels, None, spacing=0), 1) for labels in self.figures))
        self.chart = Chart("Results of a session", 165)
        links = row(self.watch_button, self.rules_button, None, self.method, spacing=0)
        words = frame(column(self.name, self.sentence, figures, self.cautions, links, None, spacing=6))
        zoomed(words.setFixedWidth, 400)
        self.setLayout(row(words, (self.chart, 1), margin=10))

    def present(self, comparison: Comparison, bars: Histograms, at: int) -> None:
        """Show the system that is at place `at` in the comparison."""
        result = comparison.strategies[at]
        title = result.name
        if result.system.changes:
            title += f": {result.system.changes}"
        self.name.setText(title)
        self.method.setText("Exact" if result.solved else "Sampled")
        self.sentence.setText(sentence(result))
        show_text(self.cautions, "\n".join(cautions(result)))
        self.watch_button.setAccessibleName(f"Watch a session of {result.name}")
        success = "p_goal" if comparison.setup.goal else "p_ahead"
        keys = (success, "p_bust", "expected_loss")
        for key, (name, value, certainty) in zip(keys, self.figures, strict=True):
            measure = MEASURES[key]
            name.setText(measure.label)
            value.setText(measure.headline(result))
            restyle(value, "role", "heading" if len(value.text()) > _LONGEST_IN_LARGE_TYPE else "figure")
            show_text(certainty, "" if result.is_exact(key) else f"95%: {measure.certainty(result)}")
        self.chart.setAccessibleName(f"{result.name}: results of a session")
        self.chart.present(partial(draw_histogram, comparison, bars, at), caption(comparison))
