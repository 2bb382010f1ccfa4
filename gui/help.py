"""The dialogs of the Help menu."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from core.game.game_rules import GameRules
from core.game.glossary import GLOSSARY
from core.game.narration import rules_text
from core.version import VERSION
from gui.modes import MODES
from gui.widgets.commands import Command
from gui.widgets.controls import button, combo, label
from gui.widgets.dialogs import Dialog, pop_up
from gui.widgets.layout import column, frame

_OTHER_KEYS = (
    ("Tab", "Move to the next control. Space or Enter presses it"),
    ("Arrows", "On the felt: move between spots. In a chart or a table: read its figures"),
    ("Enter or +, Backspace or −", "On the felt: add a chip, take one off"),
    ("Enter, Esc", "In the dealer's line: with nothing typed, Enter rolls. Esc goes back to the felt"),
    ("Delete", "On the felt: take the bet down"),
    ("O, H", "On the felt: call the bet on or off, turn to the hop bets"),
    ("Arrows, Space", "On the grid of rolls: move between totals, choose one"),
    ("+, −, 0", "In a chart: zoom in, zoom out, show all"),
)


def _native(keys: str) -> str:
    """Return a key combination as this platform writes it."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _browser(name: str) -> QTextBrowser:
    browser = QTextBrowser()
    browser.setAccessibleName(name)
    browser.document().setDocumentMargin(10)
    return browser


def _show_terms(parent: QWidget, title: str, terms: Iterable[tuple[str, str]]) -> None:
    """Open a dialog that lists each term in bold beside its meaning."""
    cells = (f"<tr><td><b>{escape(term)}</b></td><td>{escape(words)}</td></tr>" for term, words in terms)
    browser, dialog = _browser(title), Dialog(parent, title, 720, 600)
    browser.setHtml(f'<table cellpadding="4">{"".join(cells)}</table>')
    dialog.lay_out(browser)
    pop_up(dialog)


def show_rules(parent: QWidget, game: GameRules) -> None:
    """Open a dialog with the rules of one game."""
    dialog = Dialog(parent, "The rules of craps" if game.is_usual else "The rules of this game", 600, 480)
    rules = [
        column(label(title, "heading"), label(text, wrap=True), spacing=3) for title, text in rules_text(game)
    ]
    dialog.lay_out(frame(column(*rules, None, spacing=12)), None, button("Got it", dialog.accept, "primary"))
    pop_up(dialog)


def show_glossary(parent: QWidget) -> None:
    """Open a dialog that explains the game's words."""
    _show_terms(parent, "Glossary", GLOSSARY)


def show_keys(parent: QWidget) -> None:
    """Open a dialog that lists every key, as this platform writes it."""
    keys = [(_native(mode.key), mode.title) for mode in MODES]
    keys += [(each.key_name, each.words.replace("&", "").rstrip("…")) for each in Command if each.keys]
    keys.append((f"{_native('Alt+1')} to {_native('Alt+5')}", "At the table: choose a chip"))
    _show_terms(parent, "Keys", [*keys, *_OTHER_KEYS])


def show_licences(parent: QWidget) -> None:
    """Open a dialog that shows the libraries' licences, one at a time."""
    from gui.notices import load_notices

    notices, browser = load_notices(), _browser("The licence")
    dialog, choice = Dialog(parent, "Licences", 780, 600), combo("Library", notices.items())
    choice.currentIndexChanged.connect(lambda _: browser.setPlainText(choice.currentData()))
    browser.setPlainText(choice.currentData())
    dialog.lay_out(browser, beside_title=[choice])
    pop_up(dialog)


def show_about(parent: QWidget, folder: Path) -> None:
    """Open a dialog that gives the version, and the folder where the user's work is kept."""
    dialog = Dialog(parent, f"Craps {VERSION}", 520, 290)
    lines = (
        "Play craps, simulate it, and learn what every bet and betting system really costs.",
        f"Your table, systems and past runs are kept in {folder}",
        f"It uses Qt {qVersion()} and PySide6 under the GNU LGPL version 3. "
        "Help, Licences has the terms of these and of the other libraries.",
    )
    dialog.lay_out(frame(column(*(label(line, wrap=True) for line in lines), None, spacing=10)))
    pop_up(dialog)
