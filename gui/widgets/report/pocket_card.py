"""A short report as a card that folds to fit a pocket: on paper, and in a dialog that shows how it prints.

The front has the report's title, sentences and leading figures. The back has its sections, notes and terms.
Sentences that the front cannot hold run on to the back.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPagedPaintDevice,
    QPainter,
    QPaintEvent,
    QPen,
    QShortcut,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from core.report.parts import Report
from core.report.text import as_text
from gui.theme import LIGHT, zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button, label
from gui.widgets.dialogs import Dialog, pop_up
from gui.widgets.painting import sized
from gui.widgets.report.exports import print_report, save_pdf
from gui.widgets.report.pages import Printout, as_html

# Fonts come in whole units, so a card is set in units much finer than a point, and scaled.
_POINT = 10
_INCH = 72 * _POINT
_FACE = QSizeF(3 * _INCH, 5 * _INCH)
_PADDING = 12 * _POINT
_PAPER_MARGIN = _INCH // 2
# The sizes of type to try, in points. The first that fits is used.
_FRONT_TYPE = (14, 13, 12, 11.5, 11, 10.5, 10)
_BACK_TYPE = (11, 10.5, 10, 9.5, 9)
_HOW_TO_FOLD = "Cut along the solid line, and fold along the dotted one."


def _paragraph(words: str, points: float, style: str = "") -> str:
    size = round(points * _POINT)
    return f'<p style="font-size:{size}px; margin:0 0 {size // 2}px 0; {style}">{as_html(words)}</p>'


def _heading(words: str, points: float) -> str:
    return _paragraph(words, points, f"font-weight:bold; color:{LIGHT.accent}")


def _body(report: Report, points: float) -> list[str]:
    """Return a paragraph for each sentence, and then one that holds all the leading figures."""
    figures = (f"{figure.label}: {figure.words}" for figure in report.leading)
    together = "".join(_paragraph(figure, points, "font-weight:bold") for figure in figures)
    return [*(_paragraph(sentence, points) for sentence in report.sentences), together]


def _front(report: Report, held: int, points: float) -> list[str]:
    return [_heading(report.title, points + 2), *_body(report, points)[:held]]


def _back(report: Report, held: int, points: float) -> list[str]:
    html = _body(report, points)[held:]
    for section in report.all_sections:
        html.append(_heading(section.title, points + 1))
        html += [_paragraph(sentence, points) for sentence in section.sentences]
    small_print = filter(None, (*report.notes, report.terms.words))
    return [*html, *(_paragraph(words, _BACK_TYPE[-1]) for words in small_print)]


def _face(paragraphs: Callable[[float], list[str]], type_sizes: tuple[float, ...]) -> QTextDocument:
    """Set one face in the largest type that fits, or in the smallest if none does."""
    font = sized(QFont(), _BACK_TYPE[-1] * _POINT, bold=False)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document = QTextDocument()
    document.setDefaultFont(font)
    document.setDocumentMargin(_PADDING)
    for points in type_sizes:
        document.setHtml(f'<body style="color:{LIGHT.text}">{"".join(paragraphs(points))}</body>')
        document.setTextWidth(_FACE.width())
        if document.size().height() <= _FACE.height():
            break
    return document


def _height(faces: tuple[QTextDocument, ...]) -> float:
    return max(_FACE.height(), *(face.size().height() for face in faces))


def _faces(report: Report) -> tuple[QTextDocument, ...]:
    """Set both faces, with as much on the front as keeps the card as short as it can be."""

    def set_with(held: int) -> tuple[QTextDocument, ...]:
        front = _face(partial(_front, report, held), _FRONT_TYPE)
        return front, _face(partial(_back, report, held), _BACK_TYPE)

    def front_is_longer(held: int) -> bool:
        front, back = set_with(held)
        return front.size().height() > _height((back,))

    most = len(report.sentences) + 1
    if not front_is_longer(most):
        return set_with(most)
    too_many = bisect_left(range(most), True, lo=1, key=front_is_longer)
    return min(set_with(max(1, too_many - 1)), set_with(too_many), key=_height)


class Card:
    """A report set on two faces, side by side. Words that overflow in the smallest type make it taller."""

    def __init__(self, report: Report) -> None:
        self._faces = _faces(report)
        self.size = QSizeF(2 * _FACE.width(), _height(self._faces))

    @property
    def folded_inches(self) -> tuple[float, float]:
        """The width and height once it is folded."""
        return _FACE.width() / _INCH, self.size.height() / _INCH

    def paint(self, painter: QPainter) -> None:
        """Paint the faces, and the lines to cut and fold along."""
        outline = QRectF(0, 0, self.size.width(), self.size.height())
        painter.fillRect(outline, Qt.GlobalColor.white)
        painter.setPen(QPen(QColor(LIGHT.muted), _POINT * 0.75))
        painter.drawRect(outline)
        painter.setPen(QPen(QColor(LIGHT.muted), _POINT * 0.75, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(_FACE.width(), 0, _FACE.width(), outline.height()))
        for at, face in enumerate(self._faces):
            painter.save()
            painter.translate(at * _FACE.width(), 0)
            face.drawContents(painter)
            painter.restore()


class CardPage(Printout):
    """A card at its true size, at the top of one page. It shrinks only for paper that is too small for it."""

    def __init__(self, report: Report, paper: QPagedPaintDevice) -> None:
        super().__init__(paper)
        self._card = Card(report)

    def _paint_page(self, painter: QPainter, number: int) -> None:
        paper, card = self._paper, self._card.size
        needed_height = card.height() + 2 * _PAPER_MARGIN
        scale = min(paper.logicalDpiX() / _INCH, paper.width() / card.width(), paper.height() / needed_height)
        painter.save()
        painter.scale(scale, scale)
        painter.translate((paper.width() / scale - card.width()) / 2, _PAPER_MARGIN)
        self._card.paint(painter)
        painter.setFont(sized(QFont(), _BACK_TYPE[-1] * _POINT, bold=False))
        below = QRectF(0, card.height(), card.width(), _PAPER_MARGIN)
        painter.drawText(below, Qt.AlignmentFlag.AlignCenter, _HOW_TO_FOLD)
        painter.restore()


class _Preview(QWidget):
    """A picture of a card, as large as there is room for."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.card = Card(report)
        self.setAccessibleName(report.title)
        self.setAccessibleDescription(as_text(report))
        # A pixel for each point keeps the smallest type legible.
        zoomed(self.setMinimumSize, *(self.card.size / _POINT).toSize().toTuple())

    def paintEvent(self, _: QPaintEvent) -> None:
        room = QSizeF(self.width() - 2, self.height() - 2)
        shown = self.card.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        scale = shown.width() / self.card.size.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - shown.width()) / 2, (self.height() - shown.height()) / 2)
            painter.scale(scale, scale)
            self.card.paint(painter)


class CardDialog(Dialog):
    """A card as it will print, with buttons to print it and to save it."""

    def __init__(self, parent: QWidget, report: Report, file_stem: str) -> None:
        super().__init__(parent, "Pocket card", 640, 630)
        self.preview = _Preview(report)
        print_it = partial(print_report, self, file_stem, report, CardPage)
        # The window's menus do not hear keys while a dialog is open.
        for key in Command.PRINT.keys:
            QShortcut(key, self, print_it)
        self.save_button = button("Save as PDF", partial(save_pdf, self, file_stem, report, CardPage))
        self.print_button = button("Print", print_it, "primary")
        width, height = self.preview.card.folded_inches
        size = label(f"It folds to {width:.2g} by {height:.2g} inches.", "muted", wrap=True)
        close = button("Close", self.accept)
        self.lay_out(self.preview, (size, 1), self.save_button, self.print_button, close)


def show_card(parent: QWidget, report: Report, file_stem: str) -> None:
    """Open a report as a pocket card. `file_stem` is the suggested file name, without its suffix."""
    pop_up(CardDialog(parent, report, file_stem))
