"""Set a report on pages: its title, words, grids of figures and charts, and a numbered foot."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import QColor, QFont, QPagedPaintDevice, QPainter, QTextDocument, QTextTable

from core.report.parts import Report
from core.report.tables import Table, lead_of, on_paper, rest_of
from core.version import VERSION
from gui.theme import LIGHT
from gui.widgets.chart import Chart
from gui.widgets.painting import sized

Rows = Sequence[Sequence[str]]  # the first is the headings


@dataclass(frozen=True)
class ChartRow:
    """Charts that share the width of a page."""

    charts: Sequence[Chart]


Charts = Sequence[Chart | ChartRow]
ReportPart = str | Rows | Chart | ChartRow

# Pages are set at one width and scaled to the paper, so that screens and printers agree.
_TEXT_WIDTH = 760
_MARGIN = 48
_FOOT_HEIGHT = 26
_CHART_HEIGHT = 260
_CELL_PADDING = 4
_MOST_PAGES_TIDIED = 20  # each row that is kept whole lays the document out again
_CHART_SHARPNESS = 3  # about 300 dots an inch


class Printed(NamedTuple):
    """A report is a result to be printed. `inputs` says all that it takes to get the same result again."""

    title: str
    inputs: str
    parts: Sequence[ReportPart]


def _parts(report: Report, charts: Charts = ()) -> Iterator[ReportPart]:
    report = on_paper(report)
    for part in (*lead_of(report), *charts, *rest_of(report)):
        yield [part.headings, *part.rows] if isinstance(part, Table) else part
    if report.listing:
        yield report.listing
    for section in report.all_sections:
        yield _Heading(section.title)
        if section.terms.words:
            yield section.terms.words
        yield from _parts(section)


def printed(report: Report, charts: Charts = ()) -> Printed:
    """Return a report with these charts after its figures."""
    return Printed(f"Craps: {report.title}", report.terms.words, list(_parts(report, charts)))


class _Heading(str):
    """The title of a section."""


def _as_html(words: str) -> str:
    return escape(words).replace("\n", "<br>")


def _grid_row(texts: Sequence[str], tag: str, style: str) -> str:
    cells = [f'<{tag} align="left" style="{style}">{_as_html(text)}</{tag}>' for text in texts]
    return f"<tr>{''.join(cells)}</tr>"


def _grid(rows: Rows) -> str:
    headings = _grid_row(rows[0], "th", f"background-color:{LIGHT.wash}")
    body = [_grid_row(texts, "td", f"border-bottom:1px solid {LIGHT.line}") for texts in rows[1:]]
    style = "border-collapse:collapse; margin-top:14px; margin-bottom:10px; font-size:12px"
    content = f"<thead>{headings}</thead>{''.join(body)}"
    return f'<table width="100%" cellpadding="{_CELL_PADDING}" style="{style}">{content}</table>'


def _keep_rows_whole(table: QTextTable) -> None:
    """Push a row that would be cut in two onto the next page, by padding the row above it.

    Qt has no setting for this, and a page break in a cell leaves a blank page.
    """
    layout, page_height = table.document().documentLayout(), table.document().pageSize().height()
    columns = range(table.columns())
    for row in range(1, table.rows()):
        blocks = [table.cellAt(row, column).firstCursorPosition().block() for column in columns]
        tallest = max(map(layout.blockBoundingRect, blocks), key=QRectF.height)
        room = page_height - tallest.top() % page_height
        if tallest.height() + _CELL_PADDING > room:
            cursor = table.firstCursorPosition()
            cursor.beginEditBlock()
            for cell in (table.cellAt(row - 1, column) for column in columns):
                style = cell.format().toTableCellFormat()
                style.setBottomPadding(max(_CELL_PADDING, room - 2 * _CELL_PADDING))
                cell.setFormat(style)
            cursor.endEditBlock()


def _chart_row(document: QTextDocument, charts: Sequence[Chart], name: str) -> str:
    """Give the document a picture of each chart, and return the paragraph that shows them."""
    width = _TEXT_WIDTH // len(charts)
    images = []
    for at, chart in enumerate(charts):
        image = chart.report_picture(QSize(width, _CHART_HEIGHT)).image(_CHART_SHARPNESS)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"{name}-{at}"), image)
        height = image.height() // _CHART_SHARPNESS
        images.append(f'<img src="{name}-{at}" width="{width}" height="{height}">')
    return f'<p style="margin-top:14px; margin-bottom:14px; white-space:pre">{"".join(images)}</p>'


def _typeset(report: Printed, page: QSizeF) -> QTextDocument:
    """Return the report as a document that is broken into pages of this size."""
    document = QTextDocument()
    document.setDefaultFont(sized(QFont(), 13, bold=False))
    document.setDefaultStyleSheet(f"body {{ color:{LIGHT.text} }} p {{ margin-top:8px; margin-bottom:8px }}")
    document.setDocumentMargin(0)
    html = [
        f'<p style="font-size:26px; color:{LIGHT.accent}; margin:0"><b>{_as_html(report.title)}</b></p>',
        f'<p style="color:{LIGHT.muted}; margin-top:2px">{_as_html(report.inputs)}</p>',
    ]
    for at, part in enumerate(report.parts):
        if isinstance(part, Chart):
            html.append(_chart_row(document, [part], f"chart{at}"))
        elif isinstance(part, ChartRow):
            html.append(_chart_row(document, part.charts, f"chart{at}"))
        elif isinstance(part, _Heading):
            html.append(f'<p style="font-size:17px; margin-top:18px"><b>{_as_html(part)}</b></p>')
        elif isinstance(part, str):
            html.append(f"<p>{_as_html(part)}</p>")
        else:
            html.append(_grid(part))
    document.setHtml(f"<body>{''.join(html)}</body>")
    document.setPageSize(page)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable) and document.pageCount() <= _MOST_PAGES_TIDIED:
            _keep_rows_whole(frame)
    return document


def _paint_foot(painter: QPainter, top: float, number: int, pages: int) -> None:
    foot = QRectF(0, top, _TEXT_WIDTH, _FOOT_HEIGHT)
    painter.setFont(sized(QFont(), 11, bold=False))
    painter.setPen(QColor(LIGHT.muted))
    bottom = Qt.AlignmentFlag.AlignBottom
    painter.drawText(foot, bottom, f"Craps {VERSION}, {time.strftime('%Y-%m-%d')}")
    painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, f"Page {number} of {pages}")


class Pages:
    """A report that has been set for one size of paper. `numbers` are its page numbers."""

    def __init__(self, report: Printed, paper: QPagedPaintDevice) -> None:
        self._paper = paper
        self._scale = paper.width() / (_TEXT_WIDTH + 2 * _MARGIN)
        self._page = QSizeF(_TEXT_WIDTH, paper.height() / self._scale - 2 * _MARGIN - _FOOT_HEIGHT)
        self._document = _typeset(report, self._page)
        self.numbers = range(1, self._document.pageCount() + 1)

    def print(self, numbers: Sequence[int]) -> bool:
        """Put the pages with these numbers on the paper, and return whether the printer took them."""
        painter = QPainter()
        if not painter.begin(self._paper):
            return False
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for at, number in enumerate(numbers):
            if at:
                self._paper.newPage()
            self._paint_page(painter, number)
        return painter.end()

    def _paint_page(self, painter: QPainter, number: int) -> None:
        """Paint one page, which is a slice of the one long document, and its foot."""
        height = self._page.height()
        top = (number - 1) * height
        painter.save()
        painter.scale(self._scale, self._scale)
        painter.translate(_MARGIN, _MARGIN)
        _paint_foot(painter, height, number, len(self.numbers))
        painter.translate(0, -top)
        self._document.drawContents(painter, QRectF(0, top, _TEXT_WIDTH, height))
        painter.restore()
