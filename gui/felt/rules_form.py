"""A form with a control for each house rule, and a tab for each group of rules."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QWidget

from core.table.house_rules import CENTRE, GROUPS, HOUSE_RULES, NUMBERS, HouseRules, written
from core.table.side_bets.definitions import SIDE_BETS
from core.text.errors import InputError
from gui.theme import zoomed
from gui.widgets.controls import combo, label, tabs
from gui.widgets.field import Field, captioned
from gui.widgets.layout import column, frame

T = TypeVar("T")

_COLUMNS = 3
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
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 4)
        for at, box in enumerate(self.boxes.values()):
            grid_row, grid_column = divmod(at, _BOXES_IN_A_ROW)
            grid.addWidget(box, grid_row, grid_column, Qt.AlignmentFlag.AlignLeft)
            box.clicked.connect(self.edited)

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
        self._grids = {group: QGridLayout() for group in GROUPS}
        self._cells_used = dict.fromkeys(GROUPS, 0)
        self.tabs = tabs("Groups of rules", {group: self._page(group) for group in GROUPS}, gap=10)
        self.setLayout(column(self.tabs))
        self.inputs = {name: self._control(name, error) for name in HOUSE_RULES}
        for name, control in self.inputs.items():
            self.add(HOUSE_RULES[name].group, control)

    def _page(self, group: str) -> QWidget:
        grid = self._grids[group]
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(8)
        for at in range(_COLUMNS):
            grid.setColumnStretch(at, 1)
        if group in _NOTES:
            return frame(column(grid, label(_NOTES[group], "small", wrap=True), None))
        return frame(column(grid, None))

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

    def add(self, group: str, control: QWidget, role: str = "muted") -> None:
        """Put a control in the next free place of a group, under a caption in the style of `role`."""
        span = _COLUMNS if isinstance(control, SideBetBoxes) else 1
        grid_row, grid_column = divmod(self._cells_used[group], _COLUMNS)
        self._cells_used[group] += span
        zoomed(control.setMinimumWidth, 190)
        self._grids[group].addLayout(captioned(control, role), grid_row, grid_column, 1, span)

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
