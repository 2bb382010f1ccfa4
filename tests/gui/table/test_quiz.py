import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel

from core.game.dice import Roll
from gui.table.quiz.replay import ReplayDialog
from tests.helpers import said


def quizzed(user, rolls=None):
    page = user.open("Table", rolls)
    user.open_tab(page.side.tabs, "Practise")
    user.qtbot.mouseClick(page.practice.quizzing, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    page.felt.setFocus()
    return page


def test_a_quiz_gives_nothing_away(user):
    page = quizzed(user)
    user.press("P", "A")
    assert not any(spot.shown.ghost for spot in page.felt.spots.values())
    assert not page.game.seat.view.stakes and not page.practice.auto_button.isChecked()
    assert page.practice.quiz and not page.practice.advice.isVisible()


def test_a_mistake_is_shown_reviewed_and_played_again(user):
    page = quizzed(user, "4 4")
    user.click(page.felt.spots["pass"])
    user.press("Space", "Space")
    assert [said(each) for each in page.practice.marks.findChildren(QLabel)] == [
        "Not quite. So far, 1 of 2 rolls right.",
        "It wanted $15 on pass odds.",
        "With a point on, take $15 odds on pass. The rule is to take full odds on pass: behind $5, that is "
        "$15 on the 4 or 10, $20 on the 5 or 9 and $25 on the 6 or 8.",
    ]
    table = page.game.seat.view
    user.click(page.practice.review_button)
    review = user.dialog
    assert [review.sheet.text(0, at) for at in range(5)] == ["2", "Pass odds", "nothing", "$15", "−$30"]
    user.click(review.all_button)
    replay = review.findChild(ReplayDialog)
    replay.activateWindow()
    user.wait(replay.isActiveWindow)
    user.click(replay.go_button)
    assert replay.felt.spots["pass odds"].shown.ghost == 1500
    user.click(replay.go_button)
    user.type(replay.amount, "16x")
    user.click(replay.felt.spots["pass odds"])
    assert "Not allowed" in replay.refusal.text()
    user.type(replay.amount, "15")
    user.press("Return", "Space")
    assert (said(replay.marks.heading), replay.go_button.text()) == ("Right.", "Done")
    assert page.game.seat.view == table


def test_undoing_a_typed_roll_takes_back_its_mistake(user):
    page = quizzed(user)
    user.type(page.controls.by_hand, "3-4")
    user.press("Return")
    assert page.practice.review_button.isVisible()
    user.click(page.controls.undo_button)
    assert not page.practice.review_button.isVisible() and not page.practice.quiz.marked


def test_the_drill_of_payouts_opens_from_practise(user):
    user.click(quizzed(user).practice.drill_button)
    assert user.dialog.windowTitle() == "What does it pay?"


@pytest.mark.slow
def test_a_quiz_goes_on_after_a_restart(user):
    page = quizzed(user, "7 7 3")
    page.practice.choice.setCurrentText("Martingale")
    page.practice.restart()
    user.press("Return", "Space", "Space", "Space")
    before = page.practice.quiz
    page = user.open("Table", "4")
    quiz = page.practice.quiz
    assert page.practice.marks.isVisible() and page.practice.choice.currentText() == "Martingale"
    assert [roll.slips for roll in quiz.marked] == [roll.slips for roll in before.marked]
    assert (quiz.score, quiz.wanted, quiz.wanted.stakes) == (before.score, before.wanted, {"pass": 1000})
    page.practice.quizzing.setChecked(False)
    page = user.open("Table")
    user.open_tab(page.side.tabs, "Practise")
    assert not page.practice.quiz and page.practice.review_button.isVisible()


@pytest.mark.slow
def test_a_long_quiz_goes_on_after_a_restart(user):
    page = quizzed(user, "7")
    for _ in range(1_200):
        before = page.game.seat.copy()
        page.practice.after_roll(before, page.game.roll(Roll(3, 4)))
    user.press("Return", "Space")
    assert user.open("Table").practice.quiz.score == "1 of 1,201 rolls right"
    assert not user.window.notice.text()


def test_a_mistake_is_put_right_in_the_dealers_line(user):
    page = quizzed(user, "4")
    user.press("Space")
    user.click(page.practice.review_button)
    review = user.dialog
    user.click(review.all_button)
    replay = review.findChild(ReplayDialog)
    replay.activateWindow()
    user.wait(replay.isActiveWindow)
    user.press("T")
    user.qtbot.keyClicks(replay.calls.line, "5 on the line")
    user.press("Return")
    assert replay.go_button.text() == "Check my bets" and "$5 on pass" in said(replay.dealer)
    user.press("Return")
    assert said(replay.marks.heading) == "Right." and replay.calls.line.hasFocus()
    user.press("Esc")
    assert replay.isVisible() and not replay.calls.line.hasFocus()
