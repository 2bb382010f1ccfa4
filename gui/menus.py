"""The menu bar lists every command. Each menu shows only those that the present view offers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from core.store.recent import Recent
from gui.modes import MODES
from gui.theme import CHOICES
from gui.widgets.commands import Command, CommandMenu
from gui.widgets.controls import shortened


def _add_choice(menu: QMenu, group: QActionGroup, words: str, choose: Callable[[], object]) -> QAction:
    """Add an entry to a group of which only one is ticked at a time."""
    action = menu.addAction(words, choose)
    action.setCheckable(True)
    return group.addAction(action)


class MenuBar(QMenuBar):
    """The window ticks the entries in `modes` and `themes`, which it finds by their words."""

    mode_chosen = Signal(object)
    theme_chosen = Signal(str)
    log_chosen = Signal(object)

    def __init__(self, window: QWidget, logs: Recent[Path]) -> None:
        super().__init__(window)
        self._logs = logs
        self.modes: dict[str, QAction] = {}
        self.themes: dict[str, QAction] = {}
        self._add_file_menu()
        self._add_edit_menu()
        self._add_view_menu(window)
        self._add_game_menu()
        self._add_menu(
            "&Help", Command.RULES, Command.GLOSSARY, Command.KEYS, None, Command.LICENCES, Command.ABOUT
        )

    def _add_menu(self, title: str, *commands: Command | None) -> CommandMenu:
        menu = CommandMenu(self, title, *commands, listens=True)
        self.addMenu(menu)
        return menu

    def _add_file_menu(self) -> None:
        menu = self._add_menu("&File", Command.NEW_SYSTEM, Command.OPEN)
        self.recent = menu.addMenu("&Recent logs")
        self.recent.aboutToShow.connect(self._list_logs)
        menu.extend(Command.SAVE, Command.SAVE_AS, None, Command.EXPORT_CSV, Command.EXPORT_JSON)
        menu.extend(Command.EXPORT_GRADEBOOK)
        menu.extend(Command.SAVE_CHART, Command.SAVE_REPORT, Command.PRINT, None, Command.QUIT)

    def _add_edit_menu(self) -> None:
        menu = self._add_menu("&Edit", Command.UNDO, Command.REDO, None)
        menu.extend(Command.CUT, Command.COPY, Command.PASTE, Command.SELECT_ALL, None)
        menu.extend(Command.AGAIN, Command.COMBINE, Command.DUPLICATE, Command.RENAME, Command.DELETE)

    def _add_view_menu(self, window: QWidget) -> None:
        menu = self._add_menu(
            "&View", Command.BACK, Command.WHY, Command.MANY_RUNS, Command.RUIN, Command.CHECK, None
        )
        menu.extend(Command.HOME)
        modes = QActionGroup(self)
        for mode in MODES:
            action = _add_choice(menu, modes, mode.title, partial(self.mode_chosen.emit, mode))
            action.setShortcut(mode.key)
            window.addAction(action)  # so that its key works even if the menu is folded away
            self.modes[mode.title] = action
        menu.extend(None, Command.ZOOM_IN, Command.ZOOM_OUT, Command.ZOOM_RESET, Command.FULL_SCREEN)
        menu.extend(Command.FILL_WINDOW)
        theme_menu = menu.addMenu("&Theme")
        themes = QActionGroup(self)
        for name in CHOICES:
            self.themes[name] = _add_choice(theme_menu, themes, name, partial(self.theme_chosen.emit, name))

    def _add_game_menu(self) -> None:
        menu = self._add_menu("&Game", Command.ROLL, Command.RUN, Command.STOP, Command.RESET, None)
        menu.extend(Command.REPEAT, Command.MAX_ODDS, Command.CLEAR, Command.TELL)
        menu.extend(Command.FOLLOW, Command.AUTOPILOT, Command.SAVE_BETS, None)
        menu.extend(Command.COLOUR_UP, Command.PAST_VISITS, None)
        menu.extend(Command.ODDS, Command.HOUSE_RULES, Command.DICE, Command.CHANGE_GAME)

    def _list_logs(self) -> None:
        self.recent.clear()
        for path in self._logs.entries:
            words = f"{path.name}  ({shortened(str(path.parent), 40)})"
            # A single & would underline the next letter.
            self.recent.addAction(words.replace("&", "&&"), partial(self.log_chosen.emit, path))
        if self.recent.isEmpty():
            self.recent.addAction("None yet").setEnabled(False)
