"""A trip is asked for in a short form, and answered with a sentence, figures and a chart."""

import json

import pytest
from PySide6.QtWidgets import QLabel

import core
from core.game.dice import Dice
from core.planning.playing.system import system_for
from core.planning.trip.run import trip as scripted_trip
from gui.plan.trip.view import TripView
from gui.widgets.commands import Command
from gui.widgets.controls import back_button
from tests.gui.exports import csv_records, csv_values, pdf_says
from tests.gui.plan.test_plan import pages_of


def open_trip(user):
    page = user.open("Plan")
    view = TripView(page._workspace, back_button("Back", lambda: None))
    page.turn_to(view)
    return view


def planned(user, view):
    user.click(view.form.run_button)
    user.wait(lambda: not view.run_bar.running)
    assert view.answer.isVisible(), view.error.text()
    return view.answer.trip


@pytest.mark.slow
def test_a_trip_is_answered_exactly_and_exported(user, tmp_path):
    view = open_trip(user)
    user.fill(view.form.terms, rolls="10")
    trip = planned(user, view)
    expected = scripted_trip("pass-odds", purse=1200, visits=6, bankroll=300, minimum=15, rolls=10)
    assert trip.exact
    assert view.answer.sentence.text() == expected.sentence
    shown = {each.text() for each in view.answer.figures.findChildren(QLabel)}
    assert {figure.words for figure in expected.report().figures} <= shown

    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "trip.json").read_text())
    assert document["p_ahead"] == pytest.approx(expected.p_ahead)
    table = user.choose_file(Command.EXPORT_CSV, tmp_path / "trip.csv")
    assert float(csv_values(table)["p_ahead"]) == pytest.approx(expected.p_ahead)
    assert float(csv_values(table)["mean_net"]) == pytest.approx(expected.mean_net)
    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "trip.pdf")
    assert pdf_says(pdf, expected.sentence, f"Go home ahead {expected.p_ahead:.1%} exact")
    assert pages_of(pdf) == 1


@pytest.mark.slow
def test_a_long_trip_has_one_page_and_every_visit_in_its_csv(user, tmp_path):
    view = open_trip(user)
    user.type(view.form.visits, "30")
    user.fill(view.form.terms, rolls="5")
    planned(user, view)
    assert pages_of(user.choose_file(Command.SAVE_REPORT, tmp_path / "trip.pdf")) == 1
    rows = csv_records(user.choose_file(Command.EXPORT_CSV, tmp_path / "trip.csv"))
    assert [int(row["visit"]) for row in rows if row["section"] == "purse_by_visit"] == list(range(1, 31))


@pytest.mark.slow
def test_the_form_is_remembered_and_the_answer_follows_the_dice(user):
    view = open_trip(user)
    user.type(view.form.purse, "500")
    user.type(view.form.visits, "3")
    view.form.picker.list.go_to("martingale")
    user.fill(view.form.terms, bankroll="100", rolls="10")
    planned(user, view)

    view = open_trip(user)
    trip = planned(user, view)
    assert (trip.system.name, trip.purse, trip.visits) == ("Martingale", 50_000, 3)
    assert (trip.setup.bankroll, trip.setup.rolls) == (10_000, 10)

    loaded = Dice.sevens(7)
    user.page("Plan")._workspace.use_dice(loaded)
    assert "This result is for fair dice" in view.answer.dice_note.words.text()
    user.click(view.answer.dice_note.again_button)
    user.wait(lambda: view.answer.trip.setup.dice == loaded)
    assert not view.answer.dice_note.isVisible()


@pytest.mark.parametrize(("field", "text", "cause"), [("visits", "101", "100"), ("purse", "200", "buy-in")])
def test_a_trip_that_cannot_be_made_is_refused_with_the_cause(user, field, text, cause):
    view = open_trip(user)
    user.type(getattr(view.form, field), text)
    user.click(view.form.run_button)
    user.wait(view.error.isVisible)
    assert cause in view.error.text()


@pytest.mark.slow
def test_stop_goes_back_to_the_form(user):
    view = open_trip(user)
    user.fill(view.form.terms, rolls="100000")
    user.click(view.form.run_button)
    user.click(view.run_bar.stop_button)
    user.wait(view.form.isVisible)
    assert view.error.text().startswith("Stopped")


@pytest.mark.slow
def test_an_offered_plan_is_played_on_its_own_terms(user):
    view = open_trip(user)
    plan = core.plan(50, 100, minimum=5)
    user.change_casino(bankroll="50", minimum="5")
    view.offer(system_for(plan.best), plan.aim.setup)
    user.type(view.form.purse, "50")
    user.type(view.form.visits, "1")
    assert planned(user, view).p_ahead == pytest.approx(plan.chance, abs=1e-6)


@pytest.mark.slow
def test_the_purse_is_four_bankrolls_until_one_is_typed(user):
    view = open_trip(user)
    workspace = view.form._workspace

    def purses_with(bankroll):
        """Return the purse on show, and the one that a new form would start with."""
        view.form.purse_and_visits(view.form.terms.setup())
        workspace.use_casino(workspace.casino, bankroll)
        fresh = TripView(workspace, back_button("Back", lambda: None))
        user.qtbot.addWidget(fresh)
        return view.form.purse.text(), fresh.form.purse.text()

    assert purses_with(80_000) == ("3,200", "3,200")
    user.type(view.form.purse, "2,000")
    assert purses_with(50_000) == ("2,000", "2,000")
