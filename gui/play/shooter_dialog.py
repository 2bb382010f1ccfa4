"""Choose what the dice will do, so that a whole class can see one game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from core.game.dice import SIDES, Roll
from core.rolls.chosen_rolls import parse_chosen_rolls
from core.text.errors import InputError
from core.text.parsing import parse_seed
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import column, frame


def _seed(text: str) -> int | None:
    return parse_seed(text) if text.strip() else None


class ShooterDialog(Dialog):
    """Asks for a seed and for rolls to throw before the seed's own, and gives both to `use`."""

    def __init__(self, parent: QWidget, sides: int, use: Callable[[int | None, list[Roll]], object]) -> None:
        super().__init__(parent, "The same game for everyone", 500, 330)
        self._use, self.error = use, error_label()
        self.seed = Field("A seed: the same number gives the same rolls", _seed, self.error, hint="random")
        self.rolls = Field(
            "Rolls to throw first, as both faces",
            partial(parse_chosen_rolls, sides=sides),
            self.error,
            hint="such as 2-4 3-5 3-3" if sides >= SIDES else "such as 1-2 2-2",
        )
        start = button("Start a new game", self._confirm, "primary")
        start.setDefault(True)
        body = frame(column(captioned(self.seed), captioned(self.rolls), self.error, None, spacing=12))
        self.lay_out(body, None, button("Cancel", self.reject), start)
        self.seed.setFocus()

    def _confirm(self) -> None:
        with suppress(InputError):  # the field has said why
            self._use(self.seed.value(), self.rolls.value())
            self.accept()
