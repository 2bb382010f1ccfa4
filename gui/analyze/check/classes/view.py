"""Mark a class that is pasted, dropped, opened or saved, and lead from its marks to what they rest on."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.checking.classes.marking import marking, open_class
from core.checking.classes.marks import ClassMarks, Source
from core.checking.classes.printouts.hand_ins import Printouts
from core.checking.classes.sheet.files import open_text
from core.checking.classes.sheet.question import SheetQuestion
from core.checking.classes.sheet.read import question_about
from core.checking.classes.sheet.source import SheetSource
from core.checking.referee.key import Settled, settled_as_json, settled_of_json
from core.game.game_rules import GameRules
from core.store.kinds.classes import CorrectedKeys, Keys, SavedClass, SavedClasses, unused_keys, with_keys
from core.text.errors import InputError
from core.work.jobs import at_once
from gui.analyze.check.classes.answer import ClassAnswer
from gui.analyze.check.classes.asking.view import ColumnsView
from gui.analyze.check.classes.form import ClassForm
from gui.analyze.check.classes.student import StudentView
from gui.widgets.dialogs import TextPrompt, confirm, pop_up
from gui.widgets.drops import take_files
from gui.widgets.job_view import Job, JobView
from gui.worker import Ending, LatestJob
from gui.workspace import Workspace

_HIDE_NAMES = "class.hide_names"  # a setting
_PASTED = "Pasted class"
_SHEET_HAS_NAMES = "To choose the columns you need to see the sheet, with the students' names."
_CAUSE_HIDDEN = "That cannot be marked. The cause may name a student: untick Hide names to read it."


class _Asked(NamedTuple):
    """A class to be marked. `read` is slow, and is called off the window's thread."""

    read: Callable[[], Source]
    name: str
    game: GameRules


class _Marked(NamedTuple):
    result: ClassMarks
    saved: SavedClass


def _read_and_mark(asked: _Asked, known: Sequence[SavedClass], keys: Keys) -> Generator[float, None, _Marked]:
    """Mark a class, with the name, columns and keys that it was given if it has been marked before."""
    source = asked.read()
    yield 0
    saved = SavedClass.of(source, asked.game, asked.name)
    if before := next(filter(saved.is_same_class, known), None):
        saved = replace(before, columns=saved.columns or before.columns)
    source = with_keys(source, keys) if isinstance(source, Printouts) else source.with_columns(saved.columns)
    return _Marked((yield from marking(source, asked.game)), saved)


class ClassView(JobView):
    """Turns between the form, the marks, a sheet's columns and a student's printout.

    Each class is saved as soon as it is marked, so opening another loses nothing.
    """

    form: ClassForm

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._classes, self._keys = SavedClasses(workspace.home), CorrectedKeys(workspace.home)
        self._asked: _Asked  # the class that is on show, or being marked
        self._saved: SavedClass
        self._complaint = ""
        self._printout = ""  # the text that the student's view has
        self._is_key_changed = False
        self.form = ClassForm(
            self.make_run_button("Mark the class"), self.error, self._classes, self.open_file
        )
        self.form.saved.opened.connect(self._open_saved)
        self.form.saved.deleted.connect(self._find_unused_keys)
        self._finding_unused = LatestJob(self)
        self._finding_unused.ended.connect(self._forget_keys)
        self.answer = ClassAnswer()
        self.answer.another_button.clicked.connect(self._ask_for_another)
        self.answer.name_button.clicked.connect(self._ask_for_name)
        self.answer.columns_button.clicked.connect(self._change_columns)
        self.answer.printout_asked.connect(self._open_printout)
        self.student = StudentView(workspace)
        self.student.back_button.clicked.connect(self._leave_printout)
        self.student.printout.key_corrected.connect(self._remember_key)
        self.columns = ColumnsView()
        self.columns.chosen.connect(self._use_columns)
        self.columns.left.connect(lambda: self.turn_to(self._before_columns))
        self._before_columns: QWidget = self.form
        for view in (self.answer, self.student, self.columns):
            self.adopt(view)
        for box in (self.form.hide_names, self.answer.hide_names):
            box.setChecked(workspace.settings.get(_HIDE_NAMES, False))
            box.clicked.connect(self._hide_names)
        self.show_form()
        take_files(self, self.open_file)
        workspace.game_changed.connect(self._follow_game)

    def job(self) -> Job:
        return self._marking(_Asked(partial(open_text, self.form.box.toPlainText()), _PASTED, self._game))

    @property
    def _game(self) -> GameRules:
        return self._workspace.game

    def open_file(self, path: Path) -> None:
        """Mark the class in a sheet, a folder or a zip."""
        self._open(_Asked(partial(open_class, path), path.name or str(path), self._game))

    def _open_saved(self, saved: SavedClass) -> None:
        self._open(_Asked(saved.unpacked, saved.name, saved.game))

    def _open(self, asked: _Asked) -> None:
        self.form.empty_box()  # or, if this class is refused, Mark would mark the one in the box
        self.start(self._marking(asked))

    def _marking(self, asked: _Asked, chosen: int = 0) -> Job:
        self._asked = asked
        steps = _read_and_mark(asked, self._classes.entries, self._keys.recall())
        return Job("Marking the class", steps, partial(self._present, chosen))

    def _present(self, chosen: int, marked: _Marked) -> QWidget:
        result, self._saved = marked
        self._asked = _Asked(lambda: result.source, self._saved.name, result.game)
        self._is_key_changed = False
        self._classes.keep(self._saved)
        self.answer.present(result, chosen)
        self.answer.tabs.setCurrentIndex(0)
        self.answer.show_name(self._saved.name)
        return self.answer

    def give_up(self, error: Exception) -> None:
        if isinstance(error, SheetQuestion):
            self._go_on_to(self._ask(self.form, error))
            return
        super().give_up(error)
        if isinstance(error, InputError):
            self._complaint = str(error)
            self._show_complaint()

    def complain(self, message: str) -> None:
        self._complaint = ""
        super().complain(message)

    def _show_complaint(self) -> None:
        if self._complaint:
            super().complain(_CAUSE_HIDDEN if self._are_names_hidden else self._complaint)

    def _follow_game(self) -> None:
        """Mark the same class again, against the window's new game."""
        if self.current is not self.form:
            self.start(self._marking(self._asked._replace(game=self._game)))

    @property
    def _are_names_hidden(self) -> bool:
        return self.form.hide_names.isChecked()

    def _hide_names(self, hidden: bool) -> None:
        self._workspace.settings.set(_HIDE_NAMES, hidden)
        for box in (self.form.hide_names, self.answer.hide_names):
            box.setChecked(hidden)
        self._show_complaint()
        if self.current is self.answer:
            self.answer.present(self.answer.result, self.answer.marks.chosen)
            self.answer.show_name(self._saved.name)

    def _ask_for_another(self) -> None:
        if self._are_names_hidden:
            self.form.empty_box()
        self.show_form()

    def _ask_for_name(self) -> None:
        name = "" if self._are_names_hidden else self._saved.name
        pop_up(TextPrompt(self, "Name the class", "Save it as", name, self._rename))

    def _rename(self, typed: str) -> None:
        self._saved = self._classes.rename(self._saved, typed)
        self._asked = self._asked._replace(name=self._saved.name)
        self.answer.show_name(self._saved.name)

    def _change_columns(self) -> None:
        sheet = self.answer.result.source
        assert isinstance(sheet, SheetSource)
        steps = at_once(question_about, sheet)
        self.start(Job("Reading the sheet", steps, partial(self._ask, self.answer), progress=None))

    def _ask(self, before: QWidget, question: SheetQuestion) -> QWidget:
        """Return the view to turn to for a question about the columns, which leads back to `before`."""
        self._before_columns = before
        self.columns.ask(question)
        if not self._are_names_hidden:
            return self.columns
        confirm(self, _SHEET_HAS_NAMES, "Show the sheet", partial(self.turn_to, self.columns))
        return before

    def _use_columns(self, sheet: SheetSource) -> None:
        self.start(self._marking(self._asked._replace(read=lambda: sheet)))

    def _open_printout(self, place: int) -> None:
        marks = self.answer.shown
        mark, printouts = marks.marks[place], marks.source
        assert isinstance(printouts, Printouts)
        self._printout = printouts.texts[mark.path]
        self.student.name(mark.name, "" if self._are_names_hidden else mark.path)
        settled = settled_of_json(printouts.keys.get(mark.path, {}))
        self.student.printout.show_printout(self._printout, settled, marks.game)
        self.turn_to(self.student)

    def _remember_key(self, settled: Settled) -> None:
        self._keys.remember(self._printout, settled_as_json(settled))
        self._is_key_changed = True

    def _find_unused_keys(self) -> None:
        with suppress(OSError):  # a class that cannot be read just now may use any key
            self._finding_unused.start(at_once(unused_keys, self._keys.recall(), self._classes.every_entry()))

    def _forget_keys(self, ending: Ending) -> None:
        if not (ending.error or ending.stopped):
            self._keys.forget(ending.value)

    def _leave_printout(self) -> None:
        if self._is_key_changed:
            self.start(self._marking(self._asked, self.answer.marks.chosen))
        else:
            self.turn_to(self.answer)

    def event(self, event: QEvent) -> bool:
        """Take Esc from the page's Back button while there is a step to go back here."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            inner = self.current
            if inner is self.student or inner is self.columns:
                if event.type() == QEvent.Type.KeyPress:
                    inner.back_button.click()
                event.accept()
                return True
        return super().event(event)
