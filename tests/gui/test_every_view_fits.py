"""Every view and dialog fits a large, a small and the smallest window, with usual and enlarged text.

With CRAPS_PICTURES set to a folder, a picture of each view at each size is saved there.
"""

import os
from collections import defaultdict
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint, QSize
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from gui.modes import MODES, TABLE
from gui.theme import ZOOMS, theme
from gui.widgets.commands import Command
from gui.window import SMALLEST
from tests.gui.explorer import WINDOW_COMMANDS, Explorer
from tests.gui.misfits import misfits

SMALL, LARGE = QSize(1024, 768), QSize(1920, 1080)
ENLARGED, LARGEST = ZOOMS[ZOOMS.index(100) + 3], ZOOMS[-1]
# In an order that restyles the window as seldom as can be.
SCREENS = (
    (SMALLEST, 100),
    (SMALL, 100),
    (LARGE, 100),
    (LARGE, ENLARGED),
    (SMALL, ENLARGED),
    (SMALLEST, ENLARGED),
    (SMALL, LARGEST),
)
NARROW_SCREENS = ((SMALLEST, 100), (SMALL, ENLARGED), (SMALLEST, ENLARGED))
# These lead to no view, and would take most of the time.
FILE_COMMANDS = {command for command in Command if command.name.startswith(("EXPORT", "SAVE_", "PRINT"))}


def resize(window, size, zoom):
    window.resize(size)
    theme.set_zoom(zoom)
    theme.grow_to(size)


def lay_out():
    """Let the layouts come to rest, without the time that painting takes."""
    for _ in range(40):  # a change climbs one layout in each round
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)


def measure(window, front, view, screens=SCREENS):
    """Show `front`, the window or its dialog, on each screen. Return the screens of each fault."""
    faults = defaultdict(list)
    usual_size = front.size()
    for size, zoom in screens:
        resize(window, size, zoom)
        if front is not window:
            front.resize((usual_size * theme.scale).boundedTo(size))
        lay_out()
        screen = f"{size.width()}x{size.height()} at {zoom}%"
        if front.width() > size.width() or front.height() > size.height():
            faults["it is larger than the screen"].append(screen)
        largest = zoom == LARGEST
        cramped = largest or (size, zoom) == (SMALLEST, ENLARGED)
        for fault in misfits(front, may_scroll_sideways=largest, may_scroll_to_main_button=cramped):
            faults[fault].append(screen)
        if folder := os.environ.get("CRAPS_PICTURES"):
            front.grab().save(str(Path(folder) / f"{view} {screen}.png".replace(" > ", "-")))
    resize(window, SMALLEST, 100)
    if front is not window:
        front.resize(usual_size)
    lay_out()
    return faults


class Surveyor(Explorer):
    """Measures each view when it first appears, and again when it shows a result or another tab."""

    def __init__(self, user, folder):
        super().__init__(user, folder)
        self.faults = defaultdict(dict)  # by view, the screens of each fault
        self._seen = defaultdict(set)  # by view, its kinds of widget and its open tabs

    def _controls(self):
        skipped = {*map(str, WINDOW_COMMANDS), *map(str, FILE_COMMANDS)}
        if self._mode is not TABLE:
            skipped.add(str(Command.HOUSE_RULES))  # every mode leads to the same dialog
        return [control for control in super()._controls() if control.name not in skipped]

    def _type(self):
        super()._type()
        front, view = self.user.dialog or self.window, self._view()
        parts = [part for part in self._front().findChildren(QWidget) if part.isVisible()]
        kinds, tabs = set(map(type, parts)), set(enumerate(self._place()[1]))
        seen = self._seen[view]
        if not isinstance(front, QFileDialog) and not kinds | tabs <= seen:
            screens = NARROW_SCREENS if kinds <= seen else SCREENS
            seen |= kinds | tabs
            self.faults[view].update(measure(self.window, front, view, screens))


def judge(faults_by_view):
    lines = [
        f"{view}: {fault} ({', '.join(dict.fromkeys(screens))})"
        for view, faults in faults_by_view.items()
        for fault, screens in faults.items()
    ]
    if lines:
        pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.parametrize("mode", [mode.title for mode in MODES])
@pytest.mark.slow
def test_every_view_fits(user, mode, tmp_path):
    user.open(mode)
    surveyor = Surveyor(user, tmp_path)
    surveyor.explore()
    assert len(surveyor.faults) > 1
    judge(surveyor.faults)


@pytest.mark.slow
def test_the_first_screen_and_the_dialogs_of_the_window_fit(user):
    window = user.open()
    faults = {"Welcome": measure(window, window, "Welcome")}
    for command in (
        Command.DICE,
        Command.RULES,
        Command.GLOSSARY,
        Command.KEYS,
        Command.LICENCES,
        Command.ABOUT,
    ):
        user.menu(command)
        faults[command.name] = measure(window, user.dialog, command.name)
        user.dialog.reject()
        user.refocus()
    judge(faults)


@pytest.mark.parametrize("size", [SMALL, QSize(942, 710)])  # the second is the window as it opens there
@pytest.mark.slow
def test_the_simple_felt_and_roll_are_whole_on_a_small_screen_with_enlarged_text(user, size):
    page = user.open("Table", "4")
    resize(user.window, size, ENLARGED)
    for control in (page.felt.spots["pass"], page.controls.roll_button, page.felt.spots["place 6"]):
        user.click(control)
        lay_out()
        for part in (page.felt, page.controls.roll_button):
            holder = part
            while holder := holder.parentWidget():
                assert holder.rect().contains(part.rect().translated(part.mapTo(holder, QPoint())))


@pytest.mark.slow
def test_a_tab_fits_when_the_text_has_shrunk_while_it_was_hidden(user):
    reader = user.open("Real rolls").reader
    user.type(reader.box, "2-4 3-5 3-3 6-1")
    user.wait(lambda: "4 rolls" in reader.account.summary.text())
    for size, zoom in ((SMALL, LARGEST), (SMALLEST, 100)):
        user.open_tab(reader.tabs, "Pad")
        resize(user.window, size, zoom)
        lay_out()
        user.open_tab(reader.tabs, "How it was read")
        lay_out()
    assert list(misfits(user.window)) == []
