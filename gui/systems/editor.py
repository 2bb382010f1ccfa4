"""The editor is where a user writes a betting system, and sees its errors while typing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QTextBrowser, QWidget

from core.sessions.lint import Remark, review
from core.store.systems import Draft, SavedDraft, Shelf
from core.strategy.errors import ScriptError
from core.strategy.reading.passages import Edit
from core.strategy.system import SUFFIX, system_of
from core.strategy.writing.editor_support import NEW_SYSTEM, mends_for
from core.table.house_rules import HouseRules
from core.table.seat import Seat
from core.text.errors import InputError
from gui.systems.builder import Builder
from gui.systems.editor_text import SystemText
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import back_button, button, label, restyle, shortened, show_text
from gui.widgets.dialogs import confirm, pop_up
from gui.widgets.drops import take_files
from gui.widgets.files import choose_file, export
from gui.widgets.layout import MARGIN, card, column, row
from gui.worker import Ending, LatestJob
from resources import FOLDER

_PAUSE_MS = 200  # the text is checked once typing has paused for this long
_MOST_REMARKS = 4
_MOST_MENDS = 2


class Editor(QWidget):
    """Edits one system, and keeps every change as a draft until it is saved.

    `rules` returns the house rules under which the text is tried for warnings, and `unit` the cents in
    a unit. A mend is a rewording that would cure the error, offered on a button.
    """

    left = Signal()
    saved = Signal(str)  # the file's name

    def __init__(
        self,
        shelf: Shelf,
        store: SavedDraft,
        rules: Callable[[], HouseRules],
        unit: Callable[[], int | None] = lambda: None,
    ) -> None:
        super().__init__()
        self._shelf = shelf
        self._store = store
        self._rules = rules
        self._unit = unit
        take_files(self, self.open_file)
        self._review = LatestJob(self)
        self._review.ended.connect(self._show_review)
        self._mends: Sequence[Edit] = ()
        self.back_button = back_button("Systems", self.left.emit)
        self.state = label("", "muted")
        self.new_button = button("New", lambda: self.edit(Draft(NEW_SYSTEM, "", NEW_SYSTEM)))
        self.build_button = button("Build one", self.build)
        self.open_button = button("Open a file", self.choose)
        self.export_button = button("Save to a file", self._export, command=Command.SAVE_AS)
        self.save_button = button("Save and use", self._save, "primary", command=Command.SAVE)
        self.text = SystemText()
        self.text.setPlainText(store.draft.text)
        self.text.textChanged.connect(self._keep_draft)
        self.text.refused.connect(self._show_verdict)
        self.verdict = label(wrap=True)
        self.remarks = label("", "caution", wrap=True)
        self.mend_buttons = [button("", partial(self._mend, choice)) for choice in range(_MOST_MENDS)]
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self._lay_out()
        self.setFocusProxy(self.text)
        self._check()

    def _lay_out(self) -> None:
        guide = QTextBrowser()
        guide.setAccessibleName("Reference")
        guide.setMarkdown((FOLDER / "language.md").read_text("utf-8"))
        reference = card(guide, margin=8)
        zoomed(reference.setMinimumWidth, 330)
        buttons = self.new_button, self.build_button, self.open_button, self.export_button, self.save_button
        top = row(self.back_button, label("Your own system", "heading"), self.state, None, *buttons)
        body = row(
            (column((self.text, 1), self.remarks, self.verdict, row(*self.mend_buttons, None)), 5),
            (reference, 2),
            spacing=MARGIN,
        )
        self.setLayout(column(top, (body, 1), margin=MARGIN))

    def edit(self, draft: Draft, builder: Builder | None = None) -> None:
        """Start editing this draft, asking first if unsaved changes would be lost.

        A `builder` that wrote it closes only then, so that Cancel loses neither text.
        """

        def begin() -> None:
            if builder:
                builder.accept()
            self._store.keep(draft)
            self.text.setPlainText(draft.text)
            self._check()

        if self._store.draft.unsaved:
            question = "The system in the editor has changes that are not saved."
            confirm(builder or self, question, "Discard them", begin)
        else:
            begin()

    def build(self, seat: Seat | None = None) -> None:
        """Open the builder, with the bets of a `seat` if there is one."""
        builder = Builder(self, self._rules(), self._unit())
        builder.edit_asked.connect(lambda text: self.edit(Draft(text), builder))
        builder.save_asked.connect(partial(self._save_built, builder))
        if seat:
            builder.start_from(seat)
        pop_up(builder)

    def _save_built(self, builder: Builder, text: str) -> None:
        """Save what the builder wrote among the user's systems, and leave the draft as it is."""
        try:
            saved = self._shelf.save(Draft(text))
        except InputError as error:
            show_text(builder.error, f"Not saved. {error}")
        else:
            builder.accept()
            self.saved.emit(saved.file)

    def choose(self) -> None:
        """Ask for a file to edit."""
        choose_file(self, "Open a system", f"Betting systems (*{SUFFIX} *.txt)", self.open_file)

    def open_file(self, path: Path) -> None:
        """Edit a file, or say why not."""
        try:
            self.edit(self._shelf.draft_of(path))
        except InputError as error:
            self._show_verdict(str(error))

    def _keep_draft(self) -> None:
        # Unlike toPlainText, this leaves a no-break space as it is.
        text = self.text.document().toRawText().replace("\u2029", "\n")
        if text != self._store.draft.text:
            self._store.keep(replace(self._store.draft, text=text))
            self._offer_mends(())
            self._pause.start()

    def _show_verdict(self, problem: str) -> None:
        self.verdict.setText(f"✗ {problem}" if problem else "✓ No errors.")
        restyle(self.verdict, "tone", "loss" if problem else "gain")

    def _check(self) -> None:
        """Show the draft's error and its mends. If it has no error, start looking for warnings."""
        self._pause.stop()
        draft = self._store.draft
        error = None
        try:
            system_of(draft.text, "")
        except ScriptError as found:
            error = found
        self._show_verdict(str(error or ""))
        self.text.mark(error)
        self._offer_mends(mends_for(draft.text, error) if error else ())
        self.state.setText("kept as a draft" if draft.unsaved else "")
        self._show_remarks([])
        self._review.cancel()
        if not error:
            self._review.start(review(draft.text, self._rules()))

    def _show_review(self, ending: Ending) -> None:
        if ending.error:
            show_text(self.remarks, ending.message)
        elif not ending.stopped:
            self._show_remarks(ending.value)

    def _show_remarks(self, remarks: Sequence[Remark]) -> None:
        lines = [f"Line {remark.line}: {remark.words}" for remark in remarks[:_MOST_REMARKS]]
        show_text(self.remarks, "\n".join(lines))

    def _offer_mends(self, mends: Sequence[Edit]) -> None:
        self._mends = mends
        for mend_button in self.mend_buttons:
            mend_button.setVisible(bool(mends))
        for mend_button, mend in zip(self.mend_buttons, mends, strict=False):
            # A button takes a single & for the mark of a shortcut.
            mend_button.setText(shortened(mend.words, 34).replace("&", "&&"))

    def _mend(self, choice: int) -> None:
        self.text.make_edit(self._mends[choice])
        self.text.setFocus()
        self._check()

    def _save(self) -> None:
        """Save the draft among the user's systems, or say why it cannot be saved."""
        self._check()
        try:
            self._store.keep(self._shelf.save(self._store.draft))
        except InputError as error:
            self._show_verdict(f"Not saved. {error}")
        else:
            self._check()
            self.saved.emit(self._store.draft.file)

    def _export(self) -> None:
        stem = Path(self._store.draft.file).stem or "my-system"
        export(self, stem, {SUFFIX.lstrip("."): lambda: self._store.draft.text.encode(errors="replace")})
