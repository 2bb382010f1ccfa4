"""What each system would have done on rolls that really happened."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from core.rolls.replay.ranking import Ranking, rank
from core.rolls.replay.report import outcome_of, outcomes_table, ranking_note
from core.sessions.playback import Playback
from core.sessions.playback_steps import refusals_in
from core.table.live.net_path import NetPath
from core.text.formatting import money
from core.work.process_pool import elsewhere
from gui.felt.net_chart import draw_nets
from gui.theme import theme
from gui.widgets.chart import Chart
from gui.widgets.controls import back_button, button, label, shortened, show_text
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.sheet import Sheet, toned
from gui.worker import Ending, LatestJob

_ROW_HEIGHT = 24
_HEADER_AND_FRAME_HEIGHT = 42


def _first_refusal(playbacks: Sequence[Playback]) -> str:
    """Return the first bet that the house refused any of the systems, in words, or an empty text."""
    for playback in playbacks:
        if refusals := refusals_in(playback):
            return f"{shortened(playback.system.name, 30)}: {refusals[0]}"
    return ""


class ReplaysView(QWidget):
    """A chart and a list of each system's net on the same rolls.

    The nets come at once. Their ranks among simulated sessions take longer, and are filled in afterwards.
    """

    left = Signal()
    watched = Signal(object)  # a Playback

    def __init__(self, back: str = "Change") -> None:
        super().__init__()
        self.playbacks: Sequence[Playback] = ()
        self._ranking = LatestJob(self)
        self._ranking.ended.connect(self._show_ranks)
        self.back_button = back_button(back, self.left.emit)
        self.terms = label("", "muted", wrap=True)
        self.note = label("", "muted", wrap=True)
        self.refusals = label("", "caution", wrap=True)
        self.chart = Chart("Net over time")
        self.sheet = Sheet("How each system did", (), left=2)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.activated.connect(self._watch)
        self.watch_button = button("Watch roll by roll", self._watch, "primary")
        heading = column(label("That night", "heading"), self.terms, spacing=0)
        save = button("Save chart", self.chart.save, "link")
        top = row(self.back_button, (heading, 1), save, self.watch_button, spacing=MARGIN)
        results = card(self.sheet, self.refusals, self.note, spacing=2, margin=8)
        self.setLayout(column(top, (card(self.chart, margin=6), 1), results, margin=MARGIN))
        self.setFocusProxy(self.sheet)

    def present(
        self, playbacks: Sequence[Playback], *, ranked: bool = True, own: NetPath | None = None
    ) -> None:
        """Show the replays, and start ranking them unless `ranked` is false.

        `own` is the player's net on the same rolls, where that is known.
        """
        self.playbacks = playbacks
        setup = playbacks[0].setup
        self.terms.setText(setup.terms)
        paths = {playback.system.name: playback.path() for playback in playbacks}
        yours = ""
        if own:
            paths["You"] = own
            nets_so_far = own[1]
            yours = f"Your own net was {money(nets_so_far[-1], sign=True)}. "
        self.note.setText(f"{yours}{ranking_note(setup)} One night says little about a system.")
        show_text(self.refusals, _first_refusal(playbacks))
        self._fill(unranked="working it out…" if ranked else "not ranked")
        self.sheet.setFixedHeight(theme.px(_ROW_HEIGHT * len(playbacks) + _HEADER_AND_FRAME_HEIGHT))
        self.chart.present(partial(draw_nets, paths), str(setup))
        self._ranking.cancel()
        if ranked:
            nets = [(playback.system, playback.net) for playback in playbacks]
            self._ranking.start(elsewhere(rank, nets, setup))

    def _show_ranks(self, ending: Ending) -> None:
        if ending.stopped or ending.error:
            self._fill(unranked=ending.message)
        else:
            self._fill(ending.value)

    def _fill(self, rankings: Sequence[Ranking] = (), unranked: str = "") -> None:
        """Fill the grid, and keep the chosen row chosen. `unranked` says why there are no rankings."""
        pairs = zip_longest(self.playbacks, rankings)
        table = outcomes_table([outcome_of(playback, ranking, unranked) for playback, ranking in pairs])
        rows = [
            (shortened(name, 30), ending, toned(net, playback.net), *ranks)
            for playback, (name, ending, net, *ranks) in zip(self.playbacks, table.rows, strict=True)
        ]
        chosen = self.sheet.currentIndex().row()
        self.sheet.fill(rows, table.headings)
        self.sheet.selectRow(min(max(chosen, 0), len(rows) - 1))

    def _watch(self) -> None:
        self.watched.emit(self.playbacks[self.sheet.currentIndex().row()])
