"""The ranked table, by mouse and keyboard."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from core import compare
from gui.strategies.ranking_row import Headings
from gui.theme import theme
from gui.widgets.commands import Command
from tests.gui.exports import pdf_says
from tests.gui.strategies.test_strategies import opened, results_of
from tests.helpers import said

EIGHT = ["pass", "pass-odds", "martingale", "field", "iron-cross", "inside", "paroli", "press-and-regress"]


def shown(user, systems, **terms):
    page = user.open("Strategies")
    comparison = compare(systems, **({"minimum": 15, "sessions": 200, "seed": 1, "workers": 1} | terms))
    page.results.present(comparison, solve=False)
    page.turn_to(page.results)
    return page.results


@pytest.mark.slow
def test_eight_rows_fit_in_the_order_of_their_chances(user):
    results = shown(user, EIGHT)
    user.window.resize(1366, 700)
    rows = results.ranking.ranked_rows

    def bottom(row):
        return row.mapTo(user.window, QPoint(0, row.height())).y()

    user.wait(lambda: all(row.visibleRegion().boundingRect().height() == row.height() > 30 for row in rows))
    assert sorted(rows, key=bottom) == rows
    chances = [float(row.cells["p_ahead_not_bust"].value.text().rstrip("%")) for row in rows]
    assert chances == sorted(chances, reverse=True)
    assert len({(row.bar.x(), row.bar.width()) for row in rows}) == 1
    assert [row.bar.parts[-1][2] for row in rows] == pytest.approx([1] * 8)
    assert all(cell.certainty.text() not in ("", "exact") for row in rows for cell in row.cells.values())
    warnings = {row.accessibleName(): said(row.warning) for row in rows if row.warning.isVisible()}
    assert warnings == {"Press and regress": "Cannot afford its opening bets, up to $330."}


@pytest.mark.slow
def test_the_keyboard_opens_a_row_whose_bust_bar_is_whole(user):
    results = shown(user, ["press-and-regress", "pass"])
    first, second = results.ranking.ranked_rows
    first.setFocus()
    user.press("Down")
    user.press("Return")
    assert (first.panel.isVisible(), second.panel.isVisible()) == (False, True)
    plot = second.panel.chart.plot
    bust = results.comparison.strategies[0].p_bust
    assert bust > 0.8 and plot.readings[0].y == pytest.approx(bust) and plot.home[1][1] > bust
    user.press("Space")
    assert not second.panel.isVisible()


@pytest.mark.slow
def test_a_row_prints_its_pocket_card(user, tmp_path):
    results = results_of(user, user.open("Strategies"))
    user.click(opened(user, results).card_button)
    bring, cost = (results.ranking.rows[0].cells[key] for key in ("bankroll_95", "cost_per_hour"))
    card = " ".join(user.dialog.preview.accessibleDescription().split())
    assert f"Bring about {said(bring.value)} (95%: {said(bring.certainty)})" in card
    assert f"an hour of play is {said(cost.value)}." in card and "$15" in card
    user.answer("Close")
    user.refocus()
    assert pdf_says(user.choose_file(Command.SAVE_REPORT, tmp_path / "r.pdf"), "Bring", said(bring.value))


@pytest.mark.slow
def test_folded_figures_stand_at_the_right_under_their_headings(user):
    ranking = shown(user, ["pass", "press-and-regress"]).ranking
    user.window.resize(1024, 768)
    theme.set_zoom(150)
    user.qtbot.wait(300)
    headings = {said(each): each for each in ranking.findChild(Headings).findChildren(QLabel)}

    def right(widget):
        return widget.mapTo(ranking, QPoint(widget.width(), 0)).x()

    for row in ranking.rows:
        bust, cost = row.cells["p_bust"], row.cells["cost_per_hour"]
        assert cost.mapTo(row, QPoint()).y() > row.bar.geometry().bottom()
        assert right(cost) == right(row.bar) == right(headings["Cost an hour"])
        assert right(bust) == right(headings["Bust"])
