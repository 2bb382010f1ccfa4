"""Take the pictures in docs/images.

xvfb-run -a -s "-screen 0 1600x1000x24" uv run python -m tests.screenshots
"""

import os
import tempfile

from PySide6.QtWidgets import QApplication

from core.game.dice import Shooter
from gui.modes import mode_titled
from gui.runtime import prepare
from gui.theme import theme
from gui.window import MainWindow
from tests.benchmarks.window import seconds, spin
from tests.helpers import ROOT, dice


def main():
    prepare(QApplication([]))
    window = MainWindow(Shooter(rolls=dice("2-4 4-5  3-5 1-3 4-5 2-4")))
    window.resize(1100, 720)
    window.show()

    def visit(mode):
        window.go(mode_titled(mode))
        return window.page(mode_titled(mode))

    def take(name):
        spin(seconds(0.7))
        window.grab().save(str(ROOT / "docs" / "images" / f"{name}.png"))

    theme.choose("Light")
    play = visit("Play")
    play.roll_button.click()
    play.roll_button.click()
    play.throw.land()
    take("play")

    analyze = visit("Analyze")
    for seed, games in enumerate(("1,000", "100,000", "1,000,000"), 1):
        analyze.games.setText(games)
        analyze.seed.setText(str(seed))
        analyze.run_button.click()
        spin(lambda: not analyze.run_bar.running)
    take("analyze")

    strategies = visit("Strategies")
    strategies.form.terms.fields["seed"].setText("1")
    strategies.form.run_button.click()
    spin(lambda: not strategies.run_bar.running and not strategies.results.solving)
    take("strategies")

    plan = visit("Plan")
    plan.run_button.click()
    spin(lambda: not plan.run_bar.running)
    spin(seconds(4))
    take("plan")
    theme.choose("Dark")
    table = visit("Table")
    table.layout_button.click()
    for names in (
        "pass,pass,fire,all",
        "come,pass odds,pass odds,hard 8",
        "come odds 4,field",
        "place 6,place 5,field",
    ):
        for name in names.split(","):
            table.felt.spots[name].click()
        table.controls.roll_button.click()
    table.motion.skip()
    take("table")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CRAPS_HOME"]:
        main()
