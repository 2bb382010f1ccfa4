"""The Table page lays out the casino game, and keeps it saved and on show."""

from contextlib import suppress
from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QShortcut
from PySide6.QtWidgets import QWidget

from core.sessions.setup import Setup
from core.store.table import SavedTable
from core.strategy.system import System
from core.table.house_rules import HouseRules
from core.table.live.chips import BUY_IN, usual_buy_in
from core.table.live.game import LiveGame
from core.table.record import View
from core.table.seat import Seat
from core.text.errors import InputError
from core.text.formatting import money
from gui.felt import places
from gui.felt.felt import Felt
from gui.page import Page
from gui.table.call_line import CallLine
from gui.table.controls import Controls
from gui.table.dialogs import TermsDialog, discarding
from gui.table.motion import Motion, motion_switch
from gui.table.moves import Moves
from gui.table.notes import FIRST_SPOT, Notes
from gui.table.odds_dialog import OddsDialog
from gui.table.practice import Practice
from gui.table.scoreboard import Scoreboard
from gui.table.side import Side
from gui.table.trial import Trial
from gui.theme import zoomed
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button
from gui.widgets.dialogs import pop_up
from gui.widgets.layout import Scroller, column, frame, row
from gui.workspace import Workspace


class TablePage(Page):
    """Holds the game in play and the widgets that show it. `Moves` makes the bets and rolls."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self._saved = SavedTable(workspace.home)
        self.odds_button = button("Odds", self._show_odds, command=Command.ODDS)
        self.terms_button = button("House rules", self._show_terms, command=Command.HOUSE_RULES)
        self.terms_button.setToolTip("House rules, or a new game")
        self.layout_button = button("", self._switch_layout)
        self.animate = motion_switch(self._settings)
        self.board = Scoreboard(self.animate, self.layout_button, self.odds_button, self.terms_button)
        simple = self._settings.get("simple_felt", not self.game.history)
        self.felt = Felt(playable=True, layout=places.SIMPLE if simple else places.WHOLE)
        self._settings.set("simple_felt", simple)
        self.controls = Controls(self._seat)
        self.calls = CallLine(self._seat, self.controls.chip)
        self.practice = Practice(workspace.home, workspace.settings, self._seat)
        self.side = Side(self.game, self.practice)
        self.notes = Notes(self.felt)
        self.facts = self.notes.facts
        self.warning = self.notes.warning
        self.buy_in_button = button("", self._buy_in, "primary")
        self.front = self._lay_out()
        self.motion = Motion(self.front, self.felt)
        self._moves = Moves(
            game=lambda: self.game,
            changed=self._save_and_show,
            workspace=workspace,
            felt=self.felt,
            controls=self.controls,
            calls=self.calls,
            practice=self.practice,
            notes=self.notes,
            motion=self.motion,
            animated=self.animate.isChecked,
        )
        self.front.setFocusProxy(self.felt)
        self._connect()
        self.turn_to(self.front)
        self.use_dice()

    def _lay_out(self) -> QWidget:
        # The panel's changing text must not resize the felt, nor make the smallest window scroll.
        zoomed(self.side.setMinimumHeight, 200)
        felt_and_side = row((self.felt, 3), (self.side, 1), spacing=6)
        table = Scroller(frame(column(self.board, (felt_and_side, 1), spacing=1)))
        notes = row((self.notes, 1), self.buy_in_button)
        page = column((table, 1), notes, self.calls, self.controls, spacing=2)
        page.setContentsMargins(5, 2, 5, 2)
        return frame(page)

    def _connect(self) -> None:
        self._moves.connect()
        self.felt.pointed.connect(lambda spot: self.notes.describe(self.game, spot))
        self.calls.edited.connect(self._show)
        self.practice.changed.connect(self._show)
        self.practice.tried.connect(self._try_system)
        for command, action in (
            (Command.FOLLOW, self._moves.follow_coach),
            (Command.AUTOPILOT, self.practice.auto_button.toggle),
        ):
            offer(self.front, command, action)
            QShortcut(command.keys[0], self.front, action)

    @property
    def game(self) -> LiveGame:
        """The game in play."""
        return self._saved.game

    def _seat(self) -> Seat:
        return self.game.seat

    def use_dice(self) -> None:
        """Follow the window's dice, from the next roll on."""
        self.game.change_dice(self._workspace.dice)
        self._show()

    def practise(self, system: System, setup: Setup) -> None:
        """Start a new game with this setup's rules and bankroll, and coach the system in it."""

        def begin() -> None:
            self._new_game(setup.rules, setup.bankroll)
            self.practice.take_up(system)
            self.side.tabs.setCurrentIndex(self.side.tabs.count() - 1)

        self.turn_to(self.front)
        discarding(self, self.game, begin)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current is self.front and event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._moves.roll()
        elif self.current is self.front and event.key() == Qt.Key.Key_Escape:
            self.practice.hand_back()
            self.controls.amount.clear()
            self.calls.line.clear()
            self.felt.setFocus()
        else:
            super().keyPressEvent(event)

    def _save_and_show(self) -> None:
        self._saved.save()
        self._show()

    @cached_property
    def trial(self) -> Trial:
        """The replay of a system on the game's rolls. It is built when first wanted."""
        trial = Trial()
        self.adopt(trial)
        trial.left.connect(self._leave_trial)
        return trial

    def _try_system(self) -> None:
        try:
            system = self.practice.system
        except InputError as error:
            self.notes.warn(str(error), refused=True)
            return
        self.practice.hand_back()
        self.trial.replay(system, self.game)
        self.turn_to(self.trial)

    def _leave_trial(self, problem: str) -> None:
        self.turn_to(self.front)
        self.notes.warn(problem, refused=bool(problem))

    def _usual_buy_in(self) -> int:
        return usual_buy_in(self._settings.get("buy_in", BUY_IN), self.game.seat.rules)

    def _buy_in(self) -> None:
        self._moves.make(self.game.buy_in, self._usual_buy_in())
        self.felt.setFocus()

    def _switch_layout(self) -> None:
        """Switch between the simple felt and the one with every bet, and remember the choice."""
        simple = not self.felt.is_simple
        self.felt.chosen_layout = places.SIMPLE if simple else places.WHOLE
        self._settings.set("simple_felt", simple)
        self._show()
        if simple and "hard 8" in self.felt.spots:
            self.notes.warn("The simple table comes back once the bets that it lacks are gone.")

    def _show_odds(self) -> None:
        pop_up(OddsDialog(self, self.game.seat.rules, self.game.seat.dice))

    def _show_terms(self) -> None:
        self.practice.hand_back()
        pop_up(TermsDialog(self, self.game, self._usual_buy_in(), self._change_rules, self._new_game))

    def _change_rules(self, rules: HouseRules) -> None:
        if rules != self.game.seat.rules:
            self.game.change_rules(rules)
            self._start_afresh()
            self.notes.warn("The new house rules apply. Side bets are on the felt that has all bets.")

    def _new_game(self, rules: HouseRules, buy_in: int) -> None:
        self._settings.set("buy_in", buy_in)
        self._saved.game = LiveGame(Seat(rules, buy_in, self._workspace.dice))
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Forget the last roll and the coach's progress, after new rules or a new game."""
        self._moves.last_roll = None
        self.notes.spot = FIRST_SPOT
        self.practice.restart()
        self._save_and_show()
        # New rules lay a new felt, and the spot that had the focus is gone.
        self.felt.setFocus()

    def _ghost_chips(self) -> View | None:
        """Return the bets to draw faintly: those of the call being typed, or else the coach's."""
        if self.calls.line.text():
            with suppress(InputError):
                return self.game.preview(self.calls.line.text())
        return self.practice.ghosts

    def _show(self) -> None:
        """Bring every widget up to date with the game."""
        self.motion.skip()
        game = self.game
        self.felt.set_rules(game.seat.rules)
        self.felt.present(game.seat.view, self._moves.last_roll, self._ghost_chips())
        self.board.present(game)
        self.layout_button.setText("All bets" if self.felt.is_simple else "Simple")
        self.controls.undo_button.setEnabled(game.can_undo)
        self.buy_in_button.setText(f"Buy in for {money(self._usual_buy_in())}")
        self.buy_in_button.setVisible(game.broke)
        self.side.present(game)
        self.practice.present(game)
        self.notes.describe(game, self.notes.spot)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.practice.hand_back()
        self._saved.close()
