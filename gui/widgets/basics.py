"""Labels, buttons, cards and layouts in the app's style."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from core.text import MINUS, money

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout
Item = Part | tuple[Part, int] | None  # with a stretch factor; None is a spring

CENTER = Qt.AlignmentFlag.AlignCenter
MARGIN = 12


class _Paragraph(QLabel):
    def setText(self, text: str) -> None:
        # Left alone, a line can break between a minus sign and its dollars.
        super().setText(re.sub(rf"(?<=[+{MINUS}])(?=\$)", "\u2060", text))


def label(text: str = "", role: str = "", *, wrap: bool = False, center: bool = False) -> QLabel:
    widget = _Paragraph() if wrap else QLabel()
    # Names from users' files must never be read as markup.
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if center:
        widget.setAlignment(CENTER)
    return widget


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", key: str = ""
) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(True)  # so that Enter presses it
    # A click leaves the focus where it was, so that Space goes on rolling.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        widget.clicked.connect(lambda: action())
    if key:
        # The button's own shortcut would act only after an animation, and out of turn.
        QShortcut(key, widget, widget.click)
        widget.setToolTip(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText))
    return widget


def combo(name: str, choices: Iterable[tuple[str, object]] = ()) -> QComboBox:
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setMaxVisibleItems(16)
    for text, value in choices:
        widget.addItem(text, value)
    return widget


def tabs(name: str, pages: dict[str, QWidget]) -> QTabWidget:
    widget = QTabWidget()
    widget.setAccessibleName(name)
    widget.tabBar().setAccessibleName(name)
    widget.tabBar().setUsesScrollButtons(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for title, page in pages.items():
        widget.addTab(page, title)
    return widget


def _filled(box: Box, items: Iterable[Item], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def frame(layout: QLayout, role: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def card(*items: Item, spacing: int = 6, margin: int = MARGIN) -> QFrame:
    return frame(column(*items, spacing=spacing, margin=margin), "card")


def scrolled(layout: QLayout, name: str) -> QScrollArea:
    area = QScrollArea()
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout))
    return area


def invitation(title: str, text: str, *below: Item) -> QFrame:
    """What stands where a result will be."""
    words = label(text, "lead", wrap=True, center=True)
    return card(None, label(title, "title", center=True), words, *below, None, spacing=14, margin=48)


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def show_text(widget: QLabel, text: str) -> None:
    """A label that takes no room while it has nothing to say."""
    widget.setText(text)
    widget.setVisible(bool(text))


def tone_of(amount: float) -> str:
    return "gain" if amount > 0 else "loss" if amount < 0 else ""


def sized(font: QFont, pixels: float, *, bold: bool = True) -> QFont:
    font = QFont(font)
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    return font


def pop_up(dialog: QDialog) -> None:
    """Show a dialog without an event loop of its own, and free it when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def message_box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Craps", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def confirm(parent: QWidget, question: str, yes: str, action: Callable[[], object]) -> None:
    box = message_box(parent, question)
    box.addButton(yes, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    pop_up(box)


class Stat(QWidget):
    """A figure under its name."""

    def __init__(self, name: str, role: str = "figure") -> None:
        super().__init__()
        self._name = name
        self.value = label("", role)
        self.setLayout(column(label(name, "muted"), self.value, spacing=1))

    def show_value(self, text: str, tone: str = "") -> None:
        self.value.setText(text)
        self.value.setAccessibleName(f"{self._name}: {text}")
        restyle(self.value, "tone", tone)

    def show_net(self, cents: int) -> None:
        self.show_value(money(cents, sign=True), tone_of(cents))
