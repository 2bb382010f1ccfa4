"""A list of betting systems under the names of their families, which a search can narrow."""

from html import escape

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from gui.systems.entries import Entry
from gui.theme import theme


class _Headings(QStyledItemDelegate):
    """Draws a family's name as a heading. Qt would grey it out, since it cannot be chosen."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if index.flags() & Qt.ItemFlag.ItemIsEnabled:
            super().paint(painter, option, index)
            return
        painter.save()
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(theme.colors.muted))
        box = option.rect.adjusted(theme.px(3), 0, 0, -theme.px(2))
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, index.data())
        painter.restore()


class SystemList(QListWidget):
    """A row for each entry, and a heading above each family.

    A search only hides rows, so it leaves their ticks as they were.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Systems")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Headings(self))
        self._entries: dict[int, Entry] = {}  # by row
        self._heading_rows: dict[str, int] = {}  # by family

    def sizeHint(self) -> QSize:
        """Ask for little height, so that in a low window the list scrolls and the form need not."""
        return QSize(super().sizeHint().width(), theme.px(100))

    def entry_at(self, row: int) -> Entry | None:
        """Return the entry in this row, or None if the row is a heading or does not exist."""
        return self._entries.get(row)

    def fill(self, entries: list[Entry], ticked: set[str]) -> None:
        """List these entries, in which each family's are together, and tick those with these keys."""
        self._entries = {}
        self._heading_rows = {}
        self.clear()
        for entry in entries:
            if entry.family not in self._heading_rows:
                self._heading_rows[entry.family] = self.count()
                heading = QListWidgetItem(entry.family)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                self.addItem(heading)
            self._entries[self.count()] = entry
            self.addItem(_item(entry, entry.key in ticked))

    def go_to(self, key: str) -> None:
        """Make the entry with this key the current one, or the first entry if none has it."""
        rows = {entry.key: row for row, entry in self._entries.items()}
        self.setCurrentRow(rows.get(key, min(self._entries)))

    def narrow(self, search: str) -> bool:
        """Show only the entries that the search finds, and return whether there are any.

        If that hides the current entry, the first that was found becomes current.
        """
        found = [row for row, entry in self._entries.items() if entry.is_found_by(search)]
        headings = {self._heading_rows[self._entries[row].family] for row in found}
        for row in range(self.count()):
            self.setRowHidden(row, row not in found and row not in headings)
        if found and self.currentRow() not in found:
            self.setCurrentRow(found[0])
        self.scrollToTop()
        self.scrollTo(self.currentIndex())
        return bool(found)


def _item(entry: Entry, ticked: bool) -> QListWidgetItem:
    """Return an entry's row. A file with an error has no box to tick."""
    item = QListWidgetItem(entry.words)
    if entry.system:
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        item.setToolTip(f"<p>{escape(entry.system.description or entry.words)}</p>")
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, entry.system.description)
    return item
