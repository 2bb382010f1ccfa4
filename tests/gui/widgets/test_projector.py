"""Making room for a chart: filling the window, and folding the list of runs away."""

from functools import partial

import pytest

from core import analyze
from gui.analyze.drawings import CHARTS
from gui.widgets.chart import Chart
from gui.widgets.commands import Command
from gui.widgets.dialogs import Dialog, pop_up
from gui.widgets.projector import Projector
from tests.gui.analyze.test_runs_so_far import store_runs


@pytest.mark.slow
def test_a_chart_fills_the_window_until_escape(user, home):
    store_runs(home, 1)
    chart = user.open("Analyze").results.charts["Win rate"]
    user.click(chart.fill_button)
    projector = user.window.findChild(Projector)
    assert projector.width() == user.window.width()
    assert projector.chart.plot.readings == chart.plot.readings
    assert "seed 1" in projector.caption.text()
    assert not chart.isVisible()
    user.press("Esc")
    user.wait(chart.isVisible)


def test_choosing_a_mode_leaves_the_projector(user, home):
    store_runs(home, 1)
    user.open("Analyze")
    user.menu(Command.FILL_WINDOW)
    assert not user.window.header.isVisible()
    user.window.menus.modes["Play"].trigger()
    assert user.page("Play").isVisible()


def test_the_list_of_runs_folds_away_and_stays_so(user, home):
    store_runs(home, 1, 2)
    user.click(user.open("Analyze").results.fold_button)
    user.window.close()
    results = user.open("Analyze").results
    assert not results.earlier.isVisible()
    user.click(results.unfold_button)
    assert results.earlier.isVisible()


def test_escape_leaves_a_dialogs_chart_and_keeps_the_dialog(user):
    dialog = Dialog(user.open(), "A session", 600, 400)
    chart = Chart("Net")
    dialog.lay_out(chart)
    chart.present(partial(CHARTS["Win rate"], analyze(100, 1)))
    pop_up(dialog)
    user.wait(dialog.isActiveWindow)
    user.click(chart.fill_button)
    assert not chart.isVisible()
    user.press("Esc")
    user.wait(chart.isVisible)
    dialog.reject()
