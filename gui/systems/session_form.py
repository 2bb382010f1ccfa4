"""The form that asks which systems play, and on what terms. Comparing and replaying both start here."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from core.sessions.setup import Setup
from core.store.systems import Shelf
from core.strategy.system import System
from core.text.errors import InputError
from gui.systems.picker import Picker
from gui.systems.terms_form import TermsForm
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button
from gui.widgets.layout import MARGIN, Item, card, column, row
from gui.workspace import Workspace

Start = Callable[[list[System], Setup], None]


class SessionForm(QWidget):
    """A picker of systems and the terms of a session, under the heading `top`.

    Its button says `verb`, and calls `start` if all is in order. What is typed is kept in the settings
    under `key`. The terms named in `without` are left out.
    """

    def __init__(
        self, workspace: Workspace, key: str, top: Item, verb: str, start: Start, without: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self._start = start
        self.picker = Picker(Shelf(workspace.home), workspace.settings, key)
        self.terms = TermsForm(workspace, key, without)
        self.terms.entered.connect(self._run)
        self.terms.changed.connect(self._show_unit)
        self._show_unit()
        self.run_button = button(verb, self._run, "primary", Command.RUN)
        form = card((self.terms, 1), self.run_button)
        zoomed(form.setFixedWidth, 290)
        self.setLayout(column(top, (row((self.picker, 1), form, spacing=MARGIN), 1), margin=MARGIN))
        self.setFocusProxy(self.run_button)

    def _show_unit(self) -> None:
        self.picker.details.use_unit(self.terms.unit)

    def _run(self) -> None:
        try:
            setup = self.terms.setup()
            systems = self.picker.systems()
        except InputError as error:
            self.terms.complain(str(error))
            return
        self.terms.complain("")
        self._start(systems, setup)
