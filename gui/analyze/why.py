"""Teach, step by step, why a game is won as often as it is and lasts as long as it does."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QScrollBar, QTabBar, QWidget

from core.analysis.lessons import derivation
from core.analysis.lessons import topics as lessons
from core.analysis.lessons.derivation import Branch
from core.analysis.lessons.report import report_of
from core.analysis.lessons.worksheet import worksheet
from core.analysis.result import Analysis
from core.report.parts import Report
from gui.analyze.handouts import Handout, handouts_button
from gui.analyze.large_type import Headline, LargeSheet, set_type
from gui.felt.roll_grid import RollGrid
from gui.theme import theme, zoomed
from gui.widgets.controls import button, label
from gui.widgets.layout import Scroller, card, column, frame, row
from gui.widgets.report.exports import offer_data, offer_paper, save_csv
from gui.workspace import Workspace

_USUAL_WIDTH, _USUAL_HEIGHT = 900, 440  # in a larger view than this, the words grow
_USUAL_TYPE = 13  # pixels
_POINT_STEP = 1  # the step at which a lesson turns from the first roll to the points
_FIGURES_STEM = "craps-working"
_GRID_KEY = "Green wins and red loses. Click any other total to see that point's chance."


class Why(QWidget):
    """The window's game worked out with the window's dice, beside what a run of it saw."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._beside: Analysis | None = None
        self._analysis = derivation.to_explain(workspace.dice, workspace.game, None)
        self._lesson = lessons.winning(self._analysis)
        self._step = 0
        self._chosen: Branch | None = None
        body = row((self._answer_card(), 1), (self._working_card(), 2), spacing=4)
        # Only the body scrolls, so that Next step is always on the screen.
        self._body = Scroller(frame(body))
        self.setLayout(column((self._body, 1), self._steps_card(), spacing=4, margin=6))
        self.setFocusProxy(self.topics)
        theme.changed.connect(self._size_words)
        workspace.dice_changed.connect(self._explain)
        workspace.game_changed.connect(self._explain)

    def _offer_handouts(self) -> QPushButton:
        """Make the button that lists what can be handed out. The window's own Print gives the worksheet."""
        blanks = Handout("worksheet", "craps-worksheet", lambda: worksheet(self._analysis, key=False))
        answers = Handout("answer key", "craps-answer-key", lambda: worksheet(self._analysis, key=True))
        offer_paper(self, blanks.stem, blanks.report)
        offer_data(self, _FIGURES_STEM, self._figures)
        widget = handouts_button(self, "Worksheet", blanks, answers)
        widget.menu().addAction(
            "Save the figures as CSV…", lambda: save_csv(self, _FIGURES_STEM, self._figures)
        )
        return widget

    def _figures(self) -> Report:
        return report_of(self._analysis)

    def _answer_card(self) -> QWidget:
        self.title = label("", "heading", center=True)
        self.answer = Headline("The exact answer")
        self.grid = RollGrid()
        self.grid.total_clicked.connect(self._choose_total)
        zoomed(self.grid.setMinimumSize, 130, 130)
        self.race = label(wrap=True, center=True)
        return card(self.title, (self.answer, 1), (self.grid, 3), self.race, spacing=2, margin=6)

    def _working_card(self) -> QWidget:
        self.topics = QTabBar()
        self.topics.setAccessibleName("What to work out")
        self.topics.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.topics.setExpanding(False)
        self.topics.setUsesScrollButtons(False)
        for title in lessons.LESSONS:
            self.topics.addTab(title)
        self.topics.currentChanged.connect(self._change_topic)
        self.sheet = LargeSheet("The working")
        zoomed(self.sheet.setMinimumSize, 470, 194)
        self.sheet.selectionModel().currentRowChanged.connect(self._choose_row)
        self.run = label("", "small", wrap=True)
        self.worksheet_button = self._offer_handouts()
        heading = row(self.topics, None, self.worksheet_button)
        return card(heading, (self.sheet, 1), self.run, spacing=2, margin=6)

    def _steps_card(self) -> QWidget:
        self.count = label("", "muted", center=True)
        self.words = label("", "strong", wrap=True)
        self.previous_button = button("Previous", lambda: self._go_to(self._step - 1))
        self.next_button = button("Next step", lambda: self._go_to(self._step + 1), "primary")
        self.all_button = button("Show all", lambda: self._go_to(self._last_step), "link")
        place = column(None, self.count, self.all_button, None, spacing=0)
        return card(row((self.words, 1), place, self.previous_button, self.next_button), margin=5)

    @property
    def _last_step(self) -> int:
        return len(self._lesson.steps) - 1

    def present(self, run: Analysis | None) -> None:
        """Explain the window's game and dice, beside this run for as long as it is of them."""
        self._beside = run
        self._explain()

    def _change_topic(self) -> None:
        """Start another lesson at its first step, or whole if the last one was shown whole."""
        if self._step < self._last_step:
            self._step = 0
        self._explain()

    def _explain(self) -> None:
        """Work the chosen lesson out afresh, and stay at the same step."""
        workspace = self._workspace
        self._analysis = derivation.to_explain(workspace.dice, workspace.game, self._beside)
        work_out = lessons.LESSONS[self.topics.tabText(self.topics.currentIndex())]
        self._lesson = work_out(self._analysis)
        self.title.setText(self._lesson.question)
        self.answer.setText(self._lesson.answer)
        self.sheet.make_room_for([self._lesson.table(step) for step in range(self._last_step + 1)])
        self.run.setText(self._figures().terms.words)
        self.grid.present(workspace.game)
        self._choose(None)
        self._go_to(self._step)

    def _go_to(self, step: int) -> None:
        """Reveal the lesson up to this step. The first is 0."""
        self._step = step
        self.count.setText(f"Step {step + 1} of {self._last_step + 1}")
        self.words.setText(self._lesson.steps[step])
        self.previous_button.setEnabled(step > 0)
        self.next_button.setEnabled(step < self._last_step)
        self.all_button.setEnabled(step < self._last_step)
        points = [branch for branch in self._lesson.branches if branch.point]
        if step == 0:
            self._choose(None)
        elif step == _POINT_STEP and points and self._chosen is None:
            self._choose(max(points, key=lambda branch: branch.comes))
        self._fill()
        if step > 0:  # in a narrow window the working is under the grid
            self._body.verticalScrollBar().triggerAction(QScrollBar.SliderAction.SliderToMaximum)
        if step == self._last_step:
            self.sheet.scrollToBottom()

    def _fill(self) -> None:
        self.sheet.show_table(self._lesson.table(self._step))
        if self._chosen in self._lesson.branches:
            self.sheet.selectRow(self._lesson.branches.index(self._chosen))

    def _choose_row(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        branches = self._lesson.branches
        self._choose(branches[index.row()] if index.row() < len(branches) else None)
        self.sheet.viewport().update()

    def _choose_total(self, total: int) -> None:
        """Choose the branch that starts with this total, or put it out again if it is the chosen one."""
        branches = derivation.branches_of(self._analysis)
        clicked = next((branch for branch in branches if total in branch.totals), None)
        self._choose(None if clicked == self._chosen else clicked)
        self._fill()

    def _choose(self, branch: Branch | None) -> None:
        """Light a branch's point against the total that loses it. With no point, show the first roll."""
        self._chosen = branch
        if branch is None or branch.point is None:
            self.grid.light(None)
            self.race.setText(_GRID_KEY)
        else:
            self.grid.light(branch.point)
            self.race.setText(lessons.race_words(branch, self._analysis))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_words()

    def _size_words(self) -> None:
        """Grow the words with the view. Each gets room for its longest text, so that the rest stays still."""
        room = min(self.width() / _USUAL_WIDTH, self.height() / _USUAL_HEIGHT)
        pixels = max(theme.px(_USUAL_TYPE), _USUAL_TYPE * room)
        set_type(self.title, 1.3 * pixels)
        set_type(self.words, pixels)
        set_type(self.race, 0.9 * pixels)
        self.words.setMinimumHeight(round(2.8 * pixels))
        self.race.setMinimumHeight(round(3.6 * pixels))
