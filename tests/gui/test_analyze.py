import json

import psutil
import pytest
from PySide6.QtGui import QImage

from core import analyze
from core.analysis.result import Analysis
from core.analysis.tally import play_batch
from gui.worker import Worker


def run(user, page, games, seed=""):
    user.type(page.seed, seed)
    user.type(page.games, games)
    user.click(page.run_button)
    user.wait(lambda: not page.run_bar.running)


def test_a_preset_gives_the_five_figures_and_its_seed_repeats_them(user):
    page = user.open("Analyze")
    user.click(page.presets[0])
    user.click(page.run_button)
    user.wait(page.results.isVisible)
    seed = page.results.heading.text().split()[-1]
    expected = analyze(1000, seed)
    figures = [card.stat.value.text() for card in page.results.cards]
    assert figures[:3] == [str(expected.wins), str(expected.losses), f"{expected.win_percent:.2f}%"]
    assert "Exact 49.29%" in page.results.cards[2].notes.text()
    run(user, page, "1", "5")
    run(user, page, "1k", seed)
    assert [card.stat.value.text() for card in page.results.cards] == figures
    page.results.earlier.setFocus()
    user.press("Down")
    assert page.results.heading.text() == "1 game, seed 5"


@pytest.mark.parametrize(("games", "cause"), [("2.5", "whole number"), ("", "Enter"), ("1e99", "limit")])
def test_a_bad_count(user, games, cause):
    page = user.open("Analyze")
    run(user, page, games)
    assert (page.error.isVisible(), cause in page.error.text(), page.results.isVisible()) == (
        True,
        True,
        False,
    )


def test_stop_then_run_again_while_switching_modes(user):
    page = user.open("Analyze", "7")
    user.type(page.games, "1e12")
    user.press("Return")
    user.wait(lambda: page.run_bar.status.text()[0] in "123456789")
    assert page.run_bar.status.text().endswith("of 1,000,000,000,000 games")
    assert not page.games.isVisible()
    user.click(user.window.modes["Play"])
    user.press("Space", "Ctrl+2")
    user.click(page.run_bar.stop_button)
    user.wait(page.results.isVisible)
    assert page.results.heading.text().startswith("Stopped after")
    assert psutil.Process().children() == []
    run(user, page, "100")
    assert [analysis.stopped for analysis in page.results.runs] == [False, True]
    user.wait(lambda: user.window.page("Play").won.value.text() == "1")


def test_a_count_above_2_to_the_32_arrives_whole(user, qtbot):
    page = user.open("Analyze")
    tally = play_batch(0, 0, 5)
    for _ in range(30):
        tally += tally

    def steps():
        yield Analysis(0, tally.games)
        return Analysis(0, tally.games, tally, ((tally.games, tally.wins),))

    worker = Worker(steps(), page)
    with qtbot.waitSignal(worker.ended) as ended:
        worker.start()
    page.results.add(ended.args[0].value)
    assert page.results.heading.text() == "5,368,709,120 games, seed 0"


def test_exports(user, tmp_path):
    page = user.open("Analyze")
    run(user, page, "500", "9")
    results = page.results
    document = json.loads(user.choose_file(results.json_button, tmp_path / "a.json").read_text())
    assert (document["wins"], document["seed"]) == (analyze(500, 9).wins, 9)
    assert f"result,wins,{document['wins']}," in user.choose_file(
        results.csv_button, tmp_path / "a.csv"
    ).read_text("utf-8")
    for tab in range(4):
        results.tabs.setCurrentIndex(tab)
        picture = QImage(str(user.choose_file(results.png_button, tmp_path / f"{tab}.png")))
        assert len({picture.pixel(x, picture.height() * 2 // 3) for x in range(picture.width())}) > 2
