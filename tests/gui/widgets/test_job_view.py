"""Every view that runs a job treats Run, Stop, Esc, a failure and the keyboard alike."""

import time
from typing import NamedTuple

import pytest
from PySide6.QtCore import QThread
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from core.work.jobs import finish
from gui.widgets.commands import Command
from gui.widgets.job_view import STOPPED, JobView


class Case(NamedTuple):
    view: JobView
    button: QWidget  # starts the job
    answer: QWidget


def analyze(user):
    page = user.open("Analyze")
    user.type(page.games, "100")
    return Case(page, page.run_button, page.results)


def many_runs(user):
    page = user.open("Analyze")
    user.menu(Command.MANY_RUNS)
    user.refocus()
    user.wait(page.many.summary.isVisible)
    return Case(page.many, page.many.run_button, page.many.summary)


def ruin(user):
    page = user.open("Analyze")
    user.click(page.view_row.buttons["Ruin"])
    user.wait(page.ruin.summary.isVisible)
    return Case(page.ruin, page.ruin.run_button, page.ruin.summary)


def a_class(user):
    page = user.open("Analyze")
    user.menu(Command.CHECK)
    user.refocus()
    user.open_tab(page.claim.tabs, "A class")
    view = page.claim.class_view
    user.paste(view.form.box, "Ann,4929,10000")
    return Case(view, view.form.mark_button, view.answer.marks)


def plan(user):
    page = user.open("Plan")
    user.change_casino(bankroll="30")
    user.type(page.fields["goal"], "60")
    return Case(page, page.run_button, page.answer)


def search(user):
    page = user.open("Strategies")
    user.click(page.search_button)
    view = page.search
    view.among.setCurrentText("The numbers of Martingale")
    user.type(view.ranges[0], "1..2")
    user.fill(view.terms, rolls="5")
    return Case(view, view.run_button, view.results)


def trip(user):
    page = user.open("Plan")
    user.click(page.trip_button)
    user.fill(page.trip.form.terms, rolls="5")
    return Case(page.trip, page.trip.form.run_button, page.trip.answer)


def strategies(user):
    page = user.open("Strategies")
    user.fill(page.form.terms, rolls="5", sessions="100")
    return Case(page, page.form.run_button, page.results)


def session(user):
    page, compare, results = strategies(user)
    user.click(compare)
    user.wait(lambda: results.isVisible() and not results.solving)
    user.click(results.ranking.rows[0])
    return Case(page.viewer, results.ranking.rows[0].panel.watch_button, page.viewer.view)


def reading(user):
    page = user.open("Real rolls")
    return Case(page.reading, page.reading.sample_button, page.findings)


def replay(user):
    page = user.open("Real rolls")
    user.paste(page.reader.box, "4 4 7")
    user.wait(page.findings.isVisible)
    user.click(page.findings.replay_button)
    return Case(page.replay, page.replay.form.run_button, page.replay.replays)


def trial(user):
    page = user.open("Table", "4")
    user.press("Space")
    user.open_tab(page.side.tabs, "Practise")
    return Case(page.trial, page.practice.try_button, page.trial.replays)


KEEP_A_PART = [analyze, many_runs, ruin, search, strategies, session, replay, trial]
EVERY_VIEW = [*KEEP_A_PART, a_class, plan, trip, reading]


def until_stopped(_steps):
    while not QThread.currentThread().isInterruptionRequested():
        time.sleep(0.005)
    yield None


def failing(_steps):
    raise RuntimeError("no luck")
    yield


def with_a_result_that_cannot_be_shown(_steps):
    return object()
    yield


def stopped_at_the_end(steps):
    result = finish(steps)
    next(until_stopped(steps))
    yield result


def failing_at_the_end(steps):
    yield finish(steps)
    raise RuntimeError("no luck")


def start(user, case, spoil=lambda steps: steps):
    """Press the view's button, with its work passed through `spoil`."""
    bar = case.view.run_bar
    really_start = bar.start
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bar, "start", lambda title, steps, words: really_start(title, spoil(steps), words))
        user.click(case.button)
    assert bar.isVisible()


def messages_at_the_end(user, case):
    """Wait for the job, see that the keyboard has somewhere to be, and return the words in view."""
    user.wait(lambda: not case.view.run_bar.running)
    assert not case.view.run_bar.isVisible()
    assert user.dialog or QApplication.focusWidget().isVisible()
    return "\n".join(each.text() for each in user.window.findChildren(QLabel) if each.isVisible())


@pytest.mark.parametrize("open_view", EVERY_VIEW)
@pytest.mark.slow
def test_a_job_with_no_answer_says_why_and_can_be_run_again(user, open_view):
    case = open_view(user)
    stop_button = case.view.run_bar.stop_button
    for spoil, then, message in (
        (until_stopped, lambda: user.click(stop_button), STOPPED),
        (failing, lambda: None, "That failed: no luck"),
        (until_stopped, lambda: user.press("Esc"), STOPPED),
        (with_a_result_that_cannot_be_shown, lambda: None, "object"),
    ):
        start(user, case, spoil)
        # The reader keeps the keyboard, since the user may still be typing rolls.
        assert stop_button.hasFocus() == (open_view is not reading)
        then()
        assert message in messages_at_the_end(user, case) and not user.dialog
        if open_view is reading:
            user.click(user.page("Real rolls").reader.bar.new_button)
    start(user, case)
    user.wait(case.answer.isVisible)
    # A session's message is a notice over the window, which stays until it is dismissed.
    assert message not in messages_at_the_end(user, case) or open_view is session


@pytest.mark.parametrize("open_view", KEEP_A_PART)
@pytest.mark.slow
def test_what_was_finished_is_shown_after_stop(user, open_view):
    case = open_view(user)
    start(user, case, stopped_at_the_end)
    user.click(case.view.run_bar.stop_button)
    assert STOPPED not in messages_at_the_end(user, case)
    assert case.answer.isVisible() and not user.dialog


@pytest.mark.parametrize("open_view", KEEP_A_PART)
@pytest.mark.slow
def test_what_was_finished_is_shown_after_a_failure_with_its_cause(user, open_view):
    case = open_view(user)
    start(user, case, failing_at_the_end)
    messages_at_the_end(user, case)
    assert case.answer.isVisible() and "no luck" in user.dialog.text()
    user.answer("OK")


def test_the_keyboard_goes_back_to_the_field_where_enter_was_pressed(user):
    case = analyze(user)
    user.type(case.view.seed, "1")
    user.press("Return")
    user.wait(case.answer.isVisible)
    assert case.view.seed.hasFocus()
