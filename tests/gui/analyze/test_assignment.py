"""The assignment and its answer key, on paper."""

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QLineEdit

from core.checking.assignment import answer_key, assignment, games_to_run
from core.game.game_rules import CRAPLESS, USUAL, GameRules
from gui.widgets.commands import Command
from gui.widgets.paper import pdf_writer
from gui.widgets.report.pages import Pages
from tests.gui.exports import pdf_says


def save(user, tmp_path, name, game=USUAL):
    page = user.open("Analyze")
    page._workspace.use_game(game)
    user.menu(Command.CHECK)
    menu = page.claim.assignment_button.menu()
    menu.popup(user.window.pos())
    (action,) = [action for action in menu.actions() if action.text() == f"Save the {name} as PDF…"]
    user.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    user.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "page.pdf"))
    user.dialog.accept()
    return tmp_path / "page.pdf"


def test_the_assignment_is_for_the_game_in_use(user, tmp_path):
    game = GameRules(8, (9, 15), (2, 3, 16), 9)
    pdf = save(user, tmp_path, "assignment", game)
    assert pdf_says(pdf, "8 sides", "9 or 15 wins", "Rolled 4 + 5 = 9", f"{games_to_run(game):,} games")


def test_the_key_has_the_figures_of_the_textbooks(user, tmp_path):
    pdf = save(user, tmp_path, "answer key")
    assert pdf_says(pdf, "244/495", "9858/3355", "52473/13805", "Median length 2", "Most common length 1")
    assert pdf_says(pdf, "3 0.055041152 0.079732510", "20 0.000203302 0.000327774", "after 20")


@pytest.mark.parametrize("size", [QPageSize.PageSizeId.Letter, QPageSize.PageSizeId.A4])
@pytest.mark.parametrize("page", [assignment, answer_key])
@pytest.mark.slow
def test_each_keeps_to_one_page(size, page):
    longest_rules = GameRules(20, range(2, 21), range(21, 39), 21)
    always_won = GameRules(2, (2, 3, 4), (), 3)
    for game in (USUAL, CRAPLESS, GameRules(sides=20), longest_rules, always_won):
        buffer = QBuffer()
        paper = pdf_writer(buffer, "")
        paper.setPageSize(QPageSize(size))
        assert len(Pages(page(game), paper).numbers) == 1, game
