import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from gui.felt.payout import duration
from gui.felt.stacks import chips_in
from tests.gui.table.test_table import bet, sit, stakes


def type_roll(user, page, roll):
    user.type(page.controls.by_hand, roll)
    user.press("Return")
    page.felt.setFocus()


@pytest.mark.slow
def test_the_dealer_sweeps_pays_moves_come_bets_and_then_the_puck(user):
    page = sit(user, "3-3")
    bet(user, page, "pass")
    type_roll(user, page, "6")
    bet(user, page, "come", "field")
    lay = {name: page.felt.spots[name].stack_box().center() for name in ("field", "pass", "come")}
    puck = page.felt.spots["place 6"].puck_box().center()
    user.press("Space")
    page.motion.throw.land()
    slides = page.motion.felt_still.slides
    swept, paid, travelled, moved_puck = slides
    assert swept.begins < paid.begins < travelled.begins < moved_puck.begins
    assert (swept.start, travelled.start, moved_puck.start) == (lay["field"], lay["come"], puck)
    assert page.felt.spots["pass"].geometry().contains(paid.end.toPoint())
    assert page.felt.spots["come 6"].geometry().contains(travelled.end.toPoint())
    assert duration(slides) < 1000
    user.wait(lambda: not page.motion.playing)
    assert page.motion.felt_still.isHidden() and page.motion.page_still.isHidden()


def test_the_result_is_saved_but_hidden_while_the_dice_fly(user):
    page = sit(user, "6-6")
    bet(user, page, "pass")
    user.wait(lambda: not page.side.pending.isActive())
    board = page.board.rect().translated(page.board.mapTo(user.window, QPoint()))
    before = user.window.grab(board).toImage()
    user.press("Space")
    assert page.motion.throw.flying
    assert user.window.grab(board).toImage() == before
    page.motion.throw.land()
    assert user.window.grab(board).toImage() != before
    assert user.open("Table").board.net.value.text() == "−$5"


def test_a_key_or_a_click_skips_the_motion_and_still_counts(user):
    page = sit(user, "4 5 6")
    user.press("Space", "Space")
    assert len(page.game.history) == 2 and page.motion.playing
    user.press("Up")
    assert not page.motion.playing
    user.press("Space")
    field = page.felt.spots["field"]
    at = field.mapTo(user.window, field.rect().center())
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
    assert not page.motion.playing and stakes(page) == {"field": 5}


def test_typed_rolls_are_not_acted_out_and_the_motion_can_be_turned_off(user):
    page = sit(user, "4")
    type_roll(user, page, "5")
    assert not page.motion.playing
    user.click(page.animate)
    user.click(page.controls.roll_button)
    assert len(page.game.history) == 2 and not page.motion.playing
    assert not user.open("Table").animate.isChecked()


def test_each_roll_is_announced_and_said_in_words(user, monkeypatch):
    page = sit(user, "6-6 1-1")
    spoken = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: spoken.append(event.message()))
    bet(user, page, "pass", "field")
    user.press("Space")
    assert page.board.result.text() == "Pass lost $5. Field won $15."
    user.press("Space")
    assert spoken == [
        "Twelve, craps. Pass lost $5. Field won $15. You won $10 in all.",
        "Two, craps. No bet won or lost.",
    ]


@pytest.mark.parametrize(
    ("dollars", "most", "chips"),
    [(5, 9, [5]), (36, 9, [25, 5, 5, 1]), (5001, 3, [500, 500, 1]), (631, 2, [500, 100, 25, 5, 1])],
)
def test_a_stack_has_the_fewest_chips_and_keeps_every_colour(dollars, most, chips):
    assert chips_in(dollars * 100, most) == [value * 100 for value in chips]


@pytest.mark.slow
def test_the_dice_land_clear_of_the_stakes(user):
    page = sit(user, "2-3", layout="Simple")
    bet(user, page, "pass")
    type_roll(user, page, "4")
    bet(user, page, "come", "field")
    stacks = [page.felt.spots[name].stack_box() for name in stakes(page)]
    user.press("Space")
    page.motion.throw.land()
    for die in page.motion.throw.cubes():
        assert not any(stack.contains(die.middle) for stack in stacks)
