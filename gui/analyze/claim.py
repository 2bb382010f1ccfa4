"""Check a count of wins from someone's own program."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.analysis.claims import claim_of
from core.game.dice import FAIR
from core.text.errors import InputError
from core.text.parsing import parse_count
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button, label, show_text
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace


class ClaimView(QWidget):
    """This takes a count of wins and of games, and says whether a correct program could give them."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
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
        self.suspects = Sheet("Mistakes that would fit", ("", ""))
        self.suspects.hide()
        self.dice_note = DiceNote(workspace)
        fields = row(
            captioned(self.wins, "strong"),
            captioned(self.games, "strong"),
            column(None, self.check_button),
            None,
        )
        verdict = card(self.headline, self.reason, (self.suspects, 9), None, spacing=8)
        top = row(back, label("Check a claim", "title"), None, spacing=MARGIN)
        self.setLayout(
            column(top, card(fields, self.error, margin=10), self.dice_note, (verdict, 1), margin=10)
        )
        self.setFocusProxy(self.wins)

    def _check(self) -> None:
        try:
            claim = claim_of(self.wins.value(), self.games.value())
        except InputError as error:
            show_text(self.error, str(error))
            return
        show_text(self.error, "")
        self.dice_note.show_for(FAIR)
        self.headline.setText(claim.headline)
        self.reason.setText(claim.reason)
        self.suspects.fill(claim.rows[1:], claim.rows[0])
        self.suspects.setVisible(bool(claim.suspects))
