"""How a log was read and what was left out, with other ways to read it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.rolls.log import Log
from core.text.errors import quoted
from gui.widgets.controls import button, combo, label, shortened, show_text
from gui.widgets.layout import column, row, scrolled


class Account(QWidget):
    """The account of a reading. `labels_chosen` carries a column's name, or None."""

    another_way = Signal()
    labels_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.summary = label(wrap=True)
        self.skipped = label("", "small", wrap=True)
        self.another_way_button = button("Not right? Read it another way", self.another_way.emit, "link")
        self.label_column = combo("Column of labels")
        self.label_column.activated.connect(self._choose_labels)
        link = row(self.another_way_button, None)
        lines = column(self.summary, self.label_column, link, self.skipped, None, spacing=5)
        self.setLayout(column(scrolled(lines, "What was understood")))
        self.say("")

    def _choose_labels(self) -> None:
        self.labels_chosen.emit(self.label_column.currentData())

    def say(self, text: str) -> None:
        """Show a message in place of the account."""
        self.summary.setText(text)
        for widget in (self.label_column, self.another_way_button, self.skipped):
            widget.hide()

    def present(self, log: Log, by: str | None, *, can_change: bool) -> None:
        """Give the account of this log, whose labels come from the column `by`, if that is not None."""
        self.summary.setText(str(log))
        self.another_way_button.setVisible(can_change)
        skips = [f"Line {line:,}, {reason}: {quoted(text, 34)}" for line, reason, text in log.skipped]
        if log.skips > len(skips):
            skips.append("and more")
        show_text(self.skipped, "\n".join(skips))

        choices = list(log.label_choices)
        if by is not None and by not in choices:
            choices.append(by)
        self.label_column.clear()
        self.label_column.addItem("Take labels from a column…", None)
        for name in choices:
            self.label_column.addItem(f"Labels from {shortened(name, 20)}", name)
        self.label_column.setCurrentIndex(0 if by is None else 1 + choices.index(by))
        self.label_column.setVisible(bool(choices))
