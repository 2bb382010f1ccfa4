"""Set a report on pages: its title, words, grids of figures and charts, and a numbered foot."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import QColor, QFont, QPagedPaintDevice, QPainter, QTextDocument, QTextTable

from core.report.parts import Report
from core.report.tables import Table, lead_of, on_paper, rest_of
from core.version import VERSION
from gui.theme import LIGHT
from gui.widgets.chart import Chart
from gui.widgets.controls import with_signs_joined
from gui.widgets.painting import sized


@dataclass(frozen=True)
class ChartRow:
    """Charts that share the width of a page."""

    charts: Sequence[Chart]


Charts = Sequence[Chart | ChartRow]

# Pages are set at one width and scaled to the paper, so that screens and printers agree.
_TEXT_WIDTH = 760
_MARGIN = 48
_FOOT_HEIGHT = 26
_CHART_HEIGHT = 260
_CELL_PADDING = 4
_MOST_PAGES_TIDIED = 20  # each row that is kept whole lays the document out again
_CHART_SHARPNESS = 3  # about 300 dots an inch


def as_html(words: str) -> str:
    """Return plain words as HTML for the typesetter."""
    return escape(with_signs_joined(words)).replace("\n", "<br>")


def _grid_row(texts: Sequence[str], tag: str, style: str) -> str:
    cells = [f'<{tag} align="left" style="{style}">{as_html(text)}</{tag}>' for text in texts]
    return f"<tr>{''.join(cells)}</tr>"


def _grid(table: Table) -> str:
    headings = _grid_row(table.headings, "th", f"background-color:{LIGHT.wash}")
    body = [_grid_row(texts, "td", f"border-bottom:1px solid {LIGHT.line}") for texts in table.rows]
    style = "border-collapse:collapse; margin-top:14px; margin-bottom:10px; font-size:12px"
    content = f"<thead>{headings}</thead>{''.join(body)}"
    return f'<table width="100%" cellpadding="{_CELL_PADDING}" style="{style}">{content}</table>'


def _block(part: str | Table) -> str:
    return _grid(part) if isinstance(part, Table) else f"<p>{as_html(part)}</p>"


def _keep_rows_whole(document: QTextDocument, table: QTextTable) -> None:
    """Push a row that would be cut in two onto the next page, by padding the row above it.

    Qt has no setting for this, and a page break in a cell leaves a blank page.
    """
    # Not `table.document()`: PySide6 would then never free the document, or its pictures.
    layout, page_height = document.documentLayout(), document.pageSize().height()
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


def _body(report: Report, pictures: Sequence[str] = ()) -> Iterator[str]:
    """Yield what follows a report's title as HTML, with these pictures after its figures."""
    report = on_paper(report)
    yield from map(_block, lead_of(report))
    yield from pictures
    yield from map(_block, rest_of(report))
    if report.listing:
        yield _block(report.listing)
    for section in report.all_sections:
        yield f'<p style="font-size:17px; margin-top:18px"><b>{as_html(section.title)}</b></p>'
        if section.terms.words:
            yield _block(section.terms.words)
        yield from _body(section)


def title_of(report: Report) -> str:
    """Return the title of a report on paper."""
    return f"Craps: {report.title}"


def _typeset(report: Report, charts: Charts, page: QSizeF) -> QTextDocument:
    """Return the report as a document that is broken into pages of this size."""
    document = QTextDocument()
    document.setDefaultFont(sized(QFont(), 13, bold=False))
    document.setDefaultStyleSheet(f"body {{ color:{LIGHT.text} }} p {{ margin-top:8px; margin-bottom:8px }}")
    document.setDocumentMargin(0)
    rows = [each.charts if isinstance(each, ChartRow) else [each] for each in charts]
    pictures = [_chart_row(document, row, f"chart{at}") for at, row in enumerate(rows)]
    html = [
        f'<p style="font-size:26px; color:{LIGHT.accent}; margin:0"><b>{as_html(title_of(report))}</b></p>',
        f'<p style="color:{LIGHT.muted}; margin-top:2px">{as_html(report.terms.words)}</p>',
        *_body(report, pictures),
    ]
    document.setHtml(f"<body>{''.join(html)}</body>")
    document.setPageSize(page)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable) and document.pageCount() <= _MOST_PAGES_TIDIED:
            _keep_rows_whole(document, frame)
    return document


def _paint_foot(painter: QPainter, top: float, number: int, pages: int) -> None:
    foot = QRectF(0, top, _TEXT_WIDTH, _FOOT_HEIGHT)
    painter.setFont(sized(QFont(), 11, bold=False))
    painter.setPen(QColor(LIGHT.muted))
    bottom = Qt.AlignmentFlag.AlignBottom
    painter.drawText(foot, bottom, f"Craps {VERSION}, {time.strftime('%Y-%m-%d')}")
    painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, f"Page {number} of {pages}")


class Printout(ABC):
    """Something that has been set for one size of paper. `numbers` are its page numbers."""

    def __init__(self, paper: QPagedPaintDevice) -> None:
        self._paper = paper
        self.numbers = range(1, 2)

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

    @abstractmethod
    def _paint_page(self, painter: QPainter, number: int) -> None: ...


class Pages(Printout):
    """A report on as many pages as it takes."""

    def __init__(self, report: Report, paper: QPagedPaintDevice, charts: Charts = ()) -> None:
        super().__init__(paper)
        self._scale = paper.width() / (_TEXT_WIDTH + 2 * _MARGIN)
        self._page = QSizeF(_TEXT_WIDTH, paper.height() / self._scale - 2 * _MARGIN - _FOOT_HEIGHT)
        self._document = _typeset(report, charts, self._page)
        self.numbers = range(1, self._document.pageCount() + 1)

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
