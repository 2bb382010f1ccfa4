"""A user who presses everything in one mode, and finds the views by doing so.

It knows no view by name, so a new view or button is explored as soon as something leads to it.
"""

import re
import shutil
from collections import deque
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
)

from gui.widgets.chart import Chart
from gui.widgets.commands import Command, action_for
from gui.widgets.projector import leave_projector
from gui.widgets.runbar import RunBar
from gui.widgets.views import Views
from gui.worker import Worker
from tests.gui.exports import open_export
from tests.helpers import CASES

MOST_STEPS = 1000
MOST_CHOICES = 4  # of each drop-down list
SAMPLE_LOG = CASES / "rolls" / "faces-pairs.txt"
SAMPLE_SYSTEM = CASES / "version-1" / "systems" / "my-system.craps"

# What to type where a field needs something, or where its usual value would make the work long.
TYPED = {
    "How many games?": "1000",
    "How many runs?": "20",
    "My program won": "5100",
    "games out of": "10000",
    "The program's printout": "Rolled 7\nGame won\nRolled 4\nRolled 5\nGame won",
    "Class sheet": "Ann,4929,10000\nBo,4545,10000",
    "Gamblers": "20",
    "What it pays, in dollars": "14",
    "I want to play for, hours": "0.2",
    "Sessions": "100",
    "Rolls a session": "10",
    "I have, $": "60",
    "I want to leave with, $": "90",
    "Your rolls": "2-4 3-5 3-3 6-1 5-6 1-1 4-4 3-4",
}

# These belong to the window and do the same in every view, so each mode tries them once.
WINDOW_COMMANDS = {
    Command.NEW_SYSTEM,
    Command.OPEN,
    Command.HOME,
    Command.ZOOM_IN,
    Command.ZOOM_OUT,
    Command.ZOOM_RESET,
    Command.FULL_SCREEN,
    Command.DICE,
    Command.RULES,
    Command.GLOSSARY,
    Command.KEYS,
    Command.LICENCES,
    Command.ABOUT,
}


class Control(NamedTuple):
    """Something to press. Two controls of one name in one view count as the same."""

    name: str
    press: object


def _general(words):
    """'Buy in for $300' and 'Buy in for $500' are one button."""
    return re.sub(r"\$[\d,.]+|\(copy.*", "#", words)


class Explorer:
    def __init__(self, user, folder):
        self.user, self.window, self.folder = user, user.window, folder
        self._mode = self.window.mode
        self.home = self.window.page(self._mode)
        self.pressed = set()  # each as its view and its name
        self.written = []
        self._stopped = set()  # the controls whose work has been stopped once
        self._kinds_saved = {}  # by control, how many of its kinds of file have been written
        self._ways = {}  # by place, where each control led
        self._unpressed = {}  # by place, what was left to press when it was last seen

    @property
    def views(self):
        """The names of the views and dialogs that were explored."""
        return {part for view, _ in self.pressed for part in view.split(" > ")}

    @property
    def commands(self):
        """The commands that were carried out."""
        return {command for command in Command if any(name == str(command) for _, name in self.pressed)}

    def explore(self):
        self._type()
        for _ in range(MOST_STEPS):
            place, controls = self._place(), self._controls()
            fresh = [each for each in controls if self._key(each) not in self.pressed]
            self._unpressed[place] = {self._key(each) for each in fresh}
            control = fresh[0] if fresh else self._way_on(place, controls)
            if control is None:
                return
            self._use(control)
            self._type()
            self._ways.setdefault(place, {})[control.name] = self._place()
        raise AssertionError(f"Still exploring after {MOST_STEPS} steps, at {self._place()}")

    def _way_on(self, here, controls):
        """The first step of the shortest known way to a place that has something left to press."""
        by_name = {each.name: each for each in controls}
        known = self._ways.get(here, {})
        queue = deque((by_name[name], there) for name, there in known.items() if name in by_name)
        seen = {here}
        while queue:
            first, place = queue.popleft()
            if place in seen:
                continue
            seen.add(place)
            if self._unpressed.get(place, set()) - self.pressed:
                return first
            queue.extend((first, there) for there in self._ways.get(place, {}).values())
        return None

    def _front(self):
        return self.user.dialog or self.home

    def _view(self):
        if dialog := self.user.dialog:
            return _general(dialog.text()[:12]) if isinstance(dialog, QMessageBox) else type(dialog).__name__
        names, view = [type(self.home).__name__], self.home
        while isinstance(view, Views):
            view = view.current
            names.append(type(view).__name__)
        return " > ".join(names)

    def _place(self):
        """The view, and which of its tabs are open."""
        return self._view(), tuple(bar.currentIndex() for bar in self._usable(QTabBar))

    def _key(self, control):
        if control.name in map(str, WINDOW_COMMANDS):
            return "MainWindow", control.name
        if control.name.startswith("tab "):
            # A tab is pressed from each of the others, so that there is a known way back to it.
            return self._view(), f"{control.name} from {self._place()}"
        return self._view(), control.name

    def _usable(self, kind):
        return [each for each in self._front().findChildren(kind) if each.isVisible() and each.isEnabled()]

    def _type(self):
        for field in self._front().findChildren(QLineEdit):
            if field.accessibleName() in TYPED:
                field.setText(TYPED[field.accessibleName()])
        for box in self._usable(QPlainTextEdit):
            if box.accessibleName() in TYPED and not box.toPlainText():
                box.setPlainText(TYPED[box.accessibleName()])
        self._settle()

    def _controls(self):
        controls = []
        for bar in self._usable(QTabBar):
            for at in filter(bar.isTabVisible, range(bar.count())):
                controls.append(Control(f"tab {bar.tabText(at)}", partial(self._click_tab, bar, at)))
        for box in self._usable(QComboBox):
            controls.append(Control(f"list {box.accessibleName()}", partial(self._try_choices, box)))
        if not self.user.dialog:
            for command in Command:
                if command is not Command.QUIT and action_for(self.window, command):
                    controls.append(Control(str(command), partial(self.user.menu, command)))
        for button in self._usable(QAbstractButton):
            name = _general(button.text() or button.accessibleName().split(",")[0].split(":")[0])
            controls.append(Control(f"button {name}", partial(self._click, button)))
        return controls

    def _click_tab(self, bar, at):
        self.user.qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(at).center())

    def _try_choices(self, box):
        first = box.currentIndex()
        for at in (*range(min(box.count(), MOST_CHOICES)), first):
            box.setCurrentIndex(at)
            self._settle()

    def _click(self, button):
        if isinstance(button, QPushButton) and button.menu():
            # Its commands are those of the menu bar, and a click would wait until the menu closed.
            button.menu().popup(button.mapToGlobal(button.rect().center()))
            button.menu().close()
            return
        charts = len(self._usable(Chart))
        button.click()
        if button.isCheckable() and button.isVisible() and not self.user.dialog:
            self._settle()
            # A row that has opened a chart stays open, so that what came with it is pressed too.
            if len(self._usable(Chart)) <= charts:
                button.click()

    def _use(self, control):
        key = self._key(control)
        QApplication.clipboard().clear()  # so that Paste spoils no text that is needed later
        control.press()
        if "colour" in control.name.lower():  # the next visit has no rolls yet, and other controls need some
            self.pressed = {each for each in self.pressed if each[1] != str(Command.ROLL)}
        bars = [bar for bar in self._usable(RunBar) if bar.running]
        if bars and key not in self._stopped:
            # It stays unpressed, so that next time its work is left to finish.
            self._stopped.add(key)
            self.user.menu(Command.STOP)
            self.pressed.add((self._view(), str(Command.STOP)))
        elif isinstance(self.user.dialog, QFileDialog):
            self._answer_file_dialog(key)
        else:
            self.pressed.add(key)
        self._settle()
        if isinstance(self.user.dialog, QPrintDialog):
            self.user.dialog.reject()
        leave_projector(self._front().window())
        if not self.user.dialog:
            self._return_to_mode()
        assert not self._usable(RunBar), f"{key} left a progress page in view"

    def _answer_file_dialog(self, key):
        dialog = self.user.dialog
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        suffixes = re.findall(r"\*(\.\w+)", " ".join(dialog.nameFilters()))
        sample = SAMPLE_SYSTEM if suffixes[:1] == [".craps"] else SAMPLE_LOG
        path = shutil.copy(sample, self.folder / f"sample{sample.suffix}")
        done = self._kinds_saved.get(key, 0)
        self._kinds_saved[key] = done + 1
        if saving:
            path = self.folder / f"{len(self.written)}{suffixes[done % len(suffixes)]}"
        if not saving or done + 1 >= len(suffixes):
            self.pressed.add(key)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        if saving:
            self._settle()
            open_export(path)
            self.written.append(path)

    def _return_to_mode(self):
        if self.window.mode is not self._mode:
            self.window.go(self._mode)
        self.user.refocus()

    def _settle(self):
        """Wait until all work has ended and been shown."""
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if not self._is_busy():
                return
            self.user.qtbot.wait(5)

    def _is_busy(self):
        children = self.window.findChildren
        return (
            any(worker.isRunning() for worker in children(Worker))
            or any(bar.running for bar in children(RunBar))
            # Such a timer waits for a pause in the typing, and then starts work.
            or any(timer.isActive() and timer.isSingleShot() for timer in children(QTimer))
        )
