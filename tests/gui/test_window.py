import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QFontInfo
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from gui import libraries
from gui.theme import DARK, LIGHT, theme
from gui.window import MODES, SMALLEST
from tests.helpers import python


def test_it_opens_on_a_plain_choice(user):
    window = user.open()
    assert (window.windowTitle(), window.modes["Play"].isVisible()) == ("Craps", False)
    user.click(window.welcome.rules_button)
    user.answer("Got it")
    user.refocus()
    user.press("Tab", "Return")
    assert window.page("Analyze").isVisible() and window.modes["Analyze"].isChecked()


def test_the_theme_is_remembered(user):
    window = user.open()
    for action, colors in zip(window.theme_button.menu().actions()[:0:-1], (DARK, LIGHT), strict=True):
        action.trigger()
        assert theme.colors is colors
        assert window.palette().window().color().name() == colors.window
    assert user.open().theme_button.menu().actions()[1].isChecked()


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_fits_is_named_and_is_reached_by_tab(user, mode):
    page = user.open(mode)
    user.qtbot.wait(10)
    # Without real fonts, the offscreen platform makes every letter a wide box.
    if QFontInfo(page.font()).family():
        assert user.window.centralWidget().minimumSizeHint().expandedTo(SMALLEST) == SMALLEST
    controls = [
        w for w in user.window.findChildren(QWidget) if w.isVisible() and w.isEnabled() and not w.focusProxy()
    ]
    controls = [widget for widget in controls if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]
    assert all(
        QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name) for widget in controls
    )
    reached = set()
    for _ in range(2 * len(controls)):
        user.press("Tab")
        reached.add(QApplication.focusWidget())
    # The arrow keys move within a group such as the chips.
    assert not [
        w for w in controls if w not in reached and not (isinstance(w, QAbstractButton) and w.autoExclusive())
    ]


CLOSE_DURING_A_RUN = """
import sys, psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gui.runtime import prepare
from gui.window import MainWindow
app = QApplication([])
prepare(app)
window = MainWindow()
window.show()
analyze, strategies = window.page("Analyze"), window.page("Strategies")
analyze.games.setText("1e12")
analyze.run_button.click()
strategies.form.fields["sessions"].setText("10M")
strategies.form.run_button.click()
QTimer.singleShot(int(sys.argv[1]), window.close)
print(app.exec(), psutil.Process().children())
"""


@pytest.mark.parametrize("delay", ["0", "1200"])
def test_closing_during_a_run_exits_cleanly(delay):
    with python("-c", CLOSE_DURING_A_RUN, delay) as process:
        out, err = process.communicate()
    assert (process.returncode, out, "Traceback" in err) == (0, "0 []\n", False)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
def test_a_missing_library_is_named(monkeypatch):
    assert libraries.obstacle() is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setitem(libraries.FOR_X11, "libabsent.so.1", "libabsent1")
    assert "libabsent1" in libraries.obstacle().split("apt install")[1]
