import pytest

from core.table.casino import Casino
from core.table.house_rules import UNNAMED, HouseRules, described
from gui.table.quiz.replay import ReplayDialog
from tests.gui.table.test_quiz import quizzed
from tests.helpers import said


@pytest.mark.slow
def test_a_quiz_keeps_its_record_at_another_casino_and_after_a_restart(user):
    page = quizzed(user, "7 7 4 7 7")
    for _ in range(3):
        page.game.match(page.practice.quiz.wanted)
        user.click(page.controls.roll_button)
    user.change_casino(minimum="50")
    assert said(page.waiting).endswith("Then it takes those of a $50 table.")
    user.wait(lambda: user.window.header.casino_button.text().startswith("$50 table"))
    page.game.match(page.practice.quiz.wanted)
    page.game.bet("field", 500)
    user.click(page.controls.roll_button)
    verdict = "Not quite. So far, 3 of 4 rolls right. The system starts afresh at this casino."
    assert (page.game.seat.rules.minimum, said(page.practice.marks.heading)) == (50, verdict)
    page = user.open("Table", "7")
    assert said(page.practice.marks.heading) == verdict
    user.click(page.controls.roll_button)
    page = user.open("Table")
    assert page.practice.quiz.score == "3 of 5 rolls right"
    user.click(page.practice.review_button)
    review = user.dialog
    assert [review.sheet.text(at, 3) for at in range(2)] == ["nothing", "$50"]
    user.click(review.all_button)
    replay = review.findChild(ReplayDialog)
    user.click(replay.go_button)
    user.click(replay.go_button)
    assert replay.felt._rules.minimum == 50


@pytest.mark.parametrize(
    ("minimum", "words"), [(50, "a $50 table"), (8, "an $8 table"), (110, "a $110 table")]
)
def test_a_casino_with_no_name_is_called_what_it_is(minimum, words):
    rules = HouseRules(minimum=minimum)
    assert Casino(UNNAMED, rules).spoken == words
    assert described(rules, UNNAMED) == described(rules)
