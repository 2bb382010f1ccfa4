"""The stage is the table with one game on it: the point or the verdict, the dice, and the words."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from core.game.game_rules import USUAL
from core.game.narration import headline, opening, sentence
from core.game.rules import Event, Game, GameRoll
from gui.felt.dice import dice_name
from gui.felt.point import PointRow
from gui.felt.throw import Throw
from gui.play.rail import RAIL, WALL, paint_table
from gui.play.verdict import Verdict
from gui.theme import theme, zoomed
from gui.widgets.controls import label, restyle
from gui.widgets.layout import column, frame, row
from gui.widgets.painting import canvas

_ROOMY = (720, 540)  # the width and height from which the words are large


def meaning_of(roll: GameRoll) -> str:
    """Name what a roll did. An out that is not a 7 is no seven-out."""
    if roll.event is Event.SEVEN_OUT and roll.total != USUAL.out:
        return "Out"
    return roll.event.meaning


class Stage(QFrame):
    """Shows one game. `show_game` changes everything but the dice, which `throw` moves."""

    def __init__(self, roll_button: QWidget, hint: QWidget) -> None:
        super().__init__()
        self._won: bool | None = None
        self._picture = QPixmap()
        self._picture_of: object = None
        self.setProperty("role", "felt")
        self.point, self.verdict = PointRow(), Verdict()
        self._top = QStackedWidget()
        self._top.addWidget(self.point)
        self._top.addWidget(self.verdict)
        self.landing = QWidget()
        zoomed(self.landing.setMinimumHeight, 60)
        self.headline = label("", "title", center=True)
        self.sentence = label("", wrap=True, center=True)
        parts = column(
            (self._top, 3),
            (self.landing, 4),
            self.headline,
            self.sentence,
            row(None, roll_button, None),
            hint,
            spacing=2,
            margin=6,
        )
        bed = frame(parts)
        self.throw = Throw(bed, self.landing)
        self.setLayout(column(bed))
        zoomed(self.setContentsMargins, RAIL + WALL, RAIL, RAIL + WALL, RAIL)
        theme.changed.connect(self._size_words)
        self._size_words()

    def show_game(self, game: Game) -> None:
        """Say how the game stands after its last roll."""
        last = game.rolls[-1] if game.rolls else None
        self.landing.setAccessibleName(dice_name(last.dice if last else None))
        self.throw.sides = game.rules.sides
        self.point.points = game.rules.points
        self.point.show_point(game.point)
        self.sentence.setText(sentence(last) if last else opening(game.rules))
        if last and game.over:
            self.verdict.show_result(headline(game), last.event.wins)
            self._top.setCurrentWidget(self.verdict)
            self.headline.setText(meaning_of(last))
        else:
            self._top.setCurrentWidget(self.point)
            self.headline.setText(headline(game))
        if self._won != game.won:
            self._won = game.won
            self.update()

    def _size_words(self) -> None:
        width, height = map(theme.px, _ROOMY)
        roomy = self.width() >= width and self.height() >= height
        for words in (self.headline, self.sentence):
            restyle(words, "roomy", roomy)
        # Room for two lines keeps the dice still when a short sentence follows a long one.
        self.sentence.setMinimumHeight(theme.px(66 if roomy else 46))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_words()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Every frame of a throw repaints the felt under the dice, so the table is drawn once and kept.
        wanted = (self.size(), self.devicePixelRatioF(), theme.colors, theme.scale, self._won)
        if self._picture_of != wanted:
            self._picture, painter = canvas(self.width(), self.height(), self.devicePixelRatioF())
            with painter:
                paint_table(painter, QRectF(self.rect()), self._won)
            self._picture_of = wanted
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
