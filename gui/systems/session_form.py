"""The form that asks which systems play, and on what terms. Comparisons, trips and replays start here."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from core.sessions.setup import Setup
from core.strategy.system import System
from core.text.errors import InputError
from gui.systems.picker import Picker
from gui.systems.terms_form import TermsForm
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button
from gui.widgets.layout import MARGIN, Item, Scroller, card, column, frame, row
from gui.workspace import Workspace

Start = Callable[[list[System], Setup], None]


class SessionForm(QWidget):
    """A picker of systems and the terms of a session, under the heading `top`.

    Its button says `verb`, and calls `start` if all is in order. What is typed is kept in the settings
    under `key`. The `options` are those of `TermsForm`.
    """

    def __init__(
        self, workspace: Workspace, key: str, top: Item, verb: str, start: Start, **options: Any
    ) -> None:
        super().__init__()
        self._start = start
        self.picker = Picker(workspace)
        self.terms = TermsForm(workspace, key, **options)
        self.terms.entered.connect(self.run)
        self.terms.changed.connect(self._show_unit)
        self._show_unit()
        self.run_button = button(verb, self.run, "primary", Command.RUN)
        form = card((self.terms, 1))
        zoomed(form.setFixedWidth, 290)
        body = Scroller(frame(row((self.picker, 1), form, spacing=MARGIN)))
        self.setLayout(column(top, (body, 1), self.terms.foot(self.run_button), spacing=6, margin=8))
        self.setFocusProxy(self.run_button)

    def _show_unit(self) -> None:
        self.picker.details.use_unit(self.terms.unit)

    def run(self) -> None:
        """Start with what is ticked and typed, or say what is wrong with it."""
        self.terms.complain("")
        try:
            setup = self.terms.setup()
            self._start(self.picker.systems(), setup)
        except InputError as error:
            self.terms.complain(str(error))
