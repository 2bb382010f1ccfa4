"""The builder is a short form that writes a system from its parts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.planning.recipes import BASES, PROGRESSIONS, Recipe
from core.text.errors import InputError
from core.text.formatting import DOLLAR
from core.text.parsing import parse_count, parse_dollars
from gui.systems.code_view import CodeView
from gui.theme import zoomed
from gui.widgets.controls import button, combo
from gui.widgets.dialogs import Dialog
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, column, frame, row


def _dollars(what: str, text: str) -> int:
    """Read a limit in whole dollars. An empty text gives 0, which means no limit."""
    return parse_dollars(text, what, 1) // DOLLAR if text.strip() else 0


class Builder(Dialog):
    """This dialog writes a system's text as the form is filled in, and gives it to `use` at the end."""

    def __init__(self, parent: QWidget, use: Callable[[str], object]) -> None:
        super().__init__(parent, "Build a system", 860, 440)
        self.error = error_label()
        self.source = CodeView("The text that it writes")
        self.source.setReadOnly(True)
        self.base = combo("Bet on", [(name, None) for name in BASES])
        self.progression = combo("After a win or a loss", [(name, None) for name in PROGRESSIONS])
        self.units = Field(
            "Units in the first bet", partial(parse_count, what="number of units", most=1000), self.error, "1"
        )
        self.win = Field("Stop ahead, $", partial(_dollars, "win limit"), self.error, hint="never")
        self.loss = Field("Stop behind, $", partial(_dollars, "loss limit"), self.error, hint="never")
        for choice in (self.base, self.progression):
            choice.currentIndexChanged.connect(self._write)
        for field in (self.units, self.win, self.loss):
            field.textChanged.connect(self._write)
        leaving = row(captioned(self.win), captioned(self.loss))
        form = frame(
            column(*map(captioned, (self.base, self.progression, self.units)), leaving, self.error, None)
        )
        zoomed(form.setFixedWidth, 270)
        self.use_button = button("Open in the editor", self.accept, "primary")
        self.accepted.connect(lambda: use(self.source.toPlainText()))
        self.lay_out(
            frame(row(form, (self.source, 1), spacing=MARGIN)),
            None,
            button("Cancel", self.reject),
            self.use_button,
        )
        self._write()

    def _write(self) -> None:
        """Write the system that the form describes. While a field is wrong, it cannot be used."""
        try:
            numbers = [field.value() for field in (self.units, self.win, self.loss)]
        except InputError:
            self.use_button.setEnabled(False)
        else:
            self.use_button.setEnabled(True)
            self.source.setPlainText(
                Recipe(self.base.currentText(), self.progression.currentText(), *numbers).source
            )
