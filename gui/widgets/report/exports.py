"""Take a result out of the window: to a printer, or as a PDF, CSV or JSON file."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QIODevice
from PySide6.QtGui import QPagedPaintDevice
from PySide6.QtWidgets import QDialog, QMessageBox, QPushButton, QWidget

from core.report.data import as_json, as_rows
from core.report.parts import Report
from core.text.export import csv_bytes, json_text
from gui.widgets.commands import Command, offer
from gui.widgets.controls import menu_button
from gui.widgets.dialogs import message_box, pop_up
from gui.widgets.files import bytes_of, export, export_on_a_thread
from gui.widgets.paper import local_paper, pdf_writer
from gui.widgets.report.pages import Charts, Pages, Printout, title_of

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

Layout = Callable[[Report, QPagedPaintDevice], Printout]  # a way to set a report on paper


def _write_pdf(report: Report, layout: Layout, device: QIODevice) -> None:
    pages = layout(report, pdf_writer(device, title_of(report)))
    pages.print(pages.numbers)


def _print(widget: QWidget, report: Report, layout: Layout, printer: "QPrinter") -> None:
    """Print the pages that the dialog asked for, in its order and as many times as it said."""
    pages = layout(report, printer)
    chosen = printer.pageRanges()
    numbers = [number for number in pages.numbers if chosen.isEmpty() or chosen.contains(number)]
    if printer.pageOrder() == printer.PageOrder.LastPageFirst:
        numbers.reverse()
    if not printer.supportsMultipleCopies():
        numbers *= printer.copyCount()
    if not numbers:
        pop_up(message_box(widget, f"Nothing was printed: the report ends at page {len(pages.numbers)}."))
    elif not pages.print(numbers):
        pop_up(message_box(widget, "The printer did not take the report. You can save it as a PDF instead."))


def save_pdf(widget: QWidget, stem: str, report: Report, layout: Layout = Pages) -> None:
    """Ask where to save a report as a PDF. `stem` is the suggested file name, without its suffix."""
    export(widget, stem, {"pdf": lambda: bytes_of(partial(_write_pdf, report, layout))})


def print_report(widget: QWidget, stem: str, report: Report, layout: Layout = Pages) -> None:
    """Open the print dialog, or offer a PDF if there is no printer."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

    # With no printer, the system's dialog is an error on Windows and does not open on macOS.
    if not QPrinterInfo.availablePrinterNames():
        box = message_box(widget, "No printer was found. You can save this as a PDF, and print it elsewhere.")
        save = box.addButton("Save as PDF", QMessageBox.ButtonRole.AcceptRole)
        box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(save)
        box.accepted.connect(lambda: save_pdf(widget, stem, report, layout))
        pop_up(box)
        return

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title_of(report))
    if not printer.printerName():  # a real printer knows what paper it holds
        printer.setPageSize(local_paper())

    def print_if_accepted(answer: int) -> None:
        if answer == QDialog.DialogCode.Accepted:
            _print(widget, report, layout, printer)

    dialog = QPrintDialog(printer, widget.window())
    dialog.finished.connect(print_if_accepted)
    pop_up(dialog)


def offer_paper(
    widget: QWidget, stem: str, report: Callable[[], Report], charts: Callable[[], Charts] = tuple
) -> None:
    """Let the menus print a report with these charts, or save it as a PDF, while this widget is in view."""
    offer(
        widget, Command.SAVE_REPORT, lambda: save_pdf(widget, stem, report(), partial(Pages, charts=charts()))
    )
    offer(
        widget, Command.PRINT, lambda: print_report(widget, stem, report(), partial(Pages, charts=charts()))
    )


def save_csv(widget: QWidget, stem: str, report: Callable[[], Report]) -> None:
    """Ask where to save a report as CSV."""
    saved = report()
    export_on_a_thread(widget, stem, "csv", lambda: csv_bytes(as_rows(saved)))


def _save_json(widget: QWidget, stem: str, report: Callable[[], Report]) -> None:
    saved = report()
    export_on_a_thread(widget, stem, "json", lambda: json_text(as_json(saved)).encode())


def offer_data(widget: QWidget, stem: str, report: Callable[[], Report]) -> None:
    """Let the menus save a report as CSV or JSON, while this widget is in view."""
    offer(widget, Command.EXPORT_CSV, lambda: save_csv(widget, stem, report))
    offer(widget, Command.EXPORT_JSON, lambda: _save_json(widget, stem, report))


def offer_exports(
    widget: QWidget, stem: str, report: Callable[[], Report], charts: Callable[[], Charts] = tuple
) -> None:
    """Offer a report in every format. `stem` is the suggested file name, without its suffix."""
    offer_data(widget, stem, report)
    offer_paper(widget, stem, report, charts)


def export_button(*more: Command) -> QPushButton:
    """Make the button that lists each way of taking a result out of the window, and any `more` ways."""
    commands = (
        Command.SAVE_REPORT,
        Command.PRINT,
        Command.SAVE_CHART,
        None,
        Command.EXPORT_CSV,
        Command.EXPORT_JSON,
    )
    return menu_button("Export", *commands, *more)
