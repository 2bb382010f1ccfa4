"""A form with a control for each house rule, and a tab for each group of rules."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from core.table.house_rules import CENTRE, GROUPS, HOUSE_RULES, NUMBERS, HouseRules, written
from core.table.side_bets.definitions import SIDE_BETS
from core.text.errors import InputError
from gui.theme import zoomed
from gui.widgets.controls import combo, label, tabs
from gui.widgets.field import Field, captioned
from gui.widgets.layout import Item, column, frame, row

T = TypeVar("T")

_COLUMNS = 3
_CONTROL_WIDTH = 245
_BOXES_IN_A_ROW = 4
_NOTES = {
    NUMBERS: "A 4 or 10 is bought for you only when that pays more, and its vig comes out of the win.",
    CENTRE: "If the felt says “30 for 1”, type just that. The horn, world and C and E follow these payouts.",
}


class SideBetBoxes(QWidget):
    """A box to tick for each side bet."""

    edited = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.boxes = {bet: QCheckBox(bet.capitalize()) for bet in SIDE_BETS}
        boxes = list(self.boxes.values())
        for box in boxes:
            zoomed(box.setMinimumWidth, 125)  # so that they stand in columns
            box.clicked.connect(self.edited)
        lines = [row(*boxes[at : at + _BOXES_IN_A_ROW], None) for at in range(0, len(boxes), _BOXES_IN_A_ROW)]
        self.setLayout(column(*lines, spacing=6))

    def offered(self) -> tuple[str, ...]:
        """Return the side bets that are ticked."""
        return tuple(bet for bet, box in self.boxes.items() if box.isChecked())

    def tick(self, offered: tuple[str, ...]) -> None:
        """Tick these side bets, and no others."""
        for bet, box in self.boxes.items():
            box.setChecked(bet in offered)


Control = Field[Any] | QComboBox | SideBetBoxes


class RulesForm(QWidget):
    """Shows and reads a set of house rules. `edited` is sent when the user changes one."""

    edited = Signal()

    def __init__(self, error: QLabel) -> None:
        super().__init__()
        self.inputs = {name: self._control(name, error) for name in HOUSE_RULES}
        self.tabs = tabs("Groups of rules", {group: self._page(group) for group in GROUPS})
        self.setLayout(column(self.tabs))

    def _page(self, group: str) -> QWidget:
        """Lay a group's controls out in rows. The boxes of the side bets take a whole one."""
        lines: list[Item] = []
        cells: list[Item] = []
        for name, control in self.inputs.items():
            if HOUSE_RULES[name].group != group:
                continue
            if isinstance(control, SideBetBoxes):
                lines.append(captioned(control))
            else:
                zoomed(control.setFixedWidth, _CONTROL_WIDTH)
                cells.append(captioned(control))
        lines += [row(*cells[at : at + _COLUMNS], None, spacing=12) for at in range(0, len(cells), _COLUMNS)]
        if group in _NOTES:
            lines.append(label(_NOTES[group], "small", wrap=True))
        page = column(*lines, None)
        page.setContentsMargins(0, 10, 0, 0)
        return frame(page)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._measure_hidden_pages()
        return super().event(event)

    def _measure_hidden_pages(self) -> None:
        """Qt goes on making room for the old width of a page that has folded out of view."""
        before = self.tabs.minimumSizeHint()
        for page in map(self.tabs.widget, range(self.tabs.count())):
            if page and page.isHidden() and (layout := page.layout()):
                layout.invalidate()
        if self.tabs.minimumSizeHint() != before:
            self.tabs.updateGeometry()

    def _control(self, name: str, error: QLabel) -> Control:
        rule = HOUSE_RULES[name]
        if name == "side_bets":
            boxes = SideBetBoxes(rule.label)
            boxes.edited.connect(self.edited)
            return boxes
        if rule.choices:
            choice = combo(rule.label, rule.choices.items())
            choice.activated.connect(self.edited)
            return choice
        field = Field(rule.label, rule.parse, error)
        field.textEdited.connect(self.edited)
        return field

    def fill(self, rules: HouseRules) -> None:
        """Make every control show these rules."""
        for name, control in self.inputs.items():
            value = getattr(rules, name)
            if isinstance(control, SideBetBoxes):
                control.tick(value)
            elif isinstance(control, QComboBox):
                control.setCurrentIndex(control.findData(value))
            else:
                control.setText(written(value))

    def value_of(self, field: Field[T]) -> T:
        """Return a field's value. If it has none, turn to its tab, and raise the InputError."""
        try:
            return field.value()
        except InputError:
            for at in range(self.tabs.count()):
                page = self.tabs.widget(at)
                if page and page.isAncestorOf(field):
                    self.tabs.setCurrentIndex(at)
            field.setFocus()
            raise

    def rules(self) -> HouseRules:
        """Return the rules as they are typed, or show the field that is wrong and raise an InputError."""
        return self._read(self.value_of)

    def rules_if_sound(self) -> HouseRules | None:
        """Return the rules as they are typed, or None if they are wrong. Nothing is shown."""
        try:
            return self._read(Field.text)
        except InputError:
            return None

    def _read(self, read: Callable[[Field[Any]], Any]) -> HouseRules:
        """Build the rules from the controls, using `read` to get the value of each text field."""
        values: dict[str, Any] = {}
        for name, control in self.inputs.items():
            if isinstance(control, SideBetBoxes):
                values[name] = control.offered()
            elif isinstance(control, QComboBox):
                values[name] = control.currentData()
            else:
                values[name] = read(control)
        return HouseRules(**values)
