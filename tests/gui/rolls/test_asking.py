"""The view that asks how to read a log, by mouse and by keyboard."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel

from core.game.dice import Shooter
from core.rolls.reader.questions import Question
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe
from core.store.home import Home
from core.store.kinds.logs import recent_logs
from core.store.settings import Settings
from gui.rolls.asking.file import Place
from gui.rolls.asking.view import AskingView
from gui.worker import stop_workers
from gui.workspace import Workspace
from tests.helpers import CASES

EIGHT_ROLLS = [6, 8, 4, 8, 11, 12, 6, 7]
TWO_COLUMNS = "a,b\n6,9\n8,5\n4,10\n8,3\n11,9\n"
PRINTOUT = "Ann got 6 and 9\nBo got 8 and 5\nAnn got 4 and 10\nBo got 11 and 3\n"


class Asked:
    """The view on a screen of its own, with the recipes that it has sent."""

    def __init__(self, user):
        home = Home()
        self.user = user
        self.view = AskingView(Workspace(home, Settings(home), recent_logs(home), Shooter()))
        self.chosen = []
        self.view.chosen.connect(self.chosen.append)
        user.qtbot.addWidget(self.view)
        self.view.resize(900, 400)
        self.view.show()
        self.view.activateWindow()
        user.wait(self.view.isActiveWindow)

    def about(self, text, source=None):
        with pytest.raises(Question) as raised:
            read_text(text, Recipe())
        self.view.ask(source or text, Recipe(), raised.value)
        self.view.setFocus()
        return raised.value

    def click_value(self, line, value):
        file = self.view.file
        start = file.lines[line].rindex(value)
        middle = file.rectangle_of(Place(line, start, start + len(value))).center().toPoint()
        self.user.qtbot.mouseClick(file.viewport(), Qt.MouseButton.LeftButton, pos=middle)
        self.wait_for_answer()

    def wait_for_answer(self):
        self.user.wait(lambda: not self.view.status.text().startswith("Looking"))

    @property
    def lit(self):
        return [line.text[taken] for line in self.view.file.lit for taken in line.taken]


def place_of_second_column(proposals):
    return [each.recipe.columns for each in proposals].index(("2",))


@pytest.fixture
def asked(user):
    asked = Asked(user)
    yield asked
    stop_workers(asked.view)


@pytest.mark.parametrize("path", sorted((CASES / "rolls").glob("either-*")), ids=lambda path: path.name)
def test_one_click_reads_each_doubtful_sample(user, asked, path):
    text = path.read_text("utf-8")
    question = asked.about(text, path)
    assert asked.view.cause.text() == question.cause
    right = [list(read_text(text, each.recipe).totals) == EIGHT_ROLLS for each in question.proposals]
    user.click(asked.view.proposals.buttons[right.index(True)])
    assert list(read_text(text, asked.chosen[0]).totals) == EIGHT_ROLLS


def test_the_keyboard_and_the_mouse_light_up_a_proposal_without_choosing_it(user, asked):
    proposals = asked.about(TWO_COLUMNS).proposals
    first = proposals[0]
    assert asked.view.lit is first and len(asked.lit) == first.rolls
    at = place_of_second_column(proposals)
    user.press(*["Down"] * at)
    assert asked.lit == ["9", "5", "10", "3", "9"]
    assert asked.view.status.text() == "5 rolls: 9 5 10 3 9"
    user.qtbot.mouseMove(asked.view.windowHandle(), QPoint(1, 1))
    button = asked.view.proposals.buttons[0]
    user.qtbot.mouseMove(asked.view.windowHandle(), button.mapTo(asked.view, button.rect().center()))
    assert asked.view.lit is first
    assert asked.chosen == []
    user.press("Return")
    assert asked.chosen == [proposals[at].recipe]


def test_a_click_on_one_roll_lights_up_all_lines_like_it(user, asked):
    asked.about(PRINTOUT)
    asked.click_value(1, "5")
    assert asked.lit == ["9", "5", "10", "3"]
    assert asked.view.status.text() == "4 rolls: 9 5 10 3"
    user.click(asked.view.use_button)
    assert list(read_text(PRINTOUT, asked.chosen[0]).totals) == [9, 5, 10, 3]


def test_two_clicks_take_two_columns_as_the_dice(user, asked):
    text = "a,b,c\n1,6,3\n5,2,4\n2,2,6\n4,1,1\n"
    asked.about(text)
    asked.click_value(1, "1")
    asked.click_value(1, "3")
    user.click(asked.view.use_button)
    assert read_text(text, asked.chosen[0]).first(4) == ["1-3", "5-4", "2-6", "4-1"]


def test_a_second_click_that_makes_no_pair_replaces_the_first(asked):
    asked.about(PRINTOUT)
    asked.click_value(0, "Ann")
    asked.click_value(1, "5")
    assert asked.lit == ["9", "5", "10", "3"]
    assert asked.view.file.ringed == [Place(1, 13, 14)]


def test_the_keyboard_can_point(user, asked):
    asked.about(TWO_COLUMNS)
    asked.view.file.setFocus()
    user.press("Down", "Right", "Space")
    asked.wait_for_answer()
    assert asked.lit == ["9", "5", "10", "3", "9"]
    user.press("Space")
    assert not asked.view.file.ringed


def test_a_click_on_what_is_no_roll_says_why_and_offers_nothing_to_use(user, asked):
    asked.about(PRINTOUT)
    asked.click_value(0, "Ann")
    assert asked.view.status.property("role") == "error" and asked.view.status.text()
    assert asked.lit == [] and not asked.view.use_button.isEnabled()
    user.click(asked.view.clear_button)
    assert asked.view.use_button.isEnabled()


def test_the_last_choice_comes_first_for_a_log_of_its_shape_and_still_needs_a_click(user, asked):
    at = place_of_second_column(asked.about(TWO_COLUMNS).proposals)
    user.click(asked.view.proposals.buttons[at])
    later = Asked(user)
    later.about("a,b\n7,12\n9,4\n5,8\n")
    user.wait(lambda: later.view.lit)
    assert later.view.proposals.proposals[0].recipe == asked.chosen[0]
    assert later.view.status.text() == "3 rolls: 12 4 8"
    assert later.chosen == []


def test_a_log_that_was_read_can_be_read_another_way(user, asked):
    text = "roll,other\n6,20\n8,30\n4,25\n"
    asked.view.ask(text, Recipe(), None)
    user.wait(lambda: asked.lit)
    assert asked.lit == ["6", "8", "4"]
    with user.qtbot.waitSignal(asked.view.left):
        user.press("Esc")
    assert asked.chosen == []


def test_a_file_that_has_gone_is_reported(user, asked, tmp_path):
    asked.view.ask(tmp_path / "gone.csv", Recipe(), None)
    user.wait(asked.view.status.text)
    assert "gone.csv" in asked.view.status.text().replace("\u200b", "")
    assert not asked.view.use_button.isEnabled()


def test_markup_and_emoji_stay_text_and_do_not_shift_a_click(asked):
    asked.about("who,<b>a</b>,b\n🎲🎲🎲,6,9\n🎲🎲🎲,8,5\n🎲🎲🎲,4,10\n")
    assert "<b>a</b>" in asked.view.file.toPlainText()
    assert {each.textFormat() for each in asked.view.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    asked.click_value(1, "9")
    assert asked.lit == ["9", "5", "10"]


@pytest.mark.slow
def test_a_long_log_is_counted_to_its_end(asked):
    asked.about("a,b\n" + "6,9\n8,5\n4,10\n" * 4000)
    asked.click_value(1, "9")
    assert asked.view.status.text().startswith("12,000 rolls: 9 5 10")
