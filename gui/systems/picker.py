"""The picker lets a user choose systems, set their parameters, and look after their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidgetItem, QSizePolicy, QWidget

from core.sessions.setup import MOST_SYSTEMS, check_system_count
from core.store.systems import Shelf
from core.strategy.combine import combined
from core.strategy.system import System
from core.text.errors import InputError
from gui.systems.entries import AGAIN, PICKER, Entry, guest_entry, shelf_entries, ticked_keys, with_repeats
from gui.systems.system_details import SystemDetails
from gui.systems.system_list import SystemList
from gui.systems.typed_parameters import TypedParameters
from gui.theme import zoomed
from gui.widgets.commands import Command, give_context_menu, offer
from gui.widgets.controls import button, label, menu_button, shortened, show_text
from gui.widgets.dialogs import ChoicePrompt, TextPrompt, pop_up
from gui.widgets.field import error_label
from gui.widgets.layout import MARGIN, card, row
from gui.workspace import Workspace

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_KEYS_TO_THE_LIST = (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Picker(QWidget):
    """A list of systems to tick, beside the details of the current one.

    Every picker shows the same ticks and parameters, which are kept in the settings.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shelf = Shelf(workspace.home)
        self._settings = workspace.settings
        self.entry: Entry  # the current line of the list, whose details are on show
        self._entries: list[Entry] = []
        self._deleted: list[tuple[Path, Path]] = []  # where each is, and where it was
        self._ticked = ticked_keys(self._settings, PICKER)
        self._typed = TypedParameters(self._settings, PICKER)
        self.search = QLineEdit()
        self.search.setAccessibleName("Search the systems")
        self.search.setPlaceholderText("Search")
        self.search.textChanged.connect(self._narrow)
        self.nothing_found = label("No system matches.", "muted", center=True)
        self.nothing_found.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.list = SystemList()
        self.list.itemChanged.connect(self._follow_tick)
        self.list.itemActivated.connect(self._toggle)
        self.list.currentRowChanged.connect(self._describe)
        self.count = label("", "muted")
        self.error = error_label()
        self.list_buttons = row()
        self.undo_button = button("Undo the deletion", self._restore, "link", Command.UNDO)
        self.undo_button.hide()
        self.details = SystemDetails()
        self.details.typed.connect(self._keep_parameter)
        self._add_commands()
        heading = row(label("Systems", "heading"), None, self.count)
        chooser = card(
            heading,
            self.search,
            self.nothing_found,
            self.list,
            self.error,
            self.undo_button,
            self.list_buttons,
        )
        zoomed(chooser.setMinimumWidth, 240)
        self.setLayout(row((chooser, 4), (self.details, 5), spacing=MARGIN))
        self.setFocusProxy(self.list)
        self.reload()

    def _add_commands(self) -> None:
        # A command is on offer while its widget is enabled, so each kind of system has a widget.
        self._for_any_system = QWidget(self)
        self._for_own_system = QWidget(self)
        for holder in (self._for_any_system, self._for_own_system):
            holder.setFixedSize(0, 0)
        offer(self._for_any_system, Command.AGAIN, self._list_again)
        offer(self._for_any_system, Command.COMBINE, self._ask_for_partner)
        offer(self._for_any_system, Command.DUPLICATE, self._duplicate)
        offer(self._for_own_system, Command.RENAME, self._ask_for_name)
        offer(self._for_own_system, Command.DELETE, self._delete)
        commands = Command.AGAIN, Command.COMBINE, Command.DUPLICATE, Command.RENAME, Command.DELETE
        self.more_button = menu_button("More", *commands)
        self.details.buttons.addWidget(self.more_button)
        give_context_menu(self.list, *commands)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Down and Enter lead from the search to what it found, and Escape clear it."""
        if self.search.hasFocus() and event.key() in _KEYS_TO_THE_LIST:
            if self.list.isVisible():
                self.list.setFocus()
        elif self.search.text() and event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self.error.hide()  # it answered one action, and the user has gone on

    def catch_up(self) -> None:
        """Take in what was ticked, typed or saved in another picker."""
        ticked = ticked_keys(self._settings, PICKER)
        is_changed, self._ticked = ticked != self._ticked, ticked
        self.reload(self.entry.key if is_changed else "")
        self._describe(self.list.currentRow())

    def reload(self, show: str = "") -> None:
        """Read the user's systems again. Go to the line whose key is `show`, if one is given."""
        guests = [guest_entry(system) for system in self._workspace.guests]
        entries = with_repeats(guests + shelf_entries(self._shelf), self._ticked)
        if entries == self._entries and not show:
            return
        current = show or (self.entry.key if self._entries else "")
        self._entries = entries
        self._ticked &= {entry.key for entry in entries if entry.system}
        self.list.fill(entries, self._ticked)
        self.list.go_to(current)
        if show:
            self._reveal(show)
        self._narrow()
        self._save_ticks()

    def _narrow(self) -> None:
        """Show only the systems that the search finds, or say that there are none."""
        any_found = self.list.narrow(self.search.text())
        self.list.setVisible(any_found)
        self.nothing_found.setVisible(not any_found)

    def _reveal(self, key: str) -> None:
        """Go to the line with this key, and clear the search if it hides that line."""
        self.list.go_to(key)
        if not self.entry.is_found_by(self.search.text()):
            self.search.clear()

    def choose(self, key: str) -> None:
        """Go to a system, and tick it if there is room."""
        self._ticked = ticked_keys(self._settings, PICKER)
        self._try_to_tick(key)
        self.reload(key)

    def welcome(self, system: System) -> None:
        """List and tick a system that has no file, until the window closes."""
        guest = guest_entry(system)
        others = [other for other in self._workspace.guests if other.name != system.name]
        self._workspace.guests = [system, *others]
        self._typed.forget(guest.key)
        self.choose(guest.key)

    def _try_to_tick(self, key: str) -> bool:
        """Count this key as ticked and return True, or say that there is no room and return False."""
        full = key not in self._ticked and len(self._ticked) >= MOST_SYSTEMS
        show_text(self.error, f"Up to {MOST_SYSTEMS} can be ticked. Untick one first." if full else "")
        if not full:
            self._ticked.add(key)
        return not full

    def _toggle(self, item: QListWidgetItem) -> None:
        item.setCheckState(_UNCHECKED if item.checkState() == _CHECKED else _CHECKED)

    def _follow_tick(self, item: QListWidgetItem) -> None:
        """Take in a tick that the user set or cleared, and undo it if it cannot be allowed."""
        entry = self.list.entry_at(self.list.row(item))
        assert entry
        if item.checkState() == _UNCHECKED:
            self._ticked.discard(entry.key)
            self.error.hide()
        elif not (entry.system and self._try_to_tick(entry.key)):
            with QSignalBlocker(self.list):
                item.setCheckState(_UNCHECKED)
        self.list.setCurrentItem(item)
        self._save_ticks()

    def _save_ticks(self) -> None:
        """Show how many systems are ticked, and remember which."""
        self.count.setText(f"{len(self._ticked)} ticked ({MOST_SYSTEMS} at most)")
        self._settings.set(f"{PICKER}.systems", sorted(self._ticked))

    def _describe(self, at: int) -> None:
        """Show the details of the line at this place, and offer the commands that suit it."""
        entry = self.list.entry_at(at)
        if not entry:
            return
        self.entry = entry
        key, system, path, problem, _ = entry
        self._for_any_system.setEnabled(system is not None and system.in_the_language)
        self._for_own_system.setEnabled(path is not None)
        if system:
            self.details.show_system(system, self._typed.texts(key, system))
        else:
            self.details.show_problem(key, problem)

    def _keep_parameter(self, name: str, text: str) -> None:
        self._typed.keep(self.entry.key, name, text)

    def _with_parameters(self, entry: Entry) -> System:
        """Return a line's system with its typed parameters. If one is wrong, go to the line and raise."""
        assert entry.system
        try:
            return self._typed.applied(entry.key, entry.system)
        except InputError:
            self._reveal(entry.key)
            raise

    def systems(self) -> list[System]:
        """Return the ticked systems with their parameters, or raise an `InputError`."""
        check_system_count(len(self._ticked))
        return [self._with_parameters(entry) for entry in self._entries if entry.key in self._ticked]

    def current_system(self) -> System:
        """Return the current line's system with its parameters, or raise an `InputError`."""
        return self._with_parameters(self.entry)

    def place_among_ticked(self) -> int:
        """Return where the current line's system is in `systems`, or 0 if it is not ticked."""
        keys = [entry.key for entry in self._entries if entry.key in self._ticked]
        return keys.index(self.entry.key) if self.entry.key in keys else 0

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Catch an `InputError`, and show it under the list."""
        self.error.hide()
        try:
            yield
        except InputError as error:
            show_text(self.error, str(error))

    def _list_again(self) -> None:
        """List and tick the current system once more, so that it can play with other parameters."""
        key = self.entry.key
        while key in self._ticked or not key.endswith(AGAIN):
            key += AGAIN
        if self._try_to_tick(key):
            self.reload(key)

    def _ask_for_partner(self) -> None:
        """Ask which system should share a bankroll with the current one."""
        partners = [
            (entry.words, entry) for entry in self._entries if entry.system and entry.system.in_the_language
        ]
        question = f"Play {shortened(self.entry.words, 40)} from one bankroll with"
        pop_up(ChoicePrompt(self, "Play two together", question, partners, self._combine))

    def _combine(self, partner: Entry) -> None:
        with self._reporting():
            self.welcome(combined([self._with_parameters(self.entry), self._with_parameters(partner)]))

    def _duplicate(self) -> None:
        assert self.entry.system
        with self._reporting():
            self.reload(self._shelf.duplicate(self.entry.system))

    def _ask_for_name(self) -> None:
        key, system, path, _, _ = self.entry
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
        """Bring back the system that was deleted last."""
        deleted, path = self._deleted.pop()
        self.undo_button.setVisible(bool(self._deleted))
        with self._reporting():
            self.reload(self._shelf.restore(deleted, path.stem))
