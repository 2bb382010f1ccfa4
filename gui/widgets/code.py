"""A system's text, highlighted."""

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from core.strategy.vocabulary import highlights
from gui.theme import theme


def qt_length(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colors = theme.colors
        inks = {"comment": colors.muted, "text": colors.series[1], "bet": colors.gain}
        inks |= {"keyword": colors.series[2], "number": colors.series[3]}
        for start, end, kind in highlights(text):
            style = QTextCharFormat()
            style.setForeground(QColor(inks[kind]))
            style.setFontItalic(kind == "comment")
            style.setFontWeight(QFont.Weight.Bold if kind == "bet" else QFont.Weight.Normal)
            self.setFormat(qt_length(text[:start]), qt_length(text[start:end]), style)


class CodeView(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "code")
        self.setTabChangesFocus(True)
        self.setTabStopDistance(32)
        self._highlighter = _Highlighter(self.document())
        theme.changed.connect(self._highlighter.rehighlight)
