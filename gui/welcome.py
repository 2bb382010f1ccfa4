"""The first screen, and the rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from core.analysis import charts
from core.dice import WAYS
from core.narration import RULES
from gui.theme import theme
from gui.widgets.basics import button, column, label, row
from gui.widgets.dice import paint_die
from gui.widgets.painting import smooth_painter


class _Picture(QWidget):
    """A strip of felt with two dice on it, or with the shape of their totals."""

    def __init__(self, dice: bool) -> None:
        super().__init__()
        self._dice = dice
        self.setFixedHeight(140)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with smooth_painter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colors.felt))
            painter.drawRoundedRect(box, 10, 10)
            if self._dice:
                paint_die(painter, box.center() - QPointF(50, 2), 78, 3, -12)
                paint_die(painter, box.center() + QPointF(50, 2), 78, 4, 9)
                return
            painter.setBrush(QColor(theme.colors.gold))
            for at, bar in enumerate(charts.totals(WAYS)):
                height = 16 * bar.hits
                painter.drawRoundedRect(
                    QRectF(box.center().x() - 119 + 22 * at, 118 - height, 18, height), 3, 3
                )


class Welcome(QWidget):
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
            choice.setFixedSize(360, 276)
            words = label(mode, "title", center=True), label(line, "lead", wrap=True, center=True)
            choice.setLayout(column(_Picture(mode == "Play"), *words, None, spacing=12, margin=16))
        choices = row(None, *self.buttons.values(), None, spacing=24)
        self.rules_button = button("New to craps? Read the rules", show_rules, "link")
        more = []
        for mode, text in (
            ("Table", "Bet at a casino table"),
            ("Strategies", "Test a betting system"),
            ("Real rolls", "Check real rolls"),
        ):
            self.buttons[mode] = button(text, partial(go, mode), "link")
            more.append(self.buttons[mode])
        self.setLayout(
            column(
                None,
                label("What would you like to do?", "hero", center=True),
                choices,
                row(None, self.rules_button, None),
                None,
                row(None, label("Go further:", "muted"), *more, None),
                spacing=22,
                margin=20,
            )
        )
        self.setFocusProxy(self.buttons["Play"])


class RulesDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The rules of craps")
        self.setFixedWidth(560)
        rules = [column(label(title, "heading"), label(text, wrap=True), spacing=3) for title, text in RULES]
        done = row(None, button("Got it", self.accept, "primary"))
        self.setLayout(column(label("The rules of craps", "title"), *rules, done, spacing=14, margin=24))
        self.setFixedHeight(self.heightForWidth(self.width()))
