"""Why, as a lesson: its steps, its grid, and what it hands out."""

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication, QLineEdit

from core.analysis.lessons import derivation
from core.analysis.lessons.worksheet import worksheet
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, GameRules
from gui.widgets.commands import Command
from gui.widgets.paper import pdf_writer
from gui.widgets.report.pages import Pages
from tests.gui.analyze.test_analyze import run
from tests.gui.exports import csv_records, pdf_says


def open_why(user):
    page = user.open("Analyze")
    user.menu(Command.WHY)
    return page.why


def test_the_steps_lead_to_the_answer_and_a_row_lights_its_point(user):
    why = open_why(user)
    assert why.sheet.text(4, 2) == "?"
    user.click(why.next_button)
    assert why.sheet.text(4, 2) == "5/11 = 45.5%"
    assert "5 ways to make it, 6 to" in why.race.text()
    point_4 = why.sheet.visualRect(why.sheet.model().index(2, 0)).center()
    user.qtbot.mouseClick(why.sheet.viewport(), Qt.MouseButton.LeftButton, pos=point_4)
    assert "3 ways to make it, 6 to" in why.race.text()
    user.click(why.all_button)
    assert "244/495" in why.words.text()
    user.qtbot.mouseClick(why.topics, Qt.MouseButton.LeftButton, pos=why.topics.tabRect(1).center())
    assert "557/165" in why.words.text()
    why._workspace.use_game(GameRules(8, (9, 15), (2, 3, 16), 9))
    assert "23883/5005" in why.words.text()


def save(user, tmp_path, entry, name):
    menu = open_why(user).worksheet_button.menu()
    menu.popup(user.window.pos())
    (action,) = [action for action in menu.actions() if action.text() == entry]
    user.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    field = user.dialog.findChild(QLineEdit, "fileNameEdit")
    assert field.text() == name
    field.setText(str(tmp_path / name))
    user.dialog.accept()
    user.wait_for_files()
    return tmp_path / name


def test_the_worksheet_is_saved_with_its_example_and_its_blanks(user, tmp_path):
    pdf = save(user, tmp_path, "Save the worksheet as PDF…", "craps-worksheet.pdf")
    assert pdf_says(pdf, "Name ___", "Point 4 3/36 3/9 1/36", "The chance of winning is ___")


def test_the_answer_key_is_saved_with_the_answers(user, tmp_path):
    pdf = save(user, tmp_path, "Save the answer key as PDF…", "craps-answer-key.pdf")
    assert pdf_says(pdf, "answer key", "Point 6 5/36 5/11 25/396", "244/495 = 49.29%", "557/165 = 3.376")


def test_the_figures_are_saved_as_numbers_under_their_terms(user, tmp_path):
    sheet = save(user, tmp_path, "Save the figures as CSV…", "craps-working.csv")
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfsection,item")
    records = csv_records(sheet)
    assert records[0]["value"].startswith("The usual game. Fair dice")
    won = next(row for row in records if (row["lesson"], row["row"]) == ("Chance of winning", "All games"))
    assert (float(won["exact"]), won["numerator"], won["denominator"]) == (244 / 495, "244", "495")
    assert (won["games"], won["game"], won["dice"]) == ("0", "the usual game", "fair dice")


@pytest.mark.parametrize("size", [QPageSize.PageSizeId.Letter, QPageSize.PageSizeId.A4])
@pytest.mark.parametrize("key", [False, True])
@pytest.mark.slow
def test_the_worksheet_keeps_to_one_page(size, key):
    games = [(GameRules(sides, (sides + 1,), (2,), sides + 1), FAIR) for sides in range(2, 21)]
    games += [(GameRules(sides=20), FAIR), (USUAL, Dice.sevens(6.5, point_only=True))]
    for game, dice in games:
        buffer = QBuffer()
        paper = pdf_writer(buffer, "")
        paper.setPageSize(QPageSize(size))
        report = worksheet(derivation.to_explain(dice, game, None), key)
        assert len(Pages(report, paper).numbers) == 1, game


def test_on_a_projector_the_answer_and_the_working_are_large_and_whole(user):
    why = open_why(user)
    user.window.resize(1920, 1080)
    user.click(why.all_button)
    user.wait(lambda: why.answer.font().pixelSize() >= 100 and why.sheet.font().pixelSize() >= 26)
    assert why.answer.text() == "244/495"
    assert why.answer.fontMetrics().horizontalAdvance("244/495") <= why.answer.width()
    assert why.sheet.horizontalScrollBar().maximum() == why.sheet.verticalScrollBar().maximum() == 0


@pytest.mark.slow
def test_the_working_follows_the_dice_while_its_scroll_bars_come_and_go(user):
    page = user.open("Analyze")
    run(user, page, "500", "9")
    user.menu(Command.WHY)
    why = page.why
    for width in range(300, 620, 20):
        why.sheet.setFixedWidth(width)
        for dice, columns in ((Dice.sevens(8), 4), (FAIR, 5)):
            why._workspace.use_dice(dice)
            QApplication.processEvents()
            assert why.sheet.model().columnCount() == columns
