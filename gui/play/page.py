"""Play: the dice, the point, and the chance of winning from here."""

import logging

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from core.dice import Roll, Shooter
from core.formatting import counted, percent
from core.game import Game, Score
from core.narration import OPENING, headline, sentence
from gui.felt.dice import DiceView
from gui.felt.point import PointRow
from gui.play.shooter_dialog import ShooterDialog
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import Stat, button, label
from gui.widgets.dialogs import pop_up
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace

_HINT = "or press Space"


class PlayPage(QWidget):
    """One game after another."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._settings, self._shooter = workspace, workspace.settings, workspace.shooter
        self._game, self._score = Game(dice=self._shooter), Score()
        self._before_reset: Score | None = None
        self.setLayout(row((self._felt(), 1), self._side(), spacing=MARGIN, margin=MARGIN))
        self.setFocusProxy(self.roll_button)
        self._show()

    def _felt(self) -> QWidget:
        self.point, self.dice = PointRow(), DiceView(70)
        self.dice.landed.connect(self._roll)
        self.headline = label("", "title", center=True)
        self.sentence = label("", wrap=True, center=True)
        zoomed(self.sentence.setMinimumHeight, 48)
        self.roll_button = button("Roll", self._press, "roll", Command.ROLL)
        self.roll_button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        hint = self.hint = label(_HINT, "small", center=True)
        parts = (
            (self.point, 2),
            (self.dice, 5),
            self.headline,
            self.sentence,
            row(None, self.roll_button, None),
        )
        return frame(column(*parts, hint, spacing=4, margin=12), "felt")

    def _side(self) -> QWidget:
        self.chance, self.fraction = Stat("Chance of winning from here", "hero"), label("", "muted")
        self._history_title = label("This game's rolls", "heading")
        self.history = Sheet("Rolls of this game", ("Dice", "Total", "Meaning"), left=3)
        self.games, self.won, self.lost = (Stat(name, "heading") for name in ("Games", "Won", "Lost"))
        self.money = Stat("At $1", "heading")
        self.reset_button = button("Reset", self._reset, "link", Command.RESET)
        self.undo_button = button("Undo reset", self._undo_reset, "link", Command.UNDO)
        self.reset_button.setAccessibleName("Reset the tally")
        self.tumble = QCheckBox("Tumble the dice")
        self.tumble.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tumble.setChecked(self._settings.get("tumble", True))
        self.tumble.toggled.connect(self._keep_tumble)
        self.seed_button = button(
            "Seed or own dice", lambda: pop_up(ShooterDialog(self, self._use_shooter)), "link"
        )
        tally = row(self.games, self.won, self.lost, self.money)
        cards = (
            card(self.chance, self.fraction, spacing=0, margin=9),
            (card(self._history_title, self.history, spacing=2, margin=9), 1),
            card(
                row(label("Your tally", "heading"), None, self.undo_button, self.reset_button, spacing=0),
                tally,
                spacing=2,
                margin=9,
            ),
        )
        side = frame(column(*cards, row(self.tumble, None, self.seed_button, spacing=0), spacing=6))
        zoomed(side.setFixedWidth, 290)
        return side

    def use_dice(self) -> None:
        """Follow the window's dice, from the next roll on."""
        self._shooter.dice = self._workspace.dice
        self._show()

    def _use_shooter(self, seed: int | None, rolls: list[Roll]) -> None:
        self.dice.land()
        self._shooter = Shooter(seed, rolls=rolls)
        self._game = Game(dice=self._shooter)
        given = [f"your {counted(len(rolls), 'roll')} first"] * bool(rolls) + [f"seed {seed}"] * (
            seed is not None
        )
        self.hint.setText(" · ".join([_HINT, *given]))
        self.use_dice()

    def _keep_tumble(self, on: bool) -> None:
        self._settings.set("tumble", on)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Space reaches the page only if the control with the focus has no use for it.
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._press()
        else:
            super().keyPressEvent(event)

    def _press(self) -> None:
        # A press during a tumble lands those dice and then counts in its own right.
        self.dice.land()
        if self._game.over:
            self._game = Game(dice=self._shooter)
            self._show()
        elif self.tumble.isChecked():
            self.dice.tumble()
        else:
            self._roll()

    def _roll(self) -> None:
        self._game.roll()
        self._score = self._score.after(self._game)
        if self._game.over:
            logging.info("Game %s", "won" if self._game.won else "lost")
        self._show()

    def _reset(self) -> None:
        if self._score.games:
            self._before_reset, self._score = self._score, Score()
            self._show()

    def _undo_reset(self) -> None:
        if self._before_reset:
            self._score += self._before_reset
            self._before_reset = None
            self.setFocus()
            self._show()

    def _show(self) -> None:
        game, score = self._game, self._score
        self.dice.show_roll(game.rolls[-1].dice if game.rolls else None)
        self.point.show_point(game.point)
        self.headline.setText(headline(game))
        self.sentence.setText(sentence(game.rolls[-1]) if game.rolls else OPENING)
        self.roll_button.setText("Play again" if game.over else "Roll")
        self.chance.show_value(percent(game.chance, 0 if game.over else 2))
        exactly = f"Exactly {game.chance.numerator:,} in {game.chance.denominator:,}"
        if game.chance.denominator > 10**8:
            exactly = "With these loaded dice"
        self.fraction.setText("The game is over" if game.over else exactly)
        # The last game stays listed until the next roll, for anyone who pressed too fast to see it.
        if game.rolls or not score.games:
            self.history.fill([(str(t.dice), str(t.total), t.event.meaning) for t in game.rolls])
            self.history.scrollToBottom()
        self._history_title.setText(
            "This game's rolls" if game.rolls or not score.games else "Last game's rolls"
        )
        self.undo_button.setVisible(self._before_reset is not None)
        self.games.show_value(f"{score.games:,}")
        self.won.show_value(f"{score.wins:,}")
        self.lost.show_value(f"{score.losses:,}")
        self.money.show_net(score.net_cents)
