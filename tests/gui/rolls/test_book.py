import pytest
from PySide6.QtCore import Qt

from core.game.dice import Roll
from core.rolls.reader.read import read_file
from core.rolls.reader.recipe import Recipe
from tests.helpers import CASES


def tap(user, page, *throws):
    pad = page.reader.pad
    assert pad.isVisible()
    for throw in throws:
        place = pad.square_of(Roll(*throw)).center().toPoint()
        user.qtbot.mouseClick(pad, Qt.MouseButton.LeftButton, pos=place)


def count_is(user, page, words):
    user.wait(lambda: page.reader.count.text().startswith(words))


def turn_to_page(user, page, at):
    page.reader.bar.pages.setFocus()
    user.press(*["Down"] * at)


@pytest.mark.slow
def test_taps_and_keys_enter_throws_and_undo_takes_them_back(user):
    page = user.open("Real rolls")
    tap(user, page, (2, 4), (6, 1))
    user.press("3", "5", "4", "9", "2", "Backspace", "1", "1")
    assert page.reader.box.toPlainText() == "2-4 6-1 3-5 1-1 "
    count_is(user, page, "4 rolls, 4.00 per seven")
    user.press("Backspace", "Ctrl+Z")
    user.click(page.reader.undo_button)
    count_is(user, page, "1 roll, no sevens")


@pytest.mark.slow
def test_typed_rolls_outlast_a_file_and_a_restart(user):
    page = user.open("Real rolls")
    user.type(page.reader.box, "6 8 7 9")
    user.choose_file(page.reader.open_button, CASES / "rolls" / "faces-pairs.txt")
    count_is(user, page, "8 rolls")
    turn_to_page(user, page, 1)
    count_is(user, page, "4 rolls")
    user.type(page.reader.box, "6 8 7 9 10")
    page = user.open("Real rolls")
    assert page.reader.box.toPlainText() == "6 8 7 9 10"


def test_a_page_is_named_exported_deleted_and_brought_back(user, tmp_path):
    page = user.open("Real rolls")
    bar = page.reader.bar
    user.type(page.reader.label_field, "Ann")
    tap(user, page, (2, 4), (6, 1))
    user.click(bar.name_button)
    user.type(user.dialog.field, "Friday")
    user.answer("OK")
    user.refocus()
    assert bar.pages.currentText().startswith("Friday (")
    log = read_file(user.choose_file(bar.export_button, tmp_path / "friday.txt"), Recipe())
    assert (log.first(9), log.labels) == (["2-4", "6-1"], [(0, "Ann")])
    user.click(bar.delete_button)
    assert (bar.pages.count(), bar.pages.currentText(), page.reader.box.toPlainText()) == (1, "New page", "")
    user.click(bar.restore_button)
    page = user.open("Real rolls")
    assert (page.reader.source.name, page.reader.box.toPlainText()) == ("Friday", "Ann: 2-4 6-1 ")


@pytest.mark.parametrize("label", ["=1+1", 'O\'Neil "q"', "Иван"])
@pytest.mark.slow
def test_a_label_keeps_every_character_through_a_restart_and_an_export(user, tmp_path, label):
    page = user.open("Real rolls")
    user.paste(page.reader.box, f"{label}: 6 8 4 7")
    count_is(user, page, "4 rolls")
    page = user.open("Real rolls")
    count_is(user, page, "4 rolls")
    assert page.findings.labels.sheet.text(0, 0) == label
    path = user.choose_file(page.reader.bar.export_button, tmp_path / "page.txt")
    user.click(page.reader.bar.new_button)
    user.choose_file(page.reader.open_button, path)
    count_is(user, page, "4 rolls")
    user.open_tab(page.findings.tabs, "Labels")
    assert page.findings.labels.sheet.text(0, 0) == label


@pytest.mark.slow
def test_labels_and_pages_are_compared(user):
    page = user.open("Real rolls")
    for label in ("Ann", "Bo"):
        user.type(page.reader.label_field, label)
        tap(user, page, (2, 4), (6, 1))
    user.click(page.reader.bar.new_button)
    tap(user, page, (3, 3))
    user.click(page.reader.bar.combine_button)
    user.answer("Show together")
    count_is(user, page, "5 rolls")
    user.open_tab(page.findings.tabs, "Labels")
    labels = page.findings.labels
    assert [labels.sheet.text(1, column) for column in range(4)] == ["Bo", "3", "1", "3.00\n1.26 to 16.26"]
    assert labels.verdict.text() == "No label has fewer sevens than luck explains, allowing for 2 labels."
    assert [page.findings.pages.sheet.text(row, 1) for row in range(2)] == ["4", "1"]


def test_a_column_gives_the_labels(user):
    page = user.open("Real rolls")
    user.paste(page.reader.box, "Shooter,Die 1,Die 2\nAnn,2,4\nAnn,3,4\nBo,5,5\nBo,1,2\n")
    user.wait(page.reader.account.label_column.isVisible)
    page.reader.account.label_column.setFocus()
    user.press("Down")
    user.wait(lambda: page.reader.recipe.by and page.reading.check.labels)
    assert [group[:3] for group in page.reading.check.labels] == [("Ann", 2, 1), ("Bo", 2, 0)]


def test_the_pad_starts_a_new_page_where_the_open_one_cannot_take_a_throw(user):
    page = user.open("Real rolls")
    user.paste(page.reader.box, "Roll,Total\n1,6\n2,8\n3,7\n")
    user.open_tab(page.reader.tabs, "Pad")
    tap(user, page, (2, 4))
    assert (page.reader.box.toPlainText(), page.reader.bar.pages.count()) == ("2-4 ", 2)


def type_on(user, page, text):
    page.reader.box.setFocus()
    user.qtbot.keyClicks(page.reader.box, text)


def test_typed_throws_go_to_the_label_in_the_field(user):
    page = user.open("Real rolls")
    user.type(page.reader.label_field, "Ann")
    tap(user, page, (2, 4))
    user.type(page.reader.label_field, "Bo")
    type_on(user, page, "3-4 10")
    count_is(user, page, "3 rolls")
    assert [group[:3] for group in page.reading.check.labels] == [("Ann", 1, 0), ("Bo", 2, 1)]


@pytest.mark.slow
def test_totals_typed_after_a_tap_are_rolls_of_their_own(user):
    page = user.open("Real rolls")
    tap(user, page, (1, 2), (3, 4))
    type_on(user, page, "8 6")
    count_is(user, page, "4 rolls")
    tap(user, page, (2, 2))
    assert page.reader.box.toPlainText() == "1-2 3-4 8 6 2-2 "


def test_the_account_gives_the_cause_when_a_page_is_not_read(user):
    page = user.open("Real rolls")
    type_on(user, page, "no rolls here")
    user.wait(page.reading.cause.isVisible)
    assert page.reader.account.summary.isVisible()
    assert page.reader.account.summary.text() == page.reading.cause.text() != ""


@pytest.mark.parametrize("in_the_box", [False, True])
def test_the_undo_key_brings_back_a_deleted_page(user, in_the_box):
    page = user.open("Real rolls")
    tap(user, page, (2, 4))
    user.click(page.reader.bar.delete_button)
    if in_the_box:
        page.reader.box.setFocus()
    user.press("Ctrl+Z")
    count_is(user, page, "1 roll")


@pytest.mark.slow
def test_a_file_is_said_not_to_be_kept_in_the_book(user):
    page = user.open("Real rolls")
    bar = page.reader.bar
    user.choose_file(page.reader.open_button, CASES / "rolls" / "faces-pairs.txt")
    count_is(user, page, "8 rolls")
    assert (bar.pages.currentText(), bar.file_note.isVisible()) == ("File: faces-pairs.txt", True)
    user.click(bar.new_button)
    assert not bar.file_note.isVisible()
