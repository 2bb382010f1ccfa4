"""Colouring up, the window's casino at the table, and handing the felt to the builder."""

import json

import pytest
from PySide6.QtWidgets import QLabel, QLineEdit

from core.strategy.system import system_of
from core.table.casino import Casino
from core.table.house_rules import HouseRules
from gui.widgets.commands import Command
from tests.gui.table.test_table import bet, stakes
from tests.helpers import said

RESORT = Casino("Resort", HouseRules(minimum=25))


@pytest.mark.slow
def test_colouring_up_sums_the_visit_up_and_keeps_it(user, tmp_path):
    page = user.open("Table", "4 4")
    assert not page.colour_up_button.isEnabled()
    bet(user, page, "pass", "pass", "field")
    user.press("Space", "Space")
    page = user.open("Table")
    user.change_casino(bankroll="800")
    assert "you buy in for $800" in page.warning.text() and page.game.seat.view.net == 1500
    user.click(page.colour_up_button)
    user.answer("Cancel")
    assert len(page.game.history) == 2
    user.click(page.colour_up_button)
    user.answer("Colour up")
    user.wait(lambda: hasattr(user.dialog, "sentence"))
    assert said(user.dialog.sentence).startswith("You bought in for $1,000 and left with $1,015.")
    assert (page.board.rail.value.text(), len(page.game.history)) == ("$800", 0)
    user.answer("Close")

    user.open("Table")
    user.menu(Command.PAST_VISITS)
    visits = user.dialog
    assert [[visits.sheet.text(row, at) for at in range(4)] for row in range(2)] == [
        ["Pass", "$10", "+$10", "−$0.14"],
        ["Field", "$5", "+$5", "−$0.14"],
    ]
    assert "Standard ($5 to $5,000" in said(visits.terms)
    visits.activateWindow()
    user.wait(visits.isActiveWindow)
    user.press("Ctrl+E")
    user.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "visit.csv"))
    user.dialog.accept()
    user.wait_for_files()
    assert "casino,Standard" in (tmp_path / "visit.csv").read_text("utf-8-sig")
    user.answer("Delete this visit")
    user.answer("Delete")
    user.wait(lambda: not user.dialog)
    page = user.open("Table")
    user.menu(Command.PAST_VISITS)
    assert "no past visits" in page.warning.text()


def test_bets_on_the_felt_are_handed_back_only_if_the_player_agrees(user):
    page = user.open("Table", "4")
    bet(user, page, "pass")
    user.press("Space")
    user.click(page.colour_up_button)
    user.answer("Cancel")
    assert stakes(page) == {"pass": 5}
    user.click(page.colour_up_button)
    user.answer("Colour up")
    user.wait(lambda: hasattr(user.dialog, "notes"))
    assert "handed back in full: $5 on pass" in said(user.dialog.notes)
    assert user.dialog.report().figure("left_with").value == 100_000 and stakes(page) == {}


def test_colouring_up_names_a_vig_that_comes_back(user):
    page = user.open("Table", "5")
    user.window._workspace.use_casino(Casino("Old", HouseRules(vig="up front")), 30_000)
    user.type(page.calls.line, "buy the 4 for 20")
    user.press("Return", "Return")
    user.click(page.colour_up_button)
    words = " ".join(map(said, user.dialog.findChildren(QLabel)))
    assert "hands back $20 on buy 4, with the vig that you paid up front." in words


def test_an_untouched_table_takes_the_casino_and_the_bankroll_at_once(user):
    page = user.open("Table")
    user.window._workspace.use_casino(RESORT, 80_000)
    assert (page.game.casino, page.board.rail.value.text(), page.waiting.isVisible()) == (
        RESORT,
        "$800",
        False,
    )


@pytest.mark.slow
def test_a_game_keeps_its_rules_until_the_felt_is_clear(user):
    page = user.open("Table", "4")
    bet(user, page, "pass")
    user.press("Space")
    user.window._workspace.use_casino(RESORT, 100_000)
    page = user.open("Table", "7")
    assert page.game.seat.rules.minimum == 5 and "until the felt is clear" in said(page.waiting)
    user.press("Space")
    assert (page.game.casino, page.game.seat.view.net, page.waiting.isVisible()) == (RESORT, -500, False)


def test_a_player_who_is_out_of_money_buys_in_for_the_bankroll(user):
    page = user.open("Table", "7")
    user.window._workspace.use_casino(RESORT, 3000)
    bet(user, page, "field")
    user.click(page.controls.roll_button)
    assert "out of money" in page.warning.text()
    user.click(page.buy_in_button)
    assert (page.board.rail.value.text(), page.board.net.value.text()) == ("$35", "−$25")


def test_the_bets_on_the_felt_go_to_the_builder(user):
    page, asked = user.open("Table"), []
    user.window._workspace.builder_asked.connect(asked.append)
    assert not page.save_bets_button.isEnabled()
    bet(user, page, "pass", "place 6")
    user.click(page.save_bets_button)
    assert [seat.view.stakes for seat in asked] == [{"pass": 500, "place 6": 600}]


def test_a_damaged_quiz_does_not_cost_the_table(user, home):
    bet(user, user.open("Table"), "pass")
    user.window.close()
    saved = json.loads((home / "table.json").read_text())
    saved["quizzes"]["running"] = {"system": "gone"}
    (home / "table.json").write_text(json.dumps(saved))
    assert stakes(user.open("Table")) == {"pass": 5} and "quiz could not be read" in user.window.notice.text()


@pytest.mark.slow
def test_saved_bets_are_described_and_their_calls_are_said_to_be_left_out(user):
    page = user.open("Table")
    page.game.tell("18 on the 6")
    page.game.tell("6 off")
    bet(user, page, "field")
    user.click(page.save_bets_button)
    builder = user.dialog
    assert builder.left_out.isVisible() and "Left out: calling place 6 off." in builder.left_out.text()
    assert system_of(builder.source.toPlainText(), "").description == (
        "Place bets: $18 on the 6. Every hit is collected. Also from the felt: $5 on field."
    )
