"""Start the app. Qt is imported late, so that a worker process never loads it."""

import os
import sys
from argparse import ArgumentParser, Namespace

from core.work.worker_process import WORKER_FLAG, serve
from gui.libraries import obstacle


def _arguments() -> Namespace:
    parser = ArgumentParser(prog="craps-gui", description="Play craps, or analyze it.")
    parser.add_argument("--analyze", metavar="GAMES", help="open on Analyze, and run this many games")
    return parser.parse_known_args()[0]  # the rest are Qt's


def main() -> int:
    """Open the window, and return the exit status once it closes."""
    if sys.argv[1:] == [WORKER_FLAG]:
        serve()
    arguments = _arguments()
    if reason := obstacle():
        print(reason, file=sys.stderr)
        return 1
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no matrix is large enough to want more

    from PySide6.QtWidgets import QApplication

    from gui.modes import ANALYZE
    from gui.runtime import prepare, report_errors
    from gui.window import MainWindow

    app = QApplication(sys.argv)
    prepare(app)
    report_errors()
    window = MainWindow()
    window.show()
    if arguments.analyze:
        window.go(ANALYZE).play(arguments.analyze)
    return app.exec()
