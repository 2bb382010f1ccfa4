"""A result's seed, kept out of the way until someone wants the same games again."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QTabWidget

from gui.widgets.controls import label


def seed_label(charts: QTabWidget) -> QLabel:
    """Put a small label, whose text can be copied, in the corner of a result's charts."""
    widget = label("", "small")
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setToolTip("The same seed gives the same games again.")
    widget.setMargin(4)
    charts.setCornerWidget(widget)
    return widget
