"""Make labels, buttons and figures in the app's style.

A widget's `role` is the name by which the style sheet, resources/theme.qss, picks its look.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLabel,
    QPushButton,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from core.text.formatting import MINUS, money
from gui.widgets.commands import Command, CommandMenu, offer
from gui.widgets.layout import Item, card, column, frame
from gui.widgets.painting import CENTER

# Both of these characters are invisible.
_MAY_BREAK = "\u200b"
_NO_BREAK = "\u2060"


class _Paragraph(QLabel):
    """A label that wraps its text, even inside a word that would not fit a line of its own."""

    def setText(self, text: str) -> None:
        if self.textFormat() == Qt.TextFormat.PlainText:
            text = re.sub(r"\S{24,}", lambda word: _MAY_BREAK.join(textwrap.wrap(word[0], 8)), text)
        super().setText(with_signs_joined(text))


def with_signs_joined(text: str) -> str:
    """Tie each sign to its dollars. Left alone, Qt can break a line between them."""
    return re.sub(rf"(?<=[+{MINUS}])(?=\$)", _NO_BREAK, text)


def shortened(text: str, most: int = 24) -> str:
    """Cut a long name in the middle, for places that cannot wrap. Its end often tells two names apart.

    The cut keeps clear of numbers, since "in…5 hours" would misstate "in 2.5 hours".
    """
    if len(text) <= most:
        return text
    last_half = text[-(most // 2) :]
    first_word, _, other_words = last_half.partition(" ")
    end = other_words or first_word
    start = text[: most - len(end) - 1].rstrip("$0123456789.,")
    return f"{start}…{end}"


def qt_length(text: str) -> int:
    """Return the length of a text as Qt counts it: in UTF-16, where an emoji takes two places."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def label(text: str = "", role: str = "", *, wrap: bool = False, center: bool = False) -> QLabel:
    """Make a label of plain text, in the style that `role` names."""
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
    text: str, action: Callable[[], object] | None = None, role: str = "", command: Command | None = None
) -> QPushButton:
    """Make a button that calls `action`. With a `command`, the menus and its key press the button too."""
    widget = QPushButton(text)
    widget.setProperty("role", role)
    _style_button(widget, action)
    if command:
        offer(widget, command, widget.click)
        widget.setToolTip(command.key_name)
    if command and command.has_plain_key and command is not Command.ROLL:  # Space must press any button
        QShortcut(command.keys[0], widget, widget.click)
    return widget


def back_button(where: str, action: Callable[[], object]) -> QPushButton:
    """Make the button that leads back to `where`. Esc presses it too."""
    return button(f"‹ {where}", action, command=Command.BACK)


def stop_button(action: Callable[[], object], role: str = "") -> QPushButton:
    """Make the button that stops work. While it is in view, Esc presses it and not a Back button."""
    widget = button("Stop", action, role, Command.STOP)
    _EscapeClaim(widget)
    return widget


class _EscapeClaim(QObject):
    """Takes Esc for a button while that is in view. Given two shortcuts for a key, Qt would obey neither."""

    def __init__(self, claimant: QPushButton) -> None:
        super().__init__(claimant)
        self._claimant = claimant
        claimant.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Show and watched is self._claimant:
            self._claimant.window().installEventFilter(self)
        elif kind == QEvent.Type.Hide and watched is self._claimant:
            self._claimant.window().removeEventFilter(self)
        elif kind == QEvent.Type.ShortcutOverride and _is_escape(event):
            event.accept()
            self._claimant.click()
            return True
        return False


def _is_escape(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape


def long_button(text: str, action: Callable[[], object], note: str = "") -> QPushButton:
    """Make a button whose words wrap, with a note under them."""
    widget = _LongButton()
    widget.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
    _style_button(widget, action)
    widget.setAccessibleName(text)
    widget.setAccessibleDescription(note)
    notes = [label(note, "small", wrap=True)] if note else []
    widget.setLayout(column(label(text, wrap=True), *notes, spacing=1, margin=6))
    return widget


class _LongButton(QPushButton):
    """A button as large as its layout, where a plain button would go by its own text."""

    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)

    def minimumSizeHint(self) -> QSize:
        return QWidget.minimumSizeHint(self)


def _style_button(widget: QPushButton, action: Callable[[], object] | None) -> None:
    widget.setAutoDefault(True)  # so that Enter presses it
    # A click leaves the focus where it was, so that Space goes on rolling.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        widget.clicked.connect(lambda: action())


def menu_button(text: str, *commands: Command | None) -> QPushButton:
    """Make a button that opens a menu of these commands."""
    widget = button(f"{text} ▾")
    widget.setAccessibleName(text)
    widget.setMenu(CommandMenu(widget, text, *commands))
    return widget


def combo(name: str, choices: Iterable[tuple[str, object]] = ()) -> QComboBox:
    """Make a drop-down list. Each choice is a pair of its words and its value."""
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setMaxVisibleItems(16)
    for text, value in choices:
        widget.addItem(text, value)
    return widget


def tabs(name: str, pages: Mapping[str, QWidget], gap: int = 0) -> QTabWidget:
    """Make a tab for each titled page. `gap` is the room between the tabs and a page, in pixels."""
    widget = QTabWidget()
    widget.setAccessibleName(name)
    widget.tabBar().setAccessibleName(name)
    widget.tabBar().setUsesScrollButtons(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for title, page in pages.items():
        if gap:
            holder = column(page)
            holder.setContentsMargins(0, gap, 0, 0)
            page = frame(holder)
        widget.addTab(page, title)
    return widget


def invitation(title: str, text: str, *below: Item) -> QFrame:
    """Make the card that stands in a result's place until there is one."""
    words = label(text, "lead", wrap=True, center=True)
    return card(None, label(title, "title", center=True), words, *below, None, spacing=14, margin=48)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def show_text(widget: QLabel, text: str) -> None:
    """Set a label's text, and hide the label while it has nothing to say."""
    widget.setText(text)
    widget.setVisible(bool(text))


def tone_of(amount: float) -> str:
    """Return "gain" or "loss", the name of this amount's colour, or an empty text for zero."""
    if not amount:
        return ""
    return "gain" if amount > 0 else "loss"


class Stat(QWidget):
    """One figure under its name."""

    def __init__(self, name: str, role: str = "figure") -> None:
        super().__init__()
        self.name, self.value = label(name, "muted"), label("", role)
        self.setLayout(column(self.name, self.value, spacing=1))

    def show_value(self, text: str, tone: str = "") -> None:
        """Show this figure, in the colour that `tone` names: "gain", "loss" or none."""
        self.value.setText(text)
        self.value.setAccessibleName(f"{self.name.text()}: {text}")
        restyle(self.value, "tone", tone)

    def show_net(self, cents: int) -> None:
        """Show a gain or a loss, with its sign and its colour."""
        self.show_value(money(cents, sign=True), tone_of(cents))
