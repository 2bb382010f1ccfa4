import logging
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QCloseEvent

from core.errors import InputError
from core.lab import report
from core.lab.comparison import Comparison
from core.lab.run import simulate
from core.lab.setup import Setup
from core.lab.watch import Story, watch
from core.store.files import Home
from core.store.settings import Settings
from core.store.systems import Draft, SavedDraft, Shelf
from core.strategy.system import System
from core.strategy.vocabulary import NEW_SYSTEM, copy_of
from core.typed import parse_count
from core.workers import elsewhere, parse_workers
from gui.strategies.editor import Editor
from gui.strategies.results import Results
from gui.widgets.basics import button, label, row, show_text
from gui.widgets.field import Field, error_label
from gui.widgets.runbar import RunBar
from gui.widgets.session import SessionForm
from gui.widgets.views import Views
from gui.widgets.watch import Watch
from gui.worker import Outcome

_SHORT_SESSION = 1_000  # rolls: a longer one is worked out in a process of its own


def _progress(comparison: Comparison) -> tuple[float, str]:
    asked = comparison.setup.sessions
    return comparison.done, f"About {int(comparison.done * asked):,} of {asked:,} sessions"


class StrategiesPage(Views):
    def __init__(self, home: Home, settings: Settings) -> None:
        super().__init__()
        self._shelf, self._draft = Shelf(home), SavedDraft(home)
        self._watched = 0
        self.results_button = button("Last results ›", lambda: self.turn_to(self.results))
        self.results_button.hide()
        words = label("Tick some systems and press Compare. They all meet the same dice.", "muted")
        top = row(label("Test betting systems", "title"), words, None, self.results_button, spacing=14)
        self.form = SessionForm(self._shelf, settings, "compare", top, "Compare", self._compare)
        self.write_button, self.copy_button = button("", self._write), button("", self._copy)
        picker = self.form.picker
        picker.list_buttons.addWidget(self.write_button)
        picker.detail_buttons.addStretch()
        picker.detail_buttons.addWidget(self.copy_button)
        picker.list.currentRowChanged.connect(self._name_buttons)
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self._then: Callable[[Outcome], None] = self._compared
        self._show_form()

    # The other views are built when first wanted.
    @cached_property
    def results(self) -> Results:
        results = Results()
        results.left.connect(self._show_form)
        results.watched.connect(self._watch_system)
        return results

    @cached_property
    def editor(self) -> Editor:
        editor = Editor(self._shelf, self._draft)
        editor.left.connect(self._show_form)
        editor.saved.connect(self._use)
        return editor

    @cached_property
    def watch(self) -> Watch:
        self.landmarks = {
            name: button(name, partial(self._watch_landmark, name)) for name in ("Worst", "Median", "Best")
        }
        self.watch_error = error_label()
        self.session = Field("Session number", self._parse_session, self.watch_error)
        self.session.setFixedWidth(96)
        self.session.returnPressed.connect(self._watch_numbered)
        view = Watch(
            self.watch_error,
            row(*self.landmarks.values(), label("or number", "muted"), self.session, spacing=6),
        )
        view.left.connect(lambda: self.turn_to(self.results))
        return view

    def _show_form(self) -> None:
        self._name_buttons()
        self.turn_to(self.form)

    def _name_buttons(self, *_: Any) -> None:
        self.write_button.setText(
            "Continue your draft" if self._draft.draft.unsaved else "Write or open your own"
        )
        self.copy_button.setText("Edit" if self.form.picker.entry.path else "Copy and edit")

    def _write(self) -> None:
        self.turn_to(self.editor)
        if not self._draft.draft.unsaved:
            self.editor.edit(Draft(NEW_SYSTEM, "", NEW_SYSTEM))

    def _copy(self) -> None:
        entry = self.form.picker.entry
        if entry.path:
            self.open_file(entry.path)
        elif entry.system:
            self.turn_to(self.editor)
            text = copy_of(entry.system.source)
            self.editor.edit(Draft(text, "", text))

    def open_file(self, path: Path) -> None:
        if not self.run_bar.running:
            self.turn_to(self.editor)
        self.editor.open_file(path)

    def _use(self, file: str) -> None:
        self.form.picker.reload(tick=file)
        self._show_form()

    def _end(self, outcome: Outcome) -> None:
        self._then(outcome)

    def _compare(self, systems: list[System], setup: Setup) -> None:
        self._then = self._compared
        self.run_bar.start("Playing the sessions", simulate(systems, setup, parse_workers(None)), _progress)
        self.turn_to(self.run_bar)

    def _compared(self, outcome: Outcome) -> None:
        if outcome.error or not outcome.value.sessions:
            self.form.complain(
                outcome.message if outcome.error else "Stopped before any sessions were finished."
            )
            self._show_form()
            return
        self.results.present(outcome.value)
        self.results_button.show()
        self.turn_to(self.results)
        logging.info("Compared %s", report.heading(outcome.value))

    def _watch_system(self, at: int) -> None:
        self._watched = at
        self._watch_landmark("Median")

    def _watch_landmark(self, name: str) -> None:
        self._watch_session(
            self.results.comparison.strategies[self._watched].landmarks()[name], f", the {name.lower()}"
        )

    def _parse_session(self, text: str) -> int:
        return parse_count(text, "session number", self.results.comparison.sessions)

    def _watch_numbered(self) -> None:
        try:
            self._watch_session(self.session.value(), "")
        except InputError:
            return

    def _watch_session(self, number: int, why: str) -> None:
        comparison = self.results.comparison
        task = comparison.strategies[self._watched].system, comparison.setup, number
        self._then = partial(self._watch, number, why)
        self.run_bar.start(
            "Playing the session",
            watch(*task) if comparison.setup.rolls <= _SHORT_SESSION else elsewhere(watch, *task),
        )
        self.turn_to(self.run_bar)

    def _watch(self, number: int, why: str, outcome: Outcome) -> None:
        if outcome.error:
            self.form.complain(outcome.message)
            self._show_form()
        elif outcome.stopped:
            self.turn_to(self.results)
        else:
            story: Story = outcome.value
            self.watch.present(story, f"{story.system.name}: session {number:,}{why}")
            self.session.setText(f"{number:,}")
            show_text(self.watch_error, "")
            self.turn_to(self.watch)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._draft.close()
