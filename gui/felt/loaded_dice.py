"""The dialog that chooses the dice for every mode."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QStackedWidget, QWidget

from core.game.dice import FAIR, Dice
from core.rolls.as_dice import dice_of, how_little_it_shows
from core.rolls.log import Log
from core.rolls.reader.questions import Question
from core.rolls.reader.read import read_file
from core.rolls.reader.recipe import Recipe
from core.table.compiled_bets import compile_bets
from core.table.house_rules import HouseRules
from core.text.errors import InputError
from core.text.formatting import counted
from core.work.jobs import at_once
from core.work.process_pool import elsewhere
from gui.widgets.controls import button, combo, label, shortened, show_text
from gui.widgets.dialogs import Dialog
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.files import choose_file
from gui.widgets.layout import column, frame, row
from gui.worker import Ending, LatestJob, Steps

_KINDS = ("Fair dice", "A 7 once in so many rolls", "Weights for the faces", "As in a log of real rolls")
_FAIR, _SEVENS, _FACES, _FROM_LOG = range(len(_KINDS))
_WHERE_TO_POINT = "To see the log and point at its rolls, open it under Real rolls."


def _usable(dice: Dice) -> Dice:
    """Work the table's bets out for these dice, which takes a moment and can refuse them."""
    compile_bets(HouseRules(), None, dice)
    return dice


class DiceDialog(Dialog):
    """Asks for fair or loaded dice, and gives them to `use` if they make a game."""

    def __init__(self, parent: QWidget, use: Callable[[Dice], object]) -> None:
        super().__init__(parent, "The dice", 540, 400)
        self._use = use
        self._path = Path()
        self._log = Log()
        self._recipes: list[Recipe] = []  # one for each entry of `ways`
        self._job = LatestJob(self)
        self._job.ended.connect(self._end)
        self.kind, self.error = combo("Kind of dice", [(kind, None) for kind in _KINDS]), error_label()
        self.sevens = Field("Rolls per seven (fair dice: 6)", Dice.sevens, self.error, "6.5")
        self.faces = Field("Weights for the faces 1 to 6", Dice.faces, self.error, "1, 1, 1, 1, 1, 2")
        self.log_button = button(
            "Choose a log…", partial(choose_file, self, "Open a log", "Logs (*)", self._read)
        )
        self.caution = label("", "caution", wrap=True)
        self.caution.hide()
        self.question = label("", wrap=True)
        self.question.hide()
        self.ways = combo("How to read the log")
        self.ways.setPlaceholderText("Choose how to read it")
        self.ways.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.ways.activated.connect(self._read_that_way)
        self.ways.hide()
        self.point_only = QCheckBox("Only with a point on; the come-out stays fair")
        parts = QStackedWidget()
        parts.addWidget(
            label("Every pair of faces is as likely as any other, as at an honest table.", "muted", wrap=True)
        )
        for layout in (
            captioned(self.sevens),
            captioned(self.faces),
            column(row(self.log_button, None), self.question, self.ways, self.caution),
        ):
            parts.addWidget(frame(column(layout, None)))
        self.kind.currentIndexChanged.connect(parts.setCurrentIndex)
        self.kind.currentIndexChanged.connect(lambda at: self.point_only.setEnabled(at != _FAIR))
        self.point_only.setEnabled(False)
        note = label(
            "Every mode uses them, and says so. Craps starts with fair dice each time.", "muted", wrap=True
        )
        self.use_button = button("Use these dice", self._confirm, "primary")
        self.use_button.setDefault(True)
        body = frame(column(note, self.kind, parts, self.point_only, self.error, None, spacing=10))
        self.lay_out(body, None, button("Cancel", self.reject), self.use_button)

    def _work(self, steps: Steps, then: Callable[[Any], None]) -> None:
        """Start work in place of any that is under way, and pass its result to `then`."""
        self._then = then
        self.use_button.setEnabled(False)
        self._job.start(steps)

    def done(self, result: int) -> None:
        """Close the dialog. Work that has only just finished must not change the dice after Cancel."""
        self._job.cancel()
        super().done(result)

    def _end(self, ending: Ending) -> None:
        self.use_button.setEnabled(True)
        if isinstance(ending.error, Question):
            self._ask(ending.error)
            return
        show_text(self.error, ending.message)
        if not (ending.error or ending.stopped):
            self._then(ending.value)

    def _read(self, path: Path) -> None:
        self._path = path
        self.question.hide()
        self.ways.hide()
        self._read_by(Recipe())

    def _read_that_way(self, index: int) -> None:
        self._read_by(self._recipes[index])

    def _read_by(self, recipe: Recipe) -> None:
        """Start reading the log. The last one is dropped first, so it cannot stand in for one that fails."""
        self._log = Log()
        self.caution.hide()
        self.error.hide()
        self._work(elsewhere(read_file, self._path, recipe), self._take_log)

    def _ask(self, question: Question) -> None:
        """Say why the log was not read, and list the ways to read it, with none of them chosen."""
        show_text(self.question, f"{question.cause} {_WHERE_TO_POINT}")
        self._recipes = [proposal.recipe for proposal in question.proposals]
        self.ways.clear()
        for proposal in question.proposals:
            outcome = f"{counted(proposal.rolls, 'roll')}: {proposal.opening}"
            self.ways.addItem(f"{outcome}  ·  {shortened(proposal.words, 120)}")
        self.ways.setVisible(bool(question.proposals))

    def _take_log(self, log: Log) -> None:
        self._log = log
        show_text(self.caution, how_little_it_shows(log))

    def _dice(self) -> Dice:
        """Return the dice that the controls describe, or raise an InputError."""
        kind = self.kind.currentIndex()
        point_only = self.point_only.isChecked()
        if kind == _SEVENS:
            return Dice.sevens(self.sevens.text(), point_only=point_only)
        if kind == _FACES:
            return Dice.faces(self.faces.text(), point_only=point_only)
        if kind == _FROM_LOG:
            if not self._log and self.ways.isVisible():
                raise InputError("Choose how to read the log first.")
            if not self._log:
                raise InputError("Choose a log first.")
            return dice_of(self._log, point_only=point_only)
        return FAIR

    def _confirm(self) -> None:
        try:
            self._work(at_once(_usable, self._dice()), self._finish)
        except InputError as error:
            show_text(self.error, str(error))

    def _finish(self, dice: Dice) -> None:
        self._use(dice)
        self.accept()
