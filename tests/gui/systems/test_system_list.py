"""The list of systems is grouped by family, and can be searched."""

import pytest

from core.strategy.families import FAMILIES
from core.strategy.system import BUILT_IN, built_in
from tests.gui.strategies.test_strategies import run


@pytest.fixture
def picker(user):
    return user.open("Strategies").form.picker


def shown(picker):
    rows = range(picker.list.count())
    return [picker.list.item(row).text() for row in rows if not picker.list.isRowHidden(row)]


def ticked(picker):
    return [system.id for system in picker.systems()]


def test_the_arrow_keys_pass_over_the_families_headings(user, picker):
    assert [words for words in shown(picker) if words in FAMILIES] == list(FAMILIES)
    picker.list.setFocus()
    user.press("Up", "Home")
    visited = []
    for _ in BUILT_IN:
        visited.append(picker.entry.key)
        user.press("Down")
    assert visited == list(BUILT_IN)


def test_ticks_survive_a_search_and_a_restart(user, picker):
    user.type(picker.search, "hedging hammer")
    assert shown(picker) == ["Hedging and holding back", "Hammerlock"]
    assert picker.details.name.text() == "Hammerlock"
    user.press("Return", "Space")
    expected = ["pass", "pass-odds", "hammerlock", "martingale"]
    assert ticked(picker) == expected
    user.press("Esc")
    assert len(shown(picker)) == len(BUILT_IN) + len(FAMILIES)
    assert (ticked(picker), picker.entry.key) == (expected, "hammerlock")
    assert ticked(user.open("Strategies").form.picker) == expected


def test_a_search_that_finds_nothing_says_so_and_ticks_nothing(user, picker):
    user.type(picker.search, "roulette")
    assert (shown(picker), picker.nothing_found.isVisible()) == ([], True)
    user.press("Down", "Space")
    assert ticked(picker) == ["pass", "pass-odds", "martingale"]


def test_a_system_that_arrives_is_not_hidden_by_the_search(user, picker):
    user.type(picker.search, "hammer")
    picker.welcome(built_in("field"))
    assert (picker.search.text(), shown(picker)[:2], picker.entry.key) == ("", ["Yours", "Field"], "<Field>")


def test_a_wrong_parameter_is_shown_though_the_search_hid_its_system(user, picker):
    user.type(picker.details.fields["size"], "lots")
    user.type(picker.search, "hammer")
    user.click(user.page("Strategies").form.run_button)
    assert (picker.search.text(), picker.entry.key) == ("", "pass")


@pytest.mark.slow
def test_the_refusal_of_one_more_tick_is_gone_after_a_comparison(user, picker):
    picker.list.setFocus()
    while not picker.error.isVisible():
        user.press("Down")
        if picker.entry.key not in ticked(picker):
            user.press("Space")
    assert picker.error.text() == "Up to 8 can be ticked. Untick one first."
    page = user.page("Strategies")
    run(user, page, rolls="5")
    user.wait(page.results.isVisible)
    user.click(page.results.back_button)
    assert picker.isVisible() and not picker.error.isVisible()
