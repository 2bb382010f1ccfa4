"""Table: the felt, the rail, and the controls of a game."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QShortcut

from core.game.dice import Roll
from core.rolls.by_hand import parse_throw
from core.sessions.setup import Setup
from core.store.systems import Shelf
from core.store.table import SavedTable
from core.strategy.system import System
from core.table.house_rules import HouseRules
from core.table.live_game import BUY_IN, LiveGame, usual_buy_in
from core.table.record import RollRecord, View
from core.table.seat import Seat
from core.table.spot_notes import spot_note
from core.text.errors import InputError
from core.text.formatting import money
from core.text.parsing import parse_dollars
from gui.felt import places
from gui.felt.felt import Felt
from gui.page import Page
from gui.table.call_line import CallLine
from gui.table.controls import Controls
from gui.table.dialogs import TermsDialog, discarding
from gui.table.odds_dialog import OddsDialog
from gui.table.practice import Practice
from gui.table.scoreboard import Scoreboard
from gui.table.side import Side
from gui.table.trial import Trial
from gui.theme import zoomed
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button, label, restyle
from gui.widgets.dialogs import pop_up
from gui.widgets.layout import Scroller, column, frame, row
from gui.workspace import Workspace

_HELP = "Click a spot to add a chip, right-click to take one off. Arrow keys move, Enter bets, Space rolls."


class TablePage(Page):
    """Every move goes through `_act`, which saves the table and shows it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self._saved = SavedTable(workspace.home)
        self._record: RollRecord | None = None
        self._pointed = "pass"
        self.odds_button = button("Odds", self._show_odds, command=Command.ODDS)
        self.terms_button = button("House rules", self._show_terms, command=Command.HOUSE_RULES)
        self.terms_button.setToolTip("House rules, or a new game")
        self.layout_button = button("", self._switch_layout)
        self.board = Scoreboard(self.layout_button, self.odds_button, self.terms_button)
        simple = self._settings.get("simple_felt", not self.game.history)
        self.felt = Felt(playable=True, layout=places.SIMPLE if simple else places.WHOLE)
        self._settings.set("simple_felt", simple)
        self.controls = Controls(self._seat)
        self.calls = CallLine(self._seat, self.controls.chip)
        self.practice = Practice(Shelf(workspace.home), workspace.settings, self._seat)
        self.side = Side(self.game, self.practice)
        self.facts, self.warning = label(), label()
        self.buy_in_button = button("", self._buy_in, "primary")
        words = frame(column(self.facts, self.warning, spacing=0))
        zoomed(words.setMinimumWidth, 100)  # a long note must not widen the window
        table = Scroller(
            frame(column(self.board, (row((self.felt, 3), (self.side, 1), spacing=6), 1), spacing=3))
        )
        notes = row((words, 1), self.buy_in_button)
        self.front = frame(column((table, 1), notes, self.calls, self.controls, spacing=2, margin=5))
        self.front.setFocusProxy(self.felt)
        self._connect()
        self.turn_to(self.front)
        self.use_dice()

    def _connect(self) -> None:
        felt, controls = self.felt, self.controls
        felt.added.connect(self._add)
        felt.taken.connect(lambda name: self._act(self.game.take_chip, name, controls.chip()))
        felt.emptied.connect(lambda name: self._act(self.game.bet, name, 0))
        felt.pointed.connect(self._describe)
        felt.typed.connect(self._begin_amount)
        for toggled in (felt.toggled, controls.toggled):
            toggled.connect(lambda name: self._act(self.game.toggle, name))
        controls.amount.returnPressed.connect(lambda: self._bet_amount(self._pointed))
        controls.undo_button.clicked.connect(self._undo)
        controls.repeat_button.clicked.connect(lambda: self._act(self.game.repeat))
        controls.odds_max_button.clicked.connect(lambda: self._act(self.game.maximum_odds))
        controls.clear_button.clicked.connect(lambda: self._act(self.game.clear))
        controls.by_hand.returnPressed.connect(self._roll_by_hand)
        controls.roll_button.clicked.connect(self._press_roll)
        self.calls.edited.connect(self._show)
        self.calls.said.connect(self._tell)
        self.practice.changed.connect(self._show)
        self.practice.followed.connect(self._follow)
        self.practice.due.connect(self._fly)
        self.practice.tried.connect(self._try_system)
        for command, action in (
            (Command.FOLLOW, self._follow),
            (Command.AUTOPILOT, self.practice.auto_button.toggle),
        ):
            offer(self.front, command, action)
            QShortcut(command.keys[0], self.front, action)

    @property
    def game(self) -> LiveGame:
        """The one in play."""
        return self._saved.game

    def _seat(self) -> Seat:
        return self.game.seat

    def use_dice(self) -> None:
        """Follow the window's dice, from the next roll on."""
        self.game.change_dice(self._workspace.dice)
        self._show()

    def practise(self, system: System, setup: Setup) -> None:
        """Coach a plan, in a new game on its own terms."""

        def begin() -> None:
            self._new_game(setup.rules, setup.bankroll)
            self.practice.take_up(system)
            self.side.tabs.setCurrentIndex(self.side.tabs.count() - 1)

        self.turn_to(self.front)
        discarding(self, self.game, begin)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current is self.front and event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._press_roll()
        elif self.current is self.front and event.key() == Qt.Key.Key_Escape:
            self.practice.hand_back()
            self.controls.amount.clear()
            self.calls.line.clear()
            self.felt.setFocus()
        else:
            super().keyPressEvent(event)

    def _act(self, move: Callable[..., str | None], *arguments: object) -> bool:
        """Make a move, which takes over from any autopilot. Shows the table, or why the move was refused."""
        self.practice.hand_back()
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

    def _add(self, name: str) -> None:
        if self.controls.amount.text().strip():
            self._bet_amount(name)
        else:
            self._act(self.game.add_chip, name, self.controls.chip())

    def _begin_amount(self, digit: str) -> None:
        self.controls.amount.setFocus()
        self.controls.amount.setText(digit)

    def _bet_amount(self, name: str) -> None:
        if self._act(lambda: self.game.bet(name, parse_dollars(self.controls.amount.text(), "stake"))):
            self.controls.amount.clear()
            self.felt.setFocus()

    def _tell(self, call: str) -> None:
        if self._act(self.game.tell, call):
            self.calls.line.clear()
            self.felt.setFocus()

    def _undo(self) -> None:
        rolls, coach = len(self.game.history), self.practice.coach
        if self._act(self.game.undo) and len(self.game.history) < rolls and coach:
            (self._show if coach.undo() else self.practice.restart)()

    def _follow(self) -> None:
        if coach := self.practice.coach:
            self._act(self.game.match, coach.wanted)

    def _fly(self) -> None:
        if self.practice.coach and self.front.isVisible() and not self.game.broke:
            self.game.match(self.practice.coach.wanted)
            self._roll(self._workspace.shooter.throw(self.game.seat.point))
        else:
            self.practice.hand_back()

    def _press_roll(self) -> None:
        self.practice.hand_back()
        if self.controls.by_hand.text().strip():
            self._roll_by_hand()
        else:
            self._roll(self._workspace.shooter.throw(self.game.seat.point))

    def _roll_by_hand(self) -> None:
        coach = self.practice.coach
        self.practice.hand_back()
        try:
            typed = parse_throw(self.controls.by_hand.text())
            if coach and coach.needs_faces and not isinstance(typed, Roll):
                raise InputError(f"{coach.system.name} depends on the faces, so type both.")
            dice = typed if isinstance(typed, Roll) else self.game.stand_in(typed)
        except InputError as error:
            self._warn(str(error), refused=True)
            return
        self.controls.by_hand.clear()
        self._roll(dice, typed=True, faces_known=dice == typed)
        if typed in (11, 12):
            self._warn(f"Read as a total of {typed}. For two faces, undo it and put a dash between them.")

    def _roll(self, dice: Roll, *, typed: bool = False, faces_known: bool = True) -> None:
        before = self.game.seat.view
        self._record = self.game.roll(dice, typed=typed, faces_known=faces_known)
        self.practice.after_roll(before, self._record)
        self._changed()

    @cached_property
    def trial(self) -> Trial:
        trial = Trial()
        self.adopt(trial)
        trial.left.connect(self._leave_trial)
        return trial

    def _try_system(self) -> None:
        try:
            system = self.practice.system
        except InputError as error:
            self._warn(str(error), refused=True)
            return
        self.practice.hand_back()
        self.trial.start(system, self.game)
        self.turn_to(self.trial)

    def _leave_trial(self, problem: str) -> None:
        self.turn_to(self.front)
        self._warn(problem, refused=bool(problem))

    def _usual_buy_in(self) -> int:
        return usual_buy_in(self._settings.get("buy_in", BUY_IN), self.game.seat.rules)

    def _buy_in(self) -> None:
        self._act(self.game.buy_in, self._usual_buy_in())
        self.felt.setFocus()

    def _switch_layout(self) -> None:
        simple = self.felt.chosen_layout is places.WHOLE
        self.felt.chosen_layout = places.SIMPLE if simple else places.WHOLE
        self._settings.set("simple_felt", simple)
        self._show()
        if simple and "hard 8" in self.felt.spots:
            self._warn("The simple table comes back once the bets that it lacks are gone.")

    def _show_odds(self) -> None:
        pop_up(OddsDialog(self, self.game.seat.rules, self.game.seat.dice))

    def _show_terms(self) -> None:
        self.practice.hand_back()
        pop_up(TermsDialog(self, self.game, self._usual_buy_in(), self._change_rules, self._new_game))

    def _change_rules(self, rules: HouseRules) -> None:
        if rules != self.game.seat.rules:
            self.game.change_rules(rules)
            self._begin()

    def _new_game(self, rules: HouseRules, buy_in: int) -> None:
        self._settings.set("buy_in", buy_in)
        self._saved.game = LiveGame(Seat(rules, buy_in, self._workspace.dice))
        self._begin()

    def _begin(self) -> None:
        self._record, self._pointed = None, "pass"
        self.practice.restart()
        self._changed()
        # New rules lay a new felt, and the spot that had the focus is gone.
        self.felt.setFocus()

    def _ghosts(self) -> View | None:
        """What the call being typed would do, or else what the coach wants."""
        if self.calls.line.text():
            with suppress(InputError):
                return self.game.preview(self.calls.line.text())
        return self.practice.coach.wanted if self.practice.coach else None

    def _show(self) -> None:
        game = self.game
        self.felt.set_rules(game.seat.rules)
        self.felt.present(game.seat.view, self._record, self._ghosts())
        self.board.present(game)
        self.layout_button.setText("All bets" if self.felt.chosen_layout is places.SIMPLE else "Simple")
        self.controls.undo_button.setEnabled(game.can_undo)
        self.buy_in_button.setText(f"Buy in for {money(self._usual_buy_in())}")
        self.buy_in_button.setVisible(game.broke)
        self.side.present(game)
        self.practice.present(game)
        self._describe(self._pointed)

    def _describe(self, name: str) -> None:
        self._pointed = name = name if name in self.felt.spots else "pass"
        note = spot_note(self.game.seat, name)
        self.facts.setText(note.facts)
        self.felt.spots[name].setAccessibleDescription(" ".join(note))
        self.felt.spots[name].setToolTip(f"<p>{escape(note.facts)}</p>")
        if self.game.broke:
            self._warn("You are out of money: your rail is under the table minimum.", refused=True)
        else:
            self._warn(note.warning)

    def _warn(self, text: str, *, refused: bool = False) -> None:
        self.warning.setText(text or _HELP)
        role = "strong" if text else "muted"
        restyle(self.warning, "role", "error" if refused else role)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.practice.hand_back()
        self._saved.close()
