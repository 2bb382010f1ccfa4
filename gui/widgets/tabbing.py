"""Make Tab follow the layout.

Qt's own order goes by when widgets were made, and skips those before a focus proxy.
"""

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
    """Yield the widgets of a layout and of the layouts inside it, in order."""
    for at in range(layout.count()):
        item = layout.itemAt(at)
        if item and (widget := item.widget()):
            yield widget
        elif item and (inner := item.layout()):
            yield from _laid_out(inner)


def _children(widget: QWidget) -> list[QWidget]:
    """Return the widgets directly inside this one, in the order in which they are read."""
    if isinstance(widget, QTabWidget):
        return list(filter(None, (widget.tabBar(), widget.currentWidget())))
    if (layout := widget.layout()) and not isinstance(widget, QMainWindow):
        return list(_laid_out(layout))
    return [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]


def _stops(widget: QWidget) -> Iterator[QWidget]:
    """Yield the widgets that Tab stops at, from this one down, in order."""
    if isinstance(widget, QMenuBar) or not widget.isVisible() or not widget.isEnabled():
        return
    # The arrow keys move within a group such as the chips.
    unchosen = isinstance(widget, QAbstractButton) and widget.autoExclusive() and not widget.isChecked()
    tabbable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy() and not unchosen
    if tabbable or (widget.hasFocus() and not widget.focusProxy()):
        yield widget
    for child in _children(widget):
        yield from _stops(child)


def tab(window: QWidget, forward: bool) -> None:
    """Move the focus to the next control or the one before, and scroll it into view."""
    stops = list(_stops(window))
    here = QApplication.focusWidget()
    if here in stops:
        step = 1 if forward else -1
        stop = stops[(stops.index(here) + step) % len(stops)]
    else:
        stop = stops[0]
    stop.setFocus(Qt.FocusReason.TabFocusReason)
    for area in window.findChildren(QScrollArea):
        if area.isAncestorOf(stop):
            area.ensureWidgetVisible(stop)
