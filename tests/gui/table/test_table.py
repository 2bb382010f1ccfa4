import errno
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from core.rolls.reader.read import read_file
from core.rolls.reader.recipe import Recipe
from core.table.casino import Casino
from core.table.house_rules import PRESETS
from gui.felt import places
from gui.theme import theme
from tests.helpers import said


def sit(user, rolls=None, layout="All bets"):
    page = user.open("Table", rolls)
    if page.layout_button.text() == layout:
        user.click(page.layout_button)
    return page


def ghosts(page):
    return {name: spot.shown.ghost // 100 for name, spot in page.felt.spots.items() if spot.shown.ghost}


def stakes(page):
    return {name: spot.shown.stake // 100 for name, spot in page.felt.spots.items() if spot.shown.stake}


def bet(user, page, *names):
    for name in names:
        user.click(page.felt.spots[name])


def test_a_pass_bet_with_odds(user):
    page = sit(user, "4 2-2")
    bet(user, page, "pass", "pass")
    user.click(page.controls.roll_button)
    user.click(page.controls.odds_max_button)
    assert (stakes(page), page.board.rail.value.text()) == ({"pass": 10, "pass odds": 30}, "$960")
    user.wait(lambda: not page.side.pending.isActive())
    assert [page.side.next_roll.text(2, column) for column in range(3)] == ["4", "3/36", "+$70"]
    user.press("Space")
    assert (page.board.net.value.text(), page.felt.spots["pass odds"].shown.result) == ("+$70", "+$60")
    page.side.tabs.setCurrentIndex(1)
    assert [page.side.bets.text(1, column) for column in range(3)] == ["Pass odds", "$30", "+$60"]
    page.side.tabs.setCurrentIndex(2)
    assert said(page.side.luck) == "Expected from your bets: −$0.14\nLuck: +$70.14"


def test_a_come_bet_travels_and_takes_odds(user):
    page = sit(user, "4 9")
    user.click(page.controls.roll_button)
    user.click(page.controls.chips[2])
    bet(user, page, "come")
    user.click(page.controls.roll_button)
    bet(user, page, "come odds 9")
    assert stakes(page) == {"come 9": 25, "come odds 9": 25}
    assert "Bet $24 or $26" in page.warning.text()


def test_a_refusal_says_why_and_changes_nothing(user):
    page = sit(user)
    bet(user, page, "come")
    assert (stakes(page), page.warning.text()) == (
        {},
        "Not allowed: A come bet is made only with a point on.",
    )


def test_right_click_undo_clear_and_repeat(user):
    page = sit(user, "6")
    bet(user, page, "field", "field", "hard 8")
    user.click(page.felt.spots["field"], Qt.MouseButton.RightButton)
    assert stakes(page) == {"field": 5, "hard 8": 5}
    user.click(page.controls.undo_button)
    user.click(page.controls.roll_button)
    assert not page.controls.undo_button.isEnabled()
    user.click(page.controls.clear_button)
    assert stakes(page) == {}
    user.click(page.controls.repeat_button)
    assert stakes(page) == {"field": 10, "hard 8": 5}


def test_by_keyboard_alone(user):
    page = sit(user, "6")
    user.press("Return", "Space", "Right", "2", "5", "Return")
    assert stakes(page) == {"pass": 5, "pass odds": 25}
    user.press("O")
    assert page.felt.spots["pass odds"].shown.resting and "Called off" in page.facts.text()
    user.press("Delete", "Ctrl+Z", "Alt+1", "Backspace")
    assert stakes(page) == {"pass": 5, "pass odds": 24}


@pytest.mark.parametrize("preset", ["Standard", "Crapless"])
@pytest.mark.slow
def test_the_arrow_keys_reach_every_spot(user, preset):
    page = sit(user)
    user.window._workspace.use_casino(Casino(preset, PRESETS[preset]), 100_000)
    assert ("place 2" in page.felt.spots, "dont pass" in page.felt.spots) == (
        preset == "Crapless",
        preset != "Crapless",
    )
    assert page.felt.spots["pass"].hasFocus()
    reached = set()
    for panel in page.felt.panels.values():
        user.click(panel)
        pending, seen = ["pass"], {"pass"}
        while pending:
            name = pending.pop()
            for key in ("Left", "Right", "Up", "Down"):
                page.felt.spots[name].setFocus()
                user.press(key)
                pending += {page.felt.current} - seen
                seen.add(page.felt.current)
        reached |= seen
    assert reached == set(page.felt.spots)


@pytest.mark.slow
def test_dice_by_hand_a_restart_in_mid_hand_and_the_export(user, tmp_path):
    page = sit(user)
    bet(user, page, "pass", "small", "place 8")
    for typed in ("2 4", "7-1", "13"):
        user.type(page.controls.by_hand, typed)
        user.press("Return")
        assert ("each from 1 to 6" in page.warning.text()) == (typed == "7-1")
    page.call_buttons.menu.aboutToShow.emit()
    page.call_buttons.menu.actions()[-1].trigger()
    page = sit(user, "3-3")
    spots = page.felt.spots
    assert (spots["place 6"].shown.puck, spots["small"].shown.marks, spots["place 8"].shown.resting) == (
        True,
        (4, 6),
        True,
    )
    user.press("Space")
    assert page.board.net.value.text() == "+$5"
    page.side.tabs.setCurrentIndex(1)
    log = read_file(user.choose_file(page.side.export_button, tmp_path / "rolls.csv"), Recipe())
    assert log.first(9) == ["2-4", "1-3", "3-3"]


@pytest.mark.slow
def test_the_odds_sort(user):
    user.click(user.open("Table").odds_button)
    odds = user.dialog
    user.wait(lambda: odds.sheet.text(0, 5) == "a 7 in 6.458")
    user.open_tab(odds.tabs, "With fewer sevens")
    assert odds.chart.plot.readings
    for _ in range(2):
        odds.sheet.horizontalHeader().sectionClicked.emit(3)
    assert (odds.sheet.text(0, 0), odds.sheet.text(0, 3)) == ("Put 4", "33.333%")
    user.answer("Close")


def test_a_damaged_table_is_reported(user, home):
    home.mkdir()
    (home / "table.json").write_text("{")
    sit(user)
    assert user.window.notice.isVisible() and "damaged" in user.window.notice.text()


@pytest.mark.slow
def test_a_disk_that_fills_twice_is_told_twice_and_nothing_is_lost(user, monkeypatch):
    page = sit(user, "4 " * 12)

    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    for _ in range(2):
        user.press("Space", "Space")
        with monkeypatch.context() as full:
            full.setattr(Path, "write_bytes", refuse)
            user.press("Space", "Space", "Space")
    assert user.window.notice.text().count("No space left") == 2
    page = sit(user)
    page.side.tabs.setCurrentIndex(1)
    user.wait(lambda: page.side.rolls.model().rowCount() == 10)


def test_a_new_player_starts_simple_and_no_bet_is_hidden(user):
    page = user.open("Table")
    assert ("place 6" in page.felt.spots, "hard 8" in page.felt.spots) == (True, False)
    user.press("T")
    user.qtbot.keyClicks(page.calls.line, "3 hop the sevens")
    user.press("Return")
    assert page.felt.spots["hop 3-4"].isVisible()
    user.press("Ctrl+Z")
    assert "hard 8" not in page.felt.spots


def test_a_call_completes_previews_and_is_one_step_of_undo(user):
    page = user.open("Table", "4")
    user.type(page.calls.line, "44 ins")
    user.press("Down")
    assert page.calls.completer.popup().currentIndex().data() == "44 inside"
    user.press("Esc")
    user.type(page.calls.line, "44 inside")
    assert (ghosts(page), stakes(page)) == ({"place 5": 10, "place 6": 12, "place 8": 12, "place 9": 10}, {})
    user.press("Return")
    user.click(page.call_buttons.buttons["Press"])
    assert (sum(stakes(page).values()), ghosts(page)) == (88, {})
    for _ in range(2):
        user.click(page.controls.undo_button)
    assert stakes(page) == {}
    user.type(page.calls.line, "70 inside")
    user.press("Return")
    assert "$66 or $88" in page.warning.text()


def test_an_amount_goes_to_the_spot_that_is_clicked_or_pointed_at(user):
    page = user.open("Table")
    user.type(page.controls.amount, "17")
    bet(user, page, "place 6")
    QApplication.sendEvent(page.felt.spots["field"], QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert "Wins on 2, 3, 4, 9, 10, 11 or 12" in page.facts.text()
    user.press("8", "Return")
    assert stakes(page) == {"place 6": 17, "field": 8}


@pytest.mark.slow
def test_a_total_alone_and_undoing_it(user):
    page = sit(user)
    bet(user, page, "pass", "hard 8")
    for typed in ("4", "8"):
        user.type(page.controls.by_hand, typed)
        user.press("Return")
    assert "Hard 8 depends on the faces" in page.warning.text()
    assert (page.board.call.text(), page.board.strip.accessibleName()) == (
        "Four, mark it",
        "Recent rolls: 4 point",
    )
    user.click(page.controls.undo_button)
    page = sit(user)
    assert (page.game.seat.point, len(page.game.history), stakes(page)) == (None, 0, {"pass": 5, "hard 8": 5})


def test_the_coach_the_autopilot_and_a_trial(user):
    page = user.open("Table", "4 5 4 6 9 7")
    practice = page.practice
    user.open_tab(page.side.tabs, "Practise")
    user.qtbot.mouseClick(practice.coaching, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    page.felt.setFocus()
    assert ghosts(page) == {"pass": 5}
    user.press("P", "Space", "Space")
    assert practice.advice.text() == "It wants $15 on pass odds. Score: 1 of 2 rolls."
    practice.speed.setCurrentText("As fast as it can")
    practice.until.setCurrentText("until a seven-out")
    user.press("A")
    user.wait(lambda: len(page.game.history) == 6 and not practice.auto_button.isChecked())
    practice.choice.setCurrentText("Field")
    user.click(practice.try_button)
    user.wait(page.trial.replays.isVisible)
    assert (page.trial.replays.sheet.text(0, 2), said(page.trial.replays.note)[:20]) == (
        "$0",
        "Your own net was +$5",
    )


@pytest.mark.parametrize(("keys", "heard"), [((), "15 pass"), (("Down",), "15 pass odds")])
@pytest.mark.slow
def test_a_suggestion_is_taken_only_when_it_was_chosen(user, keys, heard):
    calls, told = user.open("Table").calls, []
    calls.said.connect(told.append)
    user.type(calls.line, "15 pass")
    # A real screen makes the first row current without selecting it.
    popup = calls.completer.popup()
    selection = popup.selectionModel()
    selection.setCurrentIndex(popup.model().index(0, 0), selection.SelectionFlag.NoUpdate)
    user.press(*keys, "Return")
    assert told == [heard]
    assert calls.line.text() == ("15 pass odds" if keys else "")  # a refused call stays, to be corrected


def set_start(user, text):
    user.press("Ctrl+4")
    picker = user.page("Strategies").form.picker
    picker.reload("press-and-regress")
    user.type(picker.details.fields["start"], text)
    user.press("Ctrl+3")


def test_a_system_is_practised_with_its_changed_parameters(user):
    page = user.open("Table", "4")
    user.press("Space")
    practice = page.practice
    set_start(user, "3")
    user.open_tab(page.side.tabs, "Practise")
    practice.choice.setCurrentText("Press and regress")
    practice.coaching.setChecked(True)
    assert sum(ghosts(page).values()) == 66
    assert practice.parameters.text() == "With start 3, as set in Strategies."
    set_start(user, "1")
    assert sum(ghosts(page).values()) == 22
    set_start(user, "many")
    assert ghosts(page) == {} and "Correct it in Strategies" in practice.parameters.text()
    user.click(practice.try_button)
    assert page.front.isVisible() and "many" in page.warning.text()


@pytest.mark.parametrize("size", [(900, 440), (1366, 768), (2560, 1440)])
@pytest.mark.slow
def test_the_puck_lies_within_the_place_that_is_repainted(user, size):
    page = user.open("Table", "4")
    user.window.resize(*size)
    theme.grow_to(user.window.size())
    QApplication.processEvents()
    felt = page.felt
    rest = felt._scaled(places.puck_rest(page.game.seat.rules))
    before = felt.grab().toImage()
    user.press("Space")
    after = felt.grab().toImage()
    around = rest.adjusted(-3, -3, 3, 3)
    for x in range(around.left(), around.right() + 1):
        for y in range(around.top(), around.bottom() + 1):
            assert rest.contains(x, y) or before.pixel(x, y) == after.pixel(x, y)


def test_a_failed_trial_gives_one_message_and_the_table_again(user, monkeypatch):
    def failing(*_):
        yield None
        raise RuntimeError("no luck")

    monkeypatch.setattr("gui.table.trial.replay_game", failing)
    page = user.open("Table", "4")
    user.press("Space")
    user.open_tab(page.side.tabs, "Practise")
    user.click(page.practice.try_button)
    user.wait(page.front.isVisible)
    assert "no luck" in page.warning.text() and not user.dialog
