"""Check someone's own program by its count of wins or by its printout, or mark a class."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.checking.assignment import answer_key, assignment
from core.checking.typed_count import claim_of
from core.game.dice import FAIR
from core.text.errors import InputError
from core.text.parsing import parse_count
from gui.analyze.check.badge import RulingBadge
from gui.analyze.check.classes.view import ClassView
from gui.analyze.check.printout import PrintoutView
from gui.analyze.handouts import Handout, handouts_button
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button, label, show_text, tabs
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import card, column, frame, row
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace


class ClaimView(QWidget):
    """Three tabs. The first says whether a correct program could give a count of wins."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.error = error_label()
        self.wins = Field("Games won", str, self.error, hint="5,100 or 51%")
        self.games = Field("Games played", parse_count, self.error, hint="10,000")
        self.check_button = button("Check", self._check, "primary", Command.RUN)
        for field in (self.wins, self.games):
            zoomed(field.setMaximumWidth, 220)
            field.returnPressed.connect(self._check)
        self.wins.textChanged.connect(self.error.hide)  # the wins are read only together with the games
        self.badge = RulingBadge()
        self.headline = label("", "title", wrap=True)
        self.reason = label(wrap=True)
        self.suspects = Sheet("Mistakes that fit", ())
        self.dice_note = DiceNote(workspace)
        self.printout_link = button("Check the printout", self._turn_to_printout, "link")
        self._show_no_ruling()
        fields = row(
            captioned(self.wins, "strong"),
            captioned(self.games, "strong"),
            column(None, self.check_button),
            None,
            column(None, self.printout_link),
        )
        verdict = card(row(self.badge, (self.headline, 1)), self.reason, (self.suspects, 9), None, spacing=6)
        count = frame(column(card(fields, self.error, margin=10), self.dice_note, (verdict, 1)))
        self.printout = PrintoutView(workspace)
        self.class_view = ClassView(workspace)
        pages = {"A count": count, "A printout": self.printout, "A class": self.class_view}
        self.tabs = tabs("What to check", pages, gap=6)
        self.assignment_button = handouts_button(
            self,
            "Assignment",
            Handout("assignment", "craps-assignment", lambda: assignment(workspace.game)),
            Handout("answer key", "craps-assignment-key", lambda: answer_key(workspace.game)),
        )
        self.tabs.setCornerWidget(self.assignment_button)
        zoomed(self.tabs.tabBar().setMinimumHeight, 32)  # or the button's top is cut off
        self.setLayout(column(self.tabs, margin=8))
        workspace.game_changed.connect(self._follow_game)
        self.setFocusProxy(self.wins)

    def open_class(self, path: Path) -> None:
        """Turn to the tab for a class, and mark this one there."""
        self.tabs.setCurrentIndex(2)
        self.class_view.open_file(path)

    def _turn_to_printout(self) -> None:
        self.tabs.setCurrentIndex(1)
        self.printout.text.setFocus()

    def _follow_game(self) -> None:
        if self.badge.ruling:
            self._check()

    def _show_no_ruling(self) -> None:
        self.badge.show_ruling(None)
        self.headline.setText("Is your own craps program right?")
        self.reason.setText(
            "Type how many games it won, or its percentage, to see if a "
            "right program with fair dice could get that."
        )
        self.suspects.hide()
        self.printout_link.hide()

    def _check(self) -> None:
        try:
            claim = claim_of(self.wins.value(), self.games.value(), self._workspace.game)
        except InputError as error:
            show_text(self.error, str(error))
            self._show_no_ruling()
            return
        show_text(self.error, "")
        self.dice_note.show_for(FAIR, claim.game)
        self.badge.show_ruling(claim.ruling)
        self.printout_link.setVisible(bool(claim.advice))
        report = claim.report()
        headline, *reasons = report.sentences
        self.headline.setText(headline.removesuffix("."))
        self.reason.setText(" ".join(reasons))
        self.suspects.show_grid(report.grid("mistakes"))
        self.suspects.setVisible(bool(claim.suspects))
