"""The pocket card: a rule of three lines at most, to print and carry. The best play is a click away."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from core.planning.best.evening.plan import Evening
from core.planning.best.goal.plan import Plan
from core.planning.pocket_rule.rule import PocketRule
from core.report.parts import Report
from gui.theme import zoomed
from gui.widgets.commands import Command, action_for
from gui.widgets.controls import button, combo, label, tabs
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import card, column, frame, row, scrolled
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import offer_exports
from gui.widgets.sheet import Sheet


class _FullTable(QWidget):
    """The best bet for each amount of money. For an evening, it asks for the time left."""

    def __init__(self, plan: Plan | Evening) -> None:
        super().__init__()
        self.report: Report
        self.sheet = Sheet("The best play", ())
        self.words = label("", "muted", wrap=True)
        zoomed(self.words.setMinimumWidth, 100)  # a long sentence must not widen the dialog
        top = row((self.words, 1))
        if isinstance(plan, Evening):
            self.time_left = combo("Time left")
            for played in range(len(plan.kinds)):
                self.time_left.addItem(plan.time_left(played))
            self.time_left.currentIndexChanged.connect(lambda played: self._show(plan.full_table(played)))
            top.addWidget(self.time_left)
        self._show(plan.full_table())
        self.setLayout(column(top, (self.sheet, 1)))

    def _show(self, report: Report) -> None:
        self.report = report
        self.sheet.show_grid(report.grid("plan"))
        self.words.setText(" ".join(report.sentences))


class CardDialog(Dialog):
    """A rule with its exact chance, beside those of the best play and familiar systems."""

    def __init__(self, parent: QWidget, plan: Plan | Evening, rule: PocketRule) -> None:
        super().__init__(parent, "Pocket card", 880, 500)
        self._plan, self._rule = plan, rule
        self._card: Report
        self.lines = [label(line, "strong", wrap=True) for line in rule.numbered_lines]
        self.familiar = Sheet("Familiar systems, judged in the same way", ())
        zoomed(self.familiar.setFixedWidth, 240)
        self.list_familiar({})
        self.full_table = _FullTable(plan)
        self.figures = FigureCards(boxed=False)
        self.figures.show_figures(self._card.leading)
        fine_print = label(rule.fine_print, "muted", wrap=True)
        lines = scrolled(column(*self.lines, fine_print, None), "The rule")
        face = card((lines, 1), self.figures, spacing=8)
        pages = {"The rule": frame(row((face, 1), self.familiar)), "The full table": self.full_table}
        self.tabs = tabs("Pocket card", pages, gap=8)
        offer_exports(self, "craps-card", self._report)
        # The window's menus do not hear keys while a dialog is open.
        for key in Command.PRINT.keys:
            QShortcut(key, self, partial(self._carry_out, Command.PRINT))
        self.save_button = button("Save as PDF", partial(self._carry_out, Command.SAVE_REPORT))
        self.lay_out(
            self.tabs,
            (label(self._card.terms.words, "small", wrap=True), 1),
            self.save_button,
            button("Print", partial(self._carry_out, Command.PRINT)),
            button("Close", self.accept, "primary"),
        )

    def list_familiar(self, chances: Mapping[str, float]) -> None:
        """List the rule and the best play among these systems."""
        self._card = self._rule.card(self._plan, chances)
        self.familiar.show_grid(self._card.grid("systems"))

    def _carry_out(self, command: Command) -> None:
        if action := action_for(self, command):
            action()

    def _report(self) -> Report:
        """Return whichever is in view: the rule, or the full table."""
        return self.full_table.report if self.full_table.isVisible() else self._card
