"""What each system would have done on a log's rolls."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from core.rolls.ranking import rank
from core.rolls.replay_report import ranking_note
from core.sessions.playback import Playback
from core.sessions.playback_steps import refusals_in
from core.table.net_path import NetPath
from core.text.formatting import money
from core.work.process_pool import elsewhere
from gui.felt.net_chart import draw_nets
from gui.theme import theme
from gui.widgets.chart import Chart
from gui.widgets.controls import back_button, button, label, shortened, show_text
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.sheet import Sheet, net_cell
from gui.worker import Ending, Worker


def _first_refusal(playbacks: Sequence[Playback]) -> str:
    for playback in playbacks:
        if refusals := refusals_in(playback):
            return f"{shortened(playback.system.name, 30)}: {refusals[0]}"
    return ""


class ReplaysView(QWidget):
    """The nets come at once. Their ranks among simulated sessions follow, as they take longer."""

    left = Signal()
    watched = Signal(object)  # a Playback

    def __init__(self, back: str = "Change") -> None:
        super().__init__()
        self.playbacks: Sequence[Playback] = ()
        self._ranking: Worker | None = None
        self.back_button = back_button(back, self.left.emit)
        self.terms, self.note = label("", "muted", wrap=True), label("", "muted", wrap=True)
        self.refusals = label("", "caution", wrap=True)
        self.chart = Chart("Net over time")
        headers = "System", "Ending", "Net", "Among simulated sessions"
        self.sheet = Sheet("How each system did", headers, left=2)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.activated.connect(self._watch)
        self.watch_button = button("Watch roll by roll", self._watch, "primary")
        heading = column(label("That night", "heading"), self.terms, spacing=0)
        save = button("Save chart", self.chart.save, "link")
        top = row(self.back_button, (heading, 1), save, spacing=MARGIN)
        table = card(self.sheet, self.refusals, row((self.note, 1), self.watch_button), spacing=2, margin=8)
        self.setLayout(column(top, (card(self.chart, margin=6), 1), table, margin=MARGIN))
        self.setFocusProxy(self.sheet)

    def present(
        self, playbacks: Sequence[Playback], *, ranked: bool = True, own: NetPath | None = None
    ) -> None:
        """`own` is the player's net on the same rolls, where that is known."""
        self.playbacks, setup = playbacks, playbacks[0].setup
        self.terms.setText(setup.terms)
        yours = f"Your own net was {money(own[1][-1], sign=True)}. " if own else ""
        self.note.setText(f"{yours}{ranking_note(setup)} One night says little about a system.")
        show_text(self.refusals, _first_refusal(playbacks))
        self._fill(["working it out…" if ranked else "not ranked"] * len(playbacks))
        self.sheet.setFixedHeight(theme.px(24 * len(playbacks) + 42))
        paths = {playback.system.name: playback.path() for playback in playbacks}
        self.chart.present(partial(draw_nets, paths | ({"You": own} if own else {})), str(setup))
        if self._ranking:
            self._ranking.requestInterruption()
        self._ranking = None
        if ranked:
            nets = [(playback.system, playback.net) for playback in playbacks]
            self._ranking = Worker(elsewhere(rank, nets, setup), self)
            self._ranking.ended.connect(self._ranked)
            self._ranking.start()

    def _ranked(self, ending: Ending) -> None:
        if self.sender() is self._ranking:
            self._ranking = None
            if ending.stopped or ending.error:
                self._fill([ending.message] * len(self.playbacks))
            else:
                self._fill(list(map(str, ending.value)))

    def _fill(self, ranks: Sequence[str]) -> None:
        chosen = self.sheet.currentIndex().row()
        self.sheet.fill(
            [
                (shortened(p.system.name, 30), p.ending, net_cell(p.net), ranking)
                for p, ranking in zip(self.playbacks, ranks, strict=True)
            ]
        )
        self.sheet.selectRow(min(max(chosen, 0), len(ranks) - 1))

    def _watch(self) -> None:
        self.watched.emit(self.playbacks[self.sheet.currentIndex().row()])
