import io
import os
import sys
from importlib.resources import files

import pytest
from hypothesis import HealthCheck, settings

from core.cli import main

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # The offscreen platform finds no fonts there. This package has Vera, which is as wide as Linux's DejaVu.
    os.environ.setdefault("QT_QPA_FONTDIR", str(files("reportlab") / "fonts"))

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CRAPS_HOME", str(folder))
    return folder


@pytest.fixture
def craps(capsys, monkeypatch):
    """Runs a command line, and gives its status, its output and its errors."""

    def run(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        status = main(line.split() if isinstance(line, str) else line)
        return status, *capsys.readouterr()

    return run
