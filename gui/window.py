"""The main window: the mode selector, notices, and one page for each mode."""

import gc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import (
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QPaintEvent,
    QShortcut,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QWidget

from core.dice import Roll, random_rolls
from core.store.files import Home
from core.store.settings import Settings
from gui.theme import CHOICES, theme
from gui.welcome import RulesDialog, Welcome
from gui.widgets.basics import button, column, frame, label, pop_up, row
from gui.widgets.tabbing import tab
from gui.worker import Steps, Worker, stop_workers
from resources import FOLDER

MODES = ("Play", "Analyze", "Table", "Strategies", "Real rolls")
SMALLEST = QSize(1024, 640)


def _load_libraries() -> Steps:
    """What the modes will need, fetched while the first screen is being read."""
    import core.analysis.bitdice  # noqa: F401

    yield
    import pyqtgraph  # noqa: F401

    yield
    from core.strategy.system import BUILT_IN, built_in
    from core.table.lookup import lookup_for
    from core.table.rules import HouseRules

    yield lookup_for(HouseRules())
    yield from map(built_in, BUILT_IN)


class MainWindow(QMainWindow):
    def __init__(self, rolls: Iterator[Roll] | None = None) -> None:
        super().__init__()
        self._rolls = rolls or random_rolls()
        self._pages: dict[str, Any] = {}
        self._painted = False
        self.setWindowTitle("Craps")
        self.setWindowIcon(QIcon(str(FOLDER / "icon.png")))
        self.setMinimumSize(SMALLEST)
        self.resize(QSize(1200, 760).boundedTo(self.screen().availableSize() * 0.92))
        self.setAcceptDrops(True)
        self.notice = label(wrap=True)
        self._notices = frame(row((self.notice, 1), button("Dismiss", self._dismiss), margin=8), "notice")
        self._notices.hide()
        self._home = Home(tell=self.tell)
        self._settings = Settings(self._home)
        theme.choose(self._settings.get("theme", CHOICES[0]))
        header = self._header()
        self.welcome = Welcome(self.go, self._show_rules)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self.setCentralWidget(frame(column(header, self._notices, (self._stack, 1), spacing=0)))
        self._go_home()

    def _header(self) -> QWidget:
        brand = button(" Craps", self._go_home, "brand")
        brand.setAccessibleName("First screen")
        brand.setIcon(self.windowIcon())
        brand.setIconSize(QSize(30, 30))
        self.modes = {mode: button(mode, partial(self.go, mode)) for mode in MODES}
        for number, (mode, choice) in enumerate(self.modes.items(), 1):
            choice.setCheckable(True)
            choice.setToolTip(f"Ctrl+{number}")
            QShortcut(f"Ctrl+{number}", self, partial(self.go, mode))
        QShortcut("Ctrl+Q", self, self.close)
        self._selector = frame(row(*self.modes.values(), spacing=2))
        self.rules_button = button("Rules", self._show_rules, key="F1")
        self.theme_button = button("Theme")
        menu, group = QMenu(self.theme_button), QActionGroup(self)
        for name in CHOICES:
            action = group.addAction(menu.addAction(name, partial(self._choose_theme, name)))
            action.setCheckable(True)
            action.setChecked(name == self._settings.get("theme", CHOICES[0]))
        self.theme_button.setMenu(menu)
        return frame(
            row(brand, self._selector, None, self.rules_button, self.theme_button, margin=6), "header"
        )

    def page(self, mode: str) -> Any:
        if mode not in self._pages:
            self._pages[mode] = self._build(mode)
            self._stack.addWidget(self._pages[mode])
        return self._pages[mode]

    def _build(self, mode: str) -> QWidget:
        # Imported when first wanted, so that the window opens without waiting for them.
        if mode == "Play":
            from gui.play.page import PlayPage

            return PlayPage(self._settings, self._rolls)
        if mode == "Analyze":
            from gui.analyze.page import AnalyzePage

            return AnalyzePage(self._settings)
        if mode == "Table":
            from gui.table.page import TablePage

            return TablePage(self._home, self._settings, self._rolls)
        if mode == "Strategies":
            from gui.strategies.page import StrategiesPage

            return StrategiesPage(self._home, self._settings)
        from gui.rolls.page import RollsPage

        return RollsPage(self._home, self._settings)

    def go(self, mode: str) -> None:
        self._turn_to(self.page(mode), mode)

    def _go_home(self) -> None:
        self._turn_to(self.welcome, "")

    def _turn_to(self, page: QWidget, mode: str) -> None:
        self._stack.setCurrentWidget(page)
        self._selector.setVisible(bool(mode))
        for name, choice in self.modes.items():
            choice.setChecked(name == mode)
        self._stack.setFocusProxy(page)
        page.setFocus()

    def tell(self, message: str) -> None:
        self.notice.setText(f"{self.notice.text()}\n{message}".strip())
        self._notices.show()

    def _dismiss(self) -> None:
        self.notice.clear()
        self._notices.hide()
        self._stack.setFocus()

    def _show_rules(self) -> None:
        pop_up(RulesDialog(self))

    def _choose_theme(self, choice: str) -> None:
        theme.choose(choice)
        self._settings.set("theme", choice)

    def focusNextPrevChild(self, next: bool) -> bool:
        tab(self, next)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._warm_up)

    def _warm_up(self) -> None:
        if self.isVisible():
            loader = Worker(_load_libraries(), self)
            loader.ended.connect(self._warm)
            loader.start()

    def _warm(self) -> None:
        if self.isVisible():
            self.page("Analyze").results.prepare()
        # The libraries live for ever; scanning them in every collection would stall the window.
        gc.freeze()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        mode = "Strategies" if path.suffix.lower() == ".craps" else "Real rolls"
        self.go(mode)
        self.page(mode).open_file(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        stop_workers(self)
        for page in self._pages.values():
            page.close()
