"""Ways in which a report saves room: cards with no line for "exact", and charts in a row."""

from pypdf import PdfReader

from core.report.parts import Report
from gui.widgets.chart import Chart
from gui.widgets.commands import Command
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import offer_exports
from gui.widgets.report.pages import ChartRow
from tests.results.every_part import every_part


def test_cards_that_do_not_say_exact_still_give_an_estimate_its_interval(qtbot):
    cards = FigureCards(says_exact=False)
    qtbot.addWidget(cards)
    cards.show_figures(every_part().leading)
    assert cards.cards["mean_net"].notes.text() == ""
    assert "35.0% to 38.0%" in cards.cards["p_ahead"].notes.text()


def test_charts_in_rows_take_fewer_pages(user, tmp_path):
    chart = Chart("A line", 80)
    user.open().centralWidget().layout().addWidget(chart)
    chart.present(lambda plot: plot.line([0, 1], [0, 1], ""), "")
    user.wait(chart.isVisible)
    charts = [chart] * 4
    offer_exports(chart, "lines", lambda: Report("lines"), lambda: charts)
    assert len(PdfReader(user.choose_file(Command.SAVE_REPORT, tmp_path / "tall.pdf")).pages) == 2
    charts = [ChartRow([chart, chart])] * 2
    assert len(PdfReader(user.choose_file(Command.SAVE_REPORT, tmp_path / "short.pdf")).pages) == 1
