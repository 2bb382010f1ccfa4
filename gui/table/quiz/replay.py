"""The spots that went wrong in a quiz are played again here, on a felt of their own."""

from collections import deque
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.planning.playing.system import PlanSystem
from core.practice.quiz import Spot
from core.table.calls.call import Question
from core.table.live.chips import CHIPS
from core.table.record import View
from core.text.errors import InputError
from core.text.formatting import money
from core.text.parsing import parse_dollars
from gui.felt.chips import ChipButton
from gui.felt.felt import Felt
from gui.table.call_line import CallLine
from gui.table.quiz.marks import Marks
from gui.theme import zoomed
from gui.widgets.controls import button, label, show_text
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import Scroller, column, frame, row, scrolled


def _situation(spot: Spot, view: View) -> str:
    """Say what a player would know in this spot: the point, the money, any time left and the last rolls."""
    point = f"The point is {view.point}." if view.point else "It is a come-out roll."
    words = f"{point} You have {money(view.rail + view.on_table)} in all."
    if isinstance(spot.system, PlanSystem) and (time_left := spot.system.time_left(spot.number - 1)):
        words += f" {time_left}"
    if spot.earlier:
        totals = ", ".join(str(record.total) for record in spot.earlier)
        words += f" Rolled before: {totals}."
    return words


class ReplayDialog(Dialog):
    """Asks for the bets in each spot. One that is missed comes round again, after the others."""

    def __init__(self, parent: QWidget, spots: Sequence[Spot]) -> None:
        super().__init__(parent, "Play it again", 1040, 500)
        self._waiting = deque(spots)
        self._answered = False
        self.felt = Felt(playable=True)
        self.felt.set_rules(spots[0].tables.rules)
        self.progress = label("", "heading", wrap=True)
        self.situation = label("", "muted", wrap=True)
        self.marks = Marks()
        self.refusal = label("", "error", wrap=True)
        self.chips = [ChipButton(cents) for cents in CHIPS]
        self.chips[1].setChecked(True)
        self.amount = QLineEdit()
        self.amount.setAccessibleName("Amount for a spot")
        self.amount.setPlaceholderText("Amount")
        self.odds_button = button("Max odds", lambda: self._make(self.game.maximum_odds))
        self.undo_button = button("Undo", lambda: self._make(self.game.undo))
        self.go_button = button("", self._go_on, "primary")
        self.calls = CallLine(lambda: self.game.seat)
        self.calls.line.setPlaceholderText("Tell the dealer your bets. Enter alone checks them.")
        self.dealer = label("", "strong", wrap=True)
        self._lay_out()
        self._connect()
        self._ask()

    def _lay_out(self) -> None:
        words = column(self.progress, self.situation, self.refusal, self.marks, None, spacing=5)
        side = frame(
            column(
                (scrolled(words, "The question"), 1),
                frame(row(*self.chips, None, spacing=0)),
                row((self.amount, 1), self.odds_button, self.undo_button, spacing=4),
                row(button("Close", self.accept), (self.go_button, 1), spacing=4),
                spacing=6,
            )
        )
        zoomed(side.setFixedWidth, 256)
        table = column((Scroller(self.felt), 1), self.dealer, self.calls, spacing=4)
        self.setLayout(row((table, 1), side, spacing=10, margin=10))

    def _connect(self) -> None:
        felt = self.felt
        felt.added.connect(self._add)
        felt.taken.connect(lambda bet: self._make(self.game.take_chip, bet, self._chip()))
        felt.emptied.connect(lambda bet: self._make(self.game.bet, bet, 0))
        felt.toggled.connect(lambda bet: self._make(self.game.toggle, bet))
        felt.typed.connect(self._begin_amount)
        self.calls.said.connect(lambda call: self.calls.answered(self._make(self.game.tell, call)))
        self.calls.roll_asked.connect(self._go_on)
        self.calls.undo_asked.connect(lambda: self._make(self.game.undo))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.calls.line.hasFocus():  # the line has dealt with any key but Esc
            if event.key() == Qt.Key.Key_Escape:
                self.calls.line.clear()
                self.felt.setFocus()
        elif is_enter and self.amount.text().strip():
            self._add(self.felt.current)
        elif is_enter or event.key() == Qt.Key.Key_Space:
            self._go_on()
        else:
            super().keyPressEvent(event)

    def _chip(self) -> int:
        return next(chip.cents for chip in self.chips if chip.isChecked())

    def _begin_amount(self, digit: str) -> None:
        self.amount.setFocus()
        self.amount.setText(digit)

    def _add(self, bet: str) -> None:
        """Bet the typed amount if there is one, or else add the chosen chip."""
        typed = self.amount.text().strip()
        if not typed:
            self._make(self.game.add_chip, bet, self._chip())
        elif self._make(lambda: self.game.bet(bet, parse_dollars(typed, "stake"))):
            self.amount.clear()
            self.felt.setFocus()

    def _make(self, move: Callable[..., object], *arguments: object) -> bool:
        """Change the bets, unless they have been marked. If the house refuses, say why and return False."""
        if self._answered:
            return False
        try:
            move(*arguments)
        except Question as question:
            show_text(self.dealer, str(question))
            return False
        except InputError as error:
            show_text(self.refusal, f"Not allowed: {error}")
            return False
        show_text(self.refusal, "")
        show_text(self.dealer, self.game.dealer_said)
        self.felt.present(self.game.seat.view)
        self.undo_button.setEnabled(self.game.can_undo)
        return True

    def _go_on(self) -> None:
        if not self._answered:
            self._check()
        elif self._waiting:
            self._ask()
        else:
            self.accept()

    def _set_answered(self, answered: bool) -> None:
        self._answered = answered
        self.amount.clear()
        show_text(self.refusal, "")
        show_text(self.dealer, "")
        self.calls.line.clear()
        self.calls.line.setReadOnly(answered)
        if not self.calls.line.hasFocus():
            self.felt.setFocus()
        self.amount.setEnabled(not answered)
        self.odds_button.setEnabled(not answered)
        self.undo_button.setEnabled(False)

    def _ask(self) -> None:
        """Lay out the next spot as the player found it."""
        spot = self._waiting[0]
        self.game = spot.game()
        view = self.game.seat.view
        self.felt.set_rules(spot.tables.rules)
        self.felt.present(view, spot.earlier[-1] if spot.earlier else None)
        self.progress.setText(f"Roll {spot.number:,} again ({len(self._waiting):,} to go)")
        self.situation.setText(_situation(spot, view))
        self.marks.ask(f"What does {spot.system.name} bet here?")
        self.go_button.setText("Check my bets")
        self._set_answered(False)

    def _check(self) -> None:
        """Mark the bets, and show the right ones as ghost chips."""
        spot = self._waiting.popleft()
        view = self.game.seat.view
        slips = spot.slips(view)
        self.felt.present(view, None, spot.answer if slips else None)
        self.marks.tell("Not yet. This one will come again." if slips else "Right.", slips)
        if slips:
            self._waiting.append(spot)
        if not self._waiting:
            self.progress.setText("You have put them all right")
        self.go_button.setText("Next" if self._waiting else "Done")
        self._set_answered(True)
