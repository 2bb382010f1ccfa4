"""A teacher marks a class of counts or of printouts, and comes back to it."""

import csv
import json
import shutil
import zipfile

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTabBar

from core.checking.rulings import Ruling
from core.game.game_rules import GameRules
from gui.widgets.commands import Command
from gui.worker import Ending, LatestJob
from tests.gui.analyze.test_columns_view import say
from tests.gui.analyze.test_printout import MEANING, PRINTOUT, click_cell, pick, ruled
from tests.gui.exports import csv_records, pdf_says
from tests.helpers import CASES

pytestmark = pytest.mark.slow

SHEETS, PRINTOUTS = CASES / "classes", CASES / "printouts"
PASTED = "Name\tWins\tGames\nAnnika\t4929\t10000\nBoris\t4545\t10000\nCyrus\tabsent\t10000"
HAND_INS = {
    "adamsann_11_101_out.txt": "right-made-your-point.txt",
    "adamsann_11_102_craps.py": "right.txt",
    "brownbo_12_103_out.txt": "right.txt",
    "brownbo_12_104_out.txt": "point-overwritten.txt",
    "cruzcy_LATE_13_105_out.txt": "right-made-your-point.txt",
}


def class_view(user):
    """Start the app, or start it again, and turn to the class."""
    page = user.open("Analyze")
    user.menu(Command.CHECK)
    user.refocus()
    user.open_tab(page.claim.tabs, "A class")
    return page.claim.class_view


@pytest.fixture
def view(user):
    return class_view(user)


@pytest.fixture
def download(tmp_path):
    # Qt's own dialog picks nothing if the folder that it opens in has a file of the same name.
    path = tmp_path / f"submissions-{tmp_path.name}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, case in HAND_INS.items():
            archive.write(PRINTOUTS / case, name)
    return path


def column(user, view, at):
    user.wait(view.answer.isVisible)
    marks = view.answer.marks
    return [marks.text(row, at) for row in range(marks.model().rowCount())]


def rulings(user, view):
    return column(user, view, 1)


def mark_pasted(user, view, text=PASTED):
    user.paste(view.form.box, text)
    user.click(view.form.mark_button)
    return rulings(user, view)


def open_file(user, view, path):
    user.choose_file(view.form.file_button, path)
    return rulings(user, view)


def saved_names(view):
    listed = view.form.saved.list
    return [listed.item(row).text().splitlines()[0] for row in range(listed.count())]


def on_screen(view):
    """Every word of the view's labels, buttons, tabs, table and chart, on all its tabs."""
    answer = view.answer
    words = [each.text() for kind in (QLabel, QAbstractButton) for each in view.findChildren(kind)]
    words += [bar.tabText(at) for bar in view.findChildren(QTabBar) for at in range(bar.count())]
    words += [answer.marks.text(row, at) for row in range(answer.marks.model().rowCount()) for at in range(4)]
    if answer.chart.plot:
        words += [reading.words for reading in answer.chart.plot.readings]
    return " ".join(words).replace("\u200b", "")


def test_a_pasted_class_is_marked_and_follows_the_game(user, view):
    assert mark_pasted(user, view) == ["Right", "Wrong", "Not marked"]
    assert view.answer.headline.text() == "3 students: 1 right, 1 wrong (Boris) and 1 not marked."
    assert view.answer.marks.text(1, 2) == "10,000"
    user.press("Ctrl+C")
    assert "\nBoris\tWrong\t10,000\t" in QApplication.clipboard().text()
    view._workspace.use_game(GameRules(wins_on=(7,), loses_on=(2, 3, 11, 12)))
    assert rulings(user, view)[0] == "Wrong"

    view = class_view(user)
    user.click(view.form.saved.open_button)
    assert rulings(user, view)[0] == "Wrong"  # by its own game, though the window is back to the usual one
    assert "Marked against" in view.answer.used.text()


def test_an_opened_sheet_is_exported(user, view, tmp_path):
    open_file(user, view, SHEETS / "class.csv")
    saved = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "marks.json").read_text())
    assert [student["fits"] for student in saved["students"]] == [True, False, True, None, None]
    records = csv_records(user.choose_file(Command.EXPORT_CSV, tmp_path / "marks.csv"))
    marks = [[row[key] for key in ("name", "wins", "games", "ruling")] for row in records]
    assert ["B", "4545", "10000", "wrong"] in marks
    saved = user.choose_file(Command.SAVE_REPORT, tmp_path / "marks.pdf")
    assert pdf_says(saved, "2 right, 2 unsure and 1 wrong (B).", "B wrong 4,545 10,000 45.5%")


def test_students_with_one_name_are_told_apart(user, view):
    user.paste(view.form.box, "Name,ID,Wins,Games\nBo Kim,a17,4929,10000\nBo Kim,b42,4545,10000")
    user.click(view.form.mark_button)
    assert rulings(user, view) == ["Right", "Wrong"]
    assert [view.answer.marks.text(row, 0) for row in (0, 1)] == ["Bo Kim (a17)", "Bo Kim (b42)"]


def test_a_sheet_with_no_student_is_kept_and_explained(user, view):
    user.paste(view.form.box, "Homework 3")
    user.click(view.form.mark_button)
    user.wait(view.error.isVisible)
    assert "No student" in view.error.text()
    assert view.form.box.toPlainText() == "Homework 3"


def test_after_a_refused_file_mark_does_not_mark_the_class_before(user, view, tmp_path):
    mark_pasted(user, view)
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4 and no more")
    user.drop(view.answer.marks, tmp_path / "cut.zip")
    user.wait(view.error.isVisible)
    assert "damaged" in view.error.text()
    user.click(view.form.mark_button)
    user.wait(view.error.isVisible)
    assert not view.answer.isVisible()
    user.click(view.form.saved.open_button)
    assert rulings(user, view) == ["Right", "Wrong", "Not marked"]


def test_a_zip_is_marked_and_exported_for_a_gradebook(user, view, download, tmp_path):
    assert open_file(user, view, download) == ["Right", "Wrong", "Right"]
    assert view.answer.hint.text().startswith("adamsann and cruzcy have the same dice")
    user.click(view.answer.remarks_button)
    assert view.answer.remarks.isVisible()
    assert "brownbo: Handed in more than one" in on_screen(view)
    assert "Skipped (source code): adamsann_11_102_craps.py" in on_screen(view)
    user.click(view.answer.hide_names)
    path = user.choose_file(Command.EXPORT_GRADEBOOK, tmp_path / "grades.csv")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows] == [
        ["Name", "ID", "Ruling"],
        ["adamsann", "11", "right"],
        ["brownbo", "12", "wrong"],
        ["cruzcy", "13", "right"],
    ]
    assert pdf_says(user.choose_file(Command.SAVE_REPORT, tmp_path / "marks.pdf"), "1 wrong (Student 2)")


def test_a_folder_is_opened(user, view, download, tmp_path):
    shutil.unpack_archive(download, tmp_path / "Period 3")
    user.choose_file(view.form.folder_button, tmp_path / "Period 3")
    assert rulings(user, view) == ["Right", "Wrong", "Right"]
    assert view.answer.name.text() == "Saved as 'Period 3'"


def test_a_zip_or_a_folder_opens_here_wherever_it_is_dropped(user, download, tmp_path):
    window = user.open()
    user.drop(window.welcome, download)
    claim = user.page("Analyze").claim
    assert rulings(user, claim.class_view) == ["Right", "Wrong", "Right"]
    (tmp_path / "class").mkdir()
    shutil.copy(PRINTOUTS / "right.txt", tmp_path / "class" / "Di.txt")
    user.open_tab(claim.tabs, "A printout")
    user.drop(claim.printout.text, tmp_path / "class")
    assert column(user, claim.class_view, 0) == ["Di"]


def test_a_class_is_named_reopened_without_its_file_and_deleted(user, view, download):
    open_file(user, view, download)
    user.click(view.answer.name_button)
    user.type(user.dialog.field, "Period 3")
    user.answer("OK")
    user.refocus()
    user.click(view.answer.another_button)
    mark_pasted(user, view)
    download.unlink()

    view = class_view(user)
    assert saved_names(view) == ["Pasted class", "Period 3"]
    view.form.saved.list.setFocus()
    user.press("Down", "Return")
    assert column(user, view, 0) == ["adamsann", "brownbo", "cruzcy"]
    user.click(view.answer.another_button)
    user.click(view.form.saved.delete_button)
    user.answer("Delete")
    assert saved_names(class_view(user)) == ["Pasted class"]


def test_names_are_hidden_in_a_class_of_counts(user, view):
    mark_pasted(user, view)
    user.open_tab(view.answer.tabs, "Chart")
    assert "Boris: 45.5%" in on_screen(view)
    user.click(view.answer.hide_names)
    assert "Student 2: 45.5%" in on_screen(view)
    assert not [name for name in ("Annika", "Boris", "Cyrus") if name in on_screen(view)]
    user.click(view.answer.another_button)
    assert view.form.box.toPlainText() == ""
    assert class_view(user).form.hide_names.isChecked()


def test_names_are_hidden_in_a_class_of_printouts(user, view, download):
    user.click(view.form.hide_names)
    open_file(user, view, download)
    user.press("Down", "Return")
    assert view.student.isVisible()
    assert view.student.title.text() == "Student 2"
    assert not [name for name in ("adams", "brown", "cruz", "submissions") if name in on_screen(view)]


def test_a_refusal_names_no_file_while_names_are_hidden(user, view, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "Annika.py").write_text("print(7)")
    user.click(view.form.hide_names)
    user.choose_file(view.form.folder_button, tmp_path / "class")
    user.wait(view.error.isVisible)
    assert "Annika" not in view.error.text()
    user.click(view.form.hide_names)
    assert "Annika.py is not a printout" in view.error.text()


def test_a_sheet_that_is_not_proved_is_asked_about_once(user, view):
    user.choose_file(view.form.file_button, SHEETS / "numbered-responses.csv")
    user.wait(view.columns.isVisible)
    user.press("Esc")
    assert view.form.isVisible()
    user.choose_file(view.form.file_button, SHEETS / "numbered-responses.csv")
    user.wait(view.columns.isVisible)
    user.click(view.columns.answers.buttons[0])
    marked = rulings(user, view)

    view = class_view(user)
    assert open_file(user, view, SHEETS / "numbered-responses.csv") == marked
    assert view.answer.result.marks[0].claim.count.wins == 4952


def test_the_columns_are_shown_and_a_change_is_saved(user, view):
    assert mark_pasted(user, view, "Name,Wins,Games,Retry\nAnn,4545,10000,4929") == ["Wrong"]
    assert "Wins" in view.answer.used.text()
    user.click(view.answer.columns_button)
    user.wait(view.columns.isVisible)
    user.click(view.columns.back_button)
    user.click(view.answer.columns_button)
    user.wait(view.columns.isVisible)
    say(user, view.columns, 3, "Wins")
    user.wait(view.columns.use_button.isEnabled)
    user.click(view.columns.use_button)
    assert rulings(user, view) == ["Right"]

    view = class_view(user)
    user.click(view.form.saved.open_button)
    assert rulings(user, view) == ["Right"]
    assert "Retry" in view.answer.used.text()


def test_a_sheet_is_not_shown_unasked_while_names_are_hidden(user, view):
    user.click(view.form.hide_names)
    user.choose_file(view.form.file_button, SHEETS / "numbered-responses.csv")
    user.wait(lambda: user.dialog)
    assert not view.columns.isVisible()
    user.answer("Show the sheet")
    assert view.columns.isVisible()


def test_a_corrected_key_changes_the_row_and_outlives_the_file(user, view, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    shutil.copy(PRINTOUTS / "right.txt", folder / "Ann.txt")
    (folder / "Bo.txt").write_text(PRINTOUT)
    user.drop(view.form.box, folder)
    assert rulings(user, view) == ["Right", "Right"]
    user.press("Down", "Return")
    assert (view.student.title.text(), view.student.file.text()) == ("Bo", "Bo.txt")
    printout = view.student.printout
    ruled(user, printout, Ruling.RIGHT)
    click_cell(user, printout, "Hooray", MEANING)
    pick(user, "A loss")
    ruled(user, printout, Ruling.WRONG)
    user.refocus()
    user.press("Esc")
    assert rulings(user, view) == ["Right", "Wrong"]
    assert view.answer.marks.chosen == 1
    shutil.rmtree(folder)

    view = class_view(user)
    user.click(view.form.saved.open_button)
    assert rulings(user, view) == ["Right", "Wrong"]
    saved = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "marks.json").read_text())
    assert [student["ruling"] for student in saved["students"]] == ["right", "wrong"]
    view.answer.marks.setFocus()
    user.press("Down")
    user.click(view.answer.printout_button)
    ruled(user, view.student.printout, Ruling.WRONG)


def test_every_step_fits_the_smallest_window(user, view, download):
    def fits(part):
        user.wait(part.isVisible)
        QApplication.processEvents()
        return part.height() <= view.height() and part.width() <= view.width()

    assert fits(view.form)
    open_file(user, view, SHEETS / "handed-in-twice.csv")
    user.open_tab(view.answer.tabs, "Chart")
    assert fits(view.answer)
    user.drop(view.answer, download)
    user.wait(view.answer.printout_button.isVisible)
    assert fits(view.answer)
    user.press("Down", "Return")
    ruled(user, view.student.printout, Ruling.WRONG)
    assert fits(view.student)


def test_deleting_a_class_deletes_its_corrected_keys(user, view, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    (folder / "Bo.txt").write_text(PRINTOUT)
    user.drop(view.form.box, folder)
    assert rulings(user, view) == ["Right"]
    view._keys.remember(PRINTOUT, {})
    user.click(view.answer.another_button)
    user.click(view.form.saved.delete_button)
    user.answer("Delete")
    user.wait(lambda: not view._keys.recall())


def test_work_that_closing_the_window_cut_short_is_not_taken_for_a_result(user, view):
    printout = user.page("Analyze").claim.printout
    for job in (*view.findChildren(LatestJob), *printout.findChildren(LatestJob)):
        if job.parent() in (view, printout):
            job.ended.emit(Ending(0, stopped=True))
    assert printout.text.toPlainText() == ""
