"""A drop from another program is a copy, so that the original is never deleted."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QApplication

from gui.analyze.check.classes.view import ClassView
from gui.widgets.commands import Command
from gui.widgets.dialogs import TextPrompt, pop_up
from tests.helpers import CASES

COPY, MOVE, REFUSED = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction, Qt.DropAction.IgnoreAction
LOG = CASES / "rolls" / "faces-spreadsheet.csv"


def check_view(user, tab):
    claim = user.open("Analyze").claim
    user.menu(Command.CHECK)
    user.refocus()
    user.open_tab(claim.tabs, claim.tabs.tabText(tab))
    return claim


@pytest.mark.slow
def test_a_log_on_the_box_of_rolls_is_read_and_the_page_is_kept(user):
    page = user.open("Real rolls")
    user.type(page.reader.box, "6 8 7")
    assert user.drop(page.reader.box, LOG) == COPY
    user.wait(lambda: "'Die 2'" in page.reader.preview.text())
    assert user.open("Real rolls").reader.box.toPlainText() == "6 8 7"


def test_a_printout_on_its_box_is_refereed(user):
    view = check_view(user, 1).printout
    printout = CASES / "printouts" / "right.txt"
    assert user.drop(view.text, printout) == COPY
    user.wait(lambda: view.text.toPlainText().strip() == printout.read_text().strip())


def test_a_sheet_on_its_box_is_marked(user):
    view = check_view(user, 2).findChild(ClassView)
    assert user.drop(view.form.box, CASES / "classes" / "class.csv") == COPY
    user.wait(view.answer.marks.isVisible)
    assert view.form.box.toPlainText() == ""


@pytest.mark.slow
def test_a_file_on_a_field_is_opened_and_not_written_in_it(user):
    games = user.open("Analyze").games
    before = games.text()
    assert user.drop(games, LOG) == COPY
    user.wait(user.page("Real rolls").findings.isVisible)
    assert games.text() == before


@pytest.mark.parametrize("hands", [1, 20_000])
@pytest.mark.slow
def test_dropped_text_is_copied_and_read(user, hands):
    page = user.open("Real rolls")
    assert user.drop(page.reader.box, "6 8 7 " * hands) == COPY
    user.wait(lambda: page.reader.preview.text().startswith(f"{3 * hands:,} rolls"))


def test_a_dialog_copies_text_and_takes_no_file(user):
    prompt = TextPrompt(user.open(), "Name", "Its name", "", print)
    pop_up(prompt)
    assert user.drop(prompt.field, LOG) == REFUSED
    assert user.drop(prompt.field, "Friday") == COPY
    assert prompt.field.text() == "Friday"
    prompt.reject()


@pytest.mark.parametrize("what", [LOG, "6 8 7"])
def test_what_can_only_be_moved_is_refused(user, what):
    box = user.open("Real rolls").reader.box
    assert user.drop(box, what, MOVE) == REFUSED
    assert box.toPlainText() == ""


@pytest.mark.slow
def test_a_pasted_file_is_opened(user):
    page = user.open("Real rolls")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(LOG)])
    QApplication.clipboard().setMimeData(data)
    page.reader.box.setFocus()
    user.press("Ctrl+V")
    QApplication.clipboard().clear()
    user.wait(lambda: "'Die 2'" in page.reader.preview.text())


def test_a_text_file_on_the_editor_is_opened_as_a_system(user, tmp_path):
    page = user.open("Strategies")
    user.click(page.write_button)
    path = tmp_path / "mine.txt"
    path.write_text('name "Mine"\nbefore each roll: bet $5 on field\n')
    assert user.drop(page.editor.text, path) == COPY
    user.wait(lambda: "Mine" in page.editor.text.toPlainText())
