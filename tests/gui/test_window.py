import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QFontInfo
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QTextBrowser, QWidget

from core.version import VERSION
from gui import libraries
from gui.modes import MODES, mode_titled
from gui.theme import DARK, LIGHT, theme
from gui.widgets.commands import Command, CommandMenu
from gui.window import SMALLEST
from tests.helpers import python


def test_it_opens_on_a_plain_choice(user):
    window = user.open()
    assert (window.windowTitle(), window.header.buttons["Play"].isVisible()) == ("Craps", False)
    user.click(window.welcome.rules_button)
    user.answer("Got it")
    user.refocus()
    user.press("Tab", "Return")
    assert window.page(mode_titled("Analyze")).isVisible() and window.header.buttons["Analyze"].isChecked()


@pytest.mark.slow
def test_the_window_comes_back_as_it_was_left(user, tmp_path):
    user.open("Real rolls")
    window = user.window
    for name, colors in (("Light", LIGHT), ("Dark", DARK)):
        window.menus.themes[name].trigger()
        assert window.palette().window().color().name() == colors.window
    (log := tmp_path / "night.txt").write_text("6 8 7")
    user.choose_file(Command.OPEN, log)
    user.press("Ctrl++")
    window = user.open()
    assert (theme.colors, theme.zoom, window.header.buttons["Real rolls"].isChecked()) == (DARK, 115, True)
    window.menus.recent.aboutToShow.emit()
    window.menus.recent.actions()[0].trigger()
    user.wait(window.page(mode_titled("Real rolls")).findings.isVisible)
    user.menu(Command.OPEN)
    assert Path(user.dialog.directory().path()) == tmp_path
    user.dialog.reject()


@pytest.mark.slow
def test_zoom_grows_the_text_and_the_dice_and_full_screen_toggles(user):
    page = user.open("Play")

    def sizes():
        return page.headline.fontMetrics().height(), page.dice.minimumHeight()

    usual = sizes()
    user.press(*["Ctrl+="] * 3)
    assert all(large > 1.3 * small for large, small in zip(sizes(), usual, strict=True))
    user.press("Ctrl+0")
    assert sizes() == usual
    user.menu(Command.FULL_SCREEN)
    assert user.window.isFullScreen()


def test_every_command_is_in_a_menu_and_no_two_share_a_key(user):
    menus = user.open().menus.findChildren(CommandMenu)
    assert {command for menu in menus for command in menu.entries} == set(Command)
    # Esc stops work while there is any, and otherwise goes back.
    keys = [key.toString() for command in set(Command) - {Command.BACK} for key in command.keys]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Command.GLOSSARY, "Come-out"),
        (Command.KEYS, "Larger text"),
        (Command.LICENCES, "Lesser"),
        (Command.ABOUT, VERSION),
    ],
)
def test_help(user, command, words):
    user.open()
    user.menu(command)
    texts = [each.text() for each in user.dialog.findChildren(QLabel)]
    texts += [each.toPlainText() for each in user.dialog.findChildren(QTextBrowser)]
    assert words.lower() in " ".join(texts).lower()
    user.answer("Close")


@pytest.mark.parametrize("mode", [mode.title for mode in MODES])
@pytest.mark.slow
def test_each_mode_fits_is_named_and_is_reached_by_tab(user, mode):
    page = user.open(mode)
    user.qtbot.wait(10)
    assert QFontInfo(page.font()).family(), "without real fonts, every letter is a wide box"
    assert user.window.size() == SMALLEST
    areas = [area for area in user.window.findChildren(QScrollArea) if area.isVisible()]
    assert not [area for area in areas if area.horizontalScrollBar().maximum()]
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
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gui.runtime import prepare
from gui.window import MainWindow
from gui.modes import mode_titled
from tests.helpers import child_processes
app = QApplication([])
prepare(app)
window = MainWindow()
window.show()
analyze, strategies = window.page(mode_titled("Analyze")), window.page(mode_titled("Strategies"))
analyze.games.setText("1e12")
analyze.run_button.click()
strategies.form.terms.fields["sessions"].setText("10M")
strategies.form.run_button.click()
QTimer.singleShot(int(sys.argv[1]), window.close)
print(app.exec(), child_processes())
"""


@pytest.mark.parametrize("delay", ["0", "1200"])
@pytest.mark.slow
def test_closing_during_a_run_exits_cleanly(delay):
    with python("-c", CLOSE_DURING_A_RUN, delay) as process:
        out, err = process.communicate()
    assert (process.returncode, out, "Traceback" in err) == (0, "0 []\n", False)


USE_QT_WHILE_CHARTS_LOAD = """
import sys
from PySide6 import QtCore, QtGui, QtSvg, QtWidgets
from gui.runtime import prepare
from gui.window import MainWindow
app = QtWidgets.QApplication([])
prepare(app)
window = MainWindow()
window.show()
while "pyqtgraph.Qt.compat" not in sys.modules:  # the last import before it asks for every class
    app.processEvents()
for module in QtCore, QtGui, QtWidgets, QtSvg:
    for name in dir(module):
        getattr(module, name)
print(window.close())
"""


@pytest.mark.slow
def test_the_window_can_use_any_qt_class_while_the_charts_load():
    with python("-c", USE_QT_WHILE_CHARTS_LOAD) as process:
        out, err = process.communicate()
    assert (process.returncode, out, "Traceback" in err) == (0, "True\n", False)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
def test_a_missing_library_is_named(monkeypatch):
    assert libraries.obstacle() is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setitem(libraries.FOR_X11, "libabsent.so.1", "libabsent1")
    assert "libabsent1" in libraries.obstacle().split("apt install")[1]


def test_the_first_screen_leads_to_checking_a_program(user):
    user.click(user.open().welcome.check_button)
    assert user.page("Analyze").claim.isVisible()
