"""A system replayed on the table's own rolls, beside the player's net."""

from functools import partial

from PySide6.QtCore import Signal

from core.rolls.replay import replay_game
from core.sessions.playback import Playback
from core.strategy.system import System
from core.table.live_game import LiveGame
from core.table.net_path import NetPath
from gui.systems.playback import PlaybackView
from gui.systems.replays import ReplaysView
from gui.widgets.runbar import RunBar
from gui.widgets.views import Views
from gui.worker import Ending


class Trial(Views):
    """`left` carries an error, if that is why it was left."""

    left = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._own: NetPath
        self.run_bar, self.replays, self.watch = RunBar(), ReplaysView("The table"), PlaybackView()
        self.adopt(self.replays)
        self.run_bar.ended.connect(self._show)
        self.replays.left.connect(partial(self.left.emit, ""))
        self.replays.watched.connect(self._watch)
        self.watch.left.connect(lambda: self.turn_to(self.replays))

    def start(self, system: System, game: LiveGame) -> None:
        """Replay the game's history."""
        self._own = game.history.path()
        self.run_bar.start("Replaying the rolls", replay_game(system, game), None)
        self.turn_to(self.run_bar)

    def _show(self, ending: Ending) -> None:
        if ending.error:
            self.left.emit(ending.message)
            return
        try:
            self.replays.present(ending.value.playbacks, ranked=not ending.stopped, own=self._own)
        except Exception:
            # The window reports the fault; the player must not be left at the progress bar.
            self.left.emit("")
            raise
        self.turn_to(self.replays)

    def _watch(self, playback: Playback) -> None:
        self.watch.present(playback, f"{playback.system.name} on your rolls")
        self.turn_to(self.watch)
