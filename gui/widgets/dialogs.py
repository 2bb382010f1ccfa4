"""Dialogs that never block the event loop. Each gives its answer to a function instead of returning it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QDialog, QMessageBox, QWidget

from core.text.errors import InputError
from gui.theme import theme
from gui.widgets.controls import button, combo, label, shortened, show_text
from gui.widgets.drops import guard_drops
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.folding import Folder
from gui.widgets.layout import Item, Scroller, column, frame, row
from gui.worker import stop_workers

_TITLE_BAR = QSize(16, 40)  # the room that a window's frame takes
_NARROWEST = 360


def pop_up(dialog: QDialog) -> None:
    """Show a dialog without an event loop of its own, and free it when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(dialog.size().boundedTo(dialog.screen().availableSize() - _TITLE_BAR))
    QDialog.open(dialog)  # a print dialog hides this method behind one that takes a receiver
    guard_drops(dialog)


def message_box(parent: QWidget | None, text: str) -> QMessageBox:
    """Make a message box that shows its text as it is, never as markup."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Craps", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def confirm(parent: QWidget, question: str, yes: str, action: Callable[[], object]) -> None:
    """Do something once the user has agreed. Enter cancels."""
    box = message_box(parent, question)
    box.addButton(yes, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    pop_up(box)


class Dialog(QDialog):
    """A dialog with a title, a body that scrolls on a small screen, and buttons that stay in view."""

    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(theme.px(width), theme.px(height))
        self.setMinimumWidth(_NARROWEST)  # or its buttons would widen it past the screen, and never fold
        Folder(self)

    def lay_out(self, body: QWidget, *buttons: Item, beside_title: Sequence[Item] = ()) -> None:
        """Put the body between the title and the buttons. With no buttons given, there is one to close it."""
        heading = row(label(self.windowTitle(), "title"), None, *beside_title)
        holder = body if isinstance(body, QAbstractScrollArea) else Scroller(body)
        foot = row(*buttons) if buttons else row(None, button("Close", self.accept, "primary"))
        self.setLayout(column(heading, (holder, 1), foot, spacing=10, margin=16))

    def done(self, result: int) -> None:
        """Close the dialog, and end any work that it started."""
        stop_workers(self)
        super().done(result)


class TextPrompt(Dialog):
    """Asks for one line. If `use` raises an InputError, it stays open and shows the cause."""

    def __init__(
        self, parent: QWidget, title: str, question: str, text: str, use: Callable[[str], object]
    ) -> None:
        super().__init__(parent, title, 440, 220)
        self._use, self.error = use, error_label()
        self.field = Field(question, str, self.error, text)
        self.field.selectAll()
        done = button("OK", self._confirm, "primary")
        done.setDefault(True)
        body = frame(column(captioned(self.field), self.error, None))
        self.lay_out(body, None, button("Cancel", self.reject), done)
        self.field.setFocus()

    def _confirm(self) -> None:
        try:
            self._use(self.field.text())
        except InputError as error:
            show_text(self.error, str(error))
        else:
            self.accept()


class ChoicePrompt(Dialog):
    """Asks for one choice from a list, and gives that choice's value to `use`."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        question: str,
        choices: Iterable[tuple[str, Any]],
        use: Callable[[Any], object],
    ) -> None:
        super().__init__(parent, title, 460, 200)
        values = list(choices)
        self.choice = combo(question, [(shortened(words, 50), None) for words, _ in values])
        self.accepted.connect(lambda: use(values[self.choice.currentIndex()][1]))
        done = button("OK", self.accept, "primary")
        done.setDefault(True)
        body = frame(column(label(question, "muted", wrap=True), self.choice, None))
        self.lay_out(body, None, button("Cancel", self.reject), done)
        self.choice.setFocus()
