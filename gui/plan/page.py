"""The Plan page answers a player who says, "I have this much, and want to leave with that"."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.planning.advice import Advice
from core.planning.aim import Aim, aim_of, parse_goal, parse_most
from core.planning.best.plan import Plan
from core.planning.best.solver import with_boldest
from core.planning.line_play.play import Play
from core.planning.playing.system import system_for, system_for_rule
from core.sessions.playback import Playback, play_back_session
from core.sessions.setup import PACE, PARSERS, Setup
from core.strategy.system import System
from core.text.errors import InputError
from core.text.formatting import dollars, money
from core.work.process_pool import elsewhere
from gui.felt.dice_note import DiceNote
from gui.page import Page
from gui.plan.alternatives import Alternatives
from gui.plan.answer import Answer
from gui.plan.trip.view import TripView
from gui.plan.what_now import WhatNow
from gui.systems.playback import PlaybackView
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.commands import Command, offer
from gui.widgets.controls import back_button, button, combo, invitation, label
from gui.widgets.dialogs import confirm
from gui.widgets.field import Field, captioned
from gui.widgets.files import export
from gui.widgets.job_view import Job, JobView, any_step
from gui.widgets.layout import card, column, frame, row
from gui.widgets.report.exports import offer_exports
from gui.widgets.report.pocket_card import show_card
from gui.workspace import Workspace

_SIDES = (("Pass or don't", "either"), ("Pass only", "pass"), ("Don't only", "dont"))


def _parse_goal_or_blank(text: str) -> int | None:
    """Read the goal, which a player who names a length of time may leave out."""
    return parse_goal(text) if text.strip() else None


def _twice(bankroll: int) -> str:
    """Write the first goal as it would be typed."""
    return money(2 * bankroll).lstrip("$")


class _Watched(NamedTuple):
    """A way of playing that is being watched, and the view to go back to."""

    system: System
    setup: Setup
    came_from: QWidget


class PlanPage(Page, JobView):
    """Asks for a goal or a length of time, and shows a rule to play by."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self.plan: Plan
        self._watched: _Watched
        self._session = 0  # the number of the last session that was watched
        self.trip_button = button("Plan a trip ›", self._open_trip, "link")
        self.uses = {
            "Watch": button("Watch", self._watch_rule),
            "Compare": button("Compare", self._compare),
            "Practise": button("Practise", self._practise_rule),
            "Pocket card": button("Pocket card", self._show_card),
        }
        self.what_now_button = button("What now? ›", self._open_what_now)
        self.what_now_button.setToolTip("The best play's bet for the money and the time that you have left.")
        self.alternatives_button = button("Other goals and systems ›", self._open_alternatives, "link")
        self.answer = Answer(self.uses.values(), (self.what_now_button, self.alternatives_button))
        self.alternatives = Alternatives(back_button("The rule", self.show_form))
        self._offer_exports(self.answer)
        self._offer_exports(self.alternatives, self.alternatives.chart)
        self.adopt(self.alternatives)
        self._below = QStackedWidget()
        self._below.addWidget(
            invitation(
                "What should I do with my money?",
                "Say what you want to leave with and, if you like, how long you want to play. "
                "Craps finds a rule for the line bets that you can remember, and tells you its chance "
                "exactly. No play beats the house.",
            )
        )
        self._below.addWidget(self.answer)
        self.dice_note = DiceNote(workspace, self._plan_again)
        self.form = frame(column(self._questions(), self.dice_note, (self._below, 1), spacing=5, margin=6))
        self.form.setFocusProxy(self.run_button)
        self.show_form()

    def _questions(self) -> QWidget:
        """Build the form, with each field as it was last typed."""
        self._doubled = _twice(self._workspace.bankroll)
        self.bankroll = button(money(self._workspace.bankroll), self._workspace.casino_asked.emit)
        self.bankroll.setAccessibleName("I have")
        self.bankroll.setToolTip("Your bankroll. Click to change it.")
        self._workspace.casino_changed.connect(self._follow_casino)
        # Each field has a label, a parser and a first value.
        fields: dict[str, tuple[str, Callable[[str], Any], str]] = {
            "hours": ("I want to play for", PARSERS["hours"], ""),
            "goal": ("and leave with, $", _parse_goal_or_blank, self._doubled),
            "most": ("Line bet cap, $", parse_most, ""),
        }
        self.fields = {
            name: Field(words, parse, self.error, self._settings.get(f"plan.{name}", first))
            for name, (words, parse, first) in fields.items()
        }
        self.fields["goal"].setToolTip("With hours to play, leave this blank if you only want to last.")
        self.fields["hours"].setPlaceholderText("any")
        self.fields["hours"].setToolTip(
            f"You bet on every game until the time is up, at {PACE} rolls an hour."
        )
        self.fields["most"].setPlaceholderText("no cap")
        self.fields["most"].setToolTip("Smaller bets make a longer evening, and a smaller chance.")
        for field in self.fields.values():
            zoomed(field.setMinimumWidth, 64)
            field.returnPressed.connect(self.run)
        self.side = combo("Side", _SIDES)
        self.run_button = self.make_run_button("Plan")
        return self._lay_out_form()

    def _lay_out_form(self) -> QWidget:
        """Set the form in one row, which reads as a sentence."""
        fields = self.fields
        hours = row((fields["hours"], 1), label("hours"), spacing=4)
        questions = (
            captioned(self.bankroll, "strong"),
            column(label(fields["hours"].accessibleName(), "strong"), hours, spacing=3),
            captioned(fields["goal"], "strong"),
            captioned(fields["most"]),
        )
        fields["hours"].setAccessibleName("I want to play for, hours")
        fields["goal"].setAccessibleName("I want to leave with, $")
        links = row(label("Side", "muted"), None, self.trip_button, spacing=0)
        buttons = column(links, row(self.side, self.run_button, spacing=6), spacing=0)
        return card(row(*((each, 1) for each in questions), buttons, spacing=9), self.error, margin=8)

    def job(self) -> Job:
        texts = {name: field.text() for name, field in self.fields.items()}
        for field in self.fields.values():
            field.value()
        if not texts["goal"].strip() and not texts["hours"].strip():
            raise InputError("Enter what you want to leave with, or how many hours you want to play.")
        hours = self.fields["hours"].value()
        casino, dice = self._workspace.casino, self._workspace.dice
        terms = dollars(self._workspace.bankroll), texts["goal"], self.side.currentData(), texts["most"]
        aim = aim_of(casino.rules, *terms, dice, hours=hours, casino=casino.name)
        for name, text in texts.items():
            self._settings.set(f"plan.{name}", text)
        if texts["goal"] == self._doubled:  # which follows the bankroll, at the next start too
            self._settings.set("plan.goal", None)
        return self._planning(aim)

    def _plan_again(self) -> None:
        """Plan for the same wish with the window's present dice, casino and bankroll."""
        old = self.plan.aim
        if not self._workspace.has_casino_of(old):  # the form's goal may have followed the bankroll
            self.run()
        else:
            self.start(self._planning(replace(old, dice=self._workspace.dice)))

    def _follow_casino(self) -> None:
        """Show the window's bankroll. A goal of doubling the money stays one."""
        bankroll = self._workspace.bankroll
        self.bankroll.setText(money(bankroll))
        doubled = _twice(bankroll)
        if self.fields["goal"].text() == self._doubled:
            self.fields["goal"].setText(doubled)
        self._doubled = doubled

    def _planning(self, aim: Aim) -> Job:
        title = "Planning the evening" if aim.rolls else "Finding the best play"
        return Job(title, elsewhere(with_boldest, aim), lambda found: self._show_advice(Advice(*found)))

    def _show_advice(self, advice: Advice) -> QWidget:
        # Out of view until it is whole, so that an error cannot leave parts of two plans on show.
        self._below.setCurrentIndex(0)
        plan = self.plan = advice.plan
        self._rule_system = system_for_rule(plan.rule)
        self.answer.present(advice)
        self.alternatives.present(advice)
        self.dice_note.show_for_terms(plan.aim)
        self._below.setCurrentWidget(self.answer)
        logging.info("Planned %s", plan.aim)
        return self.form

    def _offer_exports(self, view: QWidget, *charts: Chart) -> None:
        offer(view, Command.EXPORT_CSV, self._export_csv)  # offered first, so it takes the usual one's place
        offer_exports(view, "craps-plan", self.alternatives.report, lambda: charts)

    def _export_csv(self) -> None:
        """Save every move. An evening can have so many that listing them here would freeze the window."""
        advice, view = self.alternatives.advice, self.current or self.form

        def save(content: bytes) -> QWidget:
            export(self, "craps-plan", {"csv": lambda: content})
            return view

        if advice.has_many_moves:
            self.start(Job("Listing every move", elsewhere(Advice.as_csv, advice), save, progress=None))
        else:
            save(advice.as_csv())

    def _show_card(self) -> None:
        show_card(self, self.plan.rule.card(self.plan.best.chance), "craps-card")

    def _compare(self) -> None:
        self._workspace.comparison_asked.emit(self._rule_system, self.plan.aim.judged_setup)

    def _practise_rule(self) -> None:
        self._practise(self._rule_system, self.plan.aim.setup)

    def _practise(self, system: System, setup: Setup) -> None:
        """Go to the table, which is the window's casino. A plan for other terms would teach wrong bets."""
        if self._workspace.has_casino_of(self.plan.aim):
            self._workspace.practice_asked.emit(system, setup)
        else:
            confirm(
                self, f"{self.dice_note.words.text()} Plan again to practise there.", "Plan again", self.run
            )

    def _watch_rule(self) -> None:
        self._watched = _Watched(self._rule_system, self.plan.aim.setup, self.form)
        self._watch_a_session()

    def _open_alternatives(self) -> None:
        self.turn_to(self.alternatives)

    @cached_property
    def what_now(self) -> WhatNow:
        """The best play's bet for any money and time. It is built when first wanted."""
        view = WhatNow(back_button("The rule", self.show_form))
        view.watch_asked.connect(self._watch_best)
        view.practice_asked.connect(self._practise_best)
        return view

    def _open_what_now(self) -> None:
        self.turn_to(self.what_now)
        if self.what_now.plan is not self.plan:  # or what was typed is kept
            self.what_now.present(self.plan)

    def _practise_best(self, play: Play) -> None:
        self._practise(system_for(play), play.aim.setup)

    def _watch_best(self, play: Play) -> None:
        self._watched = _Watched(system_for(play), play.aim.setup, self.what_now)
        self._watch_a_session()

    @cached_property
    def watch(self) -> PlaybackView:
        """One session, step by step. It is built when first wanted."""
        view = PlaybackView(button("Another evening", self._watch_a_session))
        view.left.connect(self._stop_watching)
        return view

    def _stop_watching(self) -> None:
        self.turn_to(self._watched.came_from)

    def _watch_a_session(self) -> None:
        """Play one more session, and show it roll by roll."""
        self._session += 1
        steps = play_back_session(self._watched.system, self._watched.setup, self._session)
        self.start(
            Job("Playing the session", steps, self._show_session, progress=None, worth_showing=any_step)
        )

    def _show_session(self, playback: Playback) -> QWidget:
        self.watch.present(playback, f"{playback.system.name}: session {self._session:,}")
        return self.watch

    @cached_property
    def trip(self) -> TripView:
        """The planner of several visits from one purse. It is built when first wanted."""
        return TripView(self._workspace, back_button("Plan", self.show_form))

    def _open_trip(self) -> None:
        if self._below.currentWidget() is self.answer and self._workspace.has_casino_of(self.plan.aim):
            self.trip.offer(self._rule_system, self.plan.aim.setup)
        self.turn_to(self.trip)
