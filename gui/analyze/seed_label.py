"""A result's seed, kept out of the way until someone wants the same games again."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QTabWidget

from gui.widgets.controls import label

_REPEATS = "The same seed gives the same games again."
_DOES_NOT_REPEAT = "An earlier version of Craps played these games, and no seed gives them again."


def seed_label(charts: QTabWidget) -> QLabel:
    """Put a small label, whose text can be copied, in the corner of a result's charts."""
    widget = label("", "small")
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setToolTip(_REPEATS)
    widget.setMargin(4)
    charts.setCornerWidget(widget)
    return widget


def show_seed(widget: QLabel, seed: int | None) -> None:
    """Show a run's seed in its `seed_label`, or say why it has none."""
    widget.setText("From an earlier version" if seed is None else f"Seed {seed}")
    widget.setToolTip(_DOES_NOT_REPEAT if seed is None else _REPEATS)
