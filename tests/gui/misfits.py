"""Find what does not fit in a window: controls that are out of reach, and words that are cut off."""

from unittest.mock import patch

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QTabBar,
    QWidget,
)

SEEN = (QAbstractButton, QAbstractScrollArea, QComboBox, QLabel, QLineEdit, QTabBar)
SLACK = 2  # pixels


def _name(widget):
    words = widget.text() if isinstance(widget, (QLabel, QAbstractButton)) else ""
    return f"{type(widget).__name__} {(words or widget.accessibleName())[:40]!r}"


def _box(widget, within):
    return QRect(widget.mapTo(within, QPoint()), widget.size()).adjusted(SLACK, SLACK, -SLACK, -SLACK)


def _is_cut_off(widget):
    """True if it sticks out of something around it, and no scrolling would bring it in."""
    outer = widget
    while not outer.isWindow():
        outer = outer.parentWidget()
        if any(isinstance(each, QAbstractScrollArea) for each in (outer, outer.parentWidget())):
            return False
        if not outer.rect().contains(_box(widget, outer)):
            return True
    return False


def _is_scrolled_away(widget):
    areas = [area for area in widget.window().findChildren(QScrollArea) if area.isAncestorOf(widget)]
    return any(not area.viewport().rect().contains(_box(widget, area.viewport())) for area in areas)


def _clips_its_words(widget):
    width, height = widget.width() + SLACK, widget.height() + SLACK
    if isinstance(widget, QLabel) and widget.text():
        if widget.wordWrap():
            return width < widget.minimumSizeHint().width() or height < widget.heightForWidth(widget.width())
        # A label's hint keeps the least width that it was given at a larger zoom.
        words = widget.fontMetrics().size(0, widget.text()).width()
        needed = words if widget.minimumWidth() else widget.sizeHint().width()
        return width < needed or height < widget.fontMetrics().ascent()
    if isinstance(widget, (QCheckBox, QRadioButton)):
        return width < widget.sizeHint().width()
    if isinstance(widget, QPushButton):
        words = widget.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, widget.text())
        return bool(widget.text()) and (width < words.width() or height < words.height())
    if isinstance(widget, QLineEdit):
        return height < widget.fontMetrics().height()
    if isinstance(widget, QTabBar):
        return width < widget.sizeHint().width() and not widget.usesScrollButtons()
    return False


def _clipped_paintings(window):
    """Paint the window, and return each text that is wider than the box that it is drawn in."""
    clipped = set()
    draw_text = QPainter.drawText

    def measure_and_draw(painter, box, flags, words):
        if painter.boundingRect(QRectF(box), flags, words).width() > box.width() + SLACK:
            clipped.add(words)
        draw_text(painter, box, flags, words)

    def draw(painter, *arguments):
        is_in_a_box = len(arguments) == 3 and isinstance(arguments[0], QRect | QRectF)
        (measure_and_draw if is_in_a_box else draw_text)(painter, *arguments)

    with patch.object(QPainter, "drawText", draw):
        window.grab()
    return sorted(clipped)


def misfits(window, *, may_scroll_sideways=False, may_scroll_to_main_button=False):
    """Yield a line for each fault in this window or dialog."""
    for words in _clipped_paintings(window):
        yield f"The painted text {words[:40]!r} is wider than its box"
    for widget in window.findChildren(QWidget):
        if not isinstance(widget, SEEN) or not widget.isVisible() or widget.window() is not window:
            continue
        if min(widget.width(), widget.height()) > 2 * SLACK and _is_cut_off(widget):
            yield f"{_name(widget)} is cut off"
        if _clips_its_words(widget):
            yield f"{_name(widget)} clips its words"
        is_wide = isinstance(widget, QScrollArea) and widget.horizontalScrollBar().maximum() > 0
        if is_wide and not (may_scroll_sideways and widget.horizontalScrollBar().isVisible()):
            yield f"{_name(widget.widget())} is wider than its room"
        is_main = widget.property("role") in ("primary", "roll")
        if is_main and not may_scroll_to_main_button and _is_scrolled_away(widget):
            yield f"{_name(widget)} has to be scrolled to"
