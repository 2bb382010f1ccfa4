"""The menu bar."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from core.store.recent import Recent
from gui.theme import CHOICES
from gui.widgets.commands import Command, CommandMenu
from gui.widgets.controls import shortened


class MenuBar(QMenuBar):
    """`modes` and `themes` are its actions by name, for the window to tick."""

    mode_chosen = Signal(str)
    theme_chosen = Signal(str)
    log_chosen = Signal(object)

    def __init__(self, window: QWidget, modes: Sequence[str], logs: Recent[Path]) -> None:
        super().__init__(window)
        self._logs = logs
        file = self._menu("&File", Command.NEW_SYSTEM, Command.OPEN)
        self.recent = file.addMenu("&Recent logs")
        self.recent.aboutToShow.connect(self._list_logs)
        file.extend(Command.SAVE, Command.SAVE_AS, None, Command.EXPORT_CSV, Command.EXPORT_JSON)
        file.extend(Command.SAVE_CHART, Command.SAVE_REPORT, Command.PRINT, None, Command.QUIT)
        edit = self._menu("&Edit", Command.UNDO, Command.REDO, None, Command.CUT, Command.COPY, Command.PASTE)
        edit.extend(Command.SELECT_ALL, None, Command.AGAIN, Command.COMBINE)
        edit.extend(Command.DUPLICATE, Command.RENAME, Command.DELETE)
        view = self._menu("&View", Command.BACK, Command.WHY, Command.MANY_RUNS, Command.CHECK, None)
        view.extend(Command.HOME)
        self.modes = self._choices(view, modes, self.mode_chosen)
        for number, action in enumerate(self.modes.values(), 1):
            action.setShortcut(f"Ctrl+{number}")
            window.addAction(action)
        view.extend(None, Command.ZOOM_IN, Command.ZOOM_OUT, Command.ZOOM_RESET, Command.FULL_SCREEN)
        self.themes = self._choices(view.addMenu("&Theme"), CHOICES, self.theme_chosen)
        game = self._menu(
            "&Game", Command.ROLL, Command.RUN, Command.STOP, Command.RESET, None, Command.REPEAT
        )
        game.extend(Command.MAX_ODDS, Command.CLEAR, Command.TELL, Command.FOLLOW, Command.AUTOPILOT)
        game.extend(None, Command.ODDS, Command.HOUSE_RULES, Command.DICE)
        self._menu(
            "&Help", Command.RULES, Command.GLOSSARY, Command.KEYS, None, Command.LICENCES, Command.ABOUT
        )

    def _menu(self, title: str, *commands: Command | None) -> CommandMenu:
        menu = CommandMenu(self, title, *commands, listens=True)
        self.addMenu(menu)
        return menu

    def _choices(self, menu: QMenu, names: Sequence[str], chosen: SignalInstance) -> dict[str, QAction]:
        group = QActionGroup(self)
        actions = {name: group.addAction(menu.addAction(name, partial(chosen.emit, name))) for name in names}
        for action in actions.values():
            action.setCheckable(True)
        return actions

    def _list_logs(self) -> None:
        self.recent.clear()
        for path in self._logs.entries:
            self.recent.addAction(
                f"{path.name}  ({shortened(str(path.parent), 40)})".replace("&", "&&"),
                partial(self.log_chosen.emit, path),
            )
        if self.recent.isEmpty():
            self.recent.addAction("None yet").setEnabled(False)
