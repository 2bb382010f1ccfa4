"""The two lines of text under the felt explain a bet, and warn the player."""

from html import escape

from PySide6.QtWidgets import QWidget

from core.table.live.game import LiveGame
from core.table.live.spot_notes import spot_note
from core.text.errors import InputError
from gui.felt.felt import Felt
from gui.table.call_line import CallLine
from gui.theme import zoomed
from gui.widgets.controls import label, restyle
from gui.widgets.layout import column

FIRST_SPOT = "pass"
_HELP = "Click a spot to add a chip, right-click to take one off. Arrow keys move, Enter bets, Space rolls."


class Notes(QWidget):
    """The first line describes the spot that the player points at. The second holds a warning, or help.

    While a call is being typed, the second line says what the dealer would do, and afterwards what he did.
    A spot is the area of the felt where one bet goes, and it has that bet's name.
    """

    def __init__(self, felt: Felt) -> None:
        super().__init__()
        self._felt = felt
        self.spot = FIRST_SPOT
        self.facts = label()
        self.warning = label()
        self.setLayout(column(self.facts, self.warning, spacing=0))
        zoomed(self.setMinimumWidth, 100)  # a long note must not widen the window

    def describe(self, game: LiveGame, spot: str) -> None:
        """Describe a spot, or the pass line if the felt no longer has that spot."""
        self.spot = spot if spot in self._felt.spots else FIRST_SPOT
        note = spot_note(game.seat, self.spot)
        self.facts.setText(note.facts)
        self._felt.spots[self.spot].setAccessibleDescription(" ".join(note))
        self._felt.spots[self.spot].setToolTip(f"<p>{escape(note.facts)}</p>")
        if call := self._typed_call():
            self._propose(game, call)
            self._make_room()
        elif game.broke:
            self.warn("You are out of money: your rail is under the table minimum.", refused=True)
        else:
            self.warn(f"{game.dealer_said} {note.warning}".strip())
            if game.dealer_said:
                self._make_room()

    def _make_room(self) -> None:
        """Let the dealer's words take both lines if they do not fit on one."""
        needed = self.warning.fontMetrics().horizontalAdvance(self.warning.text())
        if self.isVisible() and needed > self.width():
            self.facts.hide()
            self.warning.setWordWrap(True)

    def _typed_call(self) -> str:
        """Return what is typed in the call line that shares a frame with these notes."""
        frame = self.parentWidget()
        calls = frame.findChild(CallLine) if frame else None
        return calls.line.text().strip() if calls else ""

    def _propose(self, game: LiveGame, call: str) -> None:
        """Say what the dealer would do. A refusal is shown quietly, since the call may be unfinished."""
        try:
            self.warn(game.proposal(call))
        except InputError as error:
            self.warn(str(error))
            restyle(self.warning, "role", "muted")

    def warn(self, text: str, *, refused: bool = False) -> None:
        """Show a warning, in the colour of an error if a move was refused. No text brings back the help."""
        self.facts.show()
        self.warning.setWordWrap(False)
        self.warning.setText(text or _HELP)
        self.warning.setToolTip(f"<p>{escape(text)}</p>" if text else "")
        role = "strong" if text else "muted"
        restyle(self.warning, "role", "error" if refused else role)
