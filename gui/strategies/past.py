"""Earlier comparisons: what each found, and a way back to it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from core.comparison.report import terms_words
from core.store.comparisons import PastComparison
from core.text.formatting import listed
from gui.felt.dice_note import DiceNote
from gui.widgets.controls import button, label, shortened
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import card, column, frame, scrolled
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace


def _cells(past: PastComparison) -> tuple[str, str, str]:
    names = listed(system.name for system in past.systems)
    return past.when, "Fair" if past.setup.dice.fair else "Loaded", shortened(names, 70)


class PastDialog(Dialog):
    """`reopen` is given the one that is chosen."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        past: Sequence[PastComparison],
        reopen: Callable[[PastComparison], object],
    ) -> None:
        super().__init__(parent, "Past comparisons", 760, 480)
        self._past = past
        self.sheet = Sheet("Past comparisons", ("When", "Dice", "Systems"), left=3)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.fill([_cells(each) for each in past])
        self.dice_note = DiceNote(workspace)
        self.findings = label(wrap=True)
        self.sheet.selectionModel().currentRowChanged.connect(self._describe)
        self.sheet.selectRow(0)
        self.sheet.activated.connect(self.accept)
        self.accepted.connect(lambda: reopen(past[self.sheet.currentIndex().row()]))
        findings = scrolled(column(self.findings, None), "What it found")
        body = frame(column((card(self.sheet, margin=6), 1), self.dice_note, (card(findings), 1)))
        self.lay_out(body, None, button("Close", self.reject), button("Open in full", self.accept, "primary"))

    def _describe(self, index: QModelIndex) -> None:
        chosen = self._past[index.row()]
        terms = f"{chosen.heading}. {terms_words(chosen.setup)}."
        self.dice_note.show_for(chosen.setup.dice)
        self.findings.setText("\n\n".join([terms, *chosen.findings]))
