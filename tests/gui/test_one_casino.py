"""The window has one casino, one bankroll and one set of ticked systems."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QScrollArea

from core.store.home import Home
from core.store.kinds.house_rules import NamedRules
from core.table.house_rules import HouseRules
from gui.theme import theme
from gui.widgets.commands import Command
from tests.gui.exports import pdf_says
from tests.gui.plan.test_plan import planned
from tests.helpers import CASES

LUCKY = HouseRules(minimum=25, odds=5, field_12=2, vig="up front")
pytestmark = pytest.mark.slow


def at_lucky_lady(user, mode):
    NamedRules(Home()).save("Lucky Lady", LUCKY)
    page = user.open(mode)
    user.change_casino("Lucky Lady", bankroll="800")
    return page


def go(user, mode):
    user.click(user.window.header.buttons[mode])
    return user.page(mode)


def compared(user, page, press=None):
    user.click(press or page.form.run_button)
    user.wait(lambda: page.results.isVisible() and not page.results.solving)
    return page.results


def replay_form(user, tmp_path):
    log = tmp_path / "rolls.txt"
    log.write_text("3 4\n2 2\n1 3\n6 1\n" * 5)
    user.window.open_file(log)
    page = user.page("Real rolls")
    user.wait(page.findings.replay_button.isVisible)
    user.click(page.findings.replay_button)
    return page.replay


def ticked(form):
    return [system.name for system in form.picker.systems()]


def test_a_new_user_has_300_at_a_15_table_shown_in_the_casino_modes(user):
    button = user.open().header.casino_button
    user.window.resize(1200, 760)
    assert not button.isVisible()
    user.press("Ctrl+1")
    shown = [mode for mode in user.window.header.buttons if go(user, mode) and button.isVisible()]
    assert shown == ["Table", "Strategies", "Real rolls", "Plan"]
    user.wait(lambda: button.text() == "Usual $15 table · $300")


def test_a_comparison_names_its_casino_and_keeps_it(user, tmp_path):
    page = at_lucky_lady(user, "Strategies")
    user.fill(page.form.terms, rolls="5", sessions="50")
    results = compared(user, page)
    assert (results.comparison.setup.rules, results.comparison.setup.bankroll) == (LUCKY, 80_000)
    assert (
        "Lucky Lady ($25 to $5,000, 5x odds, the field pays 2 to 1 on 12, vig up front)"
        in results.terms.text()
    )
    assert (
        json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "a.json").read_text())["casino"]
        == "Lucky Lady"
    )
    assert "Lucky Lady" in user.choose_file(Command.EXPORT_CSV, tmp_path / "a.csv").read_text("utf-8")
    assert pdf_says(user.choose_file(Command.SAVE_REPORT, tmp_path / "a.pdf"), "Lucky Lady")
    assert not results.dice_note.isVisible()

    user.change_casino("Generous", bankroll="200")
    note = "This result is for Lucky Lady with $800. The window now has Generous with $200."
    assert results.dice_note.words.text() == note

    page = user.open("Strategies")
    user.click(page.past_button)
    assert user.dialog.dice_note.words.text() == note
    results = compared(user, page, user.dialog.open_button)
    assert (results.comparison.setup.casino, page._workspace.casino.name) == ("Lucky Lady", "Generous")
    user.click(results.dice_note.again_button)
    user.wait(lambda: results.isVisible() and not results.dice_note.isVisible())
    setup = results.comparison.setup
    assert (setup.casino, setup.rules.odds, setup.bankroll, setup.rolls, setup.sessions) == (
        "Generous",
        10,
        20_000,
        5,
        50,
    )


def test_running_again_refuses_a_goal_that_the_new_bankroll_has_met(user):
    page = user.open("Strategies")
    user.fill(page.form.terms, rolls="5", sessions="50", goal="400")
    results = compared(user, page)
    user.change_casino(bankroll="500")
    user.click(results.dice_note.again_button)
    assert page.error.isVisible() and "above the bankroll of $500" in page.error.text()


def test_the_trip_and_the_replay_share_the_casino_and_the_ticks(user, tmp_path):
    strategies = at_lucky_lady(user, "Strategies")
    strategies.form.picker.list.go_to("field")
    strategies.form.picker.list.setFocus()
    user.press("Space")
    names = ticked(strategies.form)
    assert len(names) == 4

    plan = go(user, "Plan")
    user.click(plan.trip_button)
    trip = plan.trip
    assert ticked(trip.form) == names
    user.fill(trip.form.terms, rolls="3")
    user.click(trip.form.run_button)
    user.wait(trip.answer.isVisible)
    assert "$800 bankroll, Lucky Lady" in trip.answer.terms.text()
    trip.answer.system.setFocus()
    assert trip.answer.trip.system.name == "Pass with odds"
    user.press("Down")
    user.wait(lambda: trip.answer.trip.system.name == "Martingale")

    replay = replay_form(user, tmp_path)
    assert ticked(replay.form) == names
    replay.form.picker.list.go_to("pass")
    replay.form.picker.list.setFocus()
    user.press("Space")
    user.click(replay.form.run_button)
    user.wait(replay.replays.isVisible)
    assert "$800 bankroll, Lucky Lady" in replay.replays.terms.text()
    user.change_casino(bankroll="900")
    user.click(replay.dice_note.again_button)
    user.wait(lambda: "$900 bankroll" in replay.replays.terms.text())
    assert ticked(go(user, "Strategies").form) == names[1:]


def test_a_plan_for_other_terms_never_changes_the_windows(user):
    page = planned(user)
    user.change_casino("Busy resort", bankroll="150")
    assert page.fields["goal"].text() == "300"
    user.click(page.uses["Compare"])
    results = user.page("Strategies").results
    user.wait(results.isVisible)
    assert (results.comparison.setup.bankroll, results.dice_note.isVisible()) == (10_000, True)

    user.click(go(user, "Plan").uses["Practise"])
    user.answer("Plan again")
    user.wait(lambda: page.plan.aim.casino == "Busy resort")
    assert (page.plan.aim.bankroll, page.plan.aim.goal) == (15_000, 30_000)
    assert (page._workspace.casino.name, page._workspace.bankroll) == ("Busy resort", 15_000)


@pytest.mark.parametrize("goal", ["150", "80", ""])
def test_compare_shows_the_chance_of_an_evenings_goal(user, goal):
    plan = planned(user, goal=goal, hours="0.2")
    chance = pytest.approx(plan.plan.rule.chance, abs=1e-9)
    user.click(plan.uses["Compare"])
    page = user.page("Strategies")
    user.fill(page.form.terms, sessions="100")
    for _ in range(2):
        assert compared(user, page).comparison.strategies[0].p_goal == chance
        assert "when the time is up" in page.results.terms.text()
        user.click(page.results.back_button)

    page = user.open("Strategies")
    user.click(page.past_button)
    assert compared(user, page, user.dialog.open_button).comparison.strategies[0].p_goal == chance


def test_an_evenings_plan_that_is_ticked_can_be_replayed(user, tmp_path):
    user.click(planned(user, goal="150", hours="0.1").uses["Compare"])
    names = ticked(user.page("Strategies").form)
    replay = replay_form(user, tmp_path)
    user.click(replay.form.run_button)
    user.wait(replay.replays.isVisible)
    assert [playback.system.name for playback in replay.replays.playbacks] == names


def test_a_folder_from_1_2_0_opens_at_its_tables_casino(user, home):
    shutil.copytree(CASES / "casinos-1.2.0", home)
    page = user.open("Strategies")
    assert user.window.header.casino_button.accessibleDescription().startswith("Lucky Lady")
    assert "“From Strategies” with $500" in user.window.notice.text()
    user.click(page.past_button)
    assert "The window now has Lucky Lady with $800" in user.dialog.dice_note.words.text()


def test_the_chosen_systems_card_is_for_the_windows_casino(user):
    page = at_lucky_lady(user, "Strategies")
    user.fill(page.form.terms, rolls="5", sessions="100")
    user.click(page.card_button)
    user.wait(lambda: user.dialog)
    card = " ".join(user.dialog.preview.accessibleDescription().split())
    assert "Lucky Lady" in card and "bet $25 on pass" in card


def test_the_dialog_folds_with_enlarged_text(user):
    user.open("Plan")
    theme.set_zoom(150)
    user.menu(Command.HOUSE_RULES)
    user.dialog.resize(900, 440)
    user.qtbot.wait(300)
    assert user.dialog.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
