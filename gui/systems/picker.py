"""Choose systems, set their parameters, and look after the user's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core.sessions.setup import MOST_SYSTEMS, check_system_count
from core.store.settings import Settings
from core.store.systems import Shelf
from core.strategy.combine import combined
from core.strategy.system import BUILT_IN, System, built_in
from core.text.errors import InputError
from gui.systems.system_details import SystemDetails
from gui.systems.typed_parameters import TypedParameters
from gui.theme import zoomed
from gui.widgets.commands import Command, give_context_menu, offer
from gui.widgets.controls import button, label, menu_button, shortened, show_text
from gui.widgets.dialogs import ChoicePrompt, TextPrompt, pop_up
from gui.widgets.field import error_label
from gui.widgets.layout import MARGIN, card, row

_FIRST_CHOICE = ["pass", "pass-odds", "martingale"]
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_AGAIN = "*"  # after a key, once for each time that the system is listed again


class Entry(NamedTuple):
    """A line of the list."""

    key: str  # a built-in's id, or the name of the user's file
    system: System | None
    path: Path | None = None
    problem: str = ""

    @property
    def words(self) -> str:
        """As the list shows it."""
        if not self.system:
            return f"{self.key} (has an error)"
        if self.key.endswith(_AGAIN):
            return f"{self.system.name} (again)"
        return f"{self.system.name} (yours)" if self.path else self.system.name


def shelf_entries(shelf: Shelf) -> list[Entry]:
    """The user's systems, and then the built-in ones."""
    entries = [Entry(own.path.name, own.system, own.path, own.problem) for own in shelf.systems()]
    return entries + [Entry(id, built_in(id)) for id in BUILT_IN]


def ticked_keys(settings: Settings, picker: str) -> set[str]:
    """The keys of the lines that are ticked in a picker."""
    return {str(key) for key in settings.get(f"{picker}.systems", _FIRST_CHOICE)}


def with_repeats(entries: list[Entry], ticked: set[str]) -> list[Entry]:
    """The entries, each followed by a line for every time that it is listed again."""
    lines = []
    for entry in entries:
        again = sorted(key for key in ticked - {entry.key} if key.rstrip(_AGAIN) == entry.key)
        lines += [entry, *(Entry(key, entry.system) for key in again)]
    return lines


class Picker(QWidget):
    """What is ticked and typed is kept in the settings, under `key`."""

    def __init__(self, shelf: Shelf, settings: Settings, key: str) -> None:
        super().__init__()
        self._shelf, self._settings, self._key = shelf, settings, key
        self._entries: list[Entry] = []
        self._guests: list[Entry] = []
        self._deleted: list[tuple[Path, Path]] = []  # where each is, and where it was
        self._ticked = ticked_keys(settings, key)
        self._typed = TypedParameters(settings, key)
        self.list = QListWidget()
        self.list.setAccessibleName("Systems")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemChanged.connect(self._tick)
        self.list.itemActivated.connect(self._toggle)
        self.list.currentRowChanged.connect(self._describe)
        self.count, self.error, self.list_buttons = label("", "muted"), error_label(), row()
        self.undo_button = button("Undo the deletion", self._restore, "link", Command.UNDO)
        self.undo_button.hide()
        self.details = SystemDetails()
        self.details.typed.connect(self._type)
        self._add_commands()
        heading = row(label("Systems", "heading"), None, self.count)
        chooser = card(heading, self.list, self.error, self.undo_button, self.list_buttons)
        zoomed(chooser.setMinimumWidth, 240)
        self.setLayout(row((chooser, 4), (self.details, 5), spacing=MARGIN))
        self.setFocusProxy(self.list)
        self.reload()

    def _add_commands(self) -> None:
        # A command is on offer while its widget is enabled, so each kind of system has a widget.
        self._any, self._own = QWidget(self), QWidget(self)
        for holder in (self._any, self._own):
            holder.setFixedSize(0, 0)
        offer(self._any, Command.AGAIN, self._list_again)
        offer(self._any, Command.COMBINE, self._ask_for_partner)
        offer(self._any, Command.DUPLICATE, self._duplicate)
        offer(self._own, Command.RENAME, self._ask_for_name)
        offer(self._own, Command.DELETE, self._delete)
        commands = Command.AGAIN, Command.COMBINE, Command.DUPLICATE, Command.RENAME, Command.DELETE
        self.more_button = menu_button("More", *commands)
        self.details.buttons.addWidget(self.more_button)
        give_context_menu(self.list, *commands)

    @property
    def entry(self) -> Entry:
        """The line that is described."""
        return self._entries[self.list.currentRow()]

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def reload(self, show: str = "") -> None:
        """Read the user's systems again, and go to the one with this key."""
        entries = with_repeats(self._guests + shelf_entries(self._shelf), self._ticked)
        if entries == self._entries and not show:
            return
        current = show or (self.entry.key if self._entries else "")
        self._entries = entries
        self._ticked &= {entry.key for entry in entries if entry.system}
        self.list.clear()
        for entry in entries:
            item = QListWidgetItem(entry.words)
            if entry.system:
                item.setCheckState(_CHECKED if entry.key in self._ticked else _UNCHECKED)
                item.setToolTip(f"<p>{escape(entry.system.description or entry.words)}</p>")
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, entry.system.description)
            self.list.addItem(item)
        self.list.setCurrentRow(next((at for at, entry in enumerate(entries) if entry.key == current), 0))
        self._count()

    def choose(self, key: str) -> None:
        """Go to a system, and tick it if there is room."""
        self._admit(key)
        self.reload(key)

    def welcome(self, system: System) -> None:
        """List and tick a system that has no file, until the window closes."""
        key = f"<{system.name}>"
        self._guests = [Entry(key, system), *(guest for guest in self._guests if guest.key != key)]
        self._typed.forget(key)
        self.choose(key)

    def _admit(self, key: str) -> bool:
        full = key not in self._ticked and len(self._ticked) >= MOST_SYSTEMS
        show_text(self.error, f"Up to {MOST_SYSTEMS} can be ticked. Untick one first." if full else "")
        if not full:
            self._ticked.add(key)
        return not full

    def _toggle(self, item: QListWidgetItem) -> None:
        item.setCheckState(_UNCHECKED if item.checkState() == _CHECKED else _CHECKED)

    def _tick(self, item: QListWidgetItem) -> None:
        entry = self._entries[self.list.row(item)]
        if item.checkState() == _UNCHECKED:
            self._ticked.discard(entry.key)
            self.error.hide()
        elif not (entry.system and self._admit(entry.key)):
            with QSignalBlocker(self.list):
                item.setCheckState(_UNCHECKED)
        self.list.setCurrentItem(item)
        self._count()

    def _count(self) -> None:
        self.count.setText(f"{len(self._ticked)} ticked ({MOST_SYSTEMS} at most)")
        self._settings.set(f"{self._key}.systems", sorted(self._ticked))

    def _describe(self, at: int) -> None:
        if at < 0:
            return
        key, system, path, problem = self._entries[at]
        self._any.setEnabled(system is not None and system.in_the_language)
        self._own.setEnabled(path is not None)
        if system:
            self.details.show_system(system, self._typed.texts(key, system))
        else:
            self.details.show_problem(key, problem)

    def _type(self, name: str, text: str) -> None:
        self._typed.keep(self.entry.key, name, text)

    def _as_set(self, entry: Entry) -> System:
        assert entry.system
        try:
            return self._typed.applied(entry.key, entry.system)
        except InputError:
            self.list.setCurrentRow(self._entries.index(entry))
            raise

    def systems(self) -> list[System]:
        """The ticked systems with their parameters, or an InputError."""
        check_system_count(len(self._ticked))
        return [self._as_set(entry) for entry in self._entries if entry.key in self._ticked]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        self.error.hide()
        try:
            yield
        except InputError as error:
            show_text(self.error, str(error))

    def _list_again(self) -> None:
        key = self.entry.key
        while key in self._ticked or not key.endswith(_AGAIN):
            key += _AGAIN
        if self._admit(key):
            self.reload(key)

    def _ask_for_partner(self) -> None:
        partners = [
            (entry.words, entry) for entry in self._entries if entry.system and entry.system.in_the_language
        ]
        question = f"Play {shortened(self.entry.words, 40)} from one bankroll with"
        pop_up(ChoicePrompt(self, "Play two together", question, partners, self._combine))

    def _combine(self, partner: Entry) -> None:
        with self._reporting():
            self.welcome(combined([self._as_set(self.entry), self._as_set(partner)]))

    def _duplicate(self) -> None:
        assert self.entry.system
        with self._reporting():
            self.reload(self._shelf.duplicate(self.entry.system))

    def _ask_for_name(self) -> None:
        key, system, path, _ = self.entry
        assert path

        def rename(name: str) -> None:
            self._shelf.rename(path, name)
            self.reload(key)

        pop_up(TextPrompt(self, "Rename", "The system's name", system.name if system else "", rename))

    def _delete(self) -> None:
        path = self.entry.path
        assert path
        with self._reporting():
            self._deleted.append((self._shelf.delete(path), path))
            self.undo_button.show()
            self.reload()

    def _restore(self) -> None:
        deleted, path = self._deleted.pop()
        self.undo_button.setVisible(bool(self._deleted))
        with self._reporting():
            self.reload(self._shelf.restore(deleted, path.stem))
