"""The main window holds the header, any notices, and one page for each mode."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from core.game.dice import FAIR, Shooter
from core.game.game_rules import USUAL
from core.store.chores import finish_chores
from core.store.home import Home
from core.store.kinds.logs import recent_logs
from core.store.older_casinos import adopt_older_casinos
from core.store.settings import Settings
from core.store.upgrade import upgrade_systems
from gui import help
from gui.felt.game_band import GameBand
from gui.header import Header
from gui.menus import MenuBar
from gui.modes import ANALYZE, ROLLS, STRATEGIES, TABLE, Mode, ModePage, mode_titled
from gui.page import Page
from gui.theme import CHOICES, ZOOMS, theme
from gui.warm_up import warm_up
from gui.welcome import Welcome
from gui.widgets.commands import Command, CommandKeys, offer
from gui.widgets.controls import button, label
from gui.widgets.dialogs import confirm, pop_up
from gui.widgets.drops import guard_drops, holds_files, take_files
from gui.widgets.files import Saving, choose_file, last_folder
from gui.widgets.growing import fit_contents
from gui.widgets.layout import column, frame, row
from gui.widgets.projector import leave_projector
from gui.widgets.tabbing import tab
from gui.widgets.views import Views
from gui.worker import Ending, stop_workers
from gui.workspace import Workspace
from resources import FOLDER

if TYPE_CHECKING:
    from core.sessions.setup import Setup
    from core.strategy.system import System
    from core.table.seat import Seat

SMALLEST = QSize(900, 440)  # what a 1366x768 screen at 150% leaves, inside a window's frame
_USUAL_SIZE = QSize(1200, 760)
_MOST_NOTICES = 4
_OPENS = "Logs and systems (*.txt *.csv *.tsv *.json *.jsonl *.xlsx *.log *.craps)"


class MainWindow(QMainWindow):
    """The window comes back as it was left: its size, its mode, its theme and its zoom."""

    def __init__(self, shooter: Shooter | None = None) -> None:
        super().__init__()
        self.mode: Mode[Page] | None = None  # None on the first screen
        self._pages: dict[Mode[Page], Page] = {}
        self._has_been_painted = False
        self._may_lose_work = False
        self._closes_after_export = False
        self.setWindowTitle("Craps")
        self.setWindowIcon(QIcon(str(FOLDER / "icon.png")))
        self.setMinimumSize(SMALLEST)
        take_files(self, self.open_file)
        self._make_bands()  # first, since opening the data folder may have something to tell
        self._workspace = self._open_workspace(shooter or Shooter())
        self._settings = self._workspace.settings
        self.menus = self._make_menus()
        self._offer_commands()
        self.header = Header(self.windowIcon(), self._workspace, self._ask_for_dice, self._show_rules)
        self.header.mode_chosen.connect(self._choose_mode)
        self.header.first_screen_chosen.connect(self.go_to_first_screen)
        self.welcome = Welcome(self.go, self._show_rules, self._check_a_program)
        self._views = Views()
        self.game_band = GameBand(self._workspace)
        bands = self._loaded_band, self.game_band, self._notice_band
        parts = column(self.header, *bands, (self._views, 1), spacing=0)
        self.setCentralWidget(frame(parts))
        fit_contents(self)
        self._restore()

    def _make_bands(self) -> None:
        """Make the two bands that can stand under the header: one for notices, and one for loaded dice."""
        self.notice = label(wrap=True)
        self._notice_band = frame(row((self.notice, 1), button("Dismiss", self._dismiss), margin=8), "notice")
        self._notice_band.hide()
        self.dice_warning = label("", "strong", wrap=True)
        self.fair_button = button("Back to fair dice", lambda: self._workspace.use_dice(FAIR))
        self._loaded_band = frame(row((self.dice_warning, 1), self.fair_button, margin=3), "loaded")
        self._loaded_band.hide()

    def _open_workspace(self, shooter: Shooter) -> Workspace:
        home = Home(tell=self.tell)
        upgrade_systems(home)
        settings = Settings(home)
        adopt_older_casinos(home, settings)
        workspace = Workspace(home, settings, recent_logs(home), shooter)
        workspace.dice_changed.connect(self._follow_dice)
        workspace.game_asked.connect(self._ask_for_game)
        workspace.game_dropped.connect(self._tell_game_dropped)
        workspace.casino_asked.connect(self._ask_for_casino)
        workspace.builder_asked.connect(self._build_system)
        workspace.comparison_asked.connect(self._compare)
        workspace.practice_asked.connect(self._practise)
        return workspace

    def _make_menus(self) -> MenuBar:
        menus = MenuBar(self, self._workspace.logs)
        menus.mode_chosen.connect(self._choose_mode)
        menus.theme_chosen.connect(self._choose_theme)
        menus.log_chosen.connect(self.open_file)
        self.setMenuBar(menus)
        return menus

    def _offer_commands(self) -> None:
        actions: dict[Command, Callable[[], object]] = {
            Command.NEW_SYSTEM: self._new_system,
            Command.OPEN: partial(choose_file, self, "Open a log or a system", _OPENS, self.open_file),
            Command.QUIT: self.close,
            Command.HOME: self.go_to_first_screen,
            Command.ZOOM_IN: partial(self._zoom_by, 1),
            Command.ZOOM_OUT: partial(self._zoom_by, -1),
            Command.ZOOM_RESET: partial(self._zoom_to, 100),
            Command.FULL_SCREEN: self._toggle_full_screen,
            Command.DICE: self._ask_for_dice,
            Command.HOUSE_RULES: self._ask_for_casino,
            Command.RULES: self._show_rules,
            Command.GLOSSARY: partial(help.show_glossary, self),
            Command.KEYS: partial(help.show_keys, self),
            Command.LICENCES: partial(help.show_licences, self),
            Command.ABOUT: partial(help.show_about, self, self._workspace.home.folder),
        }
        for command, action in actions.items():
            offer(self, command, action)
        CommandKeys(self)

    def _restore(self) -> None:
        """Put the window back as the settings say that it was left."""
        settings = self._settings
        choice = settings.get("theme", CHOICES[0])
        if choice not in CHOICES:
            choice = CHOICES[0]
        theme.choose(choice)
        theme.set_zoom(settings.get("zoom", 100))
        self.menus.themes[choice].setChecked(True)
        if not self.restoreGeometry(QByteArray.fromHex(settings.get("geometry", "").encode())):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        last_folder.path = settings.get("folder", "")
        last_folder.changed.connect(self._keep_folder)
        mode = mode_titled(settings.get("mode", ""))
        if mode:
            self.go(mode)
        else:
            self.go_to_first_screen()

    def page(self, mode: Mode[ModePage]) -> ModePage:
        """Return a mode's page, which is built when it is first asked for."""
        if mode not in self._pages:
            self._pages[mode] = mode.build_page(self._workspace)
            self._views.adopt(self._pages[mode])
        return cast(ModePage, self._pages[mode])

    def go(self, mode: Mode[ModePage]) -> ModePage:
        """Show a mode, and return its page."""
        page = self.page(mode)
        self.mode = mode
        self._show(page, mode.title)
        return page

    def _choose_mode(self, mode: Mode[Page]) -> None:
        self.go(mode).show_first_view()

    def go_to_first_screen(self) -> None:
        self.mode = None
        self._show(self.welcome, "")

    def _show(self, page: QWidget, title: str) -> None:
        leave_projector(self)
        self._views.turn_to(page)
        self.game_band.stand_above(self._follows_game)
        page.setFocus()
        self.header.show_mode(title, is_at_casino=bool(title) and not self._follows_game)
        for name, action in self.menus.modes.items():
            action.setChecked(name == title)
        if title != self._settings.get("mode", ""):
            self._settings.set("mode", title)

    def open_file(self, path: Path) -> None:
        """Open a system in the editor, a folder or a zip as a class, and any other file as a log of rolls."""
        if holds_files(path):
            self.go(ANALYZE).check_a_class(path)
        elif path.suffix.lower() == ".craps":
            self.go(STRATEGIES).open_file(path)
        else:
            self.go(ROLLS).open_file(path)

    def _check_a_program(self) -> None:
        self.go(ANALYZE).check_a_program()

    def _new_system(self) -> None:
        self.go(STRATEGIES).new_system()

    def _compare(self, system: "System", setup: "Setup") -> None:
        self.go(STRATEGIES).open_system(system, setup)

    def _practise(self, system: "System", setup: "Setup") -> None:
        self.go(TABLE).practise(system, setup)

    def _build_system(self, seat: "Seat") -> None:
        self.go(STRATEGIES).build_system(seat)

    def _ask_for_casino(self) -> None:
        from gui.felt.casino_dialog import CasinoDialog  # the first screen does not wait for it

        workspace = self._workspace
        pop_up(CasinoDialog(self, workspace.casino, workspace.bankroll, workspace.use_casino))

    def _ask_for_dice(self) -> None:
        from gui.felt.loaded_dice import DiceDialog  # it needs NumPy, which the first screen does not

        pop_up(DiceDialog(self, self._workspace.use_dice))

    @property
    def _follows_game(self) -> bool:
        """True if the page in view plays the window's game, and not the casino's."""
        return self.mode is not None and self.page(self.mode).follows_game

    def _show_rules(self) -> None:
        help.show_rules(self, self._workspace.game if self._follows_game else USUAL)

    def _ask_for_game(self) -> None:
        from gui.felt.game_dialog import GameDialog  # the first screen does not wait for it

        pop_up(GameDialog(self, self._workspace))

    def _tell_game_dropped(self, cause: str) -> None:
        self.tell(f"Play and Analyze are back to the usual game. {cause}")

    def _follow_dice(self) -> None:
        dice = self._workspace.dice
        self.dice_warning.setText(f" {dice.warning}. No casino's dice throw like this.")
        self._loaded_band.setVisible(not dice.fair)
        for page in self._pages.values():
            page.use_dice()

    def tell(self, message: str) -> None:
        """Show a notice until it is dismissed. The last few stay together."""
        notices = [*self.notice.text().splitlines(), message]
        self.notice.setText("\n".join(notices[-_MOST_NOTICES:]))
        self._notice_band.show()

    def _dismiss(self) -> None:
        self.notice.clear()
        self._notice_band.hide()
        self._views.setFocus()

    def _choose_theme(self, choice: str) -> None:
        theme.choose(choice)
        self._settings.set("theme", choice)

    def _zoom_by(self, steps: int) -> None:
        place = ZOOMS.index(theme.zoom) + steps
        if 0 <= place < len(ZOOMS):
            self._zoom_to(ZOOMS[place])

    def _zoom_to(self, percent: int) -> None:
        theme.set_zoom(percent)
        self._settings.set("zoom", percent)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _keep_folder(self, folder: str) -> None:
        self._settings.set("folder", folder)

    def focusNextPrevChild(self, next: bool) -> bool:
        tab(self, next)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_been_painted:
            self._has_been_painted = True
            guard_drops(self)
            warm_up(self, self._workspace.casino.rules, self._finish_warming_up)

    def _finish_warming_up(self) -> None:
        if self.isVisible():
            self.page(ANALYZE).prepare()
        # The libraries live for ever; scanning them in every collection would stall the window.
        gc.freeze()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close the pages and end their work, but not before an export is written or a loss is agreed to."""
        if self.isVisible() and (exports := [each for each in self.findChildren(Saving) if each.running]):
            event.ignore()
            self._closes_after_export = True
            for export in exports:
                export.ended.connect(self._close_after_export, Qt.ConnectionType.UniqueConnection)
            return
        if self.isVisible() and not self._workspace.home.save_the_rest() and not self._may_lose_work:
            event.ignore()
            question = f"Your latest changes still cannot be saved in {self._workspace.home.folder}."
            confirm(self, question, "Close and lose them", self._close_anyway)
            return
        self._settings.set("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        stop_workers(self)
        for page in self._pages.values():
            page.close()
        finish_chores()

    def _close_after_export(self, ending: Ending) -> None:
        if ending.error:  # its message is on show, and the result can still be saved elsewhere
            self._closes_after_export = False
        if self._closes_after_export:
            self.close()

    def _close_anyway(self) -> None:
        self._may_lose_work = True
        self.close()
