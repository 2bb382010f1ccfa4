"""Ctrl+P, with a printer and without."""

import sys

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QLineEdit, QRadioButton

own_print_dialog = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's")


def press_print(user, monkeypatch, printers):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: printers)
    page = user.open("Analyze")
    user.type(page.games, "1000")
    user.click(page.run_button)
    user.wait(lambda: not page.run_bar.running)
    user.press("Ctrl+P")


def test_with_no_printer_a_pdf_is_offered(user, monkeypatch, tmp_path):
    press_print(user, monkeypatch, [])
    assert "No printer" in user.dialog.text()
    user.answer("Save as PDF")
    assert isinstance(user.dialog, QFileDialog)
    user.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "report.pdf"))
    user.dialog.accept()
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_the_offer_of_a_pdf_can_be_declined(user, monkeypatch):
    press_print(user, monkeypatch, [])
    user.answer("Cancel")
    assert user.dialog is None


@own_print_dialog
@pytest.mark.parametrize(("answer", "prints"), [("&Print", True), ("Cancel", False)])
@pytest.mark.slow
def test_the_print_dialog_prints_only_when_accepted(user, monkeypatch, tmp_path, answer, prints):
    press_print(user, monkeypatch, ["Office"])
    assert isinstance(user.dialog, QPrintDialog)
    path = tmp_path / "printed.pdf"
    user.dialog.findChild(QLineEdit, "filename").setText(str(path))
    user.answer(answer)
    assert path.exists() == prints
    if prints:
        assert b"/Subtype /Image" in path.read_bytes()


@own_print_dialog
@pytest.mark.slow
def test_only_the_chosen_pages_are_printed(user, monkeypatch, tmp_path):
    press_print(user, monkeypatch, ["Office"])
    path = tmp_path / "printed.pdf"
    user.dialog.findChild(QLineEdit, "filename").setText(str(path))
    user.dialog.findChild(QRadioButton, "printRange").setChecked(True)
    user.answer("&Print")
    assert path.read_bytes().count(b"/MediaBox") == 1
