"""A report as a pocket card: its dialog, and the page that it prints on."""

import pytest
from pypdf import PdfReader

from core.report.kinds import CHANCE
from core.report.parts import Figure, Report, Terms
from gui.widgets.report.pocket_card import show_card
from tests.gui.exports import pdf_says

SHORT = Report(
    "Tea <b>& toast",
    terms=Terms("For two"),
    sentences=["1. Boil the water.", "2. Wait."],
    figures=[Figure("chance", "Success", CHANCE, 0.495, exact=True, leads=True)],
    notes=["Milk goes last."],
    sections={"examples": Report("Examples", sentences=["With one cup: one bag."])},
)
LONG = Report(
    "Long", sentences=["Stir the pot well. " * 45 + "Front ends."], notes=["Sip. " * 300 + "Back ends."]
)


def opened(user, report):
    show_card(user.open(), report, "card")
    user.wait(lambda: user.dialog)
    return user.dialog


def words_on(path):
    """Each run of words on the only page: its text, its size, and where it starts, in points."""
    (page,) = PdfReader(path).pages
    runs = []

    def note(text, page_matrix, text_matrix, _font, size):
        if text.strip():
            a, _, _, d, x, y = page_matrix
            runs.append((text, abs(size * d), x + a * text_matrix[4], y + d * text_matrix[5]))

    page.extract_text(visitor_text=note)
    return runs


def test_the_card_has_every_word_within_a_pocket_s_size(user, tmp_path):
    card = opened(user, SHORT)
    assert "Boil the water" in card.preview.accessibleDescription()
    pdf = user.choose_file(card.save_button, tmp_path / "card.pdf")
    assert pdf_says(pdf, "Tea <b>& toast", "2. Wait.", "Success: 49.5%", "one bag", "Milk goes", "For two")
    _, _, across, down = zip(*words_on(pdf), strict=True)
    assert max(across) - min(across) < 6 * 72
    assert 4.5 * 72 < max(down) - min(down) < 5.5 * 72  # down to the words under the card
    assert card.preview.card.folded_inches == (3, 5)
    card.accept()


def test_too_many_words_make_the_card_taller_and_never_the_type_too_small(user, tmp_path):
    card = opened(user, LONG)
    pdf = user.choose_file(card.save_button, tmp_path / "card.pdf")
    assert pdf_says(pdf, "Front ends.", "Back ends.")
    assert min(size for _, size, _, _ in words_on(pdf)) == pytest.approx(9, abs=0.01)
    assert card.preview.card.folded_inches[1] > 5
    card.accept()


def test_the_button_and_the_key_both_print(user, monkeypatch):
    printed = []
    monkeypatch.setattr(
        "gui.widgets.report.pocket_card.print_report", lambda *given: printed.append(given[2])
    )
    card = opened(user, SHORT)
    user.click(card.print_button)
    card.activateWindow()
    user.wait(card.isActiveWindow)
    user.press("Ctrl+P")
    assert printed == [SHORT, SHORT]
    card.accept()
