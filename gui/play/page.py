import logging
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from core.dice import Roll
from core.game import Game, Score
from core.narration import OPENING, headline, sentence
from core.store.settings import Settings
from core.text import percent
from gui.widgets.basics import MARGIN, Stat, button, card, column, frame, label, row
from gui.widgets.dice import Dice
from gui.widgets.point import PointRow
from gui.widgets.sheet import Sheet


class PlayPage(QWidget):
    def __init__(self, settings: Settings, rolls: Iterator[Roll]) -> None:
        super().__init__()
        self._settings, self._rolls = settings, rolls
        self._game, self._score = Game(dice=rolls), Score()
        self.setLayout(row((self._felt(), 1), self._side(), spacing=MARGIN, margin=MARGIN))
        self.setFocusProxy(self.roll_button)
        self._show()

    def _felt(self) -> QWidget:
        self.point, self.dice = PointRow(), Dice(130)
        self.dice.landed.connect(self._roll)
        self.headline = label("", "title", center=True)
        self.sentence = label("", wrap=True, center=True)
        self.sentence.setMinimumHeight(48)
        self.roll_button = button("Roll", self._press, "roll")
        self.roll_button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        hint = label("or press Space", center=True)
        hint.setStyleSheet("font-size: 12px; color: #cfe6d9")
        parts = (
            (self.point, 2),
            (self.dice, 5),
            self.headline,
            self.sentence,
            row(None, self.roll_button, None),
        )
        return frame(column(*parts, hint, margin=20), "felt")

    def _side(self) -> QWidget:
        self.chance, self.fraction = Stat("Chance of winning from here", "hero"), label("", "muted")
        self._history_title = label("This game's rolls", "heading")
        self.history = Sheet("Rolls of this game", ("Dice", "Total", "Meaning"), left=3)
        self.games, self.won, self.lost = (Stat(name, "heading") for name in ("Games", "Won", "Lost"))
        self.money = Stat("At $1", "heading")
        self.reset_button = button("Reset", self._reset, "link")
        self.reset_button.setAccessibleName("Reset the tally")
        self.tumble = QCheckBox("Tumble the dice")
        self.tumble.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tumble.setChecked(self._settings.get("tumble", True))
        self.tumble.toggled.connect(self._keep_tumble)
        tally = row(self.games, self.won, self.lost, self.money)
        cards = (
            card(self.chance, self.fraction, spacing=0),
            (card(self._history_title, self.history), 1),
            card(row(label("Your tally", "heading"), None, self.reset_button), tally),
        )
        side = frame(column(*cards, row(self.tumble, None), spacing=10))
        side.setFixedWidth(290)
        return side

    def _keep_tumble(self, on: bool) -> None:
        self._settings.set("tumble", on)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._press()
        else:
            super().keyPressEvent(event)

    def _press(self) -> None:
        # A press during a tumble lands those dice and then counts in its own right.
        self.dice.land()
        if self._game.over:
            self._game = Game(dice=self._rolls)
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
        self._score = Score()
        self._show()

    def _show(self) -> None:
        game, score = self._game, self._score
        self.dice.show_roll(game.rolls[-1].dice if game.rolls else None)
        self.point.show_point(game.point)
        self.headline.setText(headline(game))
        self.sentence.setText(sentence(game.rolls[-1]) if game.rolls else OPENING)
        self.roll_button.setText("Play again" if game.over else "Roll")
        self.chance.show_value(percent(game.chance, 0 if game.over else 2))
        exactly = f"Exactly {game.chance.numerator} in {game.chance.denominator}"
        self.fraction.setText("The game is over" if game.over else exactly)
        # The last game stays listed until the next roll, for anyone who pressed too fast to see it.
        if game.rolls or not score.games:
            self.history.fill([(str(t.dice), str(t.total), t.event.meaning) for t in game.rolls])
            self.history.scrollToBottom()
        self._history_title.setText(
            "This game's rolls" if game.rolls or not score.games else "Last game's rolls"
        )
        self.games.show_value(f"{score.games:,}")
        self.won.show_value(f"{score.wins:,}")
        self.lost.show_value(f"{score.losses:,}")
        self.money.show_net(score.net_cents)
