"""Answers a player who asks, "I have $240 and an hour left: what now?"."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.planning.best.plan import Plan
from core.planning.line_play.play import Play
from core.planning.nights import nights_of
from core.planning.what_now import NextMove, parse_in_hand, parse_time, rolls_left, what_now, whole_evening
from core.text.errors import InputError
from core.text.formatting import json_dollars
from gui.plan.move_felt import MoveFelt
from gui.plan.nights import BothNights, is_in_low_window
from gui.theme import zoomed
from gui.widgets.announce import announce
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.field import Field, error_label
from gui.widgets.layout import MARGIN, card, column, frame, row, scrolled
from gui.worker import Ending, LatestJob

_TYPING_PAUSE_MS = 250


class WhatNow(QWidget):
    """The best play's bet for any money and time left, and its chance from there. `back` leaves.

    `watch_asked` and `practice_asked` carry the `Play` from there.
    """

    watch_asked = Signal(object)
    practice_asked = Signal(object)

    def __init__(self, back: QWidget) -> None:
        super().__init__()
        self.plan: Plan | None = None
        self.play: Play | None = None
        self._job = LatestJob(self)
        self._job.ended.connect(self._take_answer)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._ask)
        self.error = error_label()
        self.in_hand = self._field("Money in hand, $", parse_in_hand, 96)
        self.hours = self._field("Hours left", partial(parse_time, unit="hours"), 52)
        self.minutes = self._field("Minutes left", partial(parse_time, unit="minutes"), 52)
        self.terms = label("", "muted", wrap=True)
        self.sentence = label("", "title", wrap=True)
        self.detail = label("", wrap=True)
        self.felt = MoveFelt()
        zoomed(self.felt.setMinimumHeight, 80)
        self.point = combo("The point")
        self.point.currentIndexChanged.connect(self._show_bets)
        self.nights = BothNights()
        self.proven = label("", "muted", wrap=True)
        self.watch_button = button("Watch", lambda: self.watch_asked.emit(self.play))
        self.practise_button = button("Practise", lambda: self.practice_asked.emit(self.play))
        self._lay_out(back)
        self.setFocusProxy(self.in_hand)

    def _field(self, name: str, parse: Callable[[str], float], width: int) -> Field[float]:
        field = Field(name, parse, self.error)
        zoomed(field.setFixedWidth, width)
        field.textChanged.connect(self._wait_for_typing)
        field.returnPressed.connect(self._ask)
        return field

    def _lay_out(self, back: QWidget) -> None:
        words = partial(label, role="strong")
        time = row(words("and"), self.hours, words("hours"), self.minutes, words("minutes left"), spacing=6)
        self._time = frame(time)
        question = row(words("I have $"), self.in_hand, self._time, None, spacing=6)
        top = row(back, label("What now?", "title"), (self.terms, 1), spacing=MARGIN)
        bets = card(self.sentence, self.detail, (self.felt, 1), row(self.point, None))
        uses = row(self.watch_button, self.practise_button, None, spacing=6)
        about = label("Try the best play from here", "heading", wrap=True)
        proven = scrolled(column(self.proven, None), "The best play")
        for part in (self.felt, proven):  # these give way in a low window, so that the page need not scroll
            part.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        trying = card(about, uses, (proven, 1), spacing=8)
        from_here = frame(column(self.nights, (trying, 1), spacing=6))
        answer = row((bets, 4), (from_here, 3), spacing=6)
        self.setLayout(column(top, card(question, self.error, margin=8), (answer, 1), spacing=6, margin=8))

    def present(self, plan: Plan) -> None:
        """Start from the beginning of this plan."""
        self.plan = plan
        self.terms.setText(plan.aim.as_terms().words)
        with QSignalBlocker(self.point):
            self.point.clear()
            for point in plan.best.moves.points:
                self.point.addItem(f"Odds on a point of {point}", point)
        self._time.setVisible(plan.aim.rolls is not None)
        hours, minutes = whole_evening(plan.aim)
        self.in_hand.setText(str(json_dollars(plan.aim.bankroll)))
        self.hours.setText(str(hours))
        self.minutes.setText(str(minutes))
        self.in_hand.selectAll()
        self._ask()

    def _wait_for_typing(self) -> None:
        """Take the last answer away, since it is for other money or another time."""
        self._job.cancel()
        self._show(NextMove("Working it out…", ""))
        self._pause.start()

    def _ask(self) -> None:
        assert self.plan
        self._wait_for_typing()
        self._pause.stop()
        try:
            if not self.in_hand.text().strip():
                raise InputError("Enter the money that you have in hand.")
            cents = parse_in_hand(self.in_hand.text())
            rolls = rolls_left(self.plan.aim, self.hours.text(), self.minutes.text())
        except InputError as error:
            self._take_answer(Ending(error=error))
        else:
            show_text(self.error, "")
            self._job.start(what_now(self.plan, cents, rolls))

    def _take_answer(self, ending: Ending) -> None:
        show_text(self.error, ending.message)
        if ending.error or ending.stopped:
            self._show(NextMove("", ""))
        else:
            self._show(ending.value)
            announce(self, f"{ending.value.sentence} {ending.value.detail}")

    def _show(self, answer: NextMove) -> None:
        self.play = answer.play
        self.sentence.setText(answer.sentence)
        self.detail.setText(answer.detail)
        self.proven.setText("" if is_in_low_window(self) else answer.proven)
        if answer.play:
            self.nights.present(nights_of(answer.play), is_low=is_in_low_window(self))
        self.nights.setVisible(answer.play is not None)
        for control in (self.watch_button, self.practise_button, self.point):
            control.setEnabled(answer.play is not None)
        self._show_bets()

    def _show_bets(self) -> None:
        assert self.plan
        move = self.play.first if self.play else None
        self.felt.show_move(self.plan.aim.rules, move, self.point.currentData() if move else None)
