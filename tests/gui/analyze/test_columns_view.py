from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from core.checking.classes.sheet.question import SheetQuestion
from core.checking.classes.sheet.read import open_file, open_text, read_sheet
from gui.analyze.check.classes.asking.view import ColumnsView
from gui.worker import stop_workers

NUMBERED = Path(__file__).parents[2] / "cases" / "classes" / "numbered-responses.csv"


@pytest.fixture
def ask(user):
    view = user.window = ColumnsView()
    user.qtbot.addWidget(view)
    view.counts = []
    view.chosen.connect(lambda source: view.counts.append(read_sheet(source).students[0].count[:2]))

    def ask(source):
        with pytest.raises(SheetQuestion) as raised:
            read_sheet(source)
        view.ask(raised.value)
        view.resize(900, 420)
        view.show()
        user.refocus()
        return view

    yield ask
    stop_workers(view)


def say(user, view, column, words):
    place = view.cells.model().index(1, column)
    view.cells.scrollTo(place)
    left = Qt.MouseButton.LeftButton
    user.qtbot.mouseClick(view.cells.viewport(), left, pos=view.cells.visualRect(place).center())
    menu = view.cells.menu
    (action,) = [each for each in menu.actions() if each.text() == words]
    user.qtbot.mouseClick(menu, left, pos=menu.actionGeometry(action).center())


def over(view, column):
    return view.cells.model().headerData(column, Qt.Orientation.Horizontal)


def test_the_likeliest_answer_is_lit_and_nothing_is_chosen_until_one_is_pressed(user, ask):
    view = ask(open_file(NUMBERED))
    assert (over(view, 5), over(view, 6), view.counts) == ("F: Wins", "G: Losses", [])
    user.click(view.answers.buttons[1])
    assert view.counts == [(5048, 10000)]


def test_clicked_columns_and_typed_games_make_an_answer(user, ask):
    view = ask(open_text("Name,Come-out wins,Mine\nAnn,2222,4929\nBo,2200,4900"))
    user.click(view.clear_button)
    say(user, view, 2, "Wins")
    assert view.status.text() == "Now choose the games."
    assert not view.use_button.isEnabled()
    user.type(view.games, "100")
    user.wait(lambda: "more wins" in view.status.text())
    user.type(view.games, "10k")
    user.wait(view.use_button.isEnabled)
    view.answers.buttons[0].setFocus()
    user.click(view.use_button)
    assert view.counts == [(4929, 10000)]


def test_a_column_is_chosen_by_keyboard(user, ask):
    view = ask(open_text("Ann,5071,4929\nBo,5100,4900"))
    user.click(view.clear_button)
    view.cells.setFocus()
    user.press("Right", "Space", "Down", "Down", "Return", "Right", "Space", "Down", "Return")
    user.wait(view.use_button.isEnabled)
    user.click(view.use_button)
    assert view.counts == [(4929, 10000)]
