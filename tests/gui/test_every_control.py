"""In every mode and view, every enabled command and button is carried out, and every export is opened."""

import logging

import pytest

from gui.modes import MODES
from gui.widgets.commands import Command
from tests.gui.explorer import Explorer

# What the explorer must at least have found, so that it cannot pass by getting nowhere.
VIEWS = {
    "Play": {"ShooterDialog", "DiceDialog"},
    "Analyze": {"Why", "ManyRunsView", "ClaimView", "RuinView"},
    "Table": {"OddsDialog", "VisitsDialog", "Trial", "DrillDialog"},
    "Strategies": {"Results", "SearchResults", "Editor", "SessionViewer", "PastDialog"},
    "Real rolls": {"SessionForm", "NotedReplays", "PlaybackView", "AskingView", "TextPrompt"},
    "Plan": {"CardDialog", "PlaybackView", "TripView", "WhatNow", "Alternatives"},
}
REPORTS = {".csv", ".json", ".pdf", ".png", ".svg"}
FILES = {
    "Play": set(),
    "Analyze": REPORTS,
    "Table": {".csv"},
    "Strategies": REPORTS | {".craps"},
    "Real rolls": REPORTS | {".txt"},
    "Plan": REPORTS,
}


@pytest.mark.parametrize("mode", [mode.title for mode in MODES])
@pytest.mark.slow
def test_every_command_and_button_works(user, mode, tmp_path, caplog):
    user.open(mode)
    explorer = Explorer(user, tmp_path)
    explorer.explore()
    assert not [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
    assert explorer.views >= VIEWS[mode]
    assert {path.suffix for path in explorer.written} >= FILES[mode]
    if ".pdf" in FILES[mode]:
        assert explorer.commands >= {Command.PRINT, Command.STOP, Command.BACK}
