"""One student's printout, opened from their row of a class."""

from PySide6.QtWidgets import QWidget

from gui.analyze.check.printout import PrintoutView
from gui.widgets.controls import button, label, shortened
from gui.widgets.layout import column, row
from gui.workspace import Workspace


class StudentView(QWidget):
    """A printout and its key, under whose it is."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.back_button = button("‹ The class", role="tiny")
        self.title = label("", "strong")
        self.file = label("", "muted")
        self.printout = PrintoutView(workspace, read_only=True)
        top = row(self.back_button, self.title, self.file, None)
        self.setLayout(column(top, (self.printout, 1), spacing=4))
        self.setFocusProxy(self.printout)

    def name(self, student: str, file: str) -> None:
        """Say whose printout this is, and which of their files."""
        self.title.setText(shortened(student, 36))
        self.file.setText(shortened(file, 60))
