"""Start a build on any system, and see it run one analysis.

uv run python -m tests.start_build dist/Craps
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.helpers import eventually


def main(program):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder) / "craps.log"
        environment = os.environ | {"CRAPS_HOME": folder}
        app = psutil.Popen([Path(program).absolute(), "--analyze", "100M"], cwd=folder, env=environment)
        try:
            eventually(lambda: log.exists() and "Analyzed 100,000,000 games" in log.read_text("utf-8"), 180)
        finally:
            for process in (*app.children(recursive=True), app):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        print(log.read_text("utf-8"))


if __name__ == "__main__":
    main(sys.argv[1])
