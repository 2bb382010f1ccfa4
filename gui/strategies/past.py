"""Earlier comparisons: what each found, and a way back to it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from core.formatting import counted, listed
from core.store.comparisons import PastComparison
from gui.widgets.controls import button, label, shortened
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import card, column, frame, scrolled
from gui.widgets.sheet import Sheet


class PastDialog(Dialog):
    """`reopen` is given the one that is chosen."""

    def __init__(
        self, parent: QWidget, past: Sequence[PastComparison], reopen: Callable[[PastComparison], object]
    ) -> None:
        super().__init__(parent, "Past comparisons", 760, 480)
        self._past = past
        self.sheet = Sheet("Past comparisons", ("When", "Systems"), left=2)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.fill([(each.when, shortened(listed(s.name for s in each.systems), 70)) for each in past])
        self.findings = label(wrap=True)
        self.sheet.selectionModel().currentRowChanged.connect(self._describe)
        self.sheet.selectRow(0)
        self.sheet.activated.connect(self.accept)
        self.accepted.connect(lambda: reopen(past[self.sheet.currentIndex().row()]))
        findings = scrolled(column(self.findings, None), "What it found")
        body = frame(column((card(self.sheet, margin=6), 1), (card(findings), 1)))
        self.lay_out(body, None, button("Close", self.reject), button("Open in full", self.accept, "primary"))

    def _describe(self, index: QModelIndex) -> None:
        chosen = self._past[index.row()]
        terms = f"{counted(chosen.setup.sessions, 'session')}: {chosen.setup}."
        self.findings.setText("\n\n".join([terms, *chosen.findings]))
