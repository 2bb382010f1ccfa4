"""A plan on show: a rule to follow, how its nights end, and the best play's chance beside it."""

from collections.abc import Iterable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QVBoxLayout, QWidget

from core.planning.advice import Advice
from gui.plan.move_felt import MoveFelt
from gui.plan.nights import BothNights, is_in_low_window
from gui.theme import theme
from gui.widgets.controls import label, restyle, show_text
from gui.widgets.layout import card, column, empty, frame, row, scrolled
from gui.widgets.report.exports import export_button

_LEAST_FELT, _MOST_FELT = 96, 240  # pixels high


class _InSpareRoom(QWidget):
    """Asks for no room, and shows the felt only where the words above it leave enough."""

    def __init__(self, felt: MoveFelt) -> None:
        super().__init__()
        self._felt = felt
        felt.setParent(self)
        felt.setMinimumSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._felt.resize(self.width(), min(self.height(), theme.px(_MOST_FELT)))
        self._felt.setVisible(self.height() >= theme.px(_LEAST_FELT))


class Answer(QWidget):
    """A plan's advice. `uses` are the rule's buttons, and `ways_on` lead to other views."""

    def __init__(self, uses: Iterable[QWidget], ways_on: Iterable[QWidget]) -> None:
        super().__init__()
        self.advice: Advice | None = None
        self._was_low = False
        self.headline = label("", "title", wrap=True)
        self.lines: list[QLabel] = []
        self._lines = QVBoxLayout()
        self.largest = label("", wrap=True)
        self.examples = label("", wrap=True)
        self.fine_print = label("", "muted", wrap=True)
        self.felt = MoveFelt()
        self.nights = BothNights()
        self.price = label("", wrap=True)
        self.best = label("", "heading", wrap=True)
        self.beside_best = label("", wrap=True)
        self.proven = label("", "muted", wrap=True)
        self._prompt = label(
            "Part way through? Ask for the best bet with what you have left.", "strong", wrap=True
        )
        self._lay_out(uses, ways_on)

    def _lay_out(self, uses: Iterable[QWidget], ways_on: Iterable[QWidget]) -> None:
        self._words = column(
            self._lines,
            self.examples,
            self.largest,
            self.price,
            self.fine_print,
            (_InSpareRoom(self.felt), 1),
        )
        self._words.setContentsMargins(0, 0, 6, 0)  # clear of the scrollbar
        self.rule = scrolled(self._words, "The rule")
        self._rule_card = card((self.rule, 1), row(*uses, None, export_button(), spacing=6), margin=0)
        self.best_words = scrolled(column(self.beside_best, self.proven, None), "The best play")
        for words in (self.rule, self.best_words):  # these scroll, so that the page need not
            words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._best_column = column(self.best, (self.best_words, 1), self._prompt, row(*ways_on, None))
        self._best_card = frame(self._best_column, "card")
        beside = column(self.nights, (self._best_card, 1), spacing=6)
        self.setLayout(
            column(self.headline, (row((self._rule_card, 4), (beside, 3), spacing=6), 1), spacing=4)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.advice and is_in_low_window(self) != self._was_low:
            self.present(self.advice)

    def present(self, advice: Advice) -> None:
        """Show this advice, in type that suits the height of the window."""
        self.advice = advice
        is_low = self._was_low = is_in_low_window(self)
        plan, rule = advice.plan, advice.plan.rule
        self.headline.setText(advice.headline)
        self._show_lines(rule.numbered_lines, "strong" if is_low else "heading")
        show_text(self.largest, rule.largest)
        show_text(self.examples, "\n".join(rule.examples))
        show_text(self.fine_print, rule.fine_print)
        self.felt.show_move(plan.aim.rules, rule.play.first)
        self.nights.present(advice.nights, is_low=is_low)
        self.price.setText(advice.price)
        self.best.setText(advice.best_heading)
        self.beside_best.setText(f"{advice.beside_best} {advice.cost_of_cap}".strip())
        self.proven.setText(plan.proven)
        self._fit(is_low)

    def _show_lines(self, lines: Iterable[str], role: str) -> None:
        empty(self._lines)
        self.lines = [label(line, role, wrap=True) for line in lines]
        for line in self.lines:
            self._lines.addWidget(line)

    def _fit(self, is_low: bool) -> None:
        restyle(self.headline, "role", "heading" if is_low else "title")
        restyle(self.best, "role", "strong" if is_low else "heading")
        restyle(self.beside_best, "role", "small" if is_low else "")
        margin, air = (7, 0) if is_low else (14, 8)
        self.headline.setContentsMargins(margin + 2, air, 0, air)
        for panel in (self._rule_card, self._best_card):
            panel.setContentsMargins(margin + 2, margin, margin + 2, margin)
        self._words.setSpacing(4 + air)
        self._best_column.setSpacing(2 + air)
        for detail in (self.proven, self._prompt):
            detail.setVisible(not is_low)
