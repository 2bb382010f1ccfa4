"""The Plan page answers a player who says, "I have this much, and want to leave with that"."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from core.planning.best.goal.system import system_for
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.planning.aim import Aim, aim_of, parse_goal, parse_most
from core.planning.best.evening.plan import Evening
from core.planning.best.evening.solver import best_evening
from core.planning.best.goal.plan import Plan
from core.planning.best.goal.solver import with_boldest
from core.planning.pocket_rule.rule import PocketRule, pocket_rule
from core.sessions.playback import Playback, play_back_session
from core.sessions.setup import PACE, PARSERS
from core.table.house_rules import HOUSE_RULES
from core.text.errors import InputError
from core.text.parsing import parse_money
from core.work.process_pool import elsewhere
from gui.felt.dice_note import DiceNote
from gui.felt.house_rules import HouseRulesButton
from gui.page import Page
from gui.plan.answer import Answer
from gui.plan.pocket_card import CardDialog
from gui.plan.search.form import SearchView
from gui.plan.trip.view import TripView
from gui.systems.playback import PlaybackView
from gui.theme import zoomed
from gui.widgets.controls import back_button, button, combo, invitation, label
from gui.widgets.dialogs import pop_up
from gui.widgets.field import Field, captioned
from gui.widgets.job_view import Job, JobView, any_step
from gui.widgets.layout import card, column, frame, row
from gui.workspace import Workspace

_SIDES = (("Pass or don't", "either"), ("Pass only", "pass"), ("Don't only", "dont"))


def _parse_goal_or_blank(text: str) -> int | None:
    """Read the goal, which a player who names a length of time may leave out."""
    return parse_goal(text) if text.strip() else None


class PlanPage(Page, JobView):
    """Asks for a bankroll, and a goal or a length of time, and shows the best play."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self._session = 0  # the number of the last session that was watched
        self.search_button = button("Search systems ›", self._open_search, "link")
        self.trip_button = button("Plan a trip ›", self._open_trip, "link")
        uses = {
            "Watch": self._watch,
            "Compare": self._compare,
            "Practise": self._practise,
            "Pocket card": self._make_card,
        }
        self.uses = {words: button(words, action, "link") for words, action in uses.items()}
        self.answer = Answer(frame(row(*self.uses.values(), spacing=0)))
        self._below = QStackedWidget()
        self._below.addWidget(
            invitation(
                "What should I do with my money?",
                "Say what you have, what you want to leave with and, if you like, how long you want to play. "
                "Craps finds the line bets that give the best chance of it, and tells you that chance "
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
        self.house = HouseRulesButton(self._settings, "plan")
        # Each field has a label, a parser and a first value.
        fields: dict[str, tuple[str, Callable[[str], Any], str]] = {
            "bankroll": ("I have, $", partial(parse_money, what="bankroll"), "300"),
            "minimum": ("Table min, $", HOUSE_RULES["minimum"].parse, "15"),
            "hours": ("I want to play for", PARSERS["hours"], ""),
            "goal": ("and leave with, $", _parse_goal_or_blank, "600"),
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
        self.house.follow(self.fields["minimum"])
        self.side = combo("Side", _SIDES)
        self.run_button = self.make_run_button("Plan")
        return self._lay_out_form()

    def _lay_out_form(self) -> QWidget:
        """Set the form in one row, which reads as a sentence."""
        fields = self.fields
        hours = row((fields["hours"], 1), label("hours"), spacing=4)
        questions = (
            captioned(fields["bankroll"], "strong"),
            captioned(fields["minimum"], "strong"),
            column(label(fields["hours"].accessibleName(), "strong"), hours, spacing=3),
            captioned(fields["goal"], "strong"),
            captioned(fields["most"]),
        )
        fields["hours"].setAccessibleName("I want to play for, hours")
        fields["goal"].setAccessibleName("I want to leave with, $")
        links = row(label("Side", "muted"), None, self.trip_button, self.search_button, spacing=0)
        buttons = column(links, row(self.side, self.house, self.run_button, spacing=6), spacing=0)
        return card(row(*((each, 1) for each in questions), buttons, spacing=9), self.error, margin=8)

    def job(self) -> Job:
        texts = {name: field.text() for name, field in self.fields.items()}
        for field in self.fields.values():
            field.value()
        if not texts["goal"].strip() and not texts["hours"].strip():
            raise InputError("Enter what you want to leave with, or how many hours you want to play.")
        hours = self.fields["hours"].value()
        terms = texts["bankroll"], texts["goal"], self.side.currentData(), texts["most"]
        aim = aim_of(self.house.checked(), *terms, self._workspace.dice, hours=hours)
        for name, text in texts.items():
            self._settings.set(f"plan.{name}", text)
        return self._planning(aim)

    def _plan_again(self) -> None:
        """Plan for the same goal with the window's present dice."""
        self.start(self._planning(replace(self.answer.plan.aim, dice=self._workspace.dice)))

    def _planning(self, aim: Aim) -> Job:
        if aim.rolls:
            return Job("Planning the evening", elsewhere(best_evening, aim), self._show_plan)
        return Job(
            "Finding the best play", elsewhere(with_boldest, aim), lambda found: self._show_plan(*found)
        )

    def _show_plan(self, plan: Plan | Evening, cost_of_cap: str = "") -> QWidget:
        # Out of view until it is whole, so that an error cannot leave parts of two plans on show.
        self._below.setCurrentIndex(0)
        self.answer.present(plan, cost_of_cap)
        self.dice_note.show_for(plan.aim.dice)
        self._below.setCurrentWidget(self.answer)
        self._system = system_for(plan)
        self._setup = plan.aim.setup
        logging.info("Planned %s", plan.aim)
        return self.form

    def _make_card(self) -> None:
        self.start(
            Job("Finding a rule to remember", elsewhere(pocket_rule, self.answer.plan), self._show_card)
        )

    def _show_card(self, rule: PocketRule) -> QWidget:
        dialog = CardDialog(self, self.answer.plan, rule)
        dialog.list_familiar(self.answer.familiar_chances)
        self.answer.familiar_found.connect(dialog.list_familiar)
        pop_up(dialog)
        return self.form

    def _compare(self) -> None:
        self._workspace.comparison_asked.emit(self._system, self._setup)

    def _practise(self) -> None:
        self._workspace.practice_asked.emit(self._system, self._setup)

    @cached_property
    def watch(self) -> PlaybackView:
        """One session of the plan, step by step. It is built when first wanted."""
        view = PlaybackView(button("Another evening", self._watch))
        view.left.connect(self.show_form)
        return view

    def _watch(self) -> None:
        """Play one more session of the plan, and show it roll by roll."""
        self._session += 1
        steps = play_back_session(self._system, self._setup, self._session)
        self.start(
            Job("Playing the session", steps, self._show_session, progress=None, worth_showing=any_step)
        )

    def _show_session(self, playback: Playback) -> QWidget:
        self.watch.present(playback, f"{playback.system.name}: session {self._session:,}")
        return self.watch

    @cached_property
    def search(self) -> SearchView:
        """The search among betting systems. It is built when first wanted."""
        return SearchView(self._workspace, back_button("Best play", self.show_form))

    def _open_search(self) -> None:
        self.turn_to(self.search)

    @cached_property
    def trip(self) -> TripView:
        """The planner of several visits from one purse. It is built when first wanted."""
        return TripView(self._workspace, back_button("Best play", self.show_form))

    def _open_trip(self) -> None:
        if self._below.currentWidget() is self.answer:
            self.trip.offer(self._system, self._setup)
        self.turn_to(self.trip)
