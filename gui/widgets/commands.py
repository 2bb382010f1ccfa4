"""Declare the commands in the menus, and find the widget that carries each one out.

A widget offers to carry a command out, and is asked only while it is in view. So one menu serves every mode
without knowing any of them.
"""

from collections.abc import Callable
from enum import Enum
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit, QWidget

Key = QKeySequence.StandardKey


class Command(Enum):
    """Each command is its words in the menu, followed by its keys.

    Where the platform has no standard key for it, the next one named serves.
    """

    NEW_SYSTEM = "&New system", Key.New
    OPEN = "&Open a log or a system…", Key.Open
    SAVE = "&Save and use", Key.Save
    SAVE_AS = "Save to a &file…", Key.SaveAs, "Ctrl+Shift+S"
    EXPORT_CSV = "Export &CSV…", "Ctrl+E"
    EXPORT_JSON = ("Export &JSON…",)
    EXPORT_GRADEBOOK = ("Export for a &gradebook…",)
    SAVE_CHART = ("Save c&hart…",)
    SAVE_REPORT = ("Save report as P&DF…",)
    PRINT = "&Print report…", Key.Print
    QUIT = "&Quit", "Ctrl+Q"
    UNDO = "&Undo", Key.Undo
    REDO = "&Redo", Key.Redo
    CUT = "Cu&t", Key.Cut
    COPY = "&Copy", Key.Copy
    PASTE = "&Paste", Key.Paste
    SELECT_ALL = "Select &all", Key.SelectAll
    AGAIN = ("List a&gain, with other parameters",)
    COMBINE = ("Play together &with another…",)
    DUPLICATE = "&Duplicate system", "Ctrl+D"
    RENAME = "Re&name system…", "F2"
    DELETE = ("De&lete system",)
    ROLL = "&Roll", "Space"
    RUN = "R&un", "Ctrl+R"
    STOP = "&Stop", "Esc"
    RESET = ("Reset the &tally",)
    REPEAT = "Re&peat the last bets", "R"
    MAX_ODDS = "Take &maximum odds", "M"
    CLEAR = "&Clear the felt", "C"
    HOUSE_RULES = ("Cas&ino and bankroll…",)
    CHANGE_GAME = ("Change the &game…",)
    DICE = ("Loaded &dice…",)
    TELL = "Tell the dea&ler", "T"
    FOLLOW = "Place the coach's &bets", "P"
    AUTOPILOT = "&Autopilot", "A"
    SAVE_BETS = ("Sav&e these bets as a system…",)
    COLOUR_UP = ("C&olour up",)
    PAST_VISITS = ("Past &visits",)
    ODDS = ("&House edge of every bet",)
    BACK = "&Back", "Esc"
    WHY = ("&Why this chance?",)
    MANY_RUNS = ("Ma&ny runs",)
    RUIN = ("Gambler's &ruin",)
    CHECK = ("&Check a program",)
    HOME = ("F&irst screen",)
    ZOOM_IN = "&Larger text", Key.ZoomIn, "Ctrl+="
    ZOOM_OUT = "S&maller text", Key.ZoomOut
    ZOOM_RESET = "&Usual text size", "Ctrl+0"
    FULL_SCREEN = "&Full screen", Key.FullScreen, "F11"
    FILL_WINDOW = ("Fill the window with the c&hart",)
    RULES = "&How to play", "F1"
    GLOSSARY = ("&Glossary",)
    KEYS = ("&Keys",)
    LICENCES = ("&Licences",)
    ABOUT = ("&About Craps",)

    @property
    def words(self) -> str:
        """The words as a menu shows them, with & before the letter that picks the command."""
        return str(self.value[0])

    @property
    def keys(self) -> list[QKeySequence]:
        """The key combinations that give the command, the usual one first."""
        keys: list[QKeySequence] = []
        for key in self.value[1:]:
            found = QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
            keys += [each for each in found if each not in keys]
        return keys

    @property
    def key_name(self) -> str:
        """The usual key as this platform writes it, or an empty text if there is none."""
        return self.keys[0].toString(QKeySequence.SequenceFormat.NativeText) if self.keys else ""

    @property
    def has_plain_key(self) -> bool:
        """True if the key is Space, Esc or one character.

        Other controls need those keys too, so only the command's own page may listen for them.
        """
        return self.value[1:] in (("Space",), ("Esc",)) or len(self.key_name) == 1


# Commands that the focused widget carries out itself, if it has a method of this name.
_METHODS = {
    Command.UNDO: "undo",
    Command.REDO: "redo",
    Command.CUT: "cut",
    Command.COPY: "copy",
    Command.PASTE: "paste",
    Command.SELECT_ALL: "selectAll",
}


class _Offer(QObject):
    """The record of a widget's offer. It is the widget's child, so the window can find it while both live."""

    def __init__(self, widget: QWidget, command: Command, action: Callable[[], object]) -> None:
        super().__init__(widget)
        self.widget, self.command, self.action = widget, command, action


def offer(widget: QWidget, command: Command, action: Callable[[], object]) -> None:
    """Carry out a command for as long as this widget is visible and enabled."""
    _Offer(widget, command, action)


def _offers_in_view(window: QWidget, command: Command) -> list[_Offer]:
    offers = window.findChildren(_Offer)
    return [each for each in offers if each.command is command and each.widget.isVisible()]


def belongs_here(window: QWidget, command: Command) -> bool:
    """Say whether the view has this command at all, even if it cannot be carried out just now."""
    return command in _METHODS or bool(_offers_in_view(window, command))


def action_for(window: QWidget, command: Command) -> Callable[[], object] | None:
    """Return what the command would do now, or None. The widget with the focus is asked first."""
    focus = window.focusWidget()
    own: Callable[[], object] | None = getattr(focus, _METHODS.get(command, ""), None)
    if own:
        return own
    offers = [each for each in _offers_in_view(window, command) if each.widget.isEnabled()]
    offers.sort(key=lambda each: each.widget is not focus)
    return offers[0].action if offers else None


class CommandMenu(QMenu):
    """Lists those of its commands that belong to the view. None is a separator.

    With `listens`, the commands' keys work while the menu is closed.
    """

    def __init__(self, parent: QWidget, title: str, *commands: Command | None, listens: bool = False) -> None:
        super().__init__(title, parent)
        self._owner, self._listens = parent, listens
        self.entries: dict[Command, QAction] = {}
        self.extend(*commands)
        self.aboutToShow.connect(self._fit_to_view)
        self.aboutToHide.connect(self._enable_all)

    def extend(self, *commands: Command | None) -> None:
        """Add these commands to the end of the menu."""
        for command in commands:
            if command is None:
                self.addSeparator()
                continue
            action = self.addAction(command.words)
            self.entries[command] = action
            action.triggered.connect(partial(self._carry_out, command))
            if self._listens and not command.has_plain_key:
                action.setShortcuts(command.keys)
                # A menu bar that has folded a menu away would take its keys with it.
                self._owner.window().addAction(action)
            elif command.keys:
                action.setText(f"{command.words}\t{command.key_name}")

    def _carry_out(self, command: Command, _checked: bool = False) -> None:
        if action := action_for(self._owner.window(), command):
            action()

    def _fit_to_view(self) -> None:
        """Hide the commands that the view lacks, and grey those that cannot be carried out now."""
        window = self._owner.window()
        for command, action in self.entries.items():
            action.setVisible(belongs_here(window, command))
            action.setEnabled(action_for(window, command) is not None)

    def _enable_all(self) -> None:
        # What a key can do is found out when it is pressed.
        for action in self.entries.values():
            action.setVisible(True)
            action.setEnabled(True)


class CommandKeys(QObject):
    """An event filter that lets a command have its key even while a text field has the focus.

    On Linux and macOS a field would keep Ctrl+E, for one, to move its cursor to the end of the line.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        # Only fields are watched: a filter on the whole application would slow every event.
        if isinstance(new, QLineEdit | QPlainTextEdit) and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        pressed = QKeySequence(event.keyCombination())
        for command in Command:
            if command in _METHODS or command.has_plain_key:
                continue
            if pressed in command.keys and action_for(self._window, command):
                return True  # the field never gets to claim the key
        return False


def give_context_menu(widget: QWidget, *commands: Command) -> None:
    """Make a right click, or the menu key, focus the widget and list these commands."""

    def show(at: QPoint) -> None:
        widget.setFocus()
        menu = CommandMenu(widget, "", *commands)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(widget.mapToGlobal(at))

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(show)
