"""Find the size of paper that the user's country prints on, and start PDF files on it."""

from PySide6.QtCore import QIODevice, QLocale
from PySide6.QtGui import QPageSize, QPdfWriter

from core.version import VERSION

_USE_LETTER = (QLocale.Country.UnitedStates, QLocale.Country.Canada)


def local_paper() -> QPageSize:
    """Return Letter in the United States and Canada, and A4 elsewhere."""
    if QLocale().territory() in _USE_LETTER:
        return QPageSize(QPageSize.PageSizeId.Letter)
    return QPageSize(QPageSize.PageSizeId.A4)


def pdf_writer(device: QIODevice, title: str) -> QPdfWriter:
    """Start a PDF on the local paper."""
    writer = QPdfWriter(device)
    writer.setTitle(title)
    writer.setCreator(f"Craps {VERSION}")
    writer.setPageSize(local_paper())
    return writer
