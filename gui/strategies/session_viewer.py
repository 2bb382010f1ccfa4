"""Watch any one session of a comparison."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.comparison.figures import Sampled
from core.comparison.system_result import SystemResult
from core.sessions.playback import Playback, play_back_session
from core.strategy.system import System
from core.text.parsing import parse_count
from gui.felt.dice_note import DiceNote
from gui.systems.playback import PlaybackView
from gui.theme import zoomed
from gui.widgets.controls import button, label
from gui.widgets.field import Field
from gui.widgets.job_view import Job, JobView, any_step
from gui.widgets.layout import row
from gui.worker import message_of
from gui.workspace import Workspace


class SessionViewer(JobView):
    """Plays back one session, chosen by its number or as the worst, the median or the best.

    `left` is sent when the user goes back. It carries an error's message if that was the reason.
    """

    left = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._sample: Sampled
        self._system: System
        self.landmarks = {
            name: button(name, partial(self._watch_landmark, name)) for name in ("Worst", "Median", "Best")
        }
        self.number = Field("Session number", self._parse, self.error)
        zoomed(self.number.setFixedWidth, 96)
        self.number.returnPressed.connect(self.run)
        choosers = row(*self.landmarks.values(), label("or number", "muted"), self.number, spacing=6)
        self.dice_note = DiceNote(workspace)
        self.view = PlaybackView(self.error, choosers, note=self.dice_note)
        self.view.left.connect(partial(self.left.emit, ""))
        self.form = self.view  # the next session is chosen beside the one on show

    def watch(self, result: SystemResult) -> None:
        """Start with this system's median session."""
        assert result.sample
        self._system, self._sample = result.system, result.sample
        self.dice_note.show_for_terms(result.sample.setup)
        self._watch_landmark("Median")

    def _parse(self, text: str) -> int:
        return parse_count(text, "session number", self._sample.sessions)

    def _watch_landmark(self, name: str) -> None:
        self.start(self._playing(self._sample.landmarks()[name], f", the {name.lower()}"))

    def job(self) -> Job:
        return self._playing(self.number.value(), "")

    def _playing(self, number: int, why: str) -> Job:
        """Play a session again from its seed. `why` follows its number in the title, as in ", the best"."""
        title = f"{self._system.name}: session {number:,}{why}, with {self._sample.setup.dice.title}"
        self.number.setText(f"{number:,}")
        steps = play_back_session(self._system, self._sample.setup, number)
        present = partial(self._present, title)
        return Job("Playing the session", steps, present, progress=None, worth_showing=any_step)

    def _present(self, title: str, playback: Playback) -> QWidget:
        self.view.present(playback, title)
        return self.view

    def give_up(self, error: Exception) -> None:
        self.left.emit(message_of(error))
