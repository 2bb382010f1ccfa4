"""The view that asks how to read a log whose reading is not proved.

The log fills the page, beside the proposed ways to read it. The proposal under the mouse or the keyboard
lights up what it would take. If none is right the user points at the rolls, which makes new proposals.
Nothing is read until the user picks one, not even by the recipe that they chose last time.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.rolls.offers import is_same_reading, is_short, open_again, try_clicks, try_recipe
from core.rolls.reader.questions import Proposal, Question, Shown
from core.rolls.reader.recipe import Recipe
from core.store.kinds.recipes import Recipes
from core.work.jobs import at_once
from core.work.process_pool import elsewhere
from gui.rolls.asking.file import FileBox, Place
from gui.theme import zoomed
from gui.widgets.announce import announce
from gui.widgets.controls import back_button, button, label, restyle, shortened, show_text
from gui.widgets.layout import MARGIN, card, column, row, scrolled
from gui.widgets.proposals import ProposalList
from gui.worker import Ending, LatestJob
from gui.workspace import Workspace

_HOW_TO_POINT = "Click a roll in the log, or both of its dice, to light up all like it."
_ANOTHER_WAY = "Choose another way to read this log, or point at its rolls."
Group = tuple[str, Sequence[Proposal]]  # a caption, and the proposals under it


class AskingView(QWidget):
    """Sends `chosen` with the recipe that the user picks, or `left` if they go back."""

    chosen = Signal(object)
    left = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._recipes = Recipes(workspace.home)
        self._source: Path | str = ""
        self._shown: Shown | None = None
        self._sheet: str | None = None  # of the lines that are on show
        self._offered: list[Group] = []  # all proposals but those that come from pointing
        self.lit: Proposal | None = None
        self._opening = LatestJob(self)
        self._opening.ended.connect(self._opened)
        self._recalling = LatestJob(self)
        self._recalling.ended.connect(self._recalled)
        self._pointing = LatestJob(self)
        self._pointing.ended.connect(self._pointed)
        self._build()

    def _build(self) -> None:
        self.back_button = back_button("Your rolls", self._leave)
        self._name = label("", "muted")
        self._hint = label("", "muted", wrap=True)
        self.file = FileBox()
        self.file.pointed.connect(self._point_at)
        self.status = label("", "strong", wrap=True)
        self.clear_button = button("Clear my clicks", self._clear_clicks, "link")
        self.use_button = button("Use these rolls", self._use_lit, "primary")
        self.cause = label("", wrap=True)
        self._waiting = label("", "muted", wrap=True)
        self.proposals: ProposalList[Proposal] = ProposalList()
        self.proposals.considered.connect(self._consider)
        self.proposals.picked.connect(self._pick)
        ways = column(self.cause, self._waiting, self.proposals, None, spacing=10)
        self._ways = scrolled(ways, "Ways to read the log")
        question = card(self._ways)
        zoomed(question.setFixedWidth, 300)
        top = row(self.back_button, label("Which are the rolls?", "title"), self._name, None, spacing=14)
        foot = row((self.status, 1), self.clear_button, self.use_button)
        log = card(self._hint, (self.file, 1), foot, spacing=8)
        self.setLayout(column(top, (row(question, (log, 1), spacing=MARGIN), 1), margin=MARGIN))
        self.setFocusProxy(self.file)

    def ask(self, source: Path | str, base: Recipe, question: Question | None) -> None:
        """Show a log and its question. With no question, `base` read it, and the user wants another way."""
        self._cancel_work()
        self._source = source
        self._sheet = base.sheet
        self._shown = None
        self._name.setText(shortened(source.name, 48) if isinstance(source, Path) else "Typed or pasted")
        self.cause.setText(question.cause if question else _ANOTHER_WAY)
        self._hint.setText(_HOW_TO_POINT)
        self.file.show_lines([])
        self._offered = []
        self._clear_clicks()
        if question:
            self._offered = [("Choose a way to read it", question.proposals)]
            self._present(question.shown)
        else:
            show_text(self._waiting, "Opening the log…")
            self._start(self._opening, open_again, base)

    def _start(self, job: LatestJob, function: Callable[..., object], *arguments: object) -> None:
        """Call a function with the log and these arguments, in another process unless the log is short."""
        run = at_once if is_short(self._source) else elsewhere
        job.start(run(function, self._source, *arguments))

    def _cancel_work(self) -> None:
        for job in (self._opening, self._recalling, self._pointing):
            job.cancel()

    def _opened(self, ending: Ending) -> None:
        self._waiting.hide()
        if ending.error:
            self._say(ending.message, "error")
        elif not ending.stopped:
            shown, present, others = ending.value
            self._offered = [("As it is read now", [present] if present else []), ("Other ways", others)]
            self._present(shown)

    def _present(self, shown: Shown) -> None:
        """Show the log. Its proposals wait for any remembered recipe, so that none moves under the mouse."""
        self._shown = shown
        self.file.show_lines(shown.lines)
        remembered = self._recipes.recall(shown.shape)
        if remembered is None:
            self._offer_first(None)
            return
        for _, proposals in self._offered:
            for proposal in proposals:
                if proposal.recipe == remembered:
                    self._offer_first(proposal)
                    return
        show_text(self._waiting, "Trying the way that you chose last time…")
        self._start(self._recalling, try_recipe, remembered)

    def _recalled(self, ending: Ending) -> None:
        self._offer_first(None if ending.error or ending.stopped else ending.value)

    def _offer_first(self, remembered: Proposal | None) -> None:
        """Offer the proposals, under the remembered one if there is one that fits this log."""
        self._waiting.hide()
        if remembered:
            groups: list[Group] = [("As you chose for the last log like this", [remembered])]
            for caption, proposals in self._offered:
                others = [each for each in proposals if not is_same_reading(each, remembered)]
                groups.append((caption, others))
            self._offered = groups
        if any(proposals for _, proposals in self._offered):
            self._hint.setText(f"None of these? {_HOW_TO_POINT}")
        if self.file.ringed:
            return  # the user has begun to point, and must not be interrupted
        self._offer([])
        if self.proposals.buttons:
            self.setFocusProxy(self.proposals.buttons[0])
            if self.file.hasFocus():
                self.setFocus()

    def _offer(self, pointed: list[Proposal]) -> None:
        """List these proposals above the others, and light up the first of all."""
        self.setFocusProxy(self.file)
        if self.proposals.isAncestorOf(self.focusWidget()):
            self.file.setFocus()  # or else the focus would pass through each button as it goes
        self.proposals.offer([("From your clicks", pointed), *self._offered])
        self._ways.verticalScrollBar().setValue(0)
        if pointed:
            self._light(pointed[0])
        elif self.proposals.proposals and not self.file.ringed:
            self._consider(self.proposals.proposals[0])
        else:
            self._light(None)

    def _consider(self, proposal: Proposal) -> None:
        self._light(proposal)
        self.file.scroll_to_light()
        if self.proposals.isAncestorOf(self.focusWidget()) and not self.proposals.underMouse():
            self._ways.ensureWidgetVisible(self.focusWidget(), 0, 0)

    def _light(self, proposal: Proposal | None) -> None:
        """Light up what a proposal would take, and say how many rolls that is. None puts the light out."""
        self.lit = proposal
        self.proposals.mark(proposal)
        self.use_button.setEnabled(proposal is not None)
        if proposal is None:
            self.file.light(())
            self._say("")
            return
        # A proposal may be for another sheet than the one on show.
        self._sheet = proposal.recipe.sheet
        self.file.show_lines([line.text for line in proposal.preview])
        self.file.light(proposal.preview)
        self.clear_button.setVisible(bool(self.file.ringed))
        self._say(proposal.outcome)

    def _say(self, words: str, role: str = "strong") -> None:
        self.status.setText(words)
        restyle(self.status, "role", role)

    def _point_at(self, place: Place) -> None:
        """Pair this value with the last that was pointed at, or take it back if it is pointed at already."""
        if place in self.file.ringed:
            places = [each for each in self.file.ringed if each != place]
        else:
            places = [*self.file.ringed[-1:], place]
        if not places:
            self._clear_clicks()
            return
        self.file.ring(places)
        self.clear_button.show()
        self._offer([])
        self._say("Looking for all that are like it…", "muted")
        clicks = [(each.line, each.start) for each in places]
        self._start(self._pointing, try_clicks, clicks, Recipe(sheet=self._sheet))

    def _pointed(self, ending: Ending) -> None:
        if ending.error:
            self._light(None)
            self._say(ending.message, "error")
        elif not ending.stopped:
            clicks_used, proposals = ending.value
            self.file.ring(self.file.ringed[-clicks_used:])
            self._offer(proposals)
        announce(self, self.status.text())

    def _clear_clicks(self) -> None:
        self._pointing.cancel()
        self.file.ring(())
        if self.clear_button.hasFocus():
            self.file.setFocus()
        self.clear_button.hide()
        self._offer([])

    def _use_lit(self) -> None:
        if self.lit:
            self._pick(self.lit)

    def _pick(self, proposal: Proposal) -> None:
        self._cancel_work()
        self.proposals.mark(proposal)
        if self._shown:
            self._recipes.remember(self._shown.shape, proposal.recipe)
        self.chosen.emit(proposal.recipe)

    def _leave(self) -> None:
        self._cancel_work()
        self.left.emit()
