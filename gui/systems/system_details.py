"""The card that describes one system in the picker: what it does, its parameters, and its rules."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.strategy.system import System
from core.strategy.writing.units import counts_in_units, unit_in_dollars
from core.text.parsing import parse_number
from gui.systems.code_view import CodeView
from gui.theme import zoomed
from gui.widgets.controls import label, show_text, tabs
from gui.widgets.field import Field, error_label
from gui.widgets.layout import MARGIN, column, empty, frame, row, scrolled


class SystemDetails(QFrame):
    """One system's card. `typed` carries a parameter's name and text each time it is edited."""

    typed = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.name = label("", "heading", wrap=True)
        self.description = label(wrap=True)
        self.unit_note = label("", "muted", wrap=True)
        self._unit = 0  # in cents, once the form around this card has given it
        self._counts_in_units = False
        self.error = error_label()
        self.source = CodeView("The system's text")
        self.source.setReadOnly(True)
        self.fields: dict[str, Field[float]] = {}
        self._parameters = column(spacing=4)
        about = column(self.description, self._parameters, self.unit_note, self.error, None, spacing=10)
        about.setContentsMargins(0, 8, 4, 0)
        rules = frame(column(self.source, margin=2))
        self.tabs = tabs("System", {"About": scrolled(about, "About the system"), "As written": rules})
        self.buttons = row(None, spacing=6)
        self.setLayout(column(self.name, (self.tabs, 1), self.buttons, spacing=4, margin=MARGIN))

    def show_problem(self, file: str, problem: str) -> None:
        """Say why this file holds no system."""
        self._reset(file, "", "", problem)

    def use_unit(self, cents: int) -> None:
        """Give the dollars of this unit beside any system that counts in units."""
        self._unit = cents
        show_text(self.unit_note, unit_in_dollars(cents) if cents and self._counts_in_units else "")

    def show_system(self, system: System, texts: Mapping[str, str]) -> None:
        """Show a system, with a field for each parameter. `texts` holds what was last typed in them."""
        self._reset(system.name, " ".join([system.description, *system.cautions]), system.source, "")
        self._counts_in_units = system.in_the_language and counts_in_units(system.source)
        self.use_unit(self._unit)
        for name, _, words in system.parameters:
            parse = partial(parse_number, what=f"parameter '{name}'")
            text = texts.get(name, f"{system.settings[name]:.12g}")
            field = Field(words or name, parse, self.error, text)
            self.fields[name] = field
            zoomed(field.setFixedWidth, 80)
            field.textChanged.connect(partial(self.typed.emit, name))
            self._parameters.addWidget(frame(row((label(words or name, "muted", wrap=True), 1), field)))

    def _reset(self, name: str, description: str, source: str, problem: str) -> None:
        """Show these texts, and remove the last system's fields."""
        self.name.setText(name)
        show_text(self.description, description.strip())
        show_text(self.error, problem)
        self.source.setPlainText(source)
        empty(self._parameters)
        self.fields = {}
        self._counts_in_units = False
        self.unit_note.hide()
