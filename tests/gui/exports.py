"""Open a file that the window wrote, as the program that a user would open it with."""

import csv
import io
import json
import unicodedata

from pypdf import PdfReader
from PySide6.QtGui import QImage
from PySide6.QtSvg import QSvgRenderer

from core.strategy.system import read_system


def _open_csv(path):
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), strict=True))
    assert rows and any(rows[0])


def _open_json(path):
    assert json.loads(path.read_text("utf-8"))


def _open_png(path):
    image = QImage(str(path))
    middle = image.height() // 2
    assert len({image.pixel(x, middle) for x in range(image.width())}) > 1, "the picture is blank"


def _open_svg(path):
    assert QSvgRenderer(str(path)).isValid()
    assert "<text" in path.read_text("utf-8")


def _open_pdf(path):
    pages = PdfReader(path).pages
    assert pages and pages[0].extract_text().strip()


def _open_text(path):
    assert path.read_text("utf-8-sig").strip()


def _open_system(path):
    assert read_system(path).name


OPENERS = {
    ".csv": _open_csv,
    ".json": _open_json,
    ".png": _open_png,
    ".svg": _open_svg,
    ".pdf": _open_pdf,
    ".txt": _open_text,
    ".craps": _open_system,
}


def open_export(path):
    OPENERS[path.suffix](path)


def csv_records(path):
    """The rows of a CSV export, each by the names of its columns."""
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig")), strict=True))


def csv_values(path, section="result"):
    """The `value` of each `item` in one section of a CSV export."""
    return {row["item"]: row["value"] for row in csv_records(path) if row["section"] == section}


def squeezed(text):
    """Text without the spaces and ligatures that typesetting changes."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def pdf_says(path, *phrases):
    """Whether a PDF holds each of these phrases."""
    text = squeezed("".join(page.extract_text() for page in PdfReader(path).pages))
    missing = [phrase for phrase in phrases if squeezed(phrase) not in text]
    assert not missing, f"{missing} is not in {text}"
    return True
