"""Start the app. Qt is imported late, so that a worker process never loads it."""

import os
import sys

from core.workers import WORKER_FLAG, serve
from gui.libraries import obstacle


def main() -> int:
    if sys.argv[1:] == [WORKER_FLAG]:
        serve()
    if reason := obstacle():
        print(reason, file=sys.stderr)
        return 1
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no matrix is large enough to want more

    from PySide6.QtWidgets import QApplication

    from gui.runtime import prepare, report_errors
    from gui.window import MainWindow

    app = QApplication(sys.argv)
    prepare(app)
    report_errors()
    window = MainWindow()
    window.show()
    return app.exec()
