"""Replays systems on a log's rolls."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from PySide6.QtWidgets import QWidget

from core.game.dice import FAIR
from core.rolls.check import Check
from core.rolls.replay.run import Replays, replay
from core.sessions.playback import Playback
from core.sessions.setup import Setup
from core.strategy.system import System
from core.text.formatting import counted
from gui.felt.dice_note import DiceNote
from gui.rolls.log_note import LogNote
from gui.systems.playback import PlaybackView
from gui.systems.replays import ReplaysView
from gui.systems.session_form import SessionForm
from gui.widgets.controls import label
from gui.widgets.job_view import Job, JobView, any_step
from gui.widgets.layout import column, row
from gui.widgets.runbar import as_share
from gui.workspace import Workspace

_FIXED_BY_THE_LOG = ("rolls", "hours", "pace", "sessions")


class NotedReplays(QWidget):
    """The replays, under notes about loaded dice and a changed casino. `again` replays the rolls anew."""

    def __init__(self, workspace: Workspace, replays: ReplaysView, again: Callable[[], object]) -> None:
        super().__init__()
        note = LogNote(workspace, "These are your own rolls, ranked among sessions with fair dice.")
        self.dice_note = DiceNote(workspace, again)
        self.setLayout(column(note, self.dice_note, (replays, 1), spacing=0))
        self.setFocusProxy(replays)


class ReplayView(JobView):
    """Asks which systems to replay, and shows how each did and on request each of its rolls."""

    form: SessionForm

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._check: Check
        self._about = label("", "muted")
        top = row(back, label("Replay systems", "title"), self._about, None, spacing=14)
        self.form = SessionForm(workspace, "replay", top, "Replay", self._replay, without=_FIXED_BY_THE_LOG)
        self.error = self.form.terms.error
        self.replays = ReplaysView()
        self.replays.left.connect(self.show_form)
        self.replays.watched.connect(self._watch)
        self._noted_replays = NotedReplays(workspace, self.replays, self._replay_again)
        self.dice_note = self._noted_replays.dice_note
        self.adopt(self._noted_replays)

    @cached_property
    def watch(self) -> PlaybackView:
        watch = PlaybackView(note=LogNote(self._workspace, "These are your own rolls."))
        watch.left.connect(lambda: self.turn_to(self._noted_replays))
        return watch

    def open(self, check: Check) -> None:
        """Ask which systems to play on this log."""
        self._check = check
        self._about.setText(f"Tick the systems to play on your {counted(check.rolls, 'roll')}.")
        self.show_form()

    def _replay_again(self) -> None:
        self.show_form()
        self.form.run()

    def _replay(self, systems: list[System], setup: Setup) -> None:
        steps = replay(systems, self._check.log, replace(setup, dice=FAIR))
        self.start(
            Job("Replaying the rolls", steps, self._present, lambda so_far: as_share(so_far.done), any_step)
        )

    def _present(self, replays: Replays) -> QWidget:
        self.replays.present(replays.playbacks, ranked=replays.done == 1)
        self.dice_note.show_for_terms(replays.playbacks[0].setup, with_dice=False)
        return self._noted_replays

    def _watch(self, playback: Playback) -> None:
        self.watch.present(playback, f"{playback.system.name} on your rolls")
        self.turn_to(self.watch)
