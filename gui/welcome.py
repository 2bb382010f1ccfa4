"""The first screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from core.analysis import charts
from core.game.dice import WAYS
from gui.felt.cube import Cube, face_up, paint_cubes
from gui.theme import theme, zoomed
from gui.widgets.controls import button, label
from gui.widgets.layout import column, row
from gui.widgets.painting import smooth_painter


class _Picture(QWidget):
    """A strip of felt with two dice on it, or with the shape of their totals."""

    def __init__(self, dice: bool) -> None:
        super().__init__()
        self._dice = dice
        zoomed(self.setMinimumHeight, 64)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with smooth_painter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colors.felt))
            painter.drawRoundedRect(box, 10, 10)
            painter.translate(box.center())
            painter.scale(box.height() / 140, box.height() / 140)
            if self._dice:
                left = Cube(QPointF(-52, 10), 72, face_up(3, 16))
                right = Cube(QPointF(52, 16), 72, face_up(4, -13))
                paint_cubes(painter, [left, right])
                return
            painter.setBrush(QColor(theme.colors.gold))
            for at, bar in enumerate(charts.totals(WAYS)):
                height = 16 * bar.hits
                painter.drawRoundedRect(QRectF(22 * at - 119, 48 - height, 18, height), 3, 3)


class Welcome(QWidget):
    """Play or Analyze, with the other modes as links."""

    def __init__(self, go: Callable[[str], None], show_rules: Callable[[], None]) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        for mode, line in (
            ("Play", "Roll the dice yourself, one game at a time."),
            ("Analyze", "Simulate any number of games and see the wins, losses and money."),
        ):
            choice = self.buttons[mode] = button("", partial(go, mode), "choice")
            choice.setAccessibleName(mode)
            choice.setAccessibleDescription(line)
            zoomed(choice.setMinimumSize, 340, 184)
            zoomed(choice.setMaximumSize, 360, 276)
            choice.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
            description = label(line, "lead", wrap=True)
            description.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            # Room for two lines on both cards keeps their titles level, however the words wrap.
            zoomed(description.setFixedHeight, 46)
            words = label(mode, "title", center=True), description
            choice.setLayout(column((_Picture(mode == "Play"), 1), *words, spacing=8, margin=14))
        choices = row(None, *((choice, 9) for choice in self.buttons.values()), None, spacing=24)
        self.rules_button = button("New to craps? Read the rules", show_rules, "link")
        more = []
        for mode, text in (
            ("Table", "Bet at a casino table"),
            ("Strategies", "Test a betting system"),
            ("Real rolls", "Check real rolls"),
            ("Plan", "Plan for a goal"),
        ):
            self.buttons[mode] = button(text, partial(go, mode), "link")
            more.append(self.buttons[mode])
        self.setLayout(
            column(
                None,
                label("What would you like to do?", "hero", center=True),
                (choices, 5),
                row(None, self.rules_button, None),
                None,
                row(None, label("Go further:", "muted"), *more, None),
                spacing=10,
                margin=12,
            )
        )
        self.setFocusProxy(self.buttons["Play"])
