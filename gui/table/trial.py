"""A trial replays a system on the table's own rolls, beside the player's net."""

from functools import partial

from PySide6.QtCore import Signal

from core.rolls.replay.run import replay_game
from core.sessions.playback import Playback
from core.strategy.system import System
from core.table.live.game import LiveGame
from core.table.live.net_path import NetPath
from gui.systems.playback import PlaybackView
from gui.systems.replays import ReplaysView
from gui.widgets.runbar import RunBar
from gui.widgets.views import Views
from gui.worker import Ending


class Trial(Views):
    """This shows a trial's progress, then its result, and on request each of its rolls.

    `left` is sent to go back to the table. It carries an error's message, or an empty text if there was
    none.
    """

    left = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._players_net: NetPath
        self.run_bar = RunBar()
        self.replays = ReplaysView("The table")
        self.watch = PlaybackView()
        self.adopt(self.replays)
        self.run_bar.ended.connect(self._show)
        self.replays.left.connect(partial(self.left.emit, ""))
        self.replays.watched.connect(self._watch)
        self.watch.left.connect(lambda: self.turn_to(self.replays))

    def start(self, system: System, game: LiveGame) -> None:
        """Start replaying the system on the game's rolls so far."""
        self._players_net = game.history.path()
        self.run_bar.start("Replaying the rolls", replay_game(system, game), None)
        self.turn_to(self.run_bar)

    def _show(self, ending: Ending) -> None:
        if ending.error:
            self.left.emit(ending.message)
            return
        try:
            self.replays.present(ending.value.playbacks, ranked=not ending.stopped, own=self._players_net)
        except Exception:
            # The window reports the fault; the player must not be left at the progress bar.
            self.left.emit("")
            raise
        self.turn_to(self.replays)

    def _watch(self, playback: Playback) -> None:
        self.watch.present(playback, f"{playback.system.name} on your rolls")
        self.turn_to(self.watch)
