"""The pocket card is a rule of three lines at most, to print and carry. The best play is a click away."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from core.planning.best.evening.plan import Evening
from core.planning.best.goal.plan import PLAN_HEADERS, Plan
from core.planning.pocket_rule.rule import PocketRule
from core.text.formatting import chance_words
from gui.plan.play_map import time_left_words
from gui.plan.play_rows import evening_rows, ranked_rows
from gui.theme import zoomed
from gui.widgets.commands import Command, action_for
from gui.widgets.controls import Stat, button, combo, label, tabs
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import card, column, frame, row, scrolled
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import offer_report
from gui.widgets.sheet import Sheet


class _FullTable(QWidget):
    """This view lists the best bet for each amount of money. For an evening, it asks for the time left."""

    def __init__(self, plan: Plan | Evening) -> None:
        super().__init__()
        self.rows: list[tuple[str, ...]] = []
        self.sheet = Sheet("The best play", PLAN_HEADERS, left=3)
        self.words = label("", "muted", wrap=True)
        zoomed(self.words.setMinimumWidth, 100)  # a long sentence must not widen the dialog
        top = row((self.words, 1))
        if isinstance(plan, Evening):
            self._evening = plan
            self.time_left = combo("Time left")
            for played in range(len(plan.kinds)):
                self.time_left.addItem(time_left_words(plan, played))
            self.time_left.currentIndexChanged.connect(self._list_time)
            top.addWidget(self.time_left)
            self._list_time(0)
        else:
            self._list(plan.rows(), "The best play. Many bets nearly tie, so it often changes sides.")
        self.setLayout(column(top, (self.sheet, 1)))

    def _list_time(self, played: int) -> None:
        words = f"The best play with {time_left_words(self._evening, played)}."
        self._list(evening_rows(self._evening, played), words)

    def _list(self, rows: list[tuple[str, ...]], words: str) -> None:
        self.rows = rows
        self.sheet.fill_lazily(len(rows), rows.__getitem__)
        self.words.setText(words)


class CardDialog(Dialog):
    """This dialog shows a rule with its exact chance, beside those of the best play and familiar systems."""

    def __init__(self, parent: QWidget, plan: Plan | Evening, rule: PocketRule) -> None:
        super().__init__(parent, "Pocket card", 880, 500)
        self._plan, self._rule = plan, rule
        self._ranked: list[tuple[str, str]] = []
        self._numbered_lines = [f"{number}. {line}" for number, line in enumerate(rule.lines, 1)]
        self.lines = [label(line, "strong", wrap=True) for line in self._numbered_lines]
        self.chance = Stat("This rule, exactly")
        self.chance.show_value(chance_words(rule.chance))
        self.best_chance = Stat("The best play")
        self.best_chance.show_value(chance_words(rule.best_chance))
        self.bust = Stat("The rule ends bust")
        self.bust.show_value(chance_words(rule.p_bust))
        self.familiar = Sheet("Familiar systems, judged in the same way", ("Same goal", "Chance"))
        zoomed(self.familiar.setFixedWidth, 240)
        self.list_familiar({})
        self.full_table = _FullTable(plan)
        figures = row(self.chance, self.best_chance, self.bust, None, spacing=24)
        fine_print = label(rule.fine_print, "muted", wrap=True)
        lines = scrolled(column(*self.lines, fine_print, None), "The rule")
        face = card((lines, 1), figures, spacing=8)
        pages = {"The rule": frame(row((face, 1), self.familiar)), "The full table": self.full_table}
        self.tabs = tabs("Pocket card", pages, gap=8)
        offer_report(self, "craps-card", self._report)
        # The window's menus do not hear keys while a dialog is open.
        for key in Command.PRINT.keys:
            QShortcut(key, self, partial(self._carry_out, Command.PRINT))
        self.save_button = button("Save as PDF", partial(self._carry_out, Command.SAVE_REPORT))
        self.lay_out(
            self.tabs,
            (label(str(plan.aim), "small", wrap=True), 1),
            self.save_button,
            button("Print", partial(self._carry_out, Command.PRINT)),
            button("Close", self.accept, "primary"),
        )

    def list_familiar(self, chances: Mapping[str, float]) -> None:
        """List the rule and the best play among these systems."""
        plan = self._plan
        self._ranked = ranked_rows({plan.title: plan.chance, "This rule": self._rule.chance, **chances})
        self.familiar.fill(self._ranked)

    def _carry_out(self, command: Command) -> None:
        if action := action_for(self, command):
            action()

    def _report(self) -> Report:
        """Return whichever is in view: the rule, or the full table."""
        terms = str(self._plan.aim)
        if self.full_table.isVisible():
            table = [PLAN_HEADERS, *self.full_table.rows]
            return Report("Craps: the full table", terms, [self.full_table.words.text(), table])
        rule = [("The rule",), *((line,) for line in self._numbered_lines)]
        words = f"{self._rule.beside_best} The rule ends bust on {self.bust.value.text()} of nights."
        systems = [("System", "Chance"), *self._ranked]
        return Report("Craps: a pocket card", terms, [rule, self._rule.fine_print, words, systems])
