"""A view that steps through a session on a felt of its own."""

from html import escape

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider, QTextBrowser, QWidget

from core.sessions.playback import Playback
from core.sessions.playback_steps import outcome, step_of, step_order
from core.table.record import RollRecord, View
from core.text.formatting import money
from gui.felt.dice import DiceView
from gui.felt.felt import Felt
from gui.systems.code_view import show_rules
from gui.theme import theme, zoomed
from gui.widgets.controls import Stat, back_button, button, label
from gui.widgets.layout import Item, Scroller, card, column, frame, row

_PACE_MS = 700  # between the steps of auto-play


def _paragraph(words: str, why: str) -> str:
    """Return HTML that says what happened, with the rule that caused it in small type below."""
    html = escape(words)
    if why:
        style = f"color:{theme.colors.muted}; font-size:{theme.px(11)}px"
        html += "".join(f'<br><span style="{style}">{escape(line)}</span>' for line in why.split("\n"))
    return f'<p style="margin:0 0 7px 0">{html}</p>'


class PlaybackView(QWidget):
    """Shows a recorded session step by step, with the rule behind each bet.

    `choosers` are widgets that go beside its title, and `note` goes under the title.
    """

    left = Signal()

    def __init__(self, *choosers: Item, note: QWidget | None = None) -> None:
        super().__init__()
        self.playback: Playback
        self._order: list[tuple[int, bool]] = []
        self.back_button = back_button("Results", self.left.emit)
        self.title = label("", "heading", wrap=True)
        self.outcome = label("", "muted", wrap=True)
        self.felt = Felt(playable=False)
        self.dice = DiceView(44)
        self.heading = label("", "strong", wrap=True)
        zoomed(self.dice.setFixedSize, 104, 46)
        zoomed(self.heading.setMinimumHeight, 46)
        self.rail, self.on_table, self.net = (Stat(name, "heading") for name in ("Rail", "On table", "Net"))
        self.happened = QTextBrowser()
        self.happened.setAccessibleName("What happened, and which rule did it")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Step of the session")
        self.slider.valueChanged.connect(self._show)
        self.previous_button = button("‹ Back", lambda: self._move(-1))
        self.next_button = button("Next ›", lambda: self._move(1), "primary")
        self.play_button = button("Auto-play")
        self.rules_button = button("System's rules", self._show_rules)
        self.play_button.setCheckable(True)
        self._timer = QTimer(self, interval=_PACE_MS)
        self._timer.timeout.connect(self._advance)
        self.play_button.toggled.connect(self._switch_auto_play)
        self._lay_out(choosers, note)
        self.setFocusProxy(self.slider)
        theme.changed.connect(self._show)

    def _lay_out(self, choosers: tuple[Item, ...], note: QWidget | None) -> None:
        stats = row(self.rail, self.on_table, self.net)
        side = card(row((self.heading, 1), self.dice), stats, (self.happened, 1), margin=10)
        zoomed(side.setMinimumWidth, 240)
        top = row(self.back_button, (column(self.title, self.outcome, spacing=0), 1), *choosers, spacing=10)
        controls = row(
            self.rules_button, self.play_button, (self.slider, 1), self.previous_button, self.next_button
        )
        table = Scroller(frame(row((self.felt, 4), (side, 1))))
        layout = column(top, (table, 1), controls, spacing=6, margin=8)
        if note:
            layout.insertWidget(1, note)
        self.setLayout(layout)

    def present(self, playback: Playback, title: str) -> None:
        """Show a session from its first step."""
        self.playback = playback
        self._order = step_order(playback)
        self.title.setText(title)
        self.outcome.setText(outcome(playback))
        self.felt.set_rules(playback.setup.rules)
        self.play_button.setChecked(False)
        self.slider.setValue(0)
        self.slider.setRange(0, max(0, len(self._order) - 1))
        if not self._order:
            self._show_view(View(None, {}, frozenset(), {}, playback.setup.bankroll, 0, 0))
            self.heading.setText("No roll was played")
            self.happened.setPlainText(outcome(playback))
        self._show()

    def _show_rules(self) -> None:
        self.play_button.setChecked(False)
        show_rules(self, self.playback.system, self.playback.setup)

    def _switch_auto_play(self, on: bool) -> None:
        if on:
            self._timer.start()
        else:
            self._timer.stop()

    def _move(self, steps: int) -> None:
        self.slider.setValue(self.slider.value() + steps)

    def _advance(self) -> None:
        """Take auto-play's next step, and end it at the last step or when the view is hidden."""
        self._move(1)
        self.play_button.setChecked(self.isVisible() and self.slider.value() < self.slider.maximum())

    def _show_view(self, view: View, record: RollRecord | None = None) -> None:
        self.felt.present(view, record)
        self.rail.show_value(money(view.rail))
        self.on_table.show_value(money(view.on_table))
        self.net.show_net(view.net)
        # A log of totals has no faces to show.
        roll = record.dice if record and self.playback.faces_known else None
        self.dice.setVisible(roll is not None)
        self.dice.show_roll(roll)

    def _show(self) -> None:
        """Show the step that the slider is at."""
        if not self._order:
            return
        step = step_of(self.playback, *self._order[self.slider.value()])
        self._show_view(step.view, step.record)
        self.heading.setText(step.heading)
        self.happened.setHtml("".join(_paragraph(words, why) for words, why in step.lines))
