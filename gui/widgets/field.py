"""A field is a line of text that `core` parses, with the cause of any error shown beside it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from core.text.errors import InputError
from gui.widgets.controls import label, restyle, show_text
from gui.widgets.layout import column

T = TypeVar("T")


def error_label() -> QLabel:
    """Make a label for errors, which is hidden until there is one."""
    widget = label("", "error", wrap=True)
    widget.hide()
    return widget


def captioned(widget: QWidget, role: str = "muted") -> QVBoxLayout:
    """Lay a control out under a caption, which is its accessible name."""
    caption = label(widget.accessibleName(), role)
    caption.setBuddy(widget)
    return column(caption, widget, spacing=3)


class Field(QLineEdit, Generic[T]):
    """A text field that reads its value with `parse`. If that refuses it, the label `error` says why."""

    def __init__(
        self, name: str, parse: Callable[[str], T], error: QLabel, text: str = "", hint: str = ""
    ) -> None:
        super().__init__(text)
        self._parse, self._error = parse, error
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.textChanged.connect(self._clear_error)
        self.editingFinished.connect(self._check)

    def _clear_error(self) -> None:
        if self.property("wrong"):
            restyle(self, "wrong", False)
            show_text(self._error, "")

    def _check(self) -> None:
        if self.text():
            try:
                self._parse(self.text())
            except InputError as error:
                self._show_error(error)

    def _show_error(self, error: InputError) -> None:
        restyle(self, "wrong", True)
        show_text(self._error, str(error))

    def value(self) -> T:
        """Return the parsed value. If there is none, take the focus, show why, and raise the InputError."""
        try:
            return self._parse(self.text())
        except InputError as error:
            self.setFocus()
            self._show_error(error)
            raise
