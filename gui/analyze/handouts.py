"""The button that prints or saves a view's pages for a class, such as a worksheet and its answer key."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from core.report.parts import Report
from gui.widgets.controls import button
from gui.widgets.report.exports import print_report, save_pdf


class Handout(NamedTuple):
    """A page by its `name` in the menu. `stem` is its suggested file name."""

    name: str
    stem: str
    report: Callable[[], Report]


def _add_entries(menu: QMenu, view: QWidget, handout: Handout) -> None:
    name, stem, report = handout
    menu.addAction(f"Print the {name}…", lambda: print_report(view, stem, report()))
    menu.addAction(f"Save the {name} as PDF…", lambda: save_pdf(view, stem, report()))
    menu.addSeparator()


def handouts_button(view: QWidget, text: str, *handouts: Handout) -> QPushButton:
    """Make a button whose menu prints each of these pages, or saves it as a PDF."""
    widget = button(f"{text} ▾")
    widget.setAccessibleName(text)
    menu = QMenu(widget)
    for handout in handouts:
        _add_entries(menu, view, handout)
    widget.setMenu(menu)
    return widget
