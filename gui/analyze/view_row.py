"""The row of buttons that stands above every view of Analyze, and leads to each."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from gui.widgets.controls import button
from gui.widgets.layout import row


class ViewRow(QWidget):
    """A button for each view, by its title. `beside` stands at the far end."""

    def __init__(self, views: Mapping[str, Callable[[], object]], beside: QWidget) -> None:
        super().__init__()
        self.buttons = {title: button(title, show, "view") for title, show in views.items()}
        for choice in self.buttons.values():
            choice.setCheckable(True)
        layout = row(*self.buttons.values(), None, beside, spacing=4)
        layout.setContentsMargins(8, 6, 8, 0)
        self.setLayout(layout)

    def mark(self, title: str) -> None:
        """Mark the view that is on show."""
        for name, choice in self.buttons.items():
            choice.setChecked(name == title)
