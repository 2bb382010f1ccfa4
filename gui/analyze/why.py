"""Explain why the chance of winning is what it is."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.analysis import derivation
from core.analysis.result import Analysis
from core.game.dice import FACES
from core.game.rules import Event
from gui.felt.dice import paint_die
from gui.theme import theme, zoomed
from gui.widgets.controls import label
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.painting import CENTER, sized, smooth_painter
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace


class _RollGrid(QWidget):
    """This draws the 36 rolls, coloured by what each does on the come-out."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(derivation.first_roll_words())
        zoomed(self.setMinimumSize, 220, 220)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors
        # The grid has a square for each face, and one more for the dice along its top and its side.
        cell = min(self.width(), self.height()) / (len(FACES) + 1)
        fills = {Event.NATURAL: colors.gain, Event.CRAPS: colors.loss}
        with smooth_painter(self) as painter:
            painter.translate((self.width() - cell * (len(FACES) + 1)) / 2, 0)
            for face in FACES:
                paint_die(painter, QPointF(cell * (face + 0.5), cell / 2), cell * 0.66, face)
                paint_die(painter, QPointF(cell / 2, cell * (face + 0.5)), cell * 0.66, face)
            painter.setFont(sized(self.font(), cell * 0.42))
            for roll, meaning in derivation.first_rolls().items():
                box = QRectF(cell * roll.die2 + 1.5, cell * roll.die1 + 1.5, cell - 3, cell - 3)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(fills.get(meaning, colors.line)))
                radius = cell / 2 if meaning is Event.NATURAL else 4
                painter.drawRoundedRect(box, radius, radius)
                painter.setPen(QColor(colors.card if meaning in fills else colors.text))
                painter.drawText(box, CENTER, str(roll.total))


class Why(QWidget):
    """This works out the chance of winning with the window's dice, beside what a run with them saw."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._beside: Analysis | None = None
        self.title = label("", "title")
        self.run = label("", "muted", wrap=True)
        self.sum = label("", "strong", wrap=True)
        self.sheet = Sheet("A branch for each first roll", derivation.THEORY_HEADERS, row_height=25)
        zoomed(self.sheet.setMinimumSize, 540, 232)
        key = label(
            "Green circles win at once, red squares lose at once, and the rest set a point.",
            "small",
            wrap=True,
        )
        grid = card(label("The first roll", "heading"), (_RollGrid(), 1), key, margin=10)
        top = row(back, self.title, (self.run, 1), spacing=MARGIN)
        working = card((self.sheet, 1), self.sum, margin=10)
        body = row((grid, 2), (working, 4))
        self.setLayout(column(top, (body, 1), margin=10))
        self.setFocusProxy(self.sheet)
        workspace.dice_changed.connect(self._explain)

    def present(self, run: Analysis | None) -> None:
        """Explain the window's dice, beside this run for as long as they are the dice that made it."""
        self._beside = run
        self._explain()

    def _explain(self) -> None:
        analysis = derivation.to_explain(self._workspace.dice, self._beside)
        self.title.setText(derivation.question(analysis))
        self.run.setText(derivation.terms(analysis))
        self.sheet.fill(derivation.branches(analysis), derivation.headers(analysis))
        self.sum.setText(derivation.conclusion(analysis))
