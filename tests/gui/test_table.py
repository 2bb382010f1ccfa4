import errno
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from core.rolls.reader.questions import Answers
from core.rolls.reader.read import read_file
from tests.helpers import said


def stakes(page):
    return {name: spot.shown.stake // 100 for name, spot in page.felt.spots.items() if spot.shown.stake}


def bet(user, page, *names):
    for name in names:
        user.click(page.felt.spots[name])


def test_a_pass_bet_with_odds(user):
    page = user.open("Table", "4 2-2")
    bet(user, page, "pass", "pass")
    user.click(page.roll_button)
    user.click(page.odds_max_button)
    assert (stakes(page), page.rail.value.text()) == ({"pass": 10, "pass odds": 30}, "$960")
    user.wait(lambda: not page.side.pending.isActive())
    assert [page.side.next_roll.text(2, column) for column in range(3)] == ["4", "3/36", "+$70"]
    user.press("Space")
    assert (page.net.value.text(), page.felt.spots["pass odds"].shown.result) == ("+$70", "+$60")
    page.side.tabs.setCurrentIndex(1)
    assert [page.side.bets.text(1, column) for column in range(3)] == ["Pass odds", "$30", "+$60"]
    page.side.tabs.setCurrentIndex(2)
    assert said(page.side.luck) == "Expected from your bets: −$0.14\nLuck: +$70.14"


def test_a_come_bet_travels_and_takes_odds(user):
    page = user.open("Table", "4 9")
    user.click(page.roll_button)
    user.click(page.chips[2])
    bet(user, page, "come")
    user.click(page.roll_button)
    bet(user, page, "come odds 9")
    assert stakes(page) == {"come 9": 25, "come odds 9": 25}
    assert "Bet $24 or $26" in page.warning.text()


def test_a_refusal_says_why_and_changes_nothing(user):
    page = user.open("Table")
    bet(user, page, "come")
    assert (stakes(page), page.warning.text()) == (
        {},
        "Not allowed: A come bet is made only with a point on.",
    )


def test_right_click_undo_clear_and_repeat(user):
    page = user.open("Table", "6")
    bet(user, page, "field", "field", "hard 8")
    user.click(page.felt.spots["field"], Qt.MouseButton.RightButton)
    assert stakes(page) == {"field": 5, "hard 8": 5}
    user.click(page.undo_button)
    user.click(page.roll_button)
    assert not page.undo_button.isEnabled()
    user.click(page.clear_button)
    assert stakes(page) == {}
    user.click(page.repeat_button)
    assert stakes(page) == {"field": 10, "hard 8": 5}


def test_by_keyboard_alone(user):
    page = user.open("Table", "6")
    user.press("Return", "Space", "Right", "2", "5", "Return")
    assert stakes(page) == {"pass": 5, "pass odds": 25}
    user.press("O")
    assert page.felt.spots["pass odds"].shown.resting and "Called off" in page.facts.text()
    user.press("Delete", "Ctrl+Z", "Alt+1", "Backspace")
    assert stakes(page) == {"pass": 5, "pass odds": 24}


@pytest.mark.parametrize("preset", ["Standard", "Crapless"])
def test_the_arrow_keys_reach_every_spot(user, preset):
    page = user.open("Table")
    user.click(page.terms_button)
    user.qtbot.keyClicks(user.dialog.presets, preset)
    user.answer("Apply to this game")
    user.refocus()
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


def test_dice_by_hand_a_restart_in_mid_hand_and_the_export(user, tmp_path):
    page = user.open("Table")
    bet(user, page, "pass", "small", "place 8")
    for typed in ("2 4", "7-1", "13"):
        user.type(page.by_hand, typed)
        user.press("Return")
        assert ("each from 1 to 6" in page.warning.text()) == (typed == "7-1")
    page.calls.aboutToShow.emit()
    page.calls.actions()[0].trigger()
    page = user.open("Table", "3-3")
    spots = page.felt.spots
    assert (spots["place 6"].shown.puck, spots["small"].shown.marks, spots["place 8"].shown.resting) == (
        True,
        (4, 6),
        True,
    )
    user.press("Space")
    assert page.net.value.text() == "+$5"
    page.side.tabs.setCurrentIndex(1)
    log = read_file(user.choose_file(page.side.export_button, tmp_path / "rolls.csv"), Answers())
    assert log.first(9) == ["2-4", "1-3", "3-3"]


def test_new_rules_never_touch_bets_nor_discard_a_game_unasked(user):
    page = user.open("Table", "4 7")
    bet(user, page, "pass")
    user.press("Space")
    user.click(page.terms_button)
    terms = user.dialog
    user.type(terms.inputs["minimum"], "25")
    user.answer("Apply to this game")
    assert "Bets are on the table" in terms.error.text()
    user.type(terms.buy_in, "30")
    user.answer("Start a new game")
    user.answer("Cancel")
    assert stakes(page) == {"pass": 5}
    user.answer("Start a new game")
    user.answer("Discard and start anew")
    assert (stakes(page), page.rail.value.text()) == ({}, "$30")
    bet(user, page, "field")
    user.click(page.roll_button)
    assert "out of money" in page.warning.text()
    user.click(page.buy_in_button)
    assert (page.rail.value.text(), page.net.value.text()) == ("$35", "−$25")


def test_the_odds_sort(user):
    user.click(user.open("Table").odds_button)
    odds = user.dialog
    for _ in range(2):
        odds.sheet.horizontalHeader().sectionClicked.emit(3)
    assert (odds.sheet.text(0, 0), odds.sheet.text(0, 3)) == ("Put 4", "33.333%")
    user.answer("Close")


def test_a_damaged_table_is_reported(user, home):
    home.mkdir()
    (home / "table.json").write_text("{")
    user.open("Table")
    assert user.window.notice.isVisible() and "damaged" in user.window.notice.text()


def test_a_disk_that_fills_twice_is_told_twice_and_nothing_is_lost(user, monkeypatch):
    page = user.open("Table", "4 " * 12)

    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    for _ in range(2):
        user.press("Space", "Space")
        with monkeypatch.context() as full:
            full.setattr(Path, "write_bytes", refuse)
            user.press("Space", "Space", "Space")
    assert user.window.notice.text().count("No space left") == 2
    page = user.open("Table")
    page.side.tabs.setCurrentIndex(1)
    user.wait(lambda: page.side.rolls.model().rowCount() == 10)
