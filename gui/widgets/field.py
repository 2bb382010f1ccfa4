"""Text fields that `core` reads, with the cause of any error beside them."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from core.text.errors import InputError
from gui.widgets.controls import label, restyle, show_text
from gui.widgets.layout import column

T = TypeVar("T")


def error_label() -> QLabel:
    """Hidden until there is one."""
    widget = label("", "error", wrap=True)
    widget.hide()
    return widget


def captioned(widget: QWidget, role: str = "muted") -> QVBoxLayout:
    """A control under its accessible name."""
    caption = label(widget.accessibleName(), role)
    caption.setBuddy(widget)
    return column(caption, widget, spacing=3)


class Field(QLineEdit, Generic[T]):
    """It shows what `parse` refuses in `error`."""

    def __init__(
        self, name: str, parse: Callable[[str], T], error: QLabel, text: str = "", hint: str = ""
    ) -> None:
        super().__init__(text)
        self._parse, self._error = parse, error
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.textChanged.connect(self._forgive)
        self.editingFinished.connect(self._check)

    def _forgive(self) -> None:
        if self.property("wrong"):
            restyle(self, "wrong", False)
            show_text(self._error, "")

    def _check(self) -> None:
        if self.text():
            try:
                self._parse(self.text())
            except InputError as error:
                self._blame(error)

    def _blame(self, error: InputError) -> None:
        restyle(self, "wrong", True)
        show_text(self._error, str(error))

    def value(self) -> T:
        """The value, or an InputError once the field has shown it and taken the focus."""
        try:
            return self._parse(self.text())
        except InputError as error:
            self.setFocus()
            self._blame(error)
            raise
