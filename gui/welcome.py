"""The first screen asks what the user would like to do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gui.mode_pictures import PICTURE_HEIGHT, Painting
from gui.modes import MODES, Mode
from gui.page import Page
from gui.theme import theme, zoomed
from gui.widgets.controls import button, label
from gui.widgets.layout import column, row
from gui.widgets.painting import smooth_painter


class _FeltStrip(QWidget):
    """A strip of felt with a mode's picture on it."""

    def __init__(self, painting: Painting) -> None:
        super().__init__()
        self._painting = painting
        zoomed(self.setMinimumHeight, 64)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        scale = box.height() / PICTURE_HEIGHT
        with smooth_painter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colors.felt))
            painter.drawRoundedRect(box, 10, 10)
            painter.translate(box.center())
            painter.scale(scale, scale)
            self._painting(painter)


def _large_card(mode: Mode[Page], painting: Painting, action: Callable[[], object]) -> QPushButton:
    """Make a button that shows a mode's picture over its title and its description."""
    choice = button("", action, "choice")
    choice.setAccessibleName(mode.title)
    choice.setAccessibleDescription(mode.welcome)
    zoomed(choice.setMinimumSize, 310, 184)
    zoomed(choice.setMaximumSize, 360, 276)
    choice.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    description = label(mode.welcome, "lead", wrap=True)
    description.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
    # Room for two lines on both cards keeps their titles level, however the words wrap.
    zoomed(description.setFixedHeight, 46)
    title = label(mode.title, "title", center=True)
    choice.setLayout(column((_FeltStrip(painting), 1), title, description, spacing=8, margin=14))
    return choice


class Welcome(QWidget):
    """It offers the main modes as large cards, and the others as links. `buttons` has each by its title."""

    def __init__(
        self,
        go: Callable[[Mode[Page]], object],
        show_rules: Callable[[], None],
        check_a_program: Callable[[], None],
    ) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        cards = []
        links = []
        for mode in MODES:
            if mode.picture:
                choice = _large_card(mode, mode.picture, partial(go, mode))
                cards.append((choice, 9))
            else:
                choice = button(mode.welcome, partial(go, mode), "link")
                links.append(choice)
            self.buttons[mode.title] = choice
        self.rules_button = button("New to craps? Read the rules", show_rules, "link")
        self.check_button = button("Homework? Check a program", check_a_program, "link")
        self.setLayout(
            column(
                None,
                label("What would you like to do?", "hero", center=True),
                (row(None, *cards, None, spacing=24), 5),
                row(None, self.rules_button, self.check_button, None, spacing=24),
                None,
                row(None, label("Go further:", "muted"), *links, None),
                spacing=10,
                margin=12,
            )
        )
        self.setFocusProxy(self.buttons[MODES[0].title])
