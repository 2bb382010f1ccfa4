"""A report on paper."""

import pytest
from pypdf import PdfReader

from core.report.parts import Column, Grid, Report
from core.text.formatting import MINUS, money
from gui.widgets.commands import Command
from gui.widgets.report.exports import offer_exports
from tests.gui.exports import pdf_says


@pytest.mark.parametrize("sentences", range(6))
@pytest.mark.slow
def test_no_row_is_cut_by_the_end_of_a_page(user, tmp_path, sentences):
    rows = [(f"Row {at}", f"first {at}\nsecond {at}\nthird {at}", "end") for at in range(60)]
    grid = Grid("rows", [Column(key, key) for key in "abc"], rows)
    report = Report("rows", sentences=["Words."] * sentences, grids=[grid])
    offer_exports(user.open(), "rows", lambda: report)
    path = user.choose_file(Command.SAVE_REPORT, tmp_path / "r.pdf")
    assert pdf_says(path, *map("".join, rows))
    assert all("Row" in page.extract_text() for page in PdfReader(path).pages)


@pytest.mark.slow
def test_no_line_ends_between_a_sign_and_its_dollars(user, tmp_path):
    amounts = [money(-100 * 7**at) for at in range(1, 7)] * 40
    report = Report("amounts", sentences=[" ".join(amounts)])
    offer_exports(user.open(), "amounts", lambda: report)
    path = user.choose_file(Command.SAVE_REPORT, tmp_path / "r.pdf")
    assert pdf_says(path, " ".join(amounts))
    assert f"{MINUS}\n" not in PdfReader(path).pages[0].extract_text()
