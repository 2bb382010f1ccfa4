"""What depends on real focus and popups, with keys that come from the X server.

.ci/run starts these on a virtual screen with a window manager. Elsewhere they are skipped.
"""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.gui.exports import open_export
from tests.helpers import CASES

pytestmark = pytest.mark.skipif(os.environ["QT_QPA_PLATFORM"] != "xcb", reason="it needs a real screen")


class Keyboard:
    def __init__(self, user):
        self._user = user

    def _send(self, *words):
        with subprocess.Popen(["xdotool", *words]) as tool:
            self._user.wait(lambda: tool.poll() is not None)
        self._user.qtbot.wait(150)

    def press(self, *keys):
        for key in keys:
            self._send("key", key)

    def type(self, text):
        self._send("type", "--delay", "30", "--", text)

    def drag_with_shift(self, start, end):
        self._send("mousemove", str(start.x()), str(start.y()), "keydown", "shift", "mousedown", "1")
        for step in range(1, 6):
            place = start + (end - start) * (step / 5)
            self._send("mousemove", str(place.x()), str(place.y()))
        self._send("mouseup", "1")
        self._send("keyup", "shift")

    def wait_for_dialog(self):
        self._user.wait(lambda: self._user.dialog and self._user.dialog.isActiveWindow())
        return self._user.dialog

    def wait_for_window(self):
        self._user.wait(lambda: not self._user.dialog and self._user.window.isActiveWindow())


@pytest.fixture
def keyboard(user):
    return Keyboard(user)


def tell(keyboard, calls):
    keyboard.press("t")
    for call in calls:
        keyboard.type(call)
        keyboard.press("Return")


@pytest.mark.parametrize(
    ("calls", "dollars"),
    [
        (["15 pass"], {"pass": 15}),
        (["20 horn"], {"horn": 20}),
        (["66 inside"], {"place 5": 15, "place 6": 18, "place 8": 18, "place 9": 15}),
        (["66 inside", "press"], {"place 5": 30, "place 6": 36, "place 8": 36, "place 9": 30}),
    ],
)
def test_enter_makes_the_call_that_was_typed(user, keyboard, calls, dollars):
    page = user.open("Table")
    tell(keyboard, calls)
    assert page.game.seat.view.stakes == {name: 100 * stake for name, stake in dollars.items()}


def test_the_keyboard_stays_in_the_dealers_line_until_esc(user, keyboard):
    page = user.open("Table", "4 5 6")
    tell(keyboard, ["15 pass", "roll", "18 on the 8", ""])
    assert (page.game.seat.view.stakes, len(page.game.history)) == ({"pass": 1500, "place 8": 1800}, 2)
    keyboard.press("Escape", "c")
    assert page.game.seat.view.stakes == {"pass": 1500}


def test_a_suggestion_is_taken_once_it_is_chosen(user, keyboard):
    page = user.open("Table")
    keyboard.press("t")
    keyboard.type("20 fie")
    user.wait(QApplication.activePopupWidget)
    keyboard.press("Down", "Return")
    assert page.game.seat.view.stakes == {"field": 2000}


def analyzed(user, keyboard):
    page = user.open("Analyze")
    keyboard.press("ctrl+a")
    keyboard.type("1000")
    keyboard.press("Return")
    user.wait(page.results.isVisible)
    return page


def test_ctrl_e_exports_while_the_count_has_the_focus(user, keyboard, tmp_path):
    assert analyzed(user, keyboard).games.hasFocus()
    keyboard.press("ctrl+e")
    assert isinstance(keyboard.wait_for_dialog(), QFileDialog)
    keyboard.press("ctrl+a")
    keyboard.type(str(tmp_path / "run.csv"))
    keyboard.press("Return")
    user.wait((tmp_path / "run.csv").exists)
    open_export(tmp_path / "run.csv")


def test_ctrl_p_leads_to_a_printer_or_a_pdf(user, keyboard):
    analyzed(user, keyboard)
    keyboard.press("ctrl+p")
    dialog = keyboard.wait_for_dialog()
    assert type(dialog).__name__ == "QPrintDialog" or "PDF" in dialog.text()
    keyboard.press("Escape")
    keyboard.wait_for_window()


def test_the_view_menu_leads_to_why_and_esc_leads_back(user, keyboard):
    page = analyzed(user, keyboard)
    keyboard.press("alt+v", "w")
    user.wait(lambda: not page.results.isVisible())
    assert page.why.isVisible()
    keyboard.press("Escape")
    user.wait(page.results.isVisible)
    assert page.games.hasFocus()


def test_space_rolls_again_after_a_dialog_has_closed(user, keyboard):
    page = user.open("Play", rolls="3-4")
    keyboard.press("F1")
    keyboard.wait_for_dialog()
    keyboard.press("Escape")
    keyboard.wait_for_window()
    keyboard.press("space")
    user.wait(lambda: page.won.value.text() == "1")


def test_a_file_that_another_program_offers_to_move_is_only_copied(user, keyboard):
    page = user.open("Real rolls")
    user.window.move(0, 0)
    start = QPoint(1100, 900)
    source = [sys.executable, "-m", "tests.gui.drag_source", CASES / "rolls" / "faces-spreadsheet.csv"]
    with subprocess.Popen([*source, str(start.x()), str(start.y())], stdout=subprocess.PIPE) as other:
        try:
            assert other.stdout.readline() == b"ready\n"
            box = page.reader.box
            user.wait(lambda: user.window.x() < 50)
            keyboard.drag_with_shift(start, box.mapToGlobal(box.rect().center()))
            user.wait(page.findings.isVisible)
            assert other.stdout.readline() == b"CopyAction\n"
        finally:
            other.terminate()
