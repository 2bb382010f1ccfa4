"""The card where rolls are tapped, typed, pasted or opened. All but a file go in the practice book."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from core.game.dice import Roll
from core.rolls import report
from core.rolls.book.pages import (
    BookPage,
    addition_for,
    is_from_pad,
    last_label,
    opening_for,
    read_page,
    without_last_throw,
)
from core.rolls.check import Check
from core.rolls.log import MOST_BYTES
from core.rolls.reader.recipe import Recipe
from core.store.kinds.book import Book
from core.text.formatting import counted
from gui.rolls.account import Account
from gui.rolls.book_bar import BookBar
from gui.rolls.pad import Pad
from gui.rolls.rolls_box import MOST_SHOWN, RollsBox
from gui.theme import zoomed
from gui.widgets.controls import button, label, tabs
from gui.widgets.dialogs import message_box, pop_up
from gui.widgets.files import choose_file
from gui.widgets.layout import column, frame, row

_PAUSE_MS = 350
_LONGEST_LABEL = 40
_LOG_FILES = "Logs (*.txt *.csv *.tsv *.json *.jsonl *.xlsx *.log)"


class Reader(QFrame):
    """Holds the `source` of the rolls: a page of the book, a file, or several pages together.

    `changed` is sent when they should be read again. It carries False while the user is entering rolls one
    at a time, and should not be taken away to answer a question.
    """

    changed = Signal(bool)
    file_chosen = Signal(object)

    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self.source: BookPage | Path | list[BookPage] = BookPage()
        self._file_recipe = Recipe()
        self._label_is_new = False  # the label was changed, and no throw has been entered since
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read_typing)
        self.setProperty("role", "card")
        zoomed(self.setFixedWidth, 316)

        self.open_button = button("Open a file", self._choose_file)
        self.bar = BookBar(book, self.open_button)
        self.bar.opened.connect(self.open_page)
        self.bar.named.connect(self._name_page)
        self.bar.combined.connect(self._show_together)

        self.box = RollsBox()
        self.box.edited.connect(self._keep_text)
        self.box.digit_coming.connect(self._start_labelled_line)
        self.box.nothing_to_undo.connect(self.bar.restore_button.click)
        self.box.pasted.connect(self._read_paste)
        self.box.long_text_pasted.connect(self._keep_long_text)
        self.box.page_wanted.connect(lambda: self.open_page(BookPage()))
        self.count = label("", "strong")

        self.account = Account()
        self.account.labels_chosen.connect(lambda by: self.use_recipe(replace(self.recipe, by=by)))
        self.preview = self.account.summary
        self._pad_view = self._make_pad_view()
        self.tabs = tabs("Entry", {"Pad": self._pad_view, "How it was read": self.account}, gap=4)
        self.setLayout(column(self.bar, (self.box, 2), self.count, (self.tabs, 3), spacing=2, margin=8))
        self.setFocusProxy(self.box)

    def _make_pad_view(self) -> QFrame:
        self.pad = Pad()
        self.pad.thrown.connect(self._add_throw)
        self.bar.opened.connect(self.pad.start_afresh)
        self.pad.undone.connect(self._take_back_throw)
        self.label_field = QLineEdit()
        self.label_field.setAccessibleName("Label for the next throws")
        self.label_field.setPlaceholderText("Label: shooter or dice set")
        self.label_field.setMaxLength(_LONGEST_LABEL)
        self.label_field.textEdited.connect(self._note_new_label)
        self.label_field.returnPressed.connect(self.pad.setFocus)
        self.undo_button = button("Undo", self.pad.undo)
        self.undo_button.setToolTip("Take back the last throw")
        return frame(
            column(row((self.label_field, 1), self.undo_button, spacing=6), (self.pad, 1), spacing=3)
        )

    @property
    def recipe(self) -> Recipe:
        """How the page or the file is to be read."""
        return self.source.recipe if isinstance(self.source, BookPage) else self._file_recipe

    @property
    def to_read(self) -> Path | str | None:
        """The file or the page's text. Pages together have none, since each has its own recipe."""
        if isinstance(self.source, BookPage):
            return self.source.text
        return self.source if isinstance(self.source, Path) else None

    @property
    def source_name(self) -> str:
        """The name of the rolls in charts and reports."""
        if isinstance(self.source, BookPage):
            return self.source.title
        if isinstance(self.source, Path):
            return self.source.name
        return f"{counted(len(self.source), 'page')} together"

    def open_latest_page(self) -> None:
        """Open the page that was written on last, or a new one if the book is empty."""
        keys = self._book.keys()
        latest = self._book.get(keys[0]) if keys else None
        self.open_page(latest or BookPage())

    def open_page(self, page: BookPage, *, asks_at_once: bool = False) -> None:
        """Show a page of the book, with the pad in front if the page is the pad's."""
        self.source = page
        self.bar.show_page(page)
        if len(page.text) <= MOST_SHOWN:
            self.box.edit(page.text)
        else:
            self.box.display(page.text)
        if page.text.strip() and is_from_pad(page):
            self.label_field.setText(last_label(read_page(page)))
        self._turn_tab()
        self._read(asks_at_once)

    def show_file(self, path: Path) -> None:
        """Show a file in place of the open page, which stays in the book."""
        self._show_other(path, "")

    def _show_together(self, pages: list[BookPage]) -> None:
        if len(pages) == 1:
            self.open_page(pages[0])
        else:
            self._show_other(pages, "\n".join(page.title for page in pages))

    def _show_other(self, source: Path | list[BookPage], text: str) -> None:
        self.source = source
        self._file_recipe = Recipe()
        if isinstance(source, Path):
            self.bar.show_file(source.name)
        else:
            self.bar.show_other(self.source_name)
        self.box.display(text)
        self._turn_tab()
        self._read(asks_at_once=True)

    def use_recipe(self, recipe: Recipe) -> None:
        """Read the same rolls by another recipe. A page remembers it."""
        if isinstance(self.source, BookPage):
            self._keep(replace(self.source, recipe=recipe))
        else:
            self._file_recipe = recipe
        self._turn_tab()
        self._read(asks_at_once=True)

    def say(self, text: str) -> None:
        """Show a message, or nothing, in place of the count and the account."""
        self.count.setText("No rolls yet" if self.to_read == "" else "")
        self.account.say(text)
        self.box.light_up([])

    def show_check(self, check: Check) -> None:
        """Give the count and the account of a reading, and light up the rolls that it took."""
        log = check.log
        self.count.setText(report.running_count(check))
        self.account.present(log, self.recipe.by, can_change=self.to_read is not None)
        if isinstance(self.source, Path):
            lines = [line.text for line in log.preview]
            if sum(len(line.taken) for line in log.preview) < len(log) and log.ordered:
                lines.append("…")
            self.box.display("\n".join(lines))
        # Every throw of the pad's is a roll, so lighting them up would say nothing.
        self.box.light_up([] if self._is_from_pad() else log.preview)

    def _is_from_pad(self) -> bool:
        return isinstance(self.source, BookPage) and is_from_pad(self.source)

    def _turn_tab(self) -> None:
        """Bring forward the pad for its own pages, and the account for anything else."""
        self.tabs.setCurrentIndex(0 if self._is_from_pad() else 1)

    def _read(self, asks_at_once: bool) -> None:
        self._pause.stop()
        can_undo = isinstance(self.source, BookPage) and without_last_throw(self.source.text) is not None
        self.undo_button.setEnabled(can_undo and not self.box.isReadOnly())
        self.changed.emit(asks_at_once)

    def _read_typing(self) -> None:
        self._turn_tab()
        self._read(asks_at_once=False)

    def _read_paste(self) -> None:
        self._turn_tab()
        self._read(asks_at_once=True)

    def _choose_file(self) -> None:
        choose_file(self, "Open a log of rolls", _LOG_FILES, self.file_chosen.emit)

    def _keep(self, changed: BookPage) -> None:
        """Save a change to the open page. A page is dated from when it is first written on."""
        assert isinstance(self.source, BookPage)
        if self.source.is_blank:
            changed = replace(changed, started=datetime.now())
        self.source = self._book.save(self.source, changed)
        self.bar.show_page(self.source)

    def _name_page(self, name: str) -> None:
        assert isinstance(self.source, BookPage)
        self._keep(replace(self.source, name=name))
        self._read(asks_at_once=False)

    def _keep_text(self) -> None:
        """Save what the box holds at once, and read it at the next pause in the typing."""
        page = self.source
        assert isinstance(page, BookPage)
        text = self.box.toPlainText()
        # A recipe was chosen for one text, so it lasts only while that text grows or shrinks at its end.
        is_same_log = text.strip() and (text.startswith(page.text) or page.text.startswith(text))
        self._keep(replace(page, text=text, recipe=page.recipe if is_same_log else Recipe()))
        self._pause.start()

    def _keep_long_text(self, text: str) -> None:
        """Give a paste that is too long to edit a page of its own."""
        if len(text) > MOST_BYTES:
            pop_up(message_box(self, f"The text is too large: the limit is {MOST_BYTES // 10**6} MB."))
            return
        page = BookPage(text)
        self._book.add(page)
        self.open_page(page, asks_at_once=True)

    def _note_new_label(self) -> None:
        self._label_is_new = True

    def _start_labelled_line(self) -> None:
        """Put the label before the first throw that is typed on a page, or after the label has changed."""
        page = self.source
        if not isinstance(page, BookPage) or self.box.isReadOnly():
            return
        if self._label_is_new or not page.text.strip():
            self._label_is_new = False
            if opening := opening_for(page, self.label_field.text()):
                self.box.replace_end(self.box.toPlainText(), opening)

    def _add_throw(self, roll: Roll) -> None:
        """Write a throw on the open page, or on a new one if that cannot take it."""
        throw_label = self.label_field.text()
        self._label_is_new = False
        addition = None
        if isinstance(self.source, BookPage) and not self.box.isReadOnly():
            addition = addition_for(self.source, roll, throw_label)
        if addition is None:
            self.open_page(BookPage())
            addition = addition_for(BookPage(), roll, throw_label)
        self.box.replace_end(self.box.toPlainText(), addition or "")
        self._read(asks_at_once=False)

    def _take_back_throw(self) -> None:
        kept = without_last_throw(self.box.toPlainText())
        if kept is not None and not self.box.isReadOnly():
            self.box.replace_end(kept, "")
            self._read(asks_at_once=False)
