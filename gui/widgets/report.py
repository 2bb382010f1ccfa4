"""A result on paper: its inputs, its words, its tables and its charts."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QIODevice, QSizeF, QUrl
from PySide6.QtGui import QFont, QPagedPaintDevice, QTextDocument
from PySide6.QtWidgets import QDialog, QMessageBox, QPushButton, QWidget

from core.export import csv_bytes, json_text
from core.version import VERSION
from gui.widgets.chart import Chart
from gui.widgets.commands import Command, offer
from gui.widgets.controls import menu_button
from gui.widgets.dialogs import message_box, pop_up
from gui.widgets.files import bytes_of, export
from gui.widgets.painting import sized
from gui.widgets.paper import local_paper, pdf_writer

Rows = Sequence[Sequence[str]]  # the first is the headings

ReportPart = str | Rows | Chart


class Report(NamedTuple):
    """`inputs` is all that it takes to get the same result again."""

    title: str
    inputs: str
    parts: Sequence[ReportPart]


def _table(rows: Rows) -> str:
    def cells(texts: Sequence[str], tag: str) -> str:
        return "".join(f'<{tag} align="left">{escape(text)}</{tag}>' for text in texts).replace("\n", "<br>")

    body = "".join(f"<tr>{cells(texts, 'td')}</tr>" for texts in rows[1:])
    style = 'width="100%" border="1" cellpadding="4" style="border-collapse:collapse; border-color:#bbb"'
    return f"<table {style}><thead><tr>{cells(rows[0], 'th')}</tr></thead>{body}</table><br>"


def _print(report: Report, paper: QPagedPaintDevice) -> None:
    document = QTextDocument()
    document.setDefaultFont(sized(QFont(), 12, bold=False))
    html = [f"<h1>{escape(report.title)}</h1><p>{escape(report.inputs)}</p>"]
    for at, part in enumerate(report.parts):
        if isinstance(part, Chart):
            image = part.picture(part.accessibleName()).image()
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"chart{at}"), image)
            html.append(f'<p><img src="chart{at}" width="620"></p>')
        else:
            html.append(f"<p>{escape(part)}</p>" if isinstance(part, str) else _table(part))
    html.append(f'<p style="color:#666">Craps {VERSION}, {time.strftime("%Y-%m-%d")}</p>')
    document.setHtml("".join(html))
    # Laid out at a fixed width, and scaled to the paper: screens and printers then agree.
    document.setDocumentMargin(40)
    document.setPageSize(QSizeF(720, 720 * paper.height() / paper.width()))
    document.print_(paper)


def _write_pdf(report: Report, device: QIODevice) -> None:
    _print(report, pdf_writer(device, report.title))


def _ask_printer(widget: QWidget, report: Report, save_pdf: Callable[[], None]) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

    # With no printer, the system's dialog is an error on Windows and does not open on macOS.
    if not QPrinterInfo.availablePrinterNames():
        box = message_box(widget, "No printer was found. You can save this as a PDF, and print it elsewhere.")
        save = box.addButton("Save as PDF", QMessageBox.ButtonRole.AcceptRole)
        box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(save)
        box.accepted.connect(save_pdf)
        pop_up(box)
        return

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(report.title)
    if not printer.printerName():  # a real printer knows what paper it holds
        printer.setPageSize(local_paper())

    def print_if_accepted(answer: int) -> None:
        if answer == QDialog.DialogCode.Accepted:
            _print(report, printer)

    dialog = QPrintDialog(printer, widget.window())
    dialog.finished.connect(print_if_accepted)
    pop_up(dialog)


def offer_report(widget: QWidget, stem: str, report: Callable[[], Report]) -> None:
    """While this widget is in view, its report can be printed or saved as a PDF."""

    def pdf() -> bytes:
        return bytes_of(partial(_write_pdf, report()))

    def save_pdf() -> None:
        export(widget, stem, {"pdf": pdf})

    offer(widget, Command.SAVE_REPORT, save_pdf)
    offer(widget, Command.PRINT, lambda: _ask_printer(widget, report(), save_pdf))


def offer_data(
    widget: QWidget,
    stem: str,
    rows: Callable[[], Iterable[Sequence[object]]] | None,
    document: Callable[[], object] | None,
) -> None:
    """While this widget is in view, its figures can be saved as CSV and as JSON."""
    if rows:
        offer(widget, Command.EXPORT_CSV, lambda: export(widget, stem, {"csv": lambda: csv_bytes(rows())}))
    if document:
        as_json = {"json": lambda: json_text(document()).encode()}
        offer(widget, Command.EXPORT_JSON, lambda: export(widget, stem, as_json))


def export_button() -> QPushButton:
    """Lists each way of taking a result out of the window."""
    commands = (
        Command.SAVE_REPORT,
        Command.PRINT,
        Command.SAVE_CHART,
        None,
        Command.EXPORT_CSV,
        Command.EXPORT_JSON,
    )
    return menu_button("Export", *commands)
