import pytest
from PySide6.QtCore import QPoint, Qt

from core.planning.aim import aim_of
from core.planning.best.solver import best_plan
from core.planning.playing.system import system_for
from core.table.casino import Casino
from core.work.jobs import finish
from gui.table.quiz.replay import ReplayDialog


def planned_evening():
    aim = aim_of({"minimum": 10}, 100, 150, "either", None, None, rolls=4)
    return system_for(finish(best_plan(aim)).best), aim.setup


def test_the_evenings_clock_runs_on_from_the_coach_to_the_quiz(user):
    page = user.open("Table", "7 7 7")
    system, setup = planned_evening()
    user.window._workspace.use_casino(Casino("Downtown", setup.rules), setup.bankroll)
    page.practise(system, setup)
    practice = page.practice
    assert practice.time_left.text() == "4 of 4 rolls left."
    user.click(practice.follow_button)
    page.felt.setFocus()
    user.press("Space")
    user.qtbot.mouseClick(practice.quizzing, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    assert practice.quiz and practice.time_left.text() == "3 of 4 rolls left."
    page.felt.setFocus()
    user.press("Space")
    assert practice.time_left.text() == "2 of 4 rolls left."
    practice = user.open("Table").practice
    assert practice.quiz and practice.time_left.text() == "2 of 4 rolls left."
    user.click(practice.review_button)
    review = user.dialog
    user.click(review.all_button)
    assert "3 of 4 rolls left." in review.findChild(ReplayDialog).situation.text()


@pytest.mark.slow
def test_an_evening_is_compared_and_kept(user):
    system, setup = planned_evening()
    page = user.open("Strategies")
    page.open_system(system, setup)
    user.wait(lambda: page.results.isVisible() and not page.results.solving)
    user.click(page.results.back_button)
    user.click(page.past_button)
    assert system.name in user.dialog.findings.text()
    user.answer("Close")
