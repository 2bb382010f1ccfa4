"""The bar that turns the pages of the practice book, and names, exports, deletes and combines them."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QWidget

from core.rolls.book.pages import BookPage, exported
from core.store.kinds.book import Book
from core.work.process_pool import elsewhere
from gui.rolls.rolls_box import MOST_SHOWN
from gui.widgets.commands import Command
from gui.widgets.controls import button, combo, label, shortened
from gui.widgets.dialogs import Dialog, TextPrompt, message_box, pop_up
from gui.widgets.files import export
from gui.widgets.layout import column, frame, row
from gui.worker import Ending, LatestJob

_LONGEST_NAME = 60
_FILE_NOTE = "This file is not kept in the book. It is under File, Recent logs."


class CombineDialog(Dialog):
    """Asks which pages to look at together, and gives them to `use`, oldest first."""

    def __init__(self, parent: QWidget, pages: list[BookPage], use: Callable[[list[BookPage]], None]) -> None:
        super().__init__(parent, "Pages together", 440, 380)
        self._pages = pages
        self.list = QListWidget()
        self.list.setAccessibleName("Pages")
        for page in pages:
            QListWidgetItem(page.title, self.list).setCheckState(Qt.CheckState.Checked)
        self._show_button = button("Show together", self.accept, "primary")
        self._show_button.setDefault(True)
        self.list.itemChanged.connect(self._follow_ticks)
        self.accepted.connect(lambda: use(self._ticked()))
        untick = button("Untick all", self._untick_all, "link")
        self.lay_out(self.list, untick, None, button("Cancel", self.reject), self._show_button)

    def _ticked(self) -> list[BookPage]:
        ticked = []
        for at, page in enumerate(self._pages):
            if self.list.item(at).checkState() == Qt.CheckState.Checked:
                ticked.append(page)
        return ticked[::-1]

    def _follow_ticks(self) -> None:
        self._show_button.setEnabled(bool(self._ticked()))

    def _untick_all(self) -> None:
        for at in range(self.list.count()):
            self.list.item(at).setCheckState(Qt.CheckState.Unchecked)


class BookBar(QWidget):
    """Lists the book's pages. `beside` is a button that shares the list's row."""

    opened = Signal(object)  # a page
    named = Signal(str)
    combined = Signal(object)  # a list of pages

    def __init__(self, book: Book, beside: QWidget) -> None:
        super().__init__()
        self._book = book
        self._page: BookPage | None = None  # None while a file or several pages are shown
        self._deleted: list[BookPage] = []
        self._exporting = LatestJob(self)
        self._exporting.ended.connect(self._save_export)
        self._export_stem = ""
        self.pages = combo("Page of the practice book")
        self.pages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.pages.activated.connect(self._open_chosen)
        self.new_button = button("New", lambda: self.opened.emit(BookPage()), "link")
        self.name_button = button("Name", self._ask_name, "link")
        self.export_button = button("Export", self._export, "link")
        self.delete_button = button("Delete", self._delete, "link")
        self.combine_button = button("Combine", self._ask_pages, "link")
        links = {
            self.new_button: "Start a new page",
            self.name_button: "Name this page",
            self.export_button: "Export this page's rolls to a file",
            self.delete_button: "Delete this page",
            self.combine_button: "See the figures for several pages together",
        }
        for link, purpose in links.items():
            link.setToolTip(purpose)
            link.setAccessibleDescription(purpose)
        self._deleted_words = label()
        self.restore_button = button("Bring it back", self._restore, "link", Command.UNDO)
        notice = row(self._deleted_words, None, self.restore_button, spacing=0)
        notice.setContentsMargins(6, 0, 0, 0)
        self._notice = frame(notice, "notice")
        self._notice.hide()
        top = row((self.pages, 1), beside, spacing=6)
        self.file_note = label(_FILE_NOTE, "small", wrap=True)
        self.file_note.hide()
        self.setLayout(column(top, row(*links, spacing=0), self.file_note, self._notice, spacing=2))

    def show_page(self, page: BookPage) -> None:
        """Make this the open page. The list is made again only if the page's place in it has changed."""
        before, self._page = self._page, page
        self.file_note.hide()
        if before is None or _listing(before) != _listing(page):
            self._list_pages("New page")

    def show_other(self, title: str) -> None:
        """Name what is shown in place of a page."""
        self._page = None
        self.file_note.hide()
        self._list_pages(title)

    def show_file(self, name: str) -> None:
        """Name the file that is shown in place of a page, and say where to find it again."""
        self.show_other(f"File: {name}")
        self.file_note.show()

    def _list_pages(self, other: str) -> None:
        """List the book's pages, after `other` if what is shown is not among them."""
        pages = self._book.pages()
        ids = [page.id for page in pages]
        self.pages.clear()
        for page in pages:
            self.pages.addItem(page.title, page.id)
        is_in_book = False
        if self._page is not None and self._page.id in ids:
            is_in_book = True
            self.pages.setCurrentIndex(ids.index(self._page.id))
        else:
            self.pages.insertItem(0, other, None)
            self.pages.setCurrentIndex(0)
        self.pages.setToolTip("Your practice book")
        self.pages.view().setMinimumWidth(self.width())
        self.name_button.setEnabled(self._page is not None)
        self.export_button.setEnabled(self._page is not None and bool(self._page.text.strip()))
        self.delete_button.setEnabled(is_in_book)
        self.combine_button.setEnabled(sum(1 for page in pages if page.text.strip()) > 1)

    def _open_chosen(self) -> None:
        if chosen := self.pages.currentData():
            self.opened.emit(self._book.stored(BookPage(id=chosen)) or BookPage())

    def _ask_name(self) -> None:
        def use(name: str) -> None:
            self.named.emit(" ".join(name.split())[:_LONGEST_NAME])

        assert self._page is not None
        pop_up(TextPrompt(self, "Name this page", "Name", self._page.name, use))

    def _ask_pages(self) -> None:
        pages = [page for page in self._book.pages() if page.text.strip()]
        pop_up(CombineDialog(self, pages, self.combined.emit))

    def _export(self) -> None:
        """Ask where to save the page. A long one is first made ready in another process."""
        page = self._page
        assert page is not None
        name = re.sub(r"\W+", "-", page.name).strip("-") or "rolls"
        self._export_stem = f"{name}-{page.started:%Y-%m-%d}"
        if len(page.text) <= MOST_SHOWN:
            export(self, self._export_stem, {"txt": partial(exported, page)})
        else:
            self._exporting.start(elsewhere(exported, page))

    def _save_export(self, ending: Ending) -> None:
        if ending.error:
            pop_up(message_box(self, ending.message))
        elif not ending.stopped:
            export(self, self._export_stem, {"txt": lambda: ending.value})

    def _delete(self) -> None:
        assert self._page is not None
        # The book's copy has anything that another window has added.
        self._deleted.append(self._book.stored(self._page) or self._page)
        self._book.remove(self._page)
        self._tell_of_deleted()
        self.opened.emit(BookPage())
        self.restore_button.setFocus()

    def _restore(self) -> None:
        if not self._deleted:
            return
        page = self._deleted.pop()
        self._book.add(page)
        self._tell_of_deleted()
        self.opened.emit(page)

    def _tell_of_deleted(self) -> None:
        if self._deleted:
            page = self._deleted[-1]
            self._deleted_words.setText(f"Deleted {shortened(page.name, 16) or 'a page'}.")
        self._notice.setVisible(bool(self._deleted))


def _listing(page: BookPage) -> tuple[str, str, bool]:
    """Return all that the bar shows of a page."""
    return page.id, page.title, bool(page.text.strip())
