"""Charts and reports that leave the window look as they do in it, on the local paper."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QPainter, QPicture
from PySide6.QtWidgets import QApplication

from gui.theme import theme
from gui.widgets.chart import Chart
from gui.widgets.chart_export import Picture
from gui.widgets.commands import Command
from gui.widgets.files import bytes_of
from gui.widgets.paper import local_paper

SIDES = ("left", "bottom")


def analyzed(user):
    page = user.open("Analyze")
    user.window.resize(1300, 760)
    user.type(page.games, "1000")
    user.click(page.run_button)
    user.wait(lambda: not page.run_bar.running)
    return page.results


def labels(plot, side):
    """The words that an axis draws, each with its place in the plot."""
    axis, recording = plot.widget.getAxis(side), QPicture()
    with QPainter(recording) as painter:
        painter.setFont(axis.style["tickFont"])
        texts = axis.generateDrawSpecs(painter)[2]
    return [(words, axis.mapRectToScene(box)) for box, _, words in texts if words]


def words_of(plot, side):
    return [words for words, _ in labels(plot, side)]


def svg_words(picture):
    tree = ElementTree.fromstring(bytes_of(picture.svg))
    return " ".join(each.text or "" for each in tree.iterfind(".//{*}text")).split()


def assert_nothing_overlaps(plot):
    for side in SIDES:
        title = plot.widget.getAxis(side).label
        margin = title.document().documentMargin()
        boxes = [title.sceneBoundingRect().adjusted(margin, margin, -margin, -margin)]
        boxes += [box for _, box in labels(plot, side)]
        assert len(boxes) > 2
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def pages_of(path):
    """The width and height of each page, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    return [(round(float(width)), round(float(height))) for width, height in boxes]


@pytest.fixture
def live_in():
    before = QLocale()
    yield lambda name: QLocale.setDefault(QLocale(name))
    QLocale.setDefault(before)


def test_a_saved_chart_has_the_labels_of_the_screen(user):
    results = analyzed(user)
    for name, chart in results.charts.items():
        user.open_tab(results.tabs, name)
        for _ in range(3):
            QApplication.processEvents()
        picture = Picture(chart._draw, "", chart.plot.widget.size())
        saved, written = picture.plot(), svg_words(picture)
        for side in SIDES:
            on_screen = words_of(chart.plot, side)
            assert len(on_screen) > 1 and words_of(saved, side) == on_screen
            assert set(" ".join(on_screen).split()) <= set(written)


@pytest.mark.parametrize(("look", "zoom"), [("Light", 100), ("Dark", 200)])
@pytest.mark.slow
def test_charts_that_were_never_shown_keep_every_label_apart(user, look, zoom):
    results = analyzed(user)
    theme.choose(look)
    theme.set_zoom(zoom)
    for chart in results.charts.values():
        for picture in (chart.picture(), chart.report_picture(QSize(760, 260))):
            plot = picture.plot()
            assert_nothing_overlaps(plot)
            if chart.accessibleName() == "How games ended":
                assert len(words_of(plot, "bottom")) == 14


def test_a_copy_shows_the_part_that_was_zoomed_to(user):
    def draw(plot):
        plot.axes("Rolls", "Chance")
        plot.line([0, 100], [0, 1], "A line")
        plot.span((0, 100), (0, 1))

    chart = Chart("A chart")
    user.qtbot.addWidget(chart)
    chart.show()
    chart.present(draw)
    user.qtbot.keyClicks(chart, "+")
    assert chart.picture().plot().widget.viewRange()[0] == pytest.approx([100 / 6, 500 / 6])


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US", "Letter"), ("es_US", "Letter"), ("fr_CA", "Letter"), ("en_GB", "A4"), ("de_DE", "A4")],
)
def test_the_paper_follows_the_country(live_in, locale, paper):
    live_in(locale)
    assert local_paper().key() == paper


@pytest.mark.parametrize(("locale", "size"), [("en_US", (612, 792)), ("en_GB", (595, 842))])
@pytest.mark.slow
def test_an_analysis_takes_three_pages_of_the_local_paper(user, tmp_path, live_in, locale, size):
    live_in(locale)
    analyzed(user)
    assert pages_of(user.choose_file(Command.SAVE_REPORT, tmp_path / "report.pdf")) == [size] * 3
    assert pages_of(user.choose_file(Command.SAVE_CHART, tmp_path / "chart.pdf")) == [size[::-1]]
