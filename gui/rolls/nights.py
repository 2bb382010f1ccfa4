"""What each system would have done on a log's rolls."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from core.rolls.replay import Night, ranking_note
from core.text import money
from gui.widgets.basics import MARGIN, button, card, column, label, row
from gui.widgets.chart import Chart
from gui.widgets.files import export
from gui.widgets.netchart import draw_nets
from gui.widgets.sheet import Sheet


class Nights(QWidget):
    left = Signal()
    watched = Signal(object)  # a Story

    def __init__(self) -> None:
        super().__init__()
        self.nights: list[Night] = []
        self.back_button = button("‹ Change", self.left.emit)
        self.terms, self.note = label("", "muted", wrap=True), label("", "muted", wrap=True)
        self.png_button = button("Save chart", self._export, "link")
        self.chart = Chart("Net over time")
        self.sheet = Sheet(
            "How each system did",
            ("System", "Ending", "Net", "Cut or skipped", "Among simulated sessions"),
            left=2,
        )
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.activated.connect(self._watch)
        self.watch_button = button("Watch roll by roll", self._watch, "primary")
        top = row(
            self.back_button,
            (column(label("That night", "heading"), self.terms, spacing=0), 1),
            self.png_button,
            spacing=MARGIN,
        )
        table = card(self.sheet, row((self.note, 1), self.watch_button), spacing=2, margin=8)
        self.setLayout(column(top, (card(self.chart, margin=6), 1), table, margin=MARGIN))
        self.setFocusProxy(self.sheet)

    def present(self, nights: list[Night]) -> None:
        self.nights = nights
        stories = [night.story for night in nights]
        self.terms.setText(str(stories[0].setup))
        self.note.setText(f"{ranking_note(nights[0])} One night says little about a system.")
        self.sheet.fill(
            [
                (s.system.name, s.ending, money(s.net, sign=True), f"{s.cuts + s.skips:,}", night.rank)
                for s, night in zip(stories, nights, strict=True)
            ]
        )
        self.sheet.setFixedHeight(24 * len(nights) + 42)
        self.sheet.selectRow(0)
        self.chart.present(partial(draw_nets, {story.system.name: story.path() for story in stories}))

    def _watch(self) -> None:
        self.watched.emit(self.nights[self.sheet.currentIndex().row()].story)

    def _export(self) -> None:
        export(self, "craps-chart.png", lambda: self.chart.png(self.terms.text()))
