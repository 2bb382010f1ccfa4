"""A report as a pocket card: its dialog, and the page that it prints on."""

import pytest
from pypdf import PdfReader

from core.report.kinds import CHANCE
from core.report.parts import Figure, Report, Terms
from core.sessions.in_dollars import rules_in_dollars
from core.sessions.setup import setup_of
from core.strategy.system import BUILT_IN, built_in
from core.strategy.telling.moves import numbered
from gui.widgets.report.pocket_card import Card, show_card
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


@pytest.mark.slow
def test_every_built_in_system_fits_a_pocket(qapp):
    setup = setup_of({"minimum": 25}, bankroll=800)
    for name in BUILT_IN:
        rules = numbered(rules_in_dollars(built_in(name), setup))
        card = Card(
            Report(
                name, terms=setup.as_terms(), sentences=rules, figures=SHORT.figures * 2, notes=SHORT.notes
            )
        )
        assert card.folded_inches == (3, 5), name


def test_rules_that_the_front_cannot_hold_run_on_to_the_back(user, tmp_path):
    rules = [f"Rule {number}: stir the pot well, and then stir it once more." for number in range(18)]
    card = opened(user, Report("Many", sentences=rules, figures=SHORT.figures))
    assert card.preview.card.folded_inches == (3, 5)
    pdf = user.choose_file(card.save_button, tmp_path / "card.pdf")
    assert pdf_says(pdf, *(f"Rule {number}:" for number in range(18)), "Success: 49.5%")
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
