"""Take the lesson out of the window: as a worksheet, as its answer key, or as figures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from core.analysis.lessons.report import report_of
from core.analysis.lessons.worksheet import worksheet
from core.analysis.result import Analysis
from core.report.parts import Report
from gui.widgets.commands import Command, action_for
from gui.widgets.controls import button
from gui.widgets.report.exports import offer_data, offer_paper


def _offering(view: QWidget, stem: str, report: Callable[[], Report]) -> QWidget:
    """Return a widget in the view that offers this report, and takes up no room."""
    widget = QWidget(view)
    widget.setGeometry(-1, -1, 1, 1)
    offer_paper(widget, stem, report)
    return widget


def worksheet_button(view: QWidget, analysis: Callable[[], Analysis]) -> QPushButton:
    """Make the button that lists what `view` can hand out. The window's own Print gives the worksheet."""

    # A report is offered while its widget is visible, so each page has an empty widget to stand for it.
    blanks = _offering(view, "craps-worksheet", lambda: worksheet(analysis(), False))
    answers = _offering(view, "craps-answer-key", lambda: worksheet(analysis(), True))

    def put_on_offer(key: bool) -> None:
        blanks.setVisible(not key)
        answers.setVisible(key)

    def carry_out(command: Command, key: bool, _checked: bool = False) -> None:
        put_on_offer(key)
        action = action_for(view.window(), command)
        put_on_offer(False)
        if action:
            action()

    put_on_offer(False)
    offer_data(view, "craps-working", lambda: report_of(analysis()))
    widget = button("Worksheet ▾")
    widget.setAccessibleName("Worksheet")
    menu = QMenu(widget)
    for name, key in (("worksheet", False), ("answer key", True)):
        menu.addAction(f"Print the {name}…").triggered.connect(partial(carry_out, Command.PRINT, key))
        save = menu.addAction(f"Save the {name} as PDF…")
        save.triggered.connect(partial(carry_out, Command.SAVE_REPORT, key))
        menu.addSeparator()
    menu.addAction("Save the figures as CSV…").triggered.connect(
        partial(carry_out, Command.EXPORT_CSV, False)
    )
    widget.setMenu(menu)
    return widget
