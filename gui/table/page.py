"""Table: the felt, the rail, and the controls of a game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QShortcut
from PySide6.QtWidgets import QLayout, QLineEdit, QMenu, QWidget

from core.errors import InputError
from core.formatting import money
from core.parse_numbers import parse_dollars
from core.rolls.reader.values import parse_dice
from core.store.table import SavedTable
from core.table.definition import title
from core.table.live_game import BUY_IN, CHIPS, LiveGame, usual_buy_in
from core.table.record import RollRecord
from core.table.rules import HouseRules, summary
from core.table.seat import Seat
from core.table.spot_notes import spot_note
from core.table.stickman import call_of
from gui.felt.chips import ChipButton
from gui.felt.dice import DiceView
from gui.felt.felt import Felt
from gui.table.dialogs import OddsDialog, TermsDialog
from gui.table.side import Side
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import Stat, button, label, restyle
from gui.widgets.dialogs import pop_up
from gui.widgets.layout import Scroller, column, frame, row
from gui.workspace import Workspace

_HELP = "Click a spot to add a chip, right-click to take one off. Arrow keys move, Enter bets, Space rolls."


class TablePage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._settings, self._shooter = workspace.settings, workspace.shooter
        self._saved = SavedTable(workspace.home)
        self._record: RollRecord | None = None
        self._pointed = "pass"
        top = self._top()
        self.felt = Felt(playable=True)
        self.felt.added.connect(lambda name: self._act(self.game.add_chip, name, self._chip()))
        self.felt.taken.connect(lambda name: self._act(self.game.take_chip, name, self._chip()))
        self.felt.emptied.connect(lambda name: self._act(self.game.bet, name, 0))
        self.felt.toggled.connect(lambda name: self._act(self.game.toggle, name))
        self.felt.pointed.connect(self._describe)
        self.felt.typed.connect(self._begin_amount)
        self.side = Side(self.game)
        self.facts, self.warning = label(), label()
        self.buy_in_button = button("", self._buy_in, "primary")
        words = frame(column(self.facts, self.warning, spacing=1))
        zoomed(words.setMinimumWidth, 100)  # a long note must not widen the window
        notes = row((words, 1), self.buy_in_button)
        middle = row((self.felt, 4), (self.side, 1))
        self.setLayout(
            column(
                (Scroller(frame(column(top, (middle, 1), spacing=5))), 1),
                notes,
                self._controls(),
                spacing=4,
                margin=8,
            )
        )
        self.setFocusProxy(self.felt)
        self._show()

    @property
    def game(self) -> LiveGame:
        return self._saved.game

    def _top(self) -> QLayout:
        self.rail, self.on_table, self.net = Stat("Rail"), Stat("On the table"), Stat("Net")
        for stat in (self.rail, self.on_table, self.net):
            zoomed(stat.setMinimumWidth, 88)
        self.dice, self.call, self.terms = DiceView(44), label("", "heading"), label("", "muted")
        zoomed(self.dice.setFixedSize, 104, 46)
        self.odds_button = button(
            "Odds", lambda: pop_up(OddsDialog(self, self.game.seat.rules)), command=Command.ODDS
        )
        self.terms_button = button("House rules, new game", self._show_terms, command=Command.HOUSE_RULES)
        last = column(self.call, self.terms, spacing=1)
        buttons = row(self.odds_button, self.terms_button)
        return row(self.rail, self.on_table, self.net, None, self.dice, (last, 2), buttons, spacing=12)

    def _controls(self) -> QLayout:
        self.chips = [ChipButton(cents) for cents in CHIPS]
        self.chips[1].setChecked(True)
        for number, chip in enumerate(self.chips, 1):
            chip.setToolTip(f"{chip.accessibleName()} (Alt+{number})")
            QShortcut(f"Alt+{number}", self, chip.click)
        self.amount = self._entry("Amount for the chosen spot", "Amount", self._bet_amount)
        self.amount.setToolTip("Type the whole stake for the outlined spot, and press Enter.")
        self.undo_button = button("Undo", lambda: self._act(self.game.undo), command=Command.UNDO)
        self.repeat_button = button("Repeat", lambda: self._act(self.game.repeat), command=Command.REPEAT)
        self.odds_max_button = button(
            "Max odds", lambda: self._act(self.game.maximum_odds), command=Command.MAX_ODDS
        )
        self.clear_button = button("Clear", lambda: self._act(self.game.clear), command=Command.CLEAR)
        self.calls_button = button("On/off")
        self.calls_button.setToolTip("Call a bet on or off (O, on its spot)")
        self.calls = QMenu(self.calls_button)
        self.calls.aboutToShow.connect(self._list_calls)
        self.calls_button.setMenu(self.calls)
        self.by_hand = self._entry("Dice entered by hand", "Your dice: 3-4", self._roll)
        zoomed(self.by_hand.setFixedWidth, 116)
        self.by_hand.setToolTip("To follow a real table, type both faces and press Enter.")
        self.roll_button = button("Roll", self._roll, "primary", Command.ROLL)
        zoomed(self.roll_button.setMinimumWidth, 90)
        moves = (
            self.undo_button,
            self.repeat_button,
            self.odds_max_button,
            self.clear_button,
            self.calls_button,
        )
        return row(
            frame(row(*self.chips, spacing=0)),
            self.amount,
            None,
            *moves,
            None,
            self.by_hand,
            self.roll_button,
            spacing=6,
        )

    def _entry(self, name: str, hint: str, entered: Callable[[], None]) -> QLineEdit:
        entry = QLineEdit()
        entry.setAccessibleName(name)
        entry.setPlaceholderText(hint)
        zoomed(entry.setFixedWidth, 84)
        entry.returnPressed.connect(entered)
        return entry

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._roll()
        elif event.key() == Qt.Key.Key_Escape:
            self.amount.clear()
            self.felt.setFocus()
        else:
            super().keyPressEvent(event)

    def _chip(self) -> int:
        return next(chip.cents for chip in self.chips if chip.isChecked())

    def _act(self, move: Callable[..., str | None], *arguments: object) -> bool:
        """Make a move, save, and show the table or why the move was refused."""
        try:
            remark = move(*arguments)
        except InputError as error:
            self._warn(f"Not allowed: {error}", refused=True)
            return False
        self._record = None
        self._changed()
        if remark:
            self._warn(remark)
        return True

    def _changed(self) -> None:
        self._saved.save()
        self._show()

    def _begin_amount(self, digit: str) -> None:
        self.amount.setFocus()
        self.amount.setText(digit)

    def _bet_amount(self) -> None:
        if self._act(lambda: self.game.bet(self.felt.current, parse_dollars(self.amount.text(), "stake"))):
            self.amount.clear()
            self.felt.setFocus()

    def _roll(self) -> None:
        try:
            typed = self.by_hand.text().strip() or self.sender() is self.by_hand
            dice = parse_dice(self.by_hand.text()) if typed else self._shooter.throw(self.game.seat.point)
        except InputError as error:
            self._warn(str(error), refused=True)
            return
        self.by_hand.clear()
        self._record = self.game.roll(dice)
        self._changed()

    def _list_calls(self) -> None:
        self.calls.clear()
        seat = self.game.seat
        for name, cents in seat.view.stakes.items():
            if seat.definition(name).can_be_called:
                words = f"Call {'off' if seat.works(name) else 'on'}: {title(name)}, {money(cents)}"
                self.calls.addAction(words, partial(self._act, self.game.toggle, name))
        if self.calls.isEmpty():
            self.calls.addAction("Place, buy, lay, hardway and odds bets can be called on or off").setEnabled(
                False
            )

    def _usual_buy_in(self) -> int:
        return usual_buy_in(self._settings.get("buy_in", BUY_IN), self.game.seat.rules)

    def _buy_in(self) -> None:
        self._act(self.game.buy_in, self._usual_buy_in())
        self.felt.setFocus()

    def _show_terms(self) -> None:
        pop_up(TermsDialog(self, self.game, self._usual_buy_in(), self._change_rules, self._new_game))

    def _change_rules(self, rules: HouseRules) -> None:
        if rules != self.game.seat.rules:
            self.game.change_rules(rules)
            self._begin()

    def _new_game(self, rules: HouseRules, buy_in: int) -> None:
        self._settings.set("buy_in", buy_in)
        self._saved.game = LiveGame(Seat(rules, buy_in))
        self._begin()

    def _begin(self) -> None:
        self._record, self._pointed = None, "pass"
        self._changed()
        # New rules lay a new felt, and the spot that had the focus is gone.
        self.felt.setFocus()

    def _show(self) -> None:
        game, view = self.game, self.game.seat.view
        self.felt.set_rules(game.seat.rules)
        self.felt.present(view, self._record)
        self.rail.show_value(money(view.rail))
        self.on_table.show_value(money(view.on_table))
        self.net.show_net(view.net)
        last = game.history[-1].record if game.history else None
        self.dice.show_roll(last.dice if last else None)
        self.call.setText(call_of(last) if last else "Place your bets")
        self.terms.setText(summary(game.seat.rules))
        self.undo_button.setEnabled(game.can_undo)
        self.buy_in_button.setText(f"Buy in for {money(self._usual_buy_in())}")
        self.buy_in_button.setVisible(game.broke)
        self.side.present(game)
        self._describe(self._pointed)

    def _describe(self, name: str) -> None:
        self._pointed = name
        note = spot_note(self.game.seat, name)
        self.facts.setText(note.facts)
        self.felt.spots[name].setAccessibleDescription(" ".join(note))
        if self.game.broke:
            self._warn("You are out of money: your rail is under the table minimum.", refused=True)
        else:
            self._warn(note.warning)

    def _warn(self, text: str, *, refused: bool = False) -> None:
        self.warning.setText(text or _HELP)
        role = "strong" if text else "muted"
        restyle(self.warning, "role", "error" if refused else role)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._saved.close()
