"""A dialog for the house rules."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QWidget

from core.errors import InputError
from core.table.rules import PARSERS, PRESETS, HouseRules, written
from gui.widgets.basics import Item, button, column, combo, label, row, show_text
from gui.widgets.field import Field, captioned, error_label

# Each rule's label, with its choices or (None) a text field.
_RULES: dict[str, tuple[str, dict[str, object] | None]] = {
    "minimum": ("Table minimum, $", None),
    "maximum": ("Table maximum, $", None),
    "odds": ("Odds (3-4-5x, or 0 to 100)", None),
    "crapless": ("Game", {"Standard craps": False, "Crapless craps": True}),
    "bar": ("Don't bets push on", {"12": 12, "2": 2}),
    "hardways_work_on_come_out": ("Hardways on the come-out", {"Off": False, "Working": True}),
    "field_2": ("The field pays on 2", {"2:1": 2, "3:1": 3}),
    "field_12": ("The field pays on 12", {"2:1": 2, "3:1": 3}),
    "vig": ("Vig on buy and lay", {"On a win": "on win", "Up front": "up front"}),
    "fire_pays": ("Fire pays, for 4/5/6 points", None),
    "small_tall_pays": ("Small and tall pay, to 1", None),
    "all_pays": ("All pays, to 1", None),
    "rounding": ("Payouts round down", {"To the dollar": "dollar", "To the cent": "cent"}),
}


class HouseRulesDialog(QDialog):
    def __init__(self, parent: QWidget, rules: HouseRules, apply: Callable[[HouseRules], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("House rules")
        self._apply = apply
        self.error = error_label()
        self.presets = combo("Preset", [("Custom", None), *PRESETS.items()])
        self.presets.activated.connect(self._use_preset)
        self.inputs: dict[str, Field[Any] | QComboBox] = {}
        self.grid = QGridLayout()
        self.grid.setSpacing(12)
        for at, (name, (words, choices)) in enumerate(_RULES.items()):
            widget = self.inputs[name] = (
                combo(words, choices.items()) if choices else Field(words, PARSERS[name], self.error)
            )
            widget.setMinimumWidth(190)
            self.grid.addLayout(captioned(widget), *divmod(at, 3))
        self._fill(rules)
        for widget in self.inputs.values():
            (widget.activated if isinstance(widget, QComboBox) else widget.textEdited).connect(
                self._match_preset
            )
        self.apply_button = button("Apply", self._confirm, "primary")
        heading = row(label("House rules", "title"), None, label("Preset", "muted"), self.presets)
        buttons = row(None, button("Cancel", self.reject), *self._other_buttons(), self.apply_button)
        self.apply_button.setDefault(True)
        self.setLayout(column(heading, self.grid, self.error, None, buttons, spacing=14, margin=20))

    def _other_buttons(self) -> list[Item]:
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
        name = "Custom"
        with suppress(InputError):
            rules = self._read(Field.text)
            name = next((name for name, preset in PRESETS.items() if preset == rules), name)
        self.presets.setCurrentText(name)

    def _read(self, read: Callable[[Field[Any]], Any]) -> HouseRules:
        inputs = self.inputs.items()
        return HouseRules(
            **{name: w.currentData() if isinstance(w, QComboBox) else read(w) for name, w in inputs}
        )

    def rules(self) -> HouseRules:
        return self._read(Field.value)

    def _confirm(self) -> None:
        try:
            self._apply(self.rules())
        except InputError as error:
            show_text(self.error, str(error))
        else:
            self.accept()
