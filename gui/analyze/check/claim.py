"""Check someone's own program by its count of wins or by its printout, or mark a class."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.checking.claims import claim_of
from core.game.dice import FAIR
from core.text.errors import InputError
from core.text.parsing import parse_count
from gui.analyze.check.classes.view import ClassView
from gui.analyze.check.printout import PrintoutView
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button, label, show_text, tabs
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace


class ClaimView(QWidget):
    """Three tabs. The first says whether a correct program could give a count of wins."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._has_verdict = False
        self.error = error_label()
        self.wins = Field(
            "My program won", partial(parse_count, what="number of wins", least=0), self.error, hint="5,100"
        )
        self.games = Field("games out of", parse_count, self.error, hint="10,000")
        self.check_button = button("Check", self._check, "primary", Command.RUN)
        for field in (self.wins, self.games):
            zoomed(field.setMaximumWidth, 220)
            field.returnPressed.connect(self._check)
        self.headline = label("Is your own craps program right?", "title", wrap=True)
        self.reason = label(
            "Type what it counted. It is checked against the rules, with fair dice.", wrap=True
        )
        self.suspects = Sheet("Mistakes that fit", ())
        self.suspects.hide()
        self.dice_note = DiceNote(workspace)
        self.printout_link = button("Check the printout", self._turn_to_printout, "link")
        self.printout_link.hide()
        fields = row(
            captioned(self.wins, "strong"),
            captioned(self.games, "strong"),
            column(None, self.check_button),
            None,
            column(None, self.printout_link),
        )
        verdict = card(self.headline, self.reason, (self.suspects, 9), None, spacing=6)
        count = frame(column(card(fields, self.error, margin=10), self.dice_note, (verdict, 1)))
        self.printout = PrintoutView(workspace)
        self.class_view = ClassView(workspace)
        pages = {"A count": count, "A printout": self.printout, "A class": self.class_view}
        self.tabs = tabs("What to check", pages, gap=6)
        top = row(back, label("Check a claim", "title"), None, spacing=MARGIN)
        self.setLayout(column(top, (self.tabs, 1), spacing=4, margin=10))
        workspace.game_changed.connect(self._follow_game)
        self.setFocusProxy(self.wins)

    def _turn_to_printout(self) -> None:
        self.tabs.setCurrentIndex(1)
        self.printout.text.setFocus()

    def _follow_game(self) -> None:
        if self._has_verdict:
            self._check()

    def _check(self) -> None:
        try:
            claim = claim_of(self.wins.value(), self.games.value(), self._workspace.game)
        except InputError as error:
            show_text(self.error, str(error))
            return
        show_text(self.error, "")
        self.dice_note.show_for(FAIR, claim.game)
        self._has_verdict = True
        self.printout_link.setVisible(bool(claim.advice))
        report = claim.report()
        headline, *reasons = report.sentences
        self.headline.setText(headline.removesuffix("."))
        self.reason.setText(" ".join(reasons))
        self.suspects.show_grid(report.grid("mistakes"))
        self.suspects.setVisible(bool(claim.suspects))
