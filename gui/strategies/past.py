"""Earlier comparisons: what each found, and a way back to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from core.store.kinds.comparisons import PastComparison
from core.store.recent import Recent
from core.table.casino import Casino
from core.table.house_rules import UNNAMED
from core.text.formatting import first_few, listed
from gui.felt.dice_note import DiceNote
from gui.widgets.controls import button, label, shortened
from gui.widgets.dialogs import Dialog, confirm
from gui.widgets.layout import card, column, frame, scrolled
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace

_MOST_NAMED = 3


def _names(past: PastComparison) -> str:
    return listed(first_few([shortened(system.name, 30) for system in past.systems], _MOST_NAMED))


class PastDialog(Dialog):
    """The past comparisons. `reopen` is called with the one that the user opens in full."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        past: Recent[PastComparison],
        reopen: Callable[[PastComparison], object],
    ) -> None:
        super().__init__(parent, "Past comparisons", 900, 480)
        self._workspace = workspace
        self._past = past
        self._reopen = reopen
        self._keys: list[str] = []
        self._chosen: PastComparison | None = None  # None if the chosen row cannot be read
        self.sheet = Sheet("Past comparisons", ("When", "Casino", "Dice", "Systems"), left=4)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.selectionModel().currentRowChanged.connect(self._describe)
        self.sheet.doubleClicked.connect(self._open)
        self.accepted.connect(self._reopen_chosen)
        self.dice_note = DiceNote(workspace)
        self.findings = label(wrap=True)
        self.delete_button = button("Delete", self._ask_to_delete)
        self.open_button = button("Open in full", self._open, "primary")
        self.open_button.setDefault(True)  # or Enter would press Delete, which comes first
        findings = scrolled(column(self.findings, None), "What it found")
        body = frame(column((card(self.sheet, margin=6), 1), self.dice_note, (card(findings), 1)))
        self.lay_out(body, self.delete_button, None, button("Close", self.reject), self.open_button)
        self._fill_list(chosen_row=0)

    def _fill_list(self, chosen_row: int) -> None:
        self._keys = self._past.keys()
        self.sheet.fill_lazily(len(self._keys), partial(self._cells, self._keys))
        self.delete_button.setEnabled(bool(self._keys))
        if self._keys:
            self.sheet.selectRow(min(chosen_row, len(self._keys) - 1))
        else:
            self._choose_nothing("There are no past comparisons.")

    def _cells(self, keys: list[str], at: int) -> tuple[str, str, str, str]:
        past = self._past.get(keys[at])
        if past is None:
            return "", "", "", "Cannot be read"
        casino = Casino(past.setup.casino or UNNAMED, past.setup.rules).title
        return past.when, casino, "Fair" if past.setup.dice.fair else "Loaded", _names(past)

    def _describe(self, index: QModelIndex) -> None:
        chosen = self._past.get(self._keys[index.row()])
        if chosen is None:
            self._choose_nothing("This comparison is damaged, or another window has deleted it.")
            return
        self._chosen = chosen
        self.open_button.setEnabled(True)
        self.dice_note.show_for_terms(chosen.setup)
        terms = f"{chosen.heading}. {chosen.setup.as_terms(seeded=False).words}."
        self.findings.setText("\n\n".join([terms, *chosen.findings]))

    def _choose_nothing(self, reason: str) -> None:
        self._chosen = None
        self.open_button.setEnabled(False)
        self.dice_note.show_for(self._workspace.dice)
        self.findings.setText(reason)

    def _open(self) -> None:
        if self._chosen is not None:
            self.accept()

    def _reopen_chosen(self) -> None:
        assert self._chosen is not None
        self._reopen(self._chosen)

    def _ask_to_delete(self) -> None:
        question = "Delete this comparison?"
        if self._chosen is not None:
            question = f"Delete the comparison of {_names(self._chosen)} from {self._chosen.when}?"
        confirm(self, f"{question} This cannot be undone.", "Delete", self._delete)

    def _delete(self) -> None:
        at = self.sheet.currentIndex().row()
        self._past.delete(self._keys[at])
        self._fill_list(chosen_row=at)
