"""A row that can be broken into lines, and joined again. gui/widgets/folding.py decides where."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QBoxLayout, QFrame, QHBoxLayout, QLayout, QWidget

from gui.theme import theme

_LOWEST_PANEL = 200  # pixels, for a panel that used to take its height from its neighbours
_WIDENED = "widened"  # the property of a panel of fixed width while it has a line to itself
_ANY_WIDTH = 16_777_215


class Entry(NamedTuple):
    """One thing in a row. A `part` of None is empty space."""

    part: QWidget | QLayout | None
    stretch: int = 1
    alignment: Qt.AlignmentFlag = Qt.AlignmentFlag(0)


def entries_of(layout: QLayout) -> list[Entry]:
    """Return what a layout holds, in order. For a row that is the same whether it is broken or not."""
    entries = []
    for at in range(layout.count()):
        item = layout.itemAt(at)
        assert item
        part = item.widget() or item.layout()
        if isinstance(part, _Line):
            entries += part.entries()
        else:
            stretch = layout.stretch(at) if isinstance(layout, QBoxLayout) else 0
            entries.append(Entry(part, stretch, item.alignment()))
    return entries


def _add(box: QBoxLayout, entries: Sequence[Entry]) -> None:
    for part, stretch, alignment in entries:
        if part is None:
            box.addStretch(stretch)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch, alignment)
        else:
            box.addLayout(part, stretch)


def _clear(box: QBoxLayout) -> None:
    """Take everything out of a layout, and leave the widgets as they are."""
    while item := box.itemAt(0):
        if widget := item.widget():
            # This frees the item. While one is left over, Qt goes on using the widget's old height.
            box.removeWidget(widget)
            continue
        box.takeAt(0)
        if isinstance(line := item.layout(), _Line):
            _clear(line)
            line.deleteLater()


def _is_panel(part: QWidget | QLayout) -> bool:
    return isinstance(part, QFrame) or (isinstance(part, QWidget) and part.layout() is not None)


def _needs_height(part: QWidget | QLayout) -> bool:
    """True for a list, a chart or a card of them, which would shrink to nothing in a line of its own."""
    if isinstance(part, QAbstractScrollArea):
        return True
    if isinstance(part, QWidget) and part.property("role") in ("card", "chart"):
        return part.findChild(QAbstractScrollArea) is not None
    return False


class _Line(QHBoxLayout):
    """One line of a broken row, with empty space of its own before and after the row's entries."""

    def fill(self, entries: Sequence[Entry], before: bool, after: bool) -> None:
        self._before, self._after = int(before), int(after)
        _add(self, [Entry(None)] * before + list(entries) + [Entry(None)] * after)

    def prop_up(self, height: int) -> None:
        self.addStrut(height)
        self._after += 1  # Qt keeps a strut as one more item

    def entries(self) -> list[Entry]:
        return entries_of(self)[self._before : self.count() - self._after]


class Row(QHBoxLayout):
    """Runs from left to right, in one line or in several."""

    def __init__(self) -> None:
        super().__init__()
        self._lengths: list[int] = []  # of its lines while it is broken
        self._scale = theme.scale

    @property
    def is_broken(self) -> bool:
        return bool(self._lengths)

    def join(self) -> None:
        """Put everything back in one line."""
        if not self.is_broken:
            return
        entries = entries_of(self)
        _clear(self)
        self._lengths = []
        self.setDirection(QBoxLayout.Direction.LeftToRight)
        _add(self, entries)
        for part, _, _ in entries:
            if isinstance(part, QWidget) and part.property(_WIDENED):
                part.setProperty(_WIDENED, False)
                part.setMaximumWidth(part.minimumWidth())

    def break_into(self, lines: Sequence[Sequence[Entry]]) -> None:
        """Share the entries out among these lines. Nothing is touched if they stand so already."""
        lengths = [len(line) for line in lines]
        has_newcomers = self.count() != len(self._lengths)
        if (lengths, theme.scale) == (self._lengths, self._scale) and not has_newcomers:
            return
        self.join()
        if len(lines) < 2:
            return
        _clear(self)
        self._lengths, self._scale = lengths, theme.scale
        self.setDirection(QBoxLayout.Direction.TopToBottom)
        starts_with_space, ends_with_space = lines[0][0].part is None, lines[-1][-1].part is None
        for entries in lines:
            self._add_line(entries, starts_with_space, ends_with_space)

    def _add_line(self, entries: Sequence[Entry], starts_with_space: bool, ends_with_space: bool) -> None:
        """Add a line that keeps to the left, the middle or the right as the whole row did."""
        line = _Line()
        line.setSpacing(self.spacing())
        self.addLayout(line)
        parts = [entry.part for entry in entries if entry.part is not None]
        if starts_with_space:
            before = entries[0].part is not None
            line.fill(entries, before, after=ends_with_space and entries[-1].part is not None)
        elif len(parts) == 1 and _is_panel(parts[0]):
            line.fill(entries, before=False, after=False)
            _widen(parts[0])
        else:
            line.fill(entries, before=False, after=not any(entry.stretch for entry in entries))
        if any(map(_needs_height, parts)):
            line.prop_up(theme.px(_LOWEST_PANEL))
            self.setStretchFactor(line, 1)


def _widen(panel: QWidget | QLayout) -> None:
    """Let a panel of fixed width fill its line."""
    if isinstance(panel, QWidget) and panel.minimumWidth() == panel.maximumWidth():
        panel.setProperty(_WIDENED, True)
        panel.setMaximumWidth(_ANY_WIDTH)
