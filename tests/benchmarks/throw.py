"""How smoothly Play's dice fly, and the Table's dice and chips move, on a real screen."""

import os
import tempfile
import time
from itertools import pairwise
from statistics import median, quantiles

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from core.game.dice import Shooter
from gui.modes import mode_titled
from gui.runtime import prepare
from gui.window import MainWindow
from tests.benchmarks.measure import show
from tests.benchmarks.window import fill_the_felt

THROWS = 8


class TimedWindow(MainWindow):
    """Notes when each frame starts, and how long it takes to paint it and send it to the screen."""

    frames = None

    def event(self, event):
        if event.type() != QEvent.Type.UpdateRequest or self.frames is None:
            return super().event(event)
        start, work = time.perf_counter(), time.thread_time()
        handled = super().event(event)
        self.frames.append((start, time.perf_counter() - start, time.thread_time() - work))
        return handled


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def frames_of_a_throw(window, page):
    """From the press to the frame that shows the result."""
    if page.roll_button.text() == "Play again":
        page.roll_button.click()
        pause(50)
    window.frames = []
    page.roll_button.click()
    while page.throw.flying:
        pause(20)
    pause(20)
    frames, window.frames = window.frames, None
    return frames


def frames_of_a_roll_at_the_table(window, page):
    """From the press to the frame after the last chip has moved, with every bet on the felt."""
    fill_the_felt(page.game)
    page.felt.present(page.game.seat.view)
    pause(50)
    window.frames = []
    page.controls.roll_button.click()
    while page.motion.playing:
        pause(20)
    pause(20)
    frames, window.frames = window.frames, None
    return frames


def report(what, seconds, beside):
    times = [1000 * each for each in seconds]
    show(what, f"{median(times):.1f} ms", f"95th percentile: {quantiles(times, n=20)[-1]:.1f} ms; {beside}")


def measure(what, window, page, frames_of):
    costs, works, gaps = [], [], []
    for _ in range(THROWS):
        frames = frames_of(window, page)
        costs += [cost for _, cost, _ in frames]
        works += [work for _, _, work in frames]
        gaps += [later[0] - earlier[0] for earlier, later in pairwise(frames)]
    screen = f"{window.width()}x{window.height()} on {QApplication.platformName()}"
    quick = sum(cost < 0.016 for cost in costs) / len(costs)
    show(f"{what}: frames under 16 ms, {screen}", f"{quick:.1%}", f"of {len(costs):,}; wanted: 95%")
    report("  a frame", costs, f"longest: {1000 * max(costs):.1f} ms")
    report("  its processor time", works, f"longest: {1000 * max(works):.1f} ms")
    report("  from one frame to the next", gaps, "Qt's animation clock: 16 ms")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CRAPS_HOME"] = folder
        app = QApplication.instance() or QApplication([])
        prepare(app)
        window = TimedWindow(Shooter(2))
        window.resize(1366, 768)
        window.show()
        page = window.go(mode_titled("Play"))
        pause(3000)
        measure("Throw", window, page, frames_of_a_throw)
        page = window.go(mode_titled("Table"))
        page.game.buy_in(10**10)
        measure("Full felt", window, page, frames_of_a_roll_at_the_table)
        window.close()
