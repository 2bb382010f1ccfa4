"""How quickly the real window answers."""

import os
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from core.game.dice import Shooter
from gui.modes import mode_titled
from gui.runtime import prepare
from gui.window import MainWindow
from gui.worker import Worker
from tests.benchmarks.measure import show, timed, typical


def spin(until):
    """Run the event loop. Returns the longest gap between the beats of a 1 ms timer."""
    loop, timer, beats = QEventLoop(), QTimer(interval=1), [time.perf_counter()]
    timer.timeout.connect(lambda: (beats.append(time.perf_counter()), until() and loop.quit()))
    timer.start()
    loop.exec()
    timer.stop()
    QApplication.processEvents()
    return max(b - a for a, b in pairwise(beats))


def seconds(length):
    end = time.perf_counter() + length
    return lambda: time.perf_counter() > end


def ms(value):
    return f"{1000 * value:,.1f} ms"


def megabytes():
    """Resident memory of the largest among this process and its workers."""
    window, sizes = psutil.Process(), []
    for process in (window, *window.children()):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss)
    return max(sizes) / 1e6


def to_the_end(button, bar):
    return timed(lambda: (button.click(), spin(lambda: not bar.running)))


def long_run(name, button, bar, idle):
    button.click()
    show(f"{name}: longest stall in 3 s of a run", ms(spin(seconds(3))), f"idle: {ms(idle)}")
    show(f"{name}: memory of the largest process", f"{megabytes():.0f} MB")
    show(f"{name}: Stop", ms(to_the_end(bar.stop_button, bar)))


def fill_the_felt(game):
    for bet in game.seat.tables.compiled.bets:
        if not game.seat.stake(bet.name) and not game.seat.refusal(bet.name, 3000):
            game.seat.bet(bet.name, 3000)


def spread(times):
    return ms(median(times)), f"95th percentile: {ms(quantiles(times, n=20)[-1])}"


def table(page):
    page.animate.setChecked(False)  # the throw benchmark times the motion
    page.game.buy_in(10**10)
    dice = iter(Shooter(1).throw, None)
    for history in (0, 10_000):
        while len(page.game.history) < history:
            if len(page.game.history) % 10 == 0:
                fill_the_felt(page.game)
            page.game.roll(next(dice))
        for tab in range(3 if history else 1):
            page.side.tabs.setCurrentIndex(tab)
            rolls, sides = [], []
            for _ in range(50):
                fill_the_felt(page.game)
                page.felt.present(page.game.seat.view)
                spin(seconds(0.02))
                rolls.append(timed(lambda: (page.controls.roll_button.click(), QApplication.processEvents())))
                page.side.pending.start(0)
                sides.append(timed(lambda: spin(lambda: not page.side.pending.isActive())))
            show(f"Table: a roll on a full felt, after {history:,}", *spread(rolls))
            show(f"  then the {page.side.tabs.tabText(tab)} tab", *spread(sides))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CRAPS_HOME"] = folder
        prepare(QApplication.instance() or QApplication([]))
        window = MainWindow(Shooter(2))
        window.show()
        spin(seconds(2))
        idle = spin(seconds(1))

        window.go(mode_titled("Analyze"))
        page = window.page(mode_titled("Analyze"))
        spin(seconds(0.2))
        first = to_the_end(page.run_button, page.run_bar)
        again = typical(lambda: to_the_end(page.run_button, page.run_bar))
        show("Analyze: a million games, click to result", ms(first), f"again: {ms(again)}")
        page.games.setText("1e12")
        long_run("Analyze", page.run_button, page.run_bar, idle)

        window.go(mode_titled("Strategies"))
        page = window.page(mode_titled("Strategies"))
        show(
            "Strategies: the default, click to the ranking",
            ms(to_the_end(page.form.run_button, page.run_bar)),
        )
        show("  and then to exact answers", ms(timed(lambda: spin(lambda: not page.results.solving))))
        page.form.terms.fields["sessions"].setText("10M")
        long_run("Strategies", page.form.run_button, page.run_bar, idle)

        page = window.go(mode_titled("Plan"))
        show("Plan: the default, click to the answer", ms(to_the_end(page.run_button, page.run_bar)))
        spin(lambda: not window.findChildren(Worker))  # the other goals

        window.go(mode_titled("Real rolls"))
        page, log = window.page(mode_titled("Real rolls")), Path(folder) / "log.txt"
        log.write_text("2-4\n3-4\n" * 500_000)
        spin(seconds(0.2))
        page.open_file(log)
        show(
            "Real rolls: longest stall, reading a million", ms(spin(lambda: not page.reading.run_bar.running))
        )

        window.go(mode_titled("Table"))
        table(window.page(mode_titled("Table")))
        window.close()
