"""A mode has several views, such as a form, a run bar and a result, and shows one at a time."""

from PySide6.QtWidgets import QStackedLayout, QWidget

from gui.widgets.layout import Scroller


class Views(QWidget):
    """Shows one view at a time. Each scrolls where the window is too small for it."""

    def __init__(self) -> None:
        super().__init__()
        self._stack = QStackedLayout(self)
        self._holders: dict[QWidget, QWidget] = {}
        self.current: QWidget | None = None

    def adopt(self, view: QWidget) -> None:
        """Take a view in without showing it, so that its work is stopped when the window closes."""
        if view not in self._holders:
            self._holders[view] = view if isinstance(view, Views) else Scroller(view)
            self._stack.addWidget(self._holders[view])

    def bring_forward(self, view: QWidget) -> None:
        """Show this view in place of the last."""
        self.adopt(view)
        self.current = view
        self._stack.setCurrentWidget(self._holders[view])
        self.setFocusProxy(view)

    def turn_to(self, view: QWidget) -> None:
        """Show this view, and give it the keyboard."""
        self.bring_forward(view)
        # A run that ends behind another mode must not take the keyboard from it.
        if self.isVisible():
            view.setFocus()
