"""The buttons that offer the ways to read a file, each with what it gives."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gui.widgets.controls import label, long_button, shortened
from gui.widgets.layout import column, empty

_LONGEST_WORDS = 140  # characters: a proposal may name hundreds of columns
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _Tried(Protocol):
    @property
    def words(self) -> str: ...

    @property
    def outcome(self) -> str: ...


Proposal = TypeVar("Proposal", bound=_Tried)


class ProposalList(QWidget, Generic[Proposal]):
    """A list with a button for each proposal.

    `considered` carries a proposal when the mouse or the keyboard reaches its button, and `picked` carries
    it when the button is pressed.
    """

    considered = Signal(object)
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        self.proposals: list[Proposal] = []
        self._rows = column(spacing=6)
        self.setLayout(self._rows)

    def offer(self, groups: Sequence[tuple[str, Sequence[Proposal]]]) -> None:
        """Show these proposals in place of the last, each group under its caption if it has any."""
        self.buttons = []
        self.proposals = []
        empty(self._rows)
        for caption, proposals in groups:
            if proposals:
                self._rows.addWidget(label(caption, "strong", wrap=True))
            for proposal in proposals:
                self._add(proposal)

    def _add(self, proposal: Proposal) -> None:
        words = shortened(proposal.words, _LONGEST_WORDS)
        choice = long_button(words, partial(self.picked.emit, proposal), proposal.outcome)
        choice.setCheckable(True)
        choice.installEventFilter(self)
        self._rows.addWidget(choice)
        choice.show()  # at once, so that it can take the focus
        self.buttons.append(choice)
        self.proposals.append(proposal)

    def mark(self, lit: Proposal | None) -> None:
        """Show which proposal is the one that is lit up in the file."""
        for choice, proposal in zip(self.buttons, self.proposals, strict=True):
            choice.setChecked(proposal is lit)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Follow the mouse and the focus over the buttons, and let Up and Down move between them."""
        if not isinstance(watched, QPushButton) or watched not in self.buttons:
            return False
        at = self.buttons.index(watched)
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.considered.emit(self.proposals[at])
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS:
            wanted = at + _STEPS[event.key()]
            if 0 <= wanted < len(self.buttons):
                self.buttons[wanted].setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return False
