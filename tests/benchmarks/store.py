"""How quickly the window opens and saves with 10,000 entries of each kind, beside ten."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from core import analyze
from core.store.home import Home
from core.store.kinds.comparisons import past_comparisons
from core.store.kinds.logs import recent_logs
from core.store.kinds.runs import past_runs
from gui.modes import mode_titled
from gui.runtime import prepare
from gui.window import MainWindow
from tests.benchmarks.measure import show
from tests.helpers import CASES

FEW, MANY = 10, 10_000
ROUNDS = 5


class HomeThatSavesLast(Home):
    """Writes wait for `finish`, so that a list is filled in one transaction."""

    def save(self, name, write):
        self.finish = write


def fill(folder, count):
    home, run = HomeThatSavesLast(folder), analyze(10_000, 1)
    (comparison,) = past_comparisons(HomeThatSavesLast(CASES / "version-1")).entries
    for kept, make in (
        (past_runs(home), lambda number: replace(run, seed=number)),
        (past_comparisons(home), lambda number: comparison._replace(when=str(number))),
        (recent_logs(home), lambda number: folder / f"{number}.txt"),
    ):
        for number in range(count):
            kept.add(make(number))
        home.finish()


def one_visit(folder, seed):
    """Return the processor seconds of each thing that a user does with the lists."""
    os.environ["CRAPS_HOME"] = str(folder)
    (folder / "settings.json").unlink(missing_ok=True)
    run, seconds = analyze(10_000, seed), {}
    start = time.process_time()

    def lap(name):
        nonlocal start
        QApplication.processEvents()
        seconds[name] = time.process_time() - start
        start = time.process_time()

    window = MainWindow()
    window.show()
    window.welcome.buttons["Analyze"].click()
    lap("Open the window at Analyze")
    window.page(mode_titled("Analyze"))._present(run)
    lap("Save a run and show it")
    window.header.buttons["Strategies"].click()
    window.page(mode_titled("Strategies")).past_button.click()
    lap("Open Strategies and Past comparisons")
    QApplication.activeModalWidget().reject()
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return seconds


def main():
    prepare(QApplication.instance() or QApplication([]))
    with tempfile.TemporaryDirectory() as parent:
        folders = {count: Path(parent) / str(count) for count in (FEW, MANY)}
        for count, folder in folders.items():
            folder.mkdir()
            fill(folder, count)
        one_visit(folders[FEW], MANY)  # the first visit pays for the imports
        visits = {FEW: [], MANY: []}
        for number in range(1, ROUNDS + 1):
            for count, folder in folders.items():
                visits[count].append(one_visit(folder, MANY + number))
    for name in visits[FEW][0]:
        few, many = (1000 * median(visit[name] for visit in visits[count]) for count in (FEW, MANY))
        show(f"{name}, {MANY:,} entries", f"{many:.0f} ms", f"with {FEW}: {few:.0f} ms")
