import json
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from core import analyze
from core.analysis.result import Analysis
from core.analysis.simulator.batch import play_batch
from core.table.house_rules import HouseRules
from core.table.live.spot_notes import spot_note
from core.table.seat import Seat
from gui.modes import mode_titled
from gui.widgets.commands import Command
from tests.gui.exports import csv_values, pdf_says
from tests.helpers import child_processes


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
    seed = page.results.seed_used.text().split()[-1]
    expected = analyze(1000, seed)
    figures = [card.stat.value.text() for card in page.results.figures.cards.values()]
    assert figures[:3] == [str(expected.wins), str(expected.losses), f"{expected.win_percent:.1f}%"]
    assert "Expected 49.3%" in page.results.figures.cards["win_percent"].notes.text()
    run(user, page, "1", "5")
    run(user, page, "1k", seed)
    assert [card.stat.value.text() for card in page.results.figures.cards.values()] == figures
    page.results.earlier.setFocus()
    user.press("Down")
    assert page.results.heading.text() == "1 game. Fair dice, in the usual game"


@pytest.mark.parametrize(("games", "cause"), [("2.5", "whole number"), ("", "Enter"), ("1e99", "limit")])
def test_a_bad_count(user, games, cause):
    page = user.open("Analyze")
    run(user, page, games)
    assert (page.error.isVisible(), cause in page.error.text(), page.results.isVisible()) == (
        True,
        True,
        False,
    )


@pytest.mark.slow
def test_stop_then_run_again_while_switching_modes(user):
    page = user.open("Analyze", "7")
    user.type(page.games, "1e12")
    user.press("Return")
    user.wait(lambda: page.run_bar.status.text()[0] in "123456789")
    assert page.run_bar.status.text().endswith("of 1,000,000,000,000 games")
    assert not page.games.isVisible()
    user.click(user.window.header.buttons["Play"])
    user.press("Space", "Ctrl+2")
    user.click(page.run_bar.stop_button)
    user.wait(page.results.isVisible)
    assert page.results.heading.text().startswith("Stopped after")
    assert child_processes() == []
    run(user, page, "100")
    assert ["stopped" in page.results.earlier.text(row, 0) for row in (0, 1)] == [False, True]
    user.wait(lambda: user.page("Play").won.value.text() == "1")


def test_a_count_above_2_to_the_32_arrives_whole(user):
    page = user.open("Analyze")
    tally = play_batch(0, 0, 5)
    for _ in range(30):
        tally += tally

    def steps():
        yield Analysis(0, tally.games)
        return Analysis(0, tally.games, tally, ((tally.games, tally.wins),))

    page.start(replace(page.job(), steps=steps()))
    user.wait(page.results.isVisible)
    assert page.results.heading.text() == "5,368,709,120 games. Fair dice, in the usual game"


@pytest.mark.slow
def test_exports(user, tmp_path):
    page = user.open("Analyze")
    run(user, page, "500", "9")
    results = page.results
    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "a.json").read_text())
    assert (document["wins"], document["seed"]) == (analyze(500, 9).wins, 9)
    expected = analyze(500, 9)
    sheet = user.choose_file(Command.EXPORT_CSV, tmp_path / "a.csv")
    assert csv_values(sheet, "run")["seed"] == "9"
    for key in ("wins", "losses", "win_percent", "net_dollars", "average_per_game"):
        assert float(csv_values(sheet)[key]) == document[key] == getattr(expected, key)
    assert csv_values(sheet, "totals") == {str(total): str(count) for total, count in expected.totals.items()}
    assert pdf_says(
        user.choose_file(Command.SAVE_REPORT, tmp_path / "a.pdf"),
        "500 games, seed 9",
        f"Games won {expected.wins} 246",
        f"Percentage won {expected.win_percent:.1f}% 49.3%",
    )
    for tab in range(4):
        results.tabs.setCurrentIndex(tab)
        picture = QImage(str(user.choose_file(Command.SAVE_CHART, tmp_path / f"{tab}.png")))
        assert len({picture.pixel(x, picture.height() * 2 // 3) for x in range(picture.width())}) > 2


@pytest.mark.slow
def test_charts_and_reports_leave_the_window_on_white(user, tmp_path):
    page = user.open("Analyze")
    user.window.menus.themes["Dark"].trigger()
    run(user, page, "500", "9")
    assert (
        QImage(str(user.choose_file(Command.SAVE_CHART, tmp_path / "a.png"))).pixelColor(2, 2).name()
        == "#ffffff"
    )
    assert "seed 9" in user.choose_file(Command.SAVE_CHART, tmp_path / "a.svg").read_text("utf-8")
    for command in (Command.SAVE_CHART, Command.SAVE_REPORT):
        assert user.choose_file(command, tmp_path / f"{command.name}.pdf").read_bytes().startswith(b"%PDF")


def test_a_chart_and_a_table_are_read_and_copied_by_keyboard(user):
    page = user.open("Analyze")
    run(user, page, "500", "9")
    chart = page.results.charts["Win rate"]
    chart.setFocus()
    whole = chart.x_range
    user.press("End", "+", "Ctrl+C")
    assert chart.reading.text().startswith("After 500 games") and chart.x_range != whole
    assert not QApplication.clipboard().image().isNull()
    page.results.earlier.setFocus()
    user.press("Ctrl+C")
    assert QApplication.clipboard().text().startswith("Games\tWon\tDice\n500\t")


def test_runs_survive_a_restart(user):
    run(user, user.open("Analyze"), "500", "9")
    assert user.open().page(mode_titled("Analyze")).results.seed_used.text() == "Seed 9"


def test_an_export_over_a_read_only_file_is_refused(user, tmp_path):
    run(user, user.open("Analyze"), "5")
    (path := tmp_path / "a.json").write_text("mine")
    path.chmod(0o444)
    user.menu(Command.EXPORT_JSON)
    user.dialog.fileSelected.emit(str(path))
    user.wait(lambda: hasattr(user.dialog, "text"))
    assert ("read-only" in user.dialog.text(), path.read_text()) == (True, "mine")
    while user.dialog:
        user.dialog.close()


def test_why_many_runs_and_a_claim(user):
    page = user.open("Analyze")
    run(user, page, "1000", "1")
    user.click(page.view_row.buttons["Why"])
    user.click(page.why.all_button)
    assert [page.why.sheet.text(8, column) for column in (0, 3)] == ["All games", "244/495 = 49.3%"]
    assert page.why.sheet.text(8, 4).endswith("% ± 3.1")
    user.click(page.view_row.buttons["Many runs"])
    user.wait(page.many.summary.isVisible)
    assert "after 1,000 games is 31.6%" in page.many.summary.text()
    for games in ("1", "2"):
        user.type(page.many.games, games)
        user.click(page.many.run_button)
        user.wait(page.many.summary.isVisible)
        for name, chart in page.many.charts.items():
            user.open_tab(page.many.tabs, name)
            assert chart.plot.readings
    user.click(page.view_row.buttons["Check a program"])
    user.type(page.claim.wins, "4545")
    user.type(page.claim.games, "10k")
    user.press("Return")
    assert page.claim.suspects.text(0, 0).startswith("One die from 2 to 12")


def test_loaded_dice_reach_every_mode_and_are_gone_after_a_restart(user, tmp_path):
    play = user.open("Play")
    user.click(user.window.header.dice_button)
    user.dialog.kind.setCurrentIndex(1)
    user.answer("Use these dice")
    user.wait(lambda: not user.dialog)
    user.refocus()
    assert (user.window.dice_warning.isVisible(), play.chance.value.text()) == (True, "50.07%")
    user.press("Ctrl+3", "Space")
    assert (
        "gains $0.13 per $100"
        in spot_note(Seat(HouseRules(), 0, user.page("Table").game.seat.dice), "pass").facts
    )
    assert "LOADED DICE" in user.choose_file(Command.EXPORT_CSV, tmp_path / "rolls.csv").read_text("utf-8")
    user.press("Ctrl+2")
    run(user, user.page("Analyze"), "100")
    page = user.open("Analyze")
    assert ("LOADED DICE" in page.results.heading.text(), user.window.dice_warning.isVisible()) == (
        True,
        False,
    )
    assert "Expected 50.1%" in page.results.figures.cards["win_percent"].notes.text()
