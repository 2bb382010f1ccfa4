"""The summary of a visit, beside the list of all that have been kept."""

from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from core.report.parts import Report
from core.store.recent import Recent
from core.table.casino import Casino
from core.table.live.visit import Visit
from gui.theme import zoomed
from gui.widgets.commands import Command, action_for
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.dialogs import Dialog, confirm
from gui.widgets.layout import column, frame
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import export_button, offer_exports
from gui.widgets.sheet import Sheet


class VisitsDialog(Dialog):
    """Opens on the newest of the `visits`, of which there must be one. `casino` is the window's."""

    def __init__(self, parent: QWidget, visits: list[Visit], stored: Recent[Visit], casino: Casino) -> None:
        super().__init__(parent, "Your visit", 800, 560)
        self._stored, self._casino = stored, casino
        self._visits = visits
        self.choice = combo("Past visits", [(visit.heading, None) for visit in self._visits])
        self.sentence = label("", "heading", wrap=True)
        self.terms = label("", "muted", wrap=True)
        self.elsewhere = label("", "strong", wrap=True)
        self.cards = FigureCards()
        self.sheet = Sheet("What each bet cost", ())
        zoomed(self.sheet.setMinimumHeight, 100)
        self.notes = label("", "small", wrap=True)
        words = column(self.sentence, self.terms, self.elsewhere, spacing=2)
        body = frame(column(words, self.cards, (self.sheet, 1), self.notes, spacing=6))
        offer_exports(self, "craps-visit", self.report)
        for command in (Command.PRINT, Command.EXPORT_CSV):  # the menu bar's keys do not reach a dialog
            QShortcut(command.keys[0], self, partial(self._carry_out, command))
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        foot = button("Delete this visit", self._ask_to_delete), None, export_button(), close
        self.lay_out(body, *foot, beside_title=[label("Past visits", "muted"), self.choice])
        self.choice.currentIndexChanged.connect(self._show)
        self._show()
        close.setFocus()

    def _carry_out(self, command: Command) -> None:
        if action := action_for(self, command):
            action()

    def _chosen(self) -> Visit:
        return self._visits[self.choice.currentIndex()]

    def report(self) -> Report:
        """Return the report of the visit on show."""
        return self._chosen().report()

    def _show(self) -> None:
        if not self._visits:
            self.accept()
            return
        report = self.report()
        self.sentence.setText(" ".join(report.sentences))
        self.terms.setText(report.terms.words)
        moved_on = f"You now play under other house rules, at {self._casino.spoken}."
        show_text(self.elsewhere, "" if self._chosen().was_at(self._casino) else moved_on)
        self.cards.show_figures(report.leading)
        self.sheet.show_grid(report.grid("bets"))
        self.notes.setText(" ".join(report.notes))

    def _ask_to_delete(self) -> None:
        confirm(self, f"Delete the visit of {self._chosen().when}?", "Delete", self._delete)

    def _delete(self) -> None:
        at = self.choice.currentIndex()
        self._stored.delete(self._stored.key_of(self._visits.pop(at)))
        self.choice.removeItem(at)
        self._show()
