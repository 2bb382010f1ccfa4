"""Tab follows the layout. Qt's own order goes by age, and skips the widgets before a focus proxy."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLayout,
    QMainWindow,
    QMenuBar,
    QScrollArea,
    QTabWidget,
    QWidget,
)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for at in range(layout.count()):
        item = layout.itemAt(at)
        if item and (widget := item.widget()):
            yield widget
        elif item and (inner := item.layout()):
            yield from _laid_out(inner)


def _children(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QTabWidget):
        return list(filter(None, (widget.tabBar(), widget.currentWidget())))
    if (layout := widget.layout()) and not isinstance(widget, QMainWindow):
        return list(_laid_out(layout))
    return [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if isinstance(widget, QMenuBar) or not widget.isVisible() or not widget.isEnabled():
        return
    # The arrow keys move within a group such as the chips.
    aside = isinstance(widget, QAbstractButton) and widget.autoExclusive() and not widget.isChecked()
    tabbable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy() and not aside
    if tabbable or (widget.hasFocus() and not widget.focusProxy()):
        yield widget
    for child in _children(widget):
        yield from _stops(child)


def tab(window: QWidget, forward: bool) -> None:
    """Move the focus on, or back."""
    stops, here = list(_stops(window)), QApplication.focusWidget()
    at = stops.index(here) + (1 if forward else -1) if here in stops else 0
    stop = stops[at % len(stops)]
    stop.setFocus(Qt.FocusReason.TabFocusReason)
    for area in window.findChildren(QScrollArea):
        if area.isAncestorOf(stop):
            area.ensureWidgetVisible(stop)
