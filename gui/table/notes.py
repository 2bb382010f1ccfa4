"""The two lines of text under the felt explain a bet, and warn the player."""

from html import escape

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.table.calls.hints import means_roll
from core.table.live.game import LiveGame
from core.table.live.spot_notes import spot_note
from core.text.errors import InputError
from gui.felt.felt import Felt
from gui.table.call_line import CallLine
from gui.theme import theme, zoomed
from gui.widgets.controls import label, restyle
from gui.widgets.layout import column

FIRST_SPOT = "pass"
_ONE_LINE_WIDTH = 740  # pixels at the usual size of text
_HELP = "Click to add a chip, right-click to take one off. Arrows move, Enter bets, Space rolls."
_HELP_IN_LINE = "Type a call and press Enter. Enter alone rolls, and Esc goes back to the felt."


class Notes(QWidget):
    """The first line describes the spot that the player points at. The second holds a warning, or help.

    While a call is being typed, the second line says what the dealer would do, and afterwards what he did.
    Where the page is both narrow and short, a warning takes the description's place and there is no help.
    A spot is the area of the felt where one bet goes, and it has that bet's name.
    """

    def __init__(self, felt: Felt, calls: CallLine) -> None:
        super().__init__()
        self._felt, self._line = felt, calls.line
        self.spot = FIRST_SPOT
        self._short = self._warned = False
        self.facts = label()
        self.warning = label()
        self.setLayout(column(self.facts, self.warning, spacing=0))
        self._line.focus_moved.connect(self._renew_help)
        zoomed(self.setMinimumWidth, 100)  # a long note must not widen the window

    def describe(self, game: LiveGame, spot: str) -> None:
        """Describe a spot, or the pass line if the felt no longer has that spot."""
        self.spot = spot if spot in self._felt.spots else FIRST_SPOT
        note = spot_note(game.seat, self.spot)
        self.facts.setText(note.facts)
        self._felt.spots[self.spot].setAccessibleDescription(" ".join(note))
        self._felt.spots[self.spot].setToolTip(f"<p>{escape(note.facts)}</p>")
        if call := self._line.text().strip():
            self._propose(game, call)
            self._make_room()
        elif game.broke:
            self.warn("You are out of money: your rail is under the table minimum.", refused=True)
        else:
            self.warn(f"{game.dealer_said} {note.warning}".strip())
            if game.dealer_said:
                self._make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def fit(self, *, short: bool) -> None:
        """Leave more of the height to the felt if the page is `short`."""
        self._short = short
        self._arrange()

    def _arrange(self) -> None:
        # They wrap only where they must: lines that came and went would move the felt under the pointer.
        narrow = self.width() < theme.px(_ONE_LINE_WIDTH)
        cramped = narrow and self._short
        for line in (self.facts, self.warning):
            line.setWordWrap(narrow)
            line.setMinimumHeight(2 * line.fontMetrics().lineSpacing() if cramped else 0)
        self.facts.setVisible(not (cramped and self._warned))
        self.warning.setVisible(self._warned or not cramped)

    def _renew_help(self) -> None:
        if self.warning.text() in (_HELP, _HELP_IN_LINE):
            self.warn("")

    def _make_room(self) -> None:
        """Let the dealer's words take both lines if they do not fit on one."""
        needed = self.warning.fontMetrics().horizontalAdvance(self.warning.text())
        if self.isVisible() and needed > self.width():
            self.facts.hide()
            self.warning.setWordWrap(True)

    def _propose(self, game: LiveGame, call: str) -> None:
        """Say what the dealer would do. A refusal is shown quietly, since the call may be unfinished."""
        try:
            self.warn("Press Enter to roll." if means_roll(call) else game.proposal(call))
        except InputError as error:
            self.warn(str(error))
            restyle(self.warning, "role", "muted")

    def warn(self, text: str, *, refused: bool = False) -> None:
        """Show a warning, in the colour of an error if a move was refused. No text brings back the help."""
        self._warned = bool(text)
        self._arrange()
        self.warning.setText(text or (_HELP_IN_LINE if self._line.hasFocus() else _HELP))
        self.warning.setToolTip(f"<p>{escape(text)}</p>" if text else "")
        role = "strong" if text else "muted"
        restyle(self.warning, "role", "error" if refused else role)
