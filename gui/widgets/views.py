"""A mode that shows one of several views at a time."""

from PySide6.QtWidgets import QStackedLayout, QWidget


class Views(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._stack = QStackedLayout(self)

    @property
    def current(self) -> QWidget | None:
        return self._stack.currentWidget()

    def turn_to(self, view: QWidget) -> None:
        if self._stack.indexOf(view) < 0:
            self._stack.addWidget(view)
        self._stack.setCurrentWidget(view)
        self.setFocusProxy(view)
        # A run that ends behind another mode must not take the keyboard from it.
        if self.isVisible():
            view.setFocus()
