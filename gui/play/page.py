"""The Play page shows the dice, the point, and the chance of winning from here."""

import logging
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from core.game.dice import Roll, Shooter
from core.game.narration import announcement, opening, unfair_note
from core.game.rules import Game, Scorecard
from core.store.tally import SavedTally
from core.text.formatting import counted, percent
from gui.felt.exact_words import exact_words
from gui.felt.sound import chips_set_down, dice_set_down
from gui.page import Page
from gui.play.shooter_dialog import ShooterDialog
from gui.play.stage import Stage, meaning_of
from gui.sound.speaker import sound_switch, speaker
from gui.theme import zoomed
from gui.widgets.announce import announce
from gui.widgets.commands import Command, offer
from gui.widgets.controls import Stat, button, label, show_text
from gui.widgets.dialogs import pop_up
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace

_LONGEST_NOTE = 100  # characters; a longer note would crowd out the rolls, and is left to its tooltip
_PAYING_MS = 150  # from the dice landing to the sound of the dollar being paid or taken
_HINT = "or press Space"
_COLUMNS = ("Total", "Meaning")  # after the first, which says whose dice they are


class PlayPage(Page):
    """Plays one game after another, and keeps a tally of them.

    A roll is made and saved at the press, but shown only when the dice land. So whatever else would change
    the screen lands them first.
    """

    follows_game = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings, self._shooter = workspace.settings, workspace.shooter
        self._saved = SavedTally(workspace.home, self._shooter, workspace.game)
        self._seed: int | None = None
        self._before_reset: Scorecard | None = None
        self._listed: list[tuple[str, str, str]] = []
        self._chosen_rolls = 0  # how many of the user's own rolls are still to come
        self.roll_button = button("Roll", self._press, "roll", Command.ROLL)
        self.roll_button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hint = label(_HINT, "small", center=True)
        self.stage = Stage(self.roll_button, self.hint)
        self.headline, self.dice, self.throw = self.stage.headline, self.stage.landing, self.stage.throw
        self.throw.landed.connect(self._reveal)
        front = frame(row((self.stage, 1), self._side_panel(), spacing=MARGIN, margin=MARGIN))
        front.setFocusProxy(self.roll_button)
        self.turn_to(front)
        offer(self, Command.CHANGE_GAME, workspace.game_asked.emit)
        workspace.game_changed.connect(self._follow_game)
        if self._game.rolls:
            self.throw.lay(self._game.rolls[-1].dice)
        self._show()

    @property
    def _game(self) -> Game:
        return self._saved.game

    def _side_panel(self) -> QWidget:
        """Build the column beside the table: the chance, this game's rolls, the tally and the options."""
        self.chance, self.fraction = (
            Stat("Chance of winning from here", "hero"),
            label("", "muted", wrap=True),
        )
        self.history = Sheet("Rolls of this game", ("This game", *_COLUMNS), left=3)
        # The list gives up its room first, so that a small window never scrolls the Roll button away.
        self.history.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.history.setMinimumHeight(1)
        self.games, self.won, self.lost = (Stat(name, "heading") for name in ("Games", "Won", "Lost"))
        self.money = Stat("At $1", "heading")
        self.unfair_note = label("", "caution", wrap=True)
        self.reset_button = button("Reset", self._reset, "link", Command.RESET)
        self.undo_button = button("Undo reset", self._undo_reset, "link", Command.UNDO)
        self.reset_button.setAccessibleName("Reset the tally")
        self.tumble = QCheckBox("Animate")
        self.tumble.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tumble.setChecked(self._settings.get("tumble", True))
        self.tumble.toggled.connect(self._keep_tumble)
        self.sound = sound_switch(self._settings)
        self.seed_button = button("Seed or own dice", self._ask_for_shooter, "link")
        self.game_button = button("Change the game", self._workspace.game_asked.emit, "tiny")
        tally = row(self.games, self.won, self.lost, self.money)
        cards = (
            card(self.chance, row((self.fraction, 1), self.game_button, spacing=2), spacing=0, margin=9),
            (card(self.history, margin=4), 1),
            card(
                row(label("Your tally", "heading"), None, self.undo_button, self.reset_button, spacing=0),
                tally,
                self.unfair_note,
                spacing=2,
                margin=9,
            ),
        )
        side = frame(
            column(*cards, row(self.tumble, self.sound, None, self.seed_button, spacing=4), spacing=6)
        )
        zoomed(side.setFixedWidth, 290)
        return side

    def use_dice(self) -> None:
        """Follow the window's dice, from the next roll on."""
        self.throw.land()
        self._shooter.dice = self._workspace.dice
        self._show()

    def _follow_game(self) -> None:
        """Start again under the new rules. Rolls that were chosen for the old ones are dropped."""
        self.throw.land()
        self._listed = []
        if self._chosen_rolls:
            self._use_shooter(self._seed, [])
        else:
            self._new_game()

    def _ask_for_shooter(self) -> None:
        pop_up(ShooterDialog(self, self._workspace.game.sides, self._use_shooter))

    def _use_shooter(self, seed: int | None, rolls: list[Roll]) -> None:
        """Start a new game that throws `rolls` first, and then the dice of this seed."""
        self.throw.land()
        self._shooter = Shooter(seed, self._workspace.dice, rolls)
        self._seed = seed
        self._chosen_rolls = len(rolls)
        hints = [_HINT]
        if rolls:
            hints.append(f"your {counted(len(rolls), 'roll')} first")
        if seed is not None:
            hints.append(f"seed {seed}")
        self.hint.setText(" · ".join(hints))
        self._new_game()

    def _keep_tumble(self, on: bool) -> None:
        self.throw.land()
        self._settings.set("tumble", on)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Space reaches the page only if the control with the focus has no use for it.
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._press()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.throw.land()
        self._saved.close()

    def _press(self) -> None:
        # A press during a throw lands it and rolls again, but never sweeps away a verdict that is unseen.
        hurried = self.throw.flying
        self.throw.land()
        if not self._game.over:
            self._roll()
        elif not hurried:
            self._new_game()

    def _new_game(self) -> None:
        self._saved.new_game(self._shooter, self._workspace.game)
        self.throw.lay(None)
        self._show()
        announce(self, f"A new game. {opening(self._game.rules)}")

    def _roll(self) -> None:
        self._saved.roll(chosen=self._chosen_rolls > 0)
        self._chosen_rolls = max(self._chosen_rolls - 1, 0)
        if self._game.over:
            logging.info("Game %s", "won" if self._game.won else "lost")
        dice = self._game.rolls[-1].dice
        if self.tumble.isChecked():
            self.throw.throw(dice)
        else:
            self.throw.lay(dice)
            speaker.play(dice_set_down())
            self._reveal()

    def _reveal(self) -> None:
        """Show and announce the roll, now that its dice have landed."""
        self._show()
        announce(self, announcement(self._game.rolls[-1]))
        if self._game.over:
            speaker.play(chips_set_down(_PAYING_MS))

    def _reset(self) -> None:
        self.throw.land()
        if self._saved.card.score.games:
            self._before_reset = self._saved.card
            self._saved.use_card(Scorecard())
            self._show()

    def _undo_reset(self) -> None:
        """Bring back the tally from before the reset, added to the games played since."""
        self.throw.land()
        if self._before_reset:
            self._saved.use_card(self._before_reset + self._saved.card)
            self._before_reset = None
            self.setFocus()
            self._show()

    def _show(self) -> None:
        self.stage.show_game(self._game)
        self.roll_button.setText("Play again" if self._game.over else "Roll")
        self._show_chance(self._game)
        self._show_history(self._game)
        self._show_tally(self._saved.card)

    def _show_chance(self, game: Game) -> None:
        self.chance.show_value(percent(game.chance, 0 if game.over else 2))
        if game.over:
            self.fraction.setText("The game is over")
        else:
            self.fraction.setText(exact_words(game.chance, self._shooter.dice))

    def _show_history(self, game: Game) -> None:
        # The last game stays listed until the next roll, for anyone who pressed too fast to see it.
        if game.rolls:
            self._listed = [(str(roll.dice), str(roll.total), meaning_of(roll)) for roll in game.rolls]
        title = "Last game" if self._listed and not game.rolls else "This game"
        self.history.fill(self._listed, (title, *_COLUMNS))
        self.history.scrollToBottom()

    def _show_tally(self, tally: Scorecard) -> None:
        self.undo_button.setVisible(self._before_reset is not None)
        self.games.show_value(f"{tally.score.games:,}")
        self.won.show_value(f"{tally.score.wins:,}")
        self.lost.show_value(f"{tally.score.losses:,}")
        self.money.show_net(tally.score.net_cents)
        note = unfair_note(tally)
        self.unfair_note.setToolTip(f"<p>{escape(note)}</p>")
        if len(note) > _LONGEST_NOTE:
            note = f"Includes {counted(tally.unfair_games, 'game')} with other rules or dice."
        show_text(self.unfair_note, note)
