"""Watch any one session of a comparison."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal

from core.comparison.figures import Sampled
from core.comparison.system_result import SystemResult
from core.sessions.playback import play_back_session
from core.strategy.system import System
from core.text.errors import InputError
from core.text.parsing import parse_count
from gui.felt.dice_note import DiceNote
from gui.systems.playback import PlaybackView
from gui.systems.presenting import failure_of
from gui.theme import zoomed
from gui.widgets.controls import button, label, show_text
from gui.widgets.field import Field, error_label
from gui.widgets.layout import row
from gui.widgets.runbar import RunBar
from gui.widgets.views import Views
from gui.worker import Ending
from gui.workspace import Workspace


class SessionViewer(Views):
    """This plays back one session, chosen by its number or as the worst, the median or the best.

    `left` is sent when the user goes back. It carries an error's message if that was the reason.
    """

    left = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._sample: Sampled
        self._system: System
        self._title = ""
        self.landmarks = {
            name: button(name, partial(self._watch_landmark, name)) for name in ("Worst", "Median", "Best")
        }
        self.error = error_label()
        self.number = Field("Session number", self._parse, self.error)
        zoomed(self.number.setFixedWidth, 96)
        self.number.returnPressed.connect(self._watch_numbered)
        choosers = row(*self.landmarks.values(), label("or number", "muted"), self.number, spacing=6)
        self.dice_note = DiceNote(workspace)
        self.view = PlaybackView(self.error, choosers, note=self.dice_note)
        self.view.left.connect(partial(self.left.emit, ""))
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._show)

    def watch(self, result: SystemResult) -> None:
        """Start with this system's median session."""
        assert result.sample
        self._system, self._sample = result.system, result.sample
        self.dice_note.show_for(result.sample.setup.dice)
        self._watch_landmark("Median")

    def _parse(self, text: str) -> int:
        return parse_count(text, "session number", self._sample.sessions)

    def _watch_landmark(self, name: str) -> None:
        self._play(self._sample.landmarks()[name], f", the {name.lower()}")

    def _watch_numbered(self) -> None:
        with suppress(InputError):  # the field has said why
            self._play(self.number.value(), "")

    def _play(self, number: int, why: str) -> None:
        """Play a session again from its seed. `why` follows its number in the title, as in ", the best"."""
        self._title = f"{self._system.name}: session {number:,}{why}, with {self._sample.setup.dice.title}"
        self.number.setText(f"{number:,}")
        show_text(self.error, "")
        self.run_bar.start(
            "Playing the session", play_back_session(self._system, self._sample.setup, number), None
        )
        self.turn_to(self.run_bar)

    def _show(self, ending: Ending) -> None:
        self.turn_to(self.view)
        if ending.error:
            self.left.emit(ending.message)
        elif failure := failure_of(partial(self.view.present, ending.value, self._title)):
            self.left.emit(failure)
