"""A system's text with its words highlighted, and the dialog that gives its rules."""

from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QTextBrowser, QWidget

from core.sessions.in_dollars import rules_in_dollars
from core.sessions.setup import Setup
from core.strategy.system import System
from core.strategy.writing.editor_support import highlights
from gui.theme import theme
from gui.widgets.controls import qt_length, shortened
from gui.widgets.dialogs import Dialog, pop_up


class _Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colors = theme.colors
        inks = {
            "comment": colors.muted,
            "text": colors.series[1],
            "bet": colors.gain,
            "keyword": colors.series[2],
            "number": colors.series[3],
        }
        for start, end, kind in highlights(text):
            style = QTextCharFormat()
            style.setForeground(QColor(inks[kind]))
            style.setFontItalic(kind == "comment")
            style.setFontWeight(QFont.Weight.Bold if kind == "bet" else QFont.Weight.Normal)
            self.setFormat(qt_length(text[:start]), qt_length(text[start:end]), style)


class CodeView(QPlainTextEdit):
    """A text box that highlights a system in the theme's colours. Screen readers call it `name`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "code")
        self.setTabChangesFocus(True)
        self.setTabStopDistance(32)
        self._highlighter = _Highlighter(self.document())
        theme.changed.connect(self._highlighter.rehighlight)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


def show_rules(parent: QWidget, system: System, setup: Setup) -> None:
    """Show a system's rules in this setup's dollars. Its text is on a second tab."""
    dialog = Dialog(parent, shortened(system.name, 40), 720, 420)
    in_dollars = QTextBrowser()
    in_dollars.setAccessibleName("The rules in dollars")
    items = (f'<li style="margin-bottom:8px">{escape(rule)}</li>' for rule in rules_in_dollars(system, setup))
    in_dollars.setHtml(f"<ol>{''.join(items)}</ol>")
    tabs = QTabWidget()
    tabs.addTab(in_dollars, "In dollars")
    if system.in_the_language:
        text = CodeView("The system's text")
        text.setReadOnly(True)
        text.setPlainText(system.source)
        tabs.addTab(text, "As written")
    tabs.setTabBarAutoHide(True)
    dialog.lay_out(tabs)
    pop_up(dialog)
