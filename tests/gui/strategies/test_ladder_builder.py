"""The builder writes a system, and the window gives its amounts in dollars."""

import pytest

from core.table.house_rules import HouseRules
from core.table.seat import Seat
from tests.helpers import playback


def open_builder(user):
    page = user.open("Strategies")
    user.click(page.write_button)
    user.click(page.editor.build_button)
    return page, user.dialog


@pytest.mark.slow
def test_a_ladder_is_written_hit_by_hit(user):
    page, builder = open_builder(user)
    form = builder.ladder
    builder.kind.setCurrentText("A line bet and place bets")
    assert "6 or 8: $18 → $24 → $24 → $18 → $18" in builder.dollars.text()
    form.hits[0].step.setCurrentText("Power press it")
    user.click(form.add_button)
    form.hits[3].step.setCurrentText("Take all down")
    assert not form.later.isEnabled()
    assert "if hits is 4: take down inside" in builder.source.toPlainText()
    user.click(form.remove_button)
    form.later.step.setCurrentText("Half press it")
    user.type(form.first_bet.amount, "x")
    assert not builder.edit_button.isEnabled()
    user.type(form.first_bet.amount, "3")
    user.answer("Open in the editor")
    text = page.editor.text.toPlainText()
    assert "parameter size = 3" in text
    assert text.endswith(
        "    if hits is 1: power press\n"
        "    # Collect the second hit.\n"
        "    if hits is 3: regress inside to the minimum\n"
        "    if hits is at least 4: half press\n"
    )


@pytest.mark.slow
def test_both_forms_take_dollars(user):
    _, builder = open_builder(user)
    user.type(builder.first_bet.amount, "$25")
    assert builder.dollars.text().endswith("it starts with $25 on pass.")
    builder.kind.setCurrentText("A line bet and place bets")
    form = builder.ladder
    form.first_bet.measure.setCurrentText("dollars")
    user.type(form.first_bet.amount, "25")
    form.hits[0].step.setCurrentText("Press it by…")
    user.type(form.hits[0].dollars, "ten")
    assert not builder.edit_button.isEnabled()
    user.type(form.hits[0].dollars, "10")
    assert "6 or 8: $30 → $42 → $42 → $18" in builder.dollars.text()


def test_a_systems_card_gives_its_unit_in_dollars(user):
    form = user.open("Strategies").form
    note = form.picker.details.unit_note
    assert note.text() == "A unit in this system is $15, or $18 placed on the 6 or 8."
    user.change_casino(minimum="30")
    assert note.text() == "A unit in this system is $30."


def test_the_builder_shows_the_dollars_of_a_unit_that_the_user_set(user):
    page = user.open("Strategies")
    user.fill(page.form.terms, unit="25")
    user.click(page.write_button)
    user.click(page.editor.build_button)
    assert user.dialog.dollars.text() == (
        "At a $15 table with your unit of $25, with a point of 6, it starts with $25 on pass."
    )


FELT = {"pass": 1500, "pass odds": 3000, "place 5": 2500, "place 8": 1800, "hard 8": 500}


def builder_from(user, stakes, draft=""):
    page = user.open("Strategies")
    user.click(page.write_button)
    if draft:
        user.paste(page.editor.text, draft)
    seat = Seat(HouseRules(crapless=True), 100_000)
    for name, cents in stakes.items():
        seat.tables.stakes[seat.row(name)] = cents
    page._workspace.builder_asked.emit(seat)
    return page, user.dialog


@pytest.mark.slow
def test_a_felt_is_saved_as_a_system_and_the_draft_is_kept(user):
    page, builder = builder_from(user, FELT | {"place 12": 1600}, draft="# half an idea")
    assert builder.ladder.own_stakes.fields[5].text() == "$25"
    assert builder.also.text() == "Also from the felt: $5 on hard 8."
    assert builder.left_out.text().startswith("Left out: $16 on place 12.")
    user.type(builder.name, "Friday")
    user.answer("Save and use")
    system = page.form.picker.entry.system
    assert system.name == "Friday"
    assert playback(system.source, "6 3", rules=HouseRules(minimum=15)).frames[-1].bets.stakes == FELT
    assert page.editor.text.toPlainText() == "# half an idea"


@pytest.mark.slow
def test_cancel_keeps_both_the_draft_and_the_builder(user):
    page, builder = builder_from(user, FELT, draft="# half an idea")
    user.click(builder.edit_button)
    user.answer("Cancel")
    assert builder.isVisible()
    assert page.editor.text.toPlainText() == "# half an idea"
    user.click(builder.edit_button)
    user.answer("Discard them")
    assert "bet $30 on pass odds" in page.editor.text.toPlainText()


@pytest.mark.slow
def test_a_form_with_no_bet_cannot_be_saved(user):
    _, builder = builder_from(user, {"pass": 1500})
    assert builder.save_button.isEnabled()
    builder.ladder.line.bet.setCurrentText("No line bet")
    assert not builder.save_button.isEnabled()
    assert builder.dollars.text() == "Choose a line bet, or a number to place."
