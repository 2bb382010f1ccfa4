"""The Table page lays out the casino game, and keeps it saved and on show."""

import time
from contextlib import suppress
from functools import cached_property, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from core.sessions.setup import Setup
from core.store.kinds.visits import past_visits
from core.store.table import SavedTable
from core.strategy.system import System
from core.table.casino import buy_in_for
from core.table.live.game import LiveGame
from core.table.live.visit import colour_up, handed_back
from core.table.record import View
from core.table.seat import Seat
from core.text.errors import InputError
from core.text.formatting import money
from gui.felt import places
from gui.felt.felt import Felt
from gui.page import Page
from gui.sound.speaker import sound_switch
from gui.table.call_buttons import CallButtons
from gui.table.call_line import CallLine
from gui.table.controls import Controls
from gui.table.motion import Motion, motion_switch
from gui.table.moves import Moves
from gui.table.notes import FIRST_SPOT, Notes
from gui.table.odds_dialog import OddsDialog
from gui.table.practice import Practice
from gui.table.scoreboard import Scoreboard
from gui.table.side import Side
from gui.table.trial import Trial
from gui.table.visits import VisitsDialog
from gui.theme import theme, zoomed
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button, label, show_text
from gui.widgets.dialogs import confirm, pop_up
from gui.widgets.layout import Scroller, column, frame, row
from gui.workspace import Workspace

# Sizes of the page, in pixels at the usual size of text.
_ONE_LINE_WIDTH = 880
_SHORT_HEIGHT = 460
_ROOMY_WIDTH, _ROOMY_HEIGHT = 1280, 560

_SAVE_BETS = "Save these bets as a system"


class TablePage(Page):
    """Holds the game in play and the widgets that show it. `Moves` makes the bets and rolls."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self._practice_money: int | None = None  # what a plan starts from, in place of the bankroll
        self._saved = SavedTable(workspace.home, self._new_game)
        self._visits = past_visits(workspace.home)
        self._last_move: float | None = None  # on the monotonic clock
        self.odds_button = button("House edges", self._show_odds, command=Command.ODDS)
        self.colour_up_button = button("Colour up", self._ask_to_colour_up, command=Command.COLOUR_UP)
        self.colour_up_button.setToolTip("End this visit, and see what it came to")
        self.visits_button = button("Past visits", self._show_visits, "link")
        offer(self, Command.PAST_VISITS, self._show_visits)
        self.save_bets_button = button(_SAVE_BETS, self._save_bets, command=Command.SAVE_BETS)
        self.save_bets_button.setAccessibleName(_SAVE_BETS)
        self.layout_button = button("", self._switch_layout)
        self.animate = motion_switch(self._settings)
        self.sound = sound_switch(self._settings)
        switches = row(None, self.animate, self.sound, spacing=10)
        buttons = row(self.layout_button, self.odds_button, self.colour_up_button, spacing=4)
        self._house = frame(column(None, switches, buttons, None, spacing=0))
        self._over_felt, self._under_felt = column(self._house), column()  # where that may stand
        self.board = Scoreboard(frame(self._over_felt))
        self.waiting = label("", "strong", wrap=True)
        simple = self._settings.get("simple_felt", not self.game.history)
        self.felt = Felt(playable=True, layout=places.SIMPLE if simple else places.WHOLE)
        self._settings.set("simple_felt", simple)
        self.controls = Controls()
        self.calls = CallLine(self._seat)
        self.call_buttons = CallButtons(self, self._seat, self.controls.chip)
        self.practice = Practice(workspace.home, workspace.settings, self._seat)
        self.side = Side(self.game, self.practice, self.visits_button)
        self.notes = Notes(self.felt, self.calls)
        self.facts = self.notes.facts
        self.warning = self.notes.warning
        self.buy_in_button = button("", self._buy_in, "primary")
        self.front = self._lay_out()
        self.motion = Motion(self.front, self.felt)
        self._moves = Moves(
            game=lambda: self.game,
            changed=self._after_move,
            workspace=workspace,
            felt=self.felt,
            controls=self.controls,
            calls=self.calls,
            call_buttons=self.call_buttons,
            practice=self.practice,
            notes=self.notes,
            motion=self.motion,
            animated=self.animate.isChecked,
        )
        self.front.setFocusProxy(self.felt)
        self._resume_quiz()
        self._follow_casino()
        self._connect()
        self.turn_to(self.front)
        self.use_dice()

    def _lay_out(self) -> QWidget:
        # The panel's changing text must not resize the felt, nor make the smallest window scroll.
        zoomed(self.side.setMinimumHeight, 200)
        felt_and_side = row((self.felt, 3), (self.side, 1), spacing=6)
        table = Scroller(
            frame(column(self.board, self.waiting, (felt_and_side, 1), self._under_felt, spacing=1))
        )
        notes = row((self.notes, 1), self.buy_in_button)
        calls = row((self.calls, 1), *self.call_buttons.buttons.values(), self.save_bets_button, spacing=4)
        page = column((table, 1), notes, calls, self.controls, spacing=2)
        page.setContentsMargins(5, 2, 5, 2)
        return frame(page)

    def _connect(self) -> None:
        self._moves.connect()
        theme.changed.connect(self._fit)
        self.felt.pointed.connect(lambda spot: self.notes.describe(self.game, spot))
        self.calls.edited.connect(self._show)
        self.practice.changed.connect(self._save_and_show)
        self._workspace.casino_changed.connect(self._use_casino)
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
        """Coach a system that another mode made, from the start of a visit."""
        self.turn_to(self.front)
        begin = partial(self._begin_practice, system, setup)
        if self.game.has_been_played or self.game.seat.view.stakes:
            why = f"To practise from {money(setup.bankroll)}, colour up first."
            question = f"{why} {self._what_colouring_up_does()}"
            confirm(self, question, "Colour up and practise", begin)
        else:
            begin()

    def _begin_practice(self, system: System, setup: Setup) -> None:
        self._practice_money = setup.bankroll
        self._end_visit()
        self.practice.take_up(system)
        self.side.show_practice()

    def _resume_quiz(self) -> None:
        if self._saved.quizzes:
            self.practice.resume(self._saved.quizzes)
        if self.practice.quiz:
            self.side.show_practice()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        roomy = self.width() >= theme.px(_ROOMY_WIDTH) and self.height() >= theme.px(_ROOMY_HEIGHT)
        self.board.fit(roomy=roomy)
        self.notes.fit(short=self.height() < theme.px(_SHORT_HEIGHT))
        narrow = self.width() < theme.px(_ONE_LINE_WIDTH)
        self.save_bets_button.setText("Save bets" if narrow else _SAVE_BETS)  # the dealer's line needs room
        # A second line of scoreboard would push the pass line out of sight.
        place = self._under_felt if narrow else self._over_felt
        if place.indexOf(self._house) < 0:
            place.addWidget(self._house)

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

    def _after_move(self) -> None:
        now = time.monotonic()
        if self._last_move is not None:
            self.game.account = self.game.account.after_wait(now - self._last_move)
        self._last_move = now
        self._follow_casino()
        self._save_and_show()

    def _save_and_show(self) -> None:
        self._saved.quizzes = self.practice.kept_quizzes()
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
        return buy_in_for(self._workspace.bankroll, self.game.seat.rules)

    def _buy_in(self) -> None:
        self._moves.make(self.game.buy_in, self._usual_buy_in())
        if not self.calls.line.hasFocus():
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

    def _save_bets(self) -> None:
        self.practice.hand_back()
        self._workspace.builder_asked.emit(self.game.seat.copy())

    def _use_casino(self) -> None:
        self._practice_money = None
        self._follow_casino()
        self._save_and_show()
        if self._usual_buy_in() != self.game.seat.tables.buy_in:
            bankroll = money(self._workspace.bankroll)
            self.notes.warn(f"You keep your chips. After you colour up, you buy in for {bankroll}.")

    def _follow_casino(self) -> None:
        """Take the window's casino as soon as the game allows, and its bankroll too if nothing is played."""
        game, casino = self.game, self._workspace.casino
        seat = game.seat
        untouched = not game.has_been_played and not seat.view.stakes
        if untouched and seat.tables.buy_in != self._opening_money():
            self._sit_down()
        else:
            game.move_to(casino)
        if self.game.seat is not seat:
            self._forget_last_roll()
            self.practice.follow_casino()

    def _opening_money(self) -> int:
        return buy_in_for(self._practice_money or self._workspace.bankroll, self._workspace.casino.rules)

    def _new_game(self) -> LiveGame:
        casino = self._workspace.casino
        return LiveGame(Seat(casino.rules, self._opening_money(), self._workspace.dice), casino.name)

    def _sit_down(self) -> None:
        """Begin a visit to the window's casino, with its bankroll."""
        self._saved.game = self._new_game()
        self._last_move = None

    def _forget_last_roll(self) -> None:
        self._moves.last_roll = None
        self.notes.spot = FIRST_SPOT

    def _ask_to_colour_up(self) -> None:
        self.practice.hand_back()
        confirm(self, f"End this visit? {self._what_colouring_up_does()}", "Colour up", self._colour_up)

    def _what_colouring_up_does(self) -> str:
        sentences = []
        if stakes := self.game.seat.view.stakes:
            sentences.append(f"The dealer hands back {handed_back(stakes, self.game.seat.rules)}.")
        if self.game.has_been_played:
            sentences.append("The visit's summary is kept under Past visits, but its list of rolls is not.")
        return " ".join(sentences)

    def _colour_up(self) -> None:
        self._practice_money = None
        self._end_visit()
        self._show_visits()

    def _end_visit(self) -> None:
        """Keep the summary of any play, and then begin the next visit."""
        if self.game.has_been_played:
            self._visits.add(colour_up(self.game, time.strftime("%Y-%m-%d %H:%M")))
        self._sit_down()
        self._forget_last_roll()
        self.practice.restart()

    def _show_visits(self) -> None:
        self.practice.hand_back()
        if visits := self._visits.entries:
            pop_up(VisitsDialog(self, visits, self._visits, self._workspace.casino))
        else:
            self.notes.warn("You have no past visits yet. Each is kept when you colour up.")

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
        self.layout_button.setText("All bets" if self.felt.is_simple else "Fewer bets")
        self.colour_up_button.setEnabled(game.has_been_played)
        self.save_bets_button.setEnabled(bool(game.seat.view.stakes))
        show_text(self.waiting, game.waiting_words(self._workspace.casino))
        self.controls.undo_button.setEnabled(game.can_undo)
        self.buy_in_button.setText(f"Buy in for {money(self._usual_buy_in())}")
        self.buy_in_button.setVisible(game.broke)
        self.side.present(game)
        self.practice.present(game)
        self.notes.describe(game, self.notes.spot)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.practice.hand_back()
        self._saved.close()
