"""A trial replays a system on the table's own rolls, beside the player's net."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.rolls.replay.run import Replays, replay_game
from core.sessions.playback import Playback
from core.strategy.system import System
from core.table.live.game import LiveGame
from core.table.live.net_path import NetPath
from gui.systems.playback import PlaybackView
from gui.systems.replays import ReplaysView
from gui.widgets.job_view import Job, JobView, any_step
from gui.worker import message_of


class Trial(JobView):
    """A trial's progress, then its result, and on request each of its rolls.

    `left` is sent to go back to the table. It carries an error's message, or an empty text if there was
    none.
    """

    left = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.replays = ReplaysView("The table")
        self.watch = PlaybackView()
        self.adopt(self.replays)
        self.replays.left.connect(partial(self.left.emit, ""))
        self.replays.watched.connect(self._watch)
        self.watch.left.connect(lambda: self.turn_to(self.replays))

    def replay(self, system: System, game: LiveGame) -> None:
        """Start replaying the system on the game's rolls so far."""
        steps = replay_game(system, game)
        present = partial(self._present, game.history.path())
        self.start(Job("Replaying the rolls", steps, present, progress=None, worth_showing=any_step))

    def _present(self, players_net: NetPath, replays: Replays) -> QWidget:
        self.replays.present(replays.playbacks, ranked=replays.done == 1, own=players_net)
        return self.replays

    def give_up(self, error: Exception) -> None:
        self.left.emit(message_of(error))

    def _watch(self, playback: Playback) -> None:
        self.watch.present(playback, f"{playback.system.name} on your rolls")
        self.turn_to(self.watch)
