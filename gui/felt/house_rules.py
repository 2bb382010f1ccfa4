"""This module holds the dialog for the house rules, and the button that opens it from a form."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from core.store.settings import Settings
from core.table.house_rules import HOUSE_RULES, PRESETS, HouseRules, written
from core.text.errors import InputError
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.dialogs import Dialog, pop_up
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import Item, column, frame, row

_COLUMNS = 3


class HouseRulesDialog(Dialog):
    """This dialog has a control for each house rule. `apply` may refuse them with an InputError."""

    def __init__(self, parent: QWidget, rules: HouseRules, apply: Callable[[HouseRules], None]) -> None:
        super().__init__(parent, "House rules", 790, 470)
        self._apply = apply
        self.error = error_label()
        self.presets = combo("Preset", [("Custom", None), *PRESETS.items()])
        self.presets.activated.connect(self._use_preset)
        self.inputs: dict[str, Field[Any] | QComboBox] = {}
        self.grid = QGridLayout()
        self.grid.setSpacing(12)
        for at, (name, rule) in enumerate(HOUSE_RULES.items()):
            if rule.choices:
                self.inputs[name] = combo(rule.label, rule.choices.items())
            else:
                self.inputs[name] = Field(rule.label, rule.parse, self.error)
            widget = self.inputs[name]
            zoomed(widget.setMinimumWidth, 190)
            grid_row, grid_column = divmod(at, _COLUMNS)
            self.grid.addLayout(captioned(widget), grid_row, grid_column)
        self._fill(rules)
        for widget in self.inputs.values():
            edited = widget.activated if isinstance(widget, QComboBox) else widget.textEdited
            edited.connect(self._match_preset)
        self.apply_button = button("Apply", self._confirm, "primary")
        self.apply_button.setDefault(True)
        buttons = (
            (self.error, 9),
            None,
            button("Cancel", self.reject),
            *self._other_buttons(),
            self.apply_button,
        )
        self.lay_out(
            frame(column(self.grid, None)), *buttons, beside_title=[label("Preset", "muted"), self.presets]
        )

    def _other_buttons(self) -> list[Item]:
        """Return the buttons that go between Cancel and Apply. A subclass may add some."""
        return []

    def _fill(self, rules: HouseRules) -> None:
        for name, widget in self.inputs.items():
            if isinstance(widget, QComboBox):
                widget.setCurrentIndex(widget.findData(getattr(rules, name)))
            else:
                widget.setText(written(getattr(rules, name)))
        self._match_preset()

    def _use_preset(self) -> None:
        if self.presets.currentText() in PRESETS:
            self._fill(PRESETS[self.presets.currentText()])

    def _match_preset(self) -> None:
        """Name the preset that the controls now match, or show "Custom" if there is none."""
        name = "Custom"
        with suppress(InputError):
            rules = self._read(Field.text)
            name = next((name for name, preset in PRESETS.items() if preset == rules), name)
        self.presets.setCurrentText(name)

    def _read(self, read: Callable[[Field[Any]], Any]) -> HouseRules:
        """Build the rules from the controls, using `read` to get the value of each text field."""
        values = {}
        for name, widget in self.inputs.items():
            if isinstance(widget, QComboBox):
                values[name] = widget.currentData()
            else:
                values[name] = read(widget)
        return HouseRules(**values)

    def rules(self) -> HouseRules:
        """Return the rules as they are typed, or raise an InputError."""
        return self._read(Field.value)

    def _confirm(self) -> None:
        try:
            self._apply(self.rules())
        except InputError as error:
            show_text(self.error, str(error))
        else:
            self.accept()


class HouseRulesButton(QWidget):
    """This button opens the dialog, and keeps a form's rules in the settings under `key`."""

    changed = Signal()

    def __init__(self, settings: Settings, key: str) -> None:
        super().__init__()
        self._settings, self._key, self.rules = settings, key, HouseRules()
        with suppress(InputError, TypeError):
            self.rules = HouseRules(**settings.get(f"{key}.rules", asdict(self.rules)))
        self.button = button("House rules", self._ask, command=Command.HOUSE_RULES)
        self.setLayout(row(self.button))

    def follow(self, minimum: QLineEdit) -> None:
        """Keep the table minimum in step with a field of the form."""
        self._minimum = minimum
        minimum.textChanged.connect(self._take_minimum)
        self._take_minimum()

    def _take_minimum(self) -> None:
        with suppress(InputError):
            self.rules = self.checked()
            self.changed.emit()

    def checked(self) -> HouseRules:
        """Return the rules with the minimum as it is typed, or raise an InputError."""
        return replace(self.rules, minimum=self._minimum.text())  # type: ignore[arg-type]  # HouseRules parses it

    def _ask(self) -> None:
        pop_up(HouseRulesDialog(self, self.rules, self.use))

    def use(self, rules: HouseRules) -> None:
        """Take these rules, and remember them."""
        self.rules = rules
        self._minimum.setText(str(rules.minimum))
        self._settings.set(f"{self._key}.rules", asdict(rules))
        self._settings.set(f"{self._key}.minimum", str(rules.minimum))
        self.changed.emit()
