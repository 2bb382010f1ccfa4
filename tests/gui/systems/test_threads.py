"""Work that is done again and again leaves no threads behind."""

import pytest

from core import HouseRules
from core.game.dice import FAIR
from core.planning.advice import Advice
from core.store.home import Home
from core.store.systems import Draft, SavedDraft, Shelf
from core.strategy.system import built_in
from gui.systems.editor import Editor
from gui.table.odds_dialog import OddsDialog
from gui.worker import Worker
from tests.gui.plan.test_plan import planned

REPEATS = 3


def wait_until_no_threads(user, owner):
    assert owner.findChildren(Worker)
    user.wait(lambda: not owner.findChildren(Worker))


def test_checking_a_system_again_and_again(user):
    store = SavedDraft(Home())
    editor = Editor(Shelf(Home()), store, HouseRules)
    user.qtbot.addWidget(editor)
    text = built_in("pass").source
    for _ in range(REPEATS):
        editor.edit(Draft(text, "", text))
    wait_until_no_threads(user, editor)
    store.close()


@pytest.mark.slow
def test_showing_a_plan_again_and_again(user):
    view = planned(user, bankroll="20", goal="40").alternatives
    for _ in range(REPEATS):
        view.present(Advice(view.advice.plan))
    wait_until_no_threads(user, view)
    assert view.familiar.model().rowCount() > 2


@pytest.mark.slow
def test_ranking_replays_again_and_again(user):
    page = user.open("Table", "7")
    user.click(page.controls.roll_button)
    user.open_tab(page.side.tabs, "Practise")
    user.click(page.practice.try_button)
    replays = page.trial.replays
    user.wait(lambda: replays.playbacks)
    for _ in range(REPEATS):
        replays.present(replays.playbacks)
    wait_until_no_threads(user, replays)
    assert replays.sheet.text(0, 3) not in ("", "working it out…")


def test_working_out_the_break_even_figures(user):
    dialog = OddsDialog(user.open(), HouseRules(), FAIR)
    wait_until_no_threads(user, dialog)
    assert dialog.sheet.text(0, dialog.sheet.model().columnCount() - 1) != "…"
