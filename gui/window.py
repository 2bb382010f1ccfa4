"""The main window: the mode selector, notices, and one page for each mode."""

import gc
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QWidget

from core.game.dice import FAIR, Dice, Shooter
from core.store.home import Home
from core.store.logs import recent_logs
from core.store.settings import Settings
from core.store.upgrade import upgrade_systems
from gui import help
from gui.menus import MenuBar
from gui.theme import CHOICES, ZOOMS, theme
from gui.warm_up import warm_up
from gui.welcome import Welcome
from gui.widgets.commands import Command, CommandKeys, offer
from gui.widgets.controls import button, label
from gui.widgets.dialogs import confirm, pop_up
from gui.widgets.files import choose_file, last_folder
from gui.widgets.layout import column, frame, row
from gui.widgets.tabbing import tab
from gui.widgets.views import Views
from gui.worker import stop_workers
from gui.workspace import Workspace
from resources import FOLDER

# Each mode's page, which is imported when first wanted so that the window opens without waiting for it.
_PAGES = {
    "Play": ("gui.play.page", "PlayPage"),
    "Analyze": ("gui.analyze.page", "AnalyzePage"),
    "Table": ("gui.table.page", "TablePage"),
    "Strategies": ("gui.strategies.page", "StrategiesPage"),
    "Real rolls": ("gui.rolls.page", "RollsPage"),
    "Plan": ("gui.plan.page", "PlanPage"),
}
MODES = tuple(_PAGES)
SMALLEST = QSize(900, 440)  # what a 1366x768 screen at 150% leaves, inside a window's frame
_OPENS = "Logs and systems (*.txt *.csv *.tsv *.json *.jsonl *.xlsx *.log *.craps)"


class MainWindow(QMainWindow):
    """It comes back as it was left: its size, its mode, its theme and its zoom."""

    def __init__(self, shooter: Shooter | None = None) -> None:
        super().__init__()
        self._pages: dict[str, Any] = {}
        self._painted = self._may_lose_work = False
        self.setWindowTitle("Craps")
        self.setWindowIcon(QIcon(str(FOLDER / "icon.png")))
        self.setMinimumSize(SMALLEST)
        self.setAcceptDrops(True)
        self.notice = label(wrap=True)
        self._notices = frame(row((self.notice, 1), button("Dismiss", self._dismiss), margin=8), "notice")
        self._notices.hide()
        self.dice_warning = label("", "strong", wrap=True)
        self.fair_button = button("Back to fair dice", partial(self._use_dice, FAIR))
        self._loaded = frame(row((self.dice_warning, 1), self.fair_button, margin=3), "loaded")
        self._loaded.hide()
        home = Home(tell=self.tell)
        upgrade_systems(home)
        self._settings = Settings(home)
        self._workspace = Workspace(home, self._settings, recent_logs(home), shooter or Shooter(), self.go)
        self.menus = MenuBar(self, MODES, self._workspace.logs)
        self.menus.mode_chosen.connect(self.go)
        self.menus.theme_chosen.connect(self._choose_theme)
        self.menus.log_chosen.connect(self.open_file)
        self.setMenuBar(self.menus)
        self._offer_commands()
        self.welcome, self._views = Welcome(self.go, partial(help.show_rules, self)), Views()
        self.setCentralWidget(
            frame(column(self._header(), self._loaded, self._notices, (self._views, 1), spacing=0))
        )
        self._restore()

    def _restore(self) -> None:
        settings = self._settings
        theme.choose(choice := settings.get("theme", CHOICES[0]))
        theme.set_zoom(settings.get("zoom", 100))
        self.menus.themes.get(choice, self.menus.themes[CHOICES[0]]).setChecked(True)
        if not self.restoreGeometry(QByteArray.fromHex(settings.get("geometry", "").encode())):
            self.resize(QSize(1200, 760).boundedTo(self.screen().availableSize() * 0.92))
        last_folder.path = settings.get("folder", "")
        last_folder.changed.connect(self._keep_folder)
        mode = settings.get("mode", "")
        self.go(mode if mode in MODES else "")

    def _offer_commands(self) -> None:
        actions: dict[Command, Callable[[], object]] = {
            Command.NEW_SYSTEM: self._new_system,
            Command.OPEN: partial(choose_file, self, "Open a log or a system", _OPENS, self.open_file),
            Command.QUIT: self.close,
            Command.HOME: partial(self.go, ""),
            Command.ZOOM_IN: partial(self._zoom, 1),
            Command.ZOOM_OUT: partial(self._zoom, -1),
            Command.ZOOM_RESET: partial(self._zoom, 0),
            Command.FULL_SCREEN: self._toggle_full_screen,
            Command.DICE: self._ask_for_dice,
            Command.RULES: partial(help.show_rules, self),
            Command.GLOSSARY: partial(help.show_glossary, self),
            Command.KEYS: partial(help.show_keys, self, MODES),
            Command.LICENCES: partial(help.show_licences, self),
            Command.ABOUT: partial(help.show_about, self, self._workspace.home.folder),
        }
        for command, action in actions.items():
            offer(self, command, action)
        CommandKeys(self)

    def _header(self) -> QWidget:
        brand = button(" Craps", partial(self.go, ""), "brand")
        brand.setAccessibleName("First screen")
        brand.setIcon(self.windowIcon())
        brand.setIconSize(QSize(26, 26))
        self.modes = {mode: button(mode, partial(self.go, mode)) for mode in MODES}
        for mode, choice in self.modes.items():
            choice.setCheckable(True)
            choice.setToolTip(
                self.menus.modes[mode].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            )
        self._selector = frame(row(*self.modes.values(), spacing=2))
        self.rules_button = button("Rules", partial(help.show_rules, self))
        self.dice_button = button("Dice", self._ask_for_dice)
        header = frame(
            row(brand, self._selector, None, self.dice_button, self.rules_button, margin=4), "header"
        )
        header.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed
        )  # zoom must not widen the window
        return header

    def page(self, mode: str) -> Any:
        """A mode's page, built when first asked for."""
        if mode not in self._pages:
            module, name = _PAGES[mode]
            self._pages[mode] = getattr(import_module(module), name)(self._workspace)
            self._views.adopt(self._pages[mode])
        return self._pages[mode]

    def go(self, mode: str) -> Any:
        """Show a mode, or with no name the first screen, and return its page."""
        page = self.page(mode) if mode else self.welcome
        self._views.turn_to(page)
        page.setFocus()
        self._selector.setVisible(bool(mode))
        self.dice_button.setVisible(bool(mode))
        for name, choice in self.modes.items():
            choice.setChecked(name == mode)
            self.menus.modes[name].setChecked(name == mode)
        if mode != self._settings.get("mode", ""):
            self._settings.set("mode", mode)
        return page

    def open_file(self, path: Path) -> None:
        """A system opens in the editor, and anything else as a log."""
        mode = "Strategies" if path.suffix.lower() == ".craps" else "Real rolls"
        self.go(mode).open_file(path)

    def _new_system(self) -> None:
        self.go("Strategies").new_system()

    def _ask_for_dice(self) -> None:
        from gui.felt.loaded_dice import DiceDialog

        pop_up(DiceDialog(self, self._use_dice))

    def _use_dice(self, dice: Dice) -> None:
        self._workspace.use_dice(dice)
        self.dice_warning.setText(f" {dice.warning}. No casino's dice throw like this.")
        self._loaded.setVisible(not dice.fair)
        # The other modes ask for the dice each time that they run.
        for mode in self._pages.keys() & {"Play", "Table"}:
            self._pages[mode].use_dice()

    def tell(self, message: str) -> None:
        """Show a notice until it is dismissed. The last few stay together."""
        self.notice.setText("\n".join([*self.notice.text().splitlines(), message][-4:]))
        self._notices.show()

    def _dismiss(self) -> None:
        self.notice.clear()
        self._notices.hide()
        self._views.setFocus()

    def _choose_theme(self, choice: str) -> None:
        theme.choose(choice)
        self._settings.set("theme", choice)

    def _zoom(self, steps: int) -> None:
        at = min(max(ZOOMS.index(theme.zoom) + steps, 0), len(ZOOMS) - 1)
        theme.set_zoom(ZOOMS[at] if steps else 100)
        self._settings.set("zoom", theme.zoom)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _keep_folder(self, folder: str) -> None:
        self._settings.set("folder", folder)

    def focusNextPrevChild(self, next: bool) -> bool:
        tab(self, next)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            warm_up(self, self._warm)

    def _warm(self) -> None:
        if self.isVisible():
            self.page("Analyze").results.prepare()
        # The libraries live for ever; scanning them in every collection would stall the window.
        gc.freeze()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_file(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and not self._workspace.home.save_the_rest() and not self._may_lose_work:
            event.ignore()
            question = f"Your latest changes still cannot be saved in {self._workspace.home.folder}."
            confirm(self, question, "Close and lose them", self._close_anyway)
            return
        self._settings.set("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        stop_workers(self)
        for page in self._pages.values():
            page.close()

    def _close_anyway(self) -> None:
        self._may_lose_work = True
        self.close()
