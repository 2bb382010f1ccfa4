"""The Real rolls page shows a log, what it says about the dice, and systems replayed on it."""

from functools import cached_property
from pathlib import Path

from core.rolls.reader.recipe import Recipe
from core.store.kinds.book import Book
from gui.page import Page
from gui.rolls.asking.view import AskingView
from gui.rolls.findings import Findings
from gui.rolls.reader import Reader
from gui.rolls.reading import Reading
from gui.rolls.replay import ReplayView
from gui.widgets.controls import back_button
from gui.widgets.layout import MARGIN, frame, row
from gui.workspace import Workspace


class RollsPage(Page):
    """The reader beside its findings, and the way from there to the replays."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._logs = workspace.logs
        book = Book(workspace.home)
        book.take_in_typed_rolls(workspace.settings)
        self.reader = Reader(book)
        self.reader.file_chosen.connect(self.open_file)
        self.reader.account.another_way.connect(self._ask)
        self.findings = Findings(self._choose_systems)
        self.reading = Reading(self.reader, self.findings, self._ask)
        self.front = frame(row(self.reader, (self.reading, 1), spacing=MARGIN, margin=MARGIN))
        self.front.setFocusProxy(self.reader)
        self.turn_to(self.front)
        self.reader.open_latest_page()

    # The other views are built when first wanted.
    @cached_property
    def asking(self) -> AskingView:
        asking = AskingView(self._workspace)
        asking.chosen.connect(self._use_recipe)
        asking.left.connect(lambda: self.turn_to(self.front))
        return asking

    @cached_property
    def replay(self) -> ReplayView:
        return ReplayView(self._workspace, back_button("Your rolls", lambda: self.turn_to(self.front)))

    def open_file(self, path: Path) -> None:
        """Read a log. The page of the book that was open stays in the book."""
        if isinstance(self.current, ReplayView):
            self.replay.run_bar.cancel()
        self.turn_to(self.front)
        self._logs.add(path)
        self.reader.show_file(path)

    def _ask(self) -> None:
        """Let the user say how the file or the page is to be read."""
        if (source := self.reader.to_read) is not None:
            self.asking.ask(source, self.reader.recipe, self.reading.question)
            self.turn_to(self.asking)

    def _use_recipe(self, recipe: Recipe) -> None:
        self.turn_to(self.front)
        self.reader.use_recipe(recipe)

    def _choose_systems(self) -> None:
        self.replay.open(self.reading.check)
        self.turn_to(self.replay)
