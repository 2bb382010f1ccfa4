"""The theme is the size of text and the colours, which follow the system unless the user chooses."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template
from typing import Any

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from resources import FOLDER

CHOICES = ("System", "Light", "Dark")
ZOOMS = (85, 100, 115, 130, 150, 175, 200, 250)  # percent
_GROWTHS = (100, 110, 125, 140, 160, 185, 220, 280)  # percent
_FULL_WINDOW = QSize(1366, 720)  # a window larger than this both ways has larger contents


@dataclass(frozen=True)
class Colors:
    """The colours of one theme. The style sheet takes them by name."""

    window: str
    card: str
    stripe: str
    wash: str
    line: str
    edge: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    on_accent: str
    focus: str
    gain: str
    loss: str
    notice: str
    header: str
    felt: str
    felt_edge: str
    series: tuple[str, ...]
    gold: str = "#f4c84f"


LIGHT = Colors(
    window="#f3f1ea",
    card="#ffffff",
    stripe="#f8f7f2",
    wash="#e1f0e7",
    line="#dedace",
    edge="#aeb3a9",
    text="#1c2420",
    muted="#59645d",
    accent="#0e6b45",
    accent_hover="#138055",
    on_accent="#ffffff",
    focus="#c27a00",
    gain="#0b7343",
    loss="#b3261e",
    notice="#fdf0c8",
    header="#0c3b2a",
    felt="#187a50",
    felt_edge="#0d5235",
    series=("#12855a", "#c96100", "#2268c4", "#b03a8c", "#8a7400", "#00838f", "#c62828", "#5f5aa8"),
)
DARK = Colors(
    window="#111614",
    card="#1b221f",
    stripe="#1f2824",
    wash="#244334",
    line="#2f3a35",
    edge="#5a6961",
    text="#e9eeea",
    muted="#a2afa8",
    accent="#4cc790",
    accent_hover="#68d8a6",
    on_accent="#06261a",
    focus="#f4c84f",
    gain="#63d9a0",
    loss="#ff938a",
    notice="#4a3d14",
    header="#0a261b",
    felt="#136343",
    felt_edge="#093a26",
    series=("#4cc790", "#ffa24d", "#6fb0ff", "#f08ad0", "#dcc84a", "#4fd3de", "#ff7f78", "#b1abff"),
)


class _Theme(QObject):
    """Holds the present colours and scale, and sends `changed` when either changes."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colors = LIGHT
        self.zoom = 100
        self._growth = 100
        self._choice: str | None = None
        self._applied: tuple[Colors, float] | None = None

    @property
    def scale(self) -> float:
        """How many times their usual size things are: the user's zoom, times the growth of the window."""
        return self.zoom * self._growth / 10_000

    def px(self, pixels: float) -> int:
        """Return a length in pixels, at the present scale."""
        return round(pixels * self.scale)

    def set_zoom(self, percent: int) -> None:
        """Zoom to whichever of ZOOMS is nearest to this percentage."""
        self.zoom = min(ZOOMS, key=lambda zoom: abs(zoom - percent))
        self._apply()

    def grow_to(self, window: QSize) -> None:
        """Take the largest step of growth that a window of this size has room for."""
        room = 100 * min(window.width() / _FULL_WINDOW.width(), window.height() / _FULL_WINDOW.height())
        self._growth = max(growth for growth in _GROWTHS if growth <= max(room, 100))
        self._apply()

    def choose(self, choice: str) -> None:
        """Use one of CHOICES. "System" follows the desktop as it turns light or dark."""
        if self._choice is None:
            QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._choice = choice
        self._apply()

    def _apply(self) -> None:
        """Restyle the whole app, unless it has these colours and this scale already."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        system = DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
        colors = {"Light": LIGHT, "Dark": DARK}.get(self._choice or "", system)
        if self._applied == (colors, self.scale):
            return
        if self._applied is None or colors != self.colors:
            app.setPalette(_palette(colors))
        self.colors, self._applied = colors, (colors, self.scale)
        # Borders, and the paddings that make up for them, keep their pixels.
        rules = (FOLDER / "theme.qss").read_text("utf-8")
        sheet = Template(re.sub(r"\b(\d\d+)px", lambda length: f"{self.px(int(length[1]))}px", rules))
        app.setStyleSheet("")  # Qt takes about five times as long to go straight from one sheet to another
        app.setStyleSheet(sheet.substitute(asdict(colors), folder=Path(str(FOLDER)).as_posix()))
        self.changed.emit()


def _palette(colors: Colors) -> QPalette:
    palette, role = QPalette(QColor(colors.card), QColor(colors.window)), QPalette.ColorRole
    for roles, color in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colors.text),
        ((role.Base, role.ToolTipBase), colors.card),
        ((role.AlternateBase,), colors.stripe),
        ((role.Highlight, role.Accent, role.Link), colors.accent),
        ((role.HighlightedText,), colors.on_accent),
        ((role.PlaceholderText,), colors.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.edge))
    return palette


theme = _Theme()


class _Follower(QObject):
    """Calls `action` at each change of theme. It is its widget's child, so it ends with the widget."""

    def __init__(self, widget: QObject, action: Callable[[], object]) -> None:
        super().__init__(widget)
        self._action = action
        theme.changed.connect(self._act)

    def _act(self) -> None:
        self._action()


def zoomed(setter: Any, *pixels: int) -> None:
    """Call a widget's setter, such as `setFixedWidth`, with these lengths at every scale."""

    def apply() -> None:
        setter(*map(theme.px, pixels))

    apply()
    _Follower(setter.__self__, apply)


def zoomed_sections(table: QTableView, header: Callable[[], QHeaderView], pixels: int) -> None:
    """Keep the rows or the columns of a table's header this large at every scale."""

    def apply() -> None:
        # Asked for each time, because PySide6 6.9 can let go of a header that is still there.
        header().setDefaultSectionSize(theme.px(pixels))

    apply()
    _Follower(table, apply)
