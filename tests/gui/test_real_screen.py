"""What depends on real focus and popups, with keys that come from the X server.

.ci/run starts these on a virtual screen with a window manager. Elsewhere they are skipped.
"""

import os
import subprocess

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.gui.exports import open_export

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

    def wait_for_dialog(self):
        self._user.wait(lambda: self._user.dialog and self._user.dialog.isActiveWindow())
        return self._user.dialog

    def wait_for_window(self):
        self._user.wait(lambda: not self._user.dialog and self._user.window.isActiveWindow())


@pytest.fixture
def keyboard(user):
    return Keyboard(user)


def tell(keyboard, call):
    keyboard.press("t")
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
    for call in calls:
        tell(keyboard, call)
    assert page.game.seat.view.stakes == {name: 100 * stake for name, stake in dollars.items()}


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
