import gc
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPushButton

from core.game.dice import Shooter
from gui.modes import mode_titled
from gui.runtime import prepare
from gui.systems.terms_form import TABS
from gui.theme import theme
from gui.widgets.commands import Command, CommandMenu
from gui.widgets.files import Saving
from gui.window import SMALLEST, MainWindow
from tests.helpers import dice


class User:
    """A person at the window, with a mouse and a keyboard."""

    def __init__(self, qtbot):
        self.qtbot, self.window = qtbot, None

    def open(self, mode=None, rolls=None):
        """Start the app, closing it first if it is running."""
        if self.window:
            self.window.close()
        self.window = MainWindow(Shooter(rolls=dice(rolls)) if rolls else None)
        self.qtbot.addWidget(self.window)
        self.window.resize(SMALLEST)
        self.window.show()
        self.refocus()
        if mode:
            self.click(
                self.window.welcome.buttons[mode]
                if self.window.welcome.isVisible()
                else self.window.header.buttons[mode]
            )
            return self.window.page(mode_titled(mode))
        return self.window

    def page(self, title):
        return self.window.page(mode_titled(title))

    def refocus(self):
        """A window manager would do this when a dialog closes."""
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def click(self, widget, button=Qt.MouseButton.LeftButton):
        assert widget.isVisible() and widget.isEnabled()
        self.qtbot.mouseClick(widget, button)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget()
            self.qtbot.keyClick(target, combination.key(), combination.keyboardModifiers())

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text)

    def paste(self, box, text):
        QApplication.clipboard().setText(text)
        box.setFocus()
        self.press("Ctrl+A", "Ctrl+V")

    def drop(self, widget, what, actions=Qt.DropAction.CopyAction | Qt.DropAction.MoveAction):
        """Shift-drag a file or a text in from another program, and return what that program is told."""
        data = QMimeData()
        if isinstance(what, Path):
            data.setUrls([QUrl.fromLocalFile(what)])
        else:
            data.setText(what)
        assert widget.isVisible()
        place = widget.mapTo(widget.window(), widget.rect().center())
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(place, actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
            QApplication.sendEvent(widget.window().windowHandle(), event)
            if kind is QDragEnterEvent and not event.isAccepted():
                break
        return event.dropAction() if event.isAccepted() else Qt.DropAction.IgnoreAction

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def answer(self, words):
        self.click(next(button for button in self.dialog.findChildren(QPushButton) if button.text() == words))

    def menu(self, command):
        """Pick a command from the menu bar."""
        (menu,) = [each for each in self.window.menus.findChildren(CommandMenu) if command in each.entries]
        menu.popup(self.window.pos())
        assert menu.entries[command].isEnabled()
        self.qtbot.mouseClick(
            menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.entries[command]).center()
        )

    def choose_file(self, how, path):
        """`how` is a button, or a command."""
        (self.menu if isinstance(how, Command) else self.click)(how)
        assert isinstance(self.dialog, QFileDialog)
        self.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.dialog.accept()
        self.wait_for_files()
        self.refocus()
        return path

    def wait_for_files(self):
        self.wait(lambda: not any(saving.running for saving in self.window.findChildren(Saving)))

    def open_tab(self, tabs, title):
        bar = tabs.tabBar()
        at = [bar.tabText(n) for n in range(bar.count())].index(title)
        self.qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(at).center())

    def change_casino(self, name=None, bankroll=None, **rules):
        """Choose a casino, or type a bankroll or rules of the first tab, in the one dialog."""
        self.click(self.window.header.casino_button)
        dialog = self.dialog
        if name:
            dialog.casinos.setCurrentText(name)
            dialog.casinos.activated.emit(dialog.casinos.currentIndex())
        for rule, text in rules.items():
            self.type(dialog.inputs[rule], text)
        if bankroll:
            self.type(dialog.bankroll, bankroll)
        self.click(dialog.apply_button)
        assert self.dialog is not dialog, dialog.error.text()
        self.refocus()

    def fill(self, form, **texts):
        """Type into a form of terms, tab by tab. The bankroll and the minimum go into the casino's dialog."""
        of_casino = {name: texts.pop(name) for name in ("bankroll", "minimum") if name in texts}
        if of_casino:
            self.change_casino(**of_casino)
        for name, text in texts.items():
            self.open_tab(form.tabs, next(title for title, names in TABS.items() if name in names))
            self.type(form.fields[name], text)


@pytest.fixture(scope="package", autouse=True)
def prepared(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    prepare(qapp)
    yield
    gc.enable()


@pytest.fixture
def user(qtbot):
    yield User(qtbot)
    theme.set_zoom(100)
    theme.grow_to(SMALLEST)
