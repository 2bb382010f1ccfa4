"""Where a system is not solved, the window plays more sessions, unless their number was typed."""

import time

import pytest

from core import compare
from core.comparison.result import Comparison
from core.game.dice import Dice
from core.store.home import Home
from core.store.settings import Settings
from tests.gui.strategies.test_strategies import results_of, run
from tests.gui.strategies.test_strategies_results import past_findings, stored_records, use_dice
from tests.helpers import child_processes

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def nothing_is_solved(monkeypatch):
    def unsolved(comparison: Comparison, _processes):
        yield comparison
        return comparison

    monkeypatch.setattr("gui.strategies.results.add_solutions", unsolved)


def chances(comparison):
    return [(result.p_ahead, result.p_bust) for result in comparison.strategies]


def reopened(user):
    page, findings = past_findings(user)
    user.answer("Open in full")
    user.wait(lambda: page.results.isVisible() and not page.results.solving)
    return page.results.comparison, findings


def test_it_plays_on_and_reopens_with_the_same_figures(user, home):
    results = results_of(user, user.open("Strategies"), sessions="", rolls="10")
    shown = results.comparison
    assert results.heading.text() == "245,760 sessions" and not results.stop_button.isVisible()
    ids = [result.system.id for result in shown.strategies]
    assert chances(shown) == chances(
        compare(ids, rules=shown.setup.rules, rolls=10, seed=1, sessions=245_760)
    )
    user.click(results.back_button)
    again, findings = reopened(user)
    assert findings.startswith("245,760 sessions.") and len(stored_records(home)) == 1
    assert again is not shown and chances(again) == chances(shown)


def test_esc_stops_the_solving_and_only_then_goes_back(user, monkeypatch):
    def endless(comparison: Comparison, _processes):
        while True:
            time.sleep(0.01)
            yield comparison

    monkeypatch.setattr("gui.strategies.results.add_solutions", endless)
    page = user.open("Strategies")
    run(user, page)
    results = page.results
    user.wait(results.stop_button.isVisible)
    user.press("Esc")
    assert results.isVisible() and not results.solving
    assert results.heading.text() == "300 sessions. Solving was stopped"
    user.press("Esc")
    assert page.form.isVisible()


def test_stop_keeps_the_figures_on_show(user):
    page = user.open("Strategies")
    run(user, page, sessions="", rolls="1000")
    results = page.results
    user.wait(lambda: "Playing on" in results.heading.text() and results.comparison.sessions > 10_000)
    user.click(results.stop_button)
    shown = results.comparison
    assert results.heading.text() == f"{shown.sessions:,} sessions. Playing on was stopped"
    assert not results.stop_button.isVisible()
    user.wait(lambda: not child_processes())
    user.click(results.back_button)
    again, _ = reopened(user)
    assert (again.sessions, chances(again)) == (shown.sessions, chances(shown))


def test_comparing_again_starts_with_a_quick_answer(user, home):
    results = results_of(user, user.open("Strategies"), sessions="", rolls="10")
    use_dice(user, Dice.sevens(8))
    user.click(results.dice_note.again_button)
    user.wait(lambda: results.isVisible() and not results.solving)
    assert [record["terms"]["sessions"] for record in stored_records(home)] == [10_000, 10_000]
    assert results.comparison.sessions > 10_000


def test_a_typed_number_is_played_and_remembered(user):
    results = results_of(user, user.open("Strategies"), sessions="10,000", rolls="10")
    assert results.heading.text() == "10,000 sessions"
    user.window.close()
    assert user.open("Strategies").form.terms.fields["sessions"].text() == "10,000"


@pytest.mark.parametrize(("stored", "shown"), [("10,000", ""), ("5,000", "5,000")])
def test_the_first_value_of_an_earlier_release_was_not_typed(user, home, stored, shown):
    Settings(Home(home)).set("compare.sessions", stored)
    assert user.open("Strategies").form.terms.fields["sessions"].text() == shown
