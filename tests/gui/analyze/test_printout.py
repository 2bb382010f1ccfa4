"""A printout is refereed in the window."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from gui.widgets.commands import Command

CASES = Path(__file__).parents[2] / "cases" / "printouts"


@pytest.mark.slow
def test_a_short_run_leads_to_the_printout_and_its_wrong_line(user):
    page = user.open("Analyze")
    user.menu(Command.CHECK)
    user.type(page.claim.wins, "49")
    user.type(page.claim.games, "100")
    user.click(page.claim.check_button)
    user.click(page.claim.printout_link)
    view = page.claim.printout
    view.open_file(CASES / "point-overwritten.txt")
    user.wait(lambda: "line 6" in view.headline.text())
    marks = view.text.extraSelections()
    assert marks[0].cursor.blockNumber() == 5
    view.text.setPlainText("Rolled 7\nHooray")
    user.wait(lambda: "does not settle" in view.headline.text())


def test_the_test_games_are_saved_and_can_be_dropped_back(user, tmp_path):
    page = user.open("Analyze")
    user.menu(Command.CHECK)
    page.claim.tabs.setCurrentIndex(1)
    view = page.claim.printout
    path = tmp_path / "games.txt"
    user.click(view.games_button)
    dialog = view.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.reject()
    user.drop(view.text, path)
    user.wait(lambda: "reached every rule" in view.reason.text())
