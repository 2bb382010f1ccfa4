"""A finished run: its five figures, its charts, and the runs before it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from core.analysis import report
from core.analysis.result import Analysis
from core.store.recent import Recent
from core.text.formatting import counted
from gui.analyze.drawings import CHARTS, GAME_LENGTHS
from gui.analyze.game_lengths import GameLengths
from gui.analyze.seed_label import seed_label, show_seed
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import button, label, restyle, tabs
from gui.widgets.dialogs import confirm
from gui.widgets.layout import card, column, row
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import export_button, offer_exports
from gui.widgets.sheet import TWO_LINES, Sheet
from gui.workspace import Workspace

_UNREADABLE_ROW = ("Cannot be read", "", "")


class Results(QWidget):
    """The list of runs so far, and the figures and charts of the one that is chosen.

    `again` plays the chosen run anew, and is offered once the window has other dice or another game.
    `listed` is sent whenever the list has been read afresh. The list is shown from the second run.
    """

    listed = Signal()

    def __init__(self, workspace: Workspace, past: Recent[Analysis], again: Callable[[], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self._past = past
        self.keys: list[str] = []  # of the runs in the list, newest first
        self.chosen: Analysis | None = None  # None if there is no run, or the chosen one cannot be read
        self._filling = False
        workspace.dice_changed.connect(self._mark_runs)
        workspace.game_changed.connect(self._mark_runs)
        self.dice_note = DiceNote(workspace, again)
        self.heading, self.verdict = label("", "heading", wrap=True), label(wrap=True)
        self.export_button = export_button()
        self.delete_button = button("Delete", self._ask_to_delete, "link")
        self.delete_button.setAccessibleName("Delete this run")
        self.figures = FigureCards()
        self.intervals = QCheckBox("Show 95% intervals")
        self.intervals.setToolTip(
            "How far from each figure the true value may be, judging by this run alone."
        )
        self.intervals.setChecked(workspace.settings.get("run_intervals", False))
        self.intervals.toggled.connect(self._follow_intervals)
        self.charts = {name: Chart(name) for name in CHARTS}
        self.lengths = GameLengths(self.charts[GAME_LENGTHS])
        self.tabs = tabs("Charts", {**self.charts, GAME_LENGTHS: self.lengths})
        self.seed_used = seed_label(self.tabs)
        # The charts make the offer, so that it is withdrawn whenever they are hidden.
        offer_exports(
            self.tabs, "craps-analysis", lambda: report.report_of(self.shown), lambda: [*self.charts.values()]
        )
        self.setLayout(
            column(
                self.dice_note,
                row((self.heading, 1), self.delete_button, self.export_button, spacing=4),
                self.figures,
                row((self.verdict, 1), self.intervals),
                (row((card(self.tabs, margin=6), 7), (self._list_card(), 3), self._folded_list()), 1),
                spacing=7,
            )
        )
        self._show_list_or_fold()

    def _list_card(self) -> QWidget:
        self.earlier = Sheet("Runs so far", report.LIST_HEADERS, left=0, row_height=TWO_LINES)
        self.earlier.selectionModel().currentRowChanged.connect(self._follow_selection)
        self.fold_button = button("Hide ›", partial(self._fold, True), "link")
        self.fold_button.setAccessibleName("Hide the runs so far")
        top = row(label("Runs so far", "heading"), None, self.fold_button, spacing=0)
        self._list = card(top, self.earlier, spacing=2, margin=8)
        zoomed(self._list.setMinimumWidth, 270)
        return self._list

    def _folded_list(self) -> QLayout:
        """Build the narrow button that stands where the list was, while it is folded away."""
        self.unfold_button = button("‹\nRuns\nso far", partial(self._fold, False))
        self.unfold_button.setAccessibleName("Show the runs so far")
        return column(self.unfold_button, None)

    def _fold(self, folded: bool) -> None:
        self._workspace.settings.set("runs_folded", folded)
        self._show_list_or_fold()
        (self.unfold_button if folded else self.earlier).setFocus()

    def _show_list_or_fold(self) -> None:
        folded = self._workspace.settings.get("runs_folded", False)
        has_several = len(self.keys) > 1
        self._list.setVisible(has_several and not folded)
        self.unfold_button.setVisible(has_several and folded)

    @property
    def shown(self) -> Analysis:
        """The run whose figures are on show. Ask only while there is one."""
        assert self.chosen is not None
        return self.chosen

    def prepare(self) -> None:
        """Build the first chart ahead of the first result."""
        next(iter(self.charts.values())).prepare()
        self.ensurePolished()

    def list_runs(self, chosen_row: int = 0) -> None:
        """Read the list afresh and choose a row, which is the newest run unless another is given."""
        self.keys = self._past.keys()
        self.chosen = None
        self._show_list_or_fold()
        self.listed.emit()
        if self.keys:
            self._fill_list(min(chosen_row, len(self.keys) - 1))

    def catch_up(self) -> None:
        """Follow any change that another window made to the list, and keep to the chosen run."""
        keys = self._past.keys()
        if keys == self.keys:
            return
        if self.keys and self._chosen_key() in keys:
            self.list_runs(keys.index(self._chosen_key()))
        else:
            self.list_runs()

    def _chosen_key(self) -> str:
        return self.keys[self.earlier.currentIndex().row()]

    def _mark_runs(self) -> None:
        """Fill the list again, since it marks the runs whose dice or game are not in use."""
        if self.keys:
            self._fill_list(self.earlier.currentIndex().row())

    def _fill_list(self, chosen_row: int) -> None:
        """Fill the list and show a run. That is not left to the selection's slot, which keeps its errors."""
        self._filling = True
        try:
            self.earlier.fill_lazily(len(self.keys), partial(self._cells, self.keys))
            self.earlier.selectRow(chosen_row)
        finally:
            self._filling = False
        self._choose(chosen_row)

    def _cells(self, keys: list[str], at: int) -> tuple[str, str, str]:
        run = self._past.get(keys[at])
        if run is None:
            return _UNREADABLE_ROW
        return report.list_row(run, self._workspace.dice, self._workspace.game)

    def _ask_to_delete(self) -> None:
        question = "Delete this run?"
        if self.chosen is not None:
            games = counted(self.chosen.games, "game")
            seed = "" if self.chosen.seed is None else f" with seed {self.chosen.seed}"
            question = f"Delete the run of {games}{seed}?"
        confirm(
            self, f"{question} This cannot be undone.", "Delete", partial(self._delete, self._chosen_key())
        )

    def _delete(self, key: str) -> None:
        self._past.delete(key)
        self.list_runs(self.earlier.currentIndex().row())

    def _follow_selection(self, index: QModelIndex) -> None:
        if not self._filling:
            self._choose(index.row())

    def _choose(self, at: int) -> None:
        self.chosen = self._past.get(self.keys[at])
        if self.chosen is None:
            self._show_no_run("This run cannot be read", "It is damaged, or another window has deleted it.")
            return
        try:
            self._present(self.chosen)
        except Exception:
            self._show_no_run("This run cannot be shown", "")  # or parts of two runs would be on show
            raise

    def _show_no_run(self, heading: str, reason: str) -> None:
        for part in (self.figures, self.intervals, self.tabs, self.export_button):
            part.hide()
        self.dice_note.show_for(self._workspace.dice)
        self.heading.setText(heading)
        self.verdict.setText(reason)

    def _follow_intervals(self, wanted: bool) -> None:
        self._workspace.settings.set("run_intervals", wanted)
        self._show_figures()

    def _show_figures(self) -> None:
        figures = report.answer_of(self.shown).leading
        if not self.intervals.isChecked():
            figures = [replace(figure, interval=None) for figure in figures]
        self.figures.show_figures(figures)

    def _present(self, analysis: Analysis) -> None:
        for part in (self.figures, self.intervals, self.tabs, self.export_button):
            part.show()
        self.heading.setText(report.title(analysis))
        # The title of another game spells its rules out, and so gets smaller type.
        restyle(self.heading, "role", "heading" if analysis.game.is_usual else "strong")
        show_seed(self.seed_used, analysis.seed)
        self.dice_note.show_for(analysis.dice, analysis.game)
        said = report.answer_of(analysis)
        self.verdict.setText(" ".join(said.sentences))
        self._show_figures()
        self.lengths.present(analysis)
        for name, draw in CHARTS.items():
            self.charts[name].present(partial(draw, analysis), said.terms.words)
