"""Choose systems, and set their parameters."""

from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core.errors import InputError
from core.lab.setup import MOST_SYSTEMS, check_company
from core.store.settings import Settings
from core.store.systems import Shelf
from core.strategy.system import BUILT_IN, System, built_in
from core.typed import parse_number
from gui.widgets.basics import MARGIN, card, column, empty, frame, label, row, scrolled, show_text
from gui.widgets.code import CodeView
from gui.widgets.field import Field, error_label

_FIRST_CHOICE = ["pass", "pass-odds", "martingale"]
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Entry(NamedTuple):
    key: str  # a built-in's id, or the name of the user's file
    system: System | None
    path: Path | None = None
    problem: str = ""


class Picker(QWidget):
    def __init__(self, shelf: Shelf, settings: Settings, key: str) -> None:
        super().__init__()
        self._shelf, self._settings, self._key = shelf, settings, key
        self._entries: list[Entry] = []
        self._ticked = {str(key) for key in settings.get(f"{key}.systems", _FIRST_CHOICE)}
        self._typed = {str(k): str(v) for k, v in settings.get(f"{key}.parameters", {"": ""}).items() if k}
        self.list = QListWidget()
        self.list.setAccessibleName("Systems")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemChanged.connect(self._tick)
        self.list.itemActivated.connect(
            lambda item: item.setCheckState(_UNCHECKED if item.checkState() == _CHECKED else _CHECKED)
        )
        self.list.currentRowChanged.connect(self._describe)
        self.count, self.list_buttons, self.detail_buttons = label("", "muted"), row(), row()
        self.name, self.description = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self.error, self.source = error_label(), CodeView("The system's rules")
        self.source.setReadOnly(True)
        self.fields: dict[str, Field[float]] = {}
        self._parameters = column(spacing=4)
        self._scroll = scrolled(self._parameters, "Parameters")
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        chooser = card(row(label("Systems", "heading"), None, self.count), self.list, self.list_buttons)
        chooser.setMinimumWidth(250)
        details = card(
            self.name, self.description, self._scroll, self.error, (self.source, 1), self.detail_buttons
        )
        self.setLayout(row((chooser, 2), (details, 3), spacing=MARGIN))
        self.setFocusProxy(self.list)
        self.reload()

    @property
    def entry(self) -> Entry:
        return self._entries[self.list.currentRow()]

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def reload(self, tick: str = "") -> None:
        entries = [Entry(own.path.name, own.system, own.path, own.problem) for own in self._shelf.systems()]
        entries += [Entry(id, built_in(id)) for id in BUILT_IN]
        if entries == self._entries and not tick:
            return
        current = tick or (self.entry.key if self._entries else "")
        self._entries = entries
        self._ticked = (self._ticked | {tick}) & {entry.key for entry in entries if entry.system}
        self.list.clear()
        for entry in entries:
            name = entry.system.name if entry.system else f"{entry.key} (has an error)"
            item = QListWidgetItem(f"{name} (yours)" if entry.path and entry.system else name)
            if entry.system:
                item.setCheckState(_CHECKED if entry.key in self._ticked else _UNCHECKED)
                item.setToolTip(f"<p>{escape(entry.system.description or name)}</p>")
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, entry.system.description)
            self.list.addItem(item)
        self.list.setCurrentRow(next((at for at, entry in enumerate(entries) if entry.key == current), 0))
        self._count()

    def _tick(self, item: QListWidgetItem) -> None:
        entry = self._entries[self.list.row(item)]
        (self._ticked.add if item.checkState() == _CHECKED and entry.system else self._ticked.discard)(
            entry.key
        )
        self.list.setCurrentItem(item)
        self._count()

    def _count(self) -> None:
        self.count.setText(f"{len(self._ticked)} ticked, of up to {MOST_SYSTEMS}")
        self._settings.set(f"{self._key}.systems", sorted(self._ticked))

    def _describe(self, at: int) -> None:
        if at < 0:
            return
        key, system, _, problem = self._entries[at]
        self.name.setText(system.name if system else key)
        show_text(self.description, system.description if system else "")
        show_text(self.error, problem)
        self.source.setPlainText(system.source if system else "")
        empty(self._parameters)
        self.fields = {}
        for name, default, words in system.parameters if system else ():
            text = self._typed.get(f"{key}/{name}", f"{default:.12g}")
            field = self.fields[name] = Field(
                words or name, partial(parse_number, what=f"parameter '{name}'"), self.error, text
            )
            field.setFixedWidth(90)
            field.textChanged.connect(partial(self._type, f"{key}/{name}"))
            self._parameters.addWidget(frame(row((label(words or name, wrap=True), 1), field)))
        self._scroll.setFixedHeight(min(len(self.fields), 4) * 34)

    def _type(self, key: str, text: str) -> None:
        self._typed[key] = text
        self._settings.set(f"{self._key}.parameters", dict(self._typed))

    def systems(self) -> list[System]:
        """The ticked systems with their parameters, or an InputError."""
        chosen = [
            (at, e.key, e.system) for at, e in enumerate(self._entries) if e.key in self._ticked and e.system
        ]
        check_company(len(chosen))
        systems = []
        for at, key, system in chosen:
            typed = {
                name: self._typed[f"{key}/{name}"]
                for name in system.settings
                if f"{key}/{name}" in self._typed
            }
            try:
                systems.append(system.with_values(typed))
            except InputError:
                self.list.setCurrentRow(at)
                raise
        return systems
