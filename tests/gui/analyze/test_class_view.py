import json
from pathlib import Path

import pytest
from PySide6.QtWidgets import QTabWidget

from core.game.game_rules import GameRules
from gui.analyze.check.claim import ClaimView
from gui.analyze.check.classes.view import ClassView
from gui.widgets.commands import Command
from tests.gui.exports import csv_records, pdf_says

SAMPLE = Path(__file__).parents[2] / "cases" / "classes" / "class.csv"


@pytest.fixture
def view(user):
    user.open("Analyze")
    user.menu(Command.CHECK)
    user.refocus()
    view = user.window.findChild(ClassView)
    tabs = user.window.findChild(ClaimView).findChild(QTabWidget)
    user.open_tab(tabs, tabs.tabText(tabs.count() - 1))
    return view


def test_a_pasted_class_is_marked_and_follows_the_game(user, view):
    user.paste(view.box, "Ann\t4929\t10000\nBo\t4545\t10000\nCy\tabsent\t10000")
    user.click(view.mark_button)
    user.wait(view.marks.isVisible)
    assert [view.marks.text(row, 1) for row in range(3)] == ["right", "wrong", "not marked"]
    assert "Line 3 (Cy)" in view.left_out.text()
    assert view.detail.text().startswith("Bo won 4,545")
    view._workspace.use_game(GameRules(wins_on=(7,), loses_on=(2, 3, 11, 12)))
    user.wait(lambda: view.marks.text(0, 1) == "wrong")


def test_an_opened_sheet_is_exported(user, view, tmp_path):
    user.choose_file(view.open_button, SAMPLE)
    user.wait(view.marks.isVisible)
    saved = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "marks.json").read_text())
    assert [student["fits"] for student in saved["students"]] == [True, False, True, None, None]
    records = csv_records(user.choose_file(Command.EXPORT_CSV, tmp_path / "marks.csv"))
    marks = [[row[key] for key in ("name", "wins", "games", "ruling")] for row in records]
    assert ["B", "4545", "10000", "wrong"] in marks
    saved = user.choose_file(Command.SAVE_REPORT, tmp_path / "marks.pdf")
    assert pdf_says(saved, "2 right, 2 unsure and 1 wrong (B).", "B wrong 4,545 10,000 45.5%")


def test_a_sheet_with_no_student_is_kept_and_explained(user, view):
    user.paste(view.box, "Homework 3")
    user.click(view.mark_button)
    user.wait(view.error.isVisible)
    assert "No student" in view.error.text()
    assert view.box.toPlainText() == "Homework 3"
