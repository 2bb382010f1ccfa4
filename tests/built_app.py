"""Use a built app as a person would, with real key presses.

xvfb-run -a uv run python -m tests.built_app dist/Craps
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.helpers import alive, eventually


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.split()


@contextmanager
def running(program):
    """The app, started from an empty folder with no Python on its path. Yields once its window is up."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}
        environment |= {
            "HOME": folder,
            "CRAPS_HOME": folder,
            "TMPDIR": folder,
            "PATH": folder,
            "LANG": "C.UTF-8",
        }
        command = Path(shutil.which(program)).absolute()
        with subprocess.Popen([command], cwd=folder, env=environment) as app:
            try:
                (window,) = eventually(lambda: xdotool("search", "--onlyvisible", "--name", "^Craps$"))
                yield psutil.Process(app.pid), window, Path(folder)
            finally:
                if app.poll() is None:
                    for process in (*psutil.Process(app.pid).children(recursive=True), app):
                        process.kill()


def main(program):
    with running(program) as (app, window, home):

        def press(*keys):
            for key in keys:
                xdotool("key", key)
                time.sleep(0.4)

        def logged(words):
            log = (home / "craps.log").read_text()
            assert "Traceback" not in log, log
            return words in log

        def see(words):
            eventually(lambda: logged(words))
            print("ok:", words)

        def workers():
            return [p for p in alive(app.children(recursive=True)) if "worker" in " ".join(p.cmdline())]

        time.sleep(2)
        xdotool("windowfocus", "--sync", window)
        press("Return")
        eventually(lambda: press("space") or logged("Game "), seconds=60)
        see("Game ")
        press("ctrl+2", "Return")
        see("Analyzed 1,000,000 games")
        press("ctrl+a", "1", "e", "8", "Return")
        see("Analyzed 100,000,000 games")
        press("ctrl+3", "Return", "space")
        eventually((home / "table.json").exists)
        eventually(lambda: "pass" in (home / "table.json").read_text())
        press("ctrl+4", "Return")
        see("Compared 10,000 sessions")
        press("ctrl+5", "6", "space", "8", "space", "7")
        see("Read 3 rolls")

        press("ctrl+6", "Return")
        see("Planned $300 to $600")
        press("ctrl+2", "ctrl+a", "1", "e", "1", "2", "Return")
        crew = eventually(workers)
        crew[0].parent().kill()
        eventually(lambda: not alive(crew))
        print("ok: no worker outlives a kill of the window")


if __name__ == "__main__":
    main(sys.argv[1])
