"""This card asks what the reader cannot settle, with a button for each answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from core.rolls.reader.questions import Proposal, Question
from gui.widgets.controls import label, long_button
from gui.widgets.layout import MARGIN, column, empty, scrolled


class QuestionCard(QFrame):
    """This card takes the place of the findings. `answer` is called with the choice that is made."""

    def __init__(self, answer: Callable[[Proposal], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._answer, self._buttons = answer, column(spacing=6)
        self.choices: list[QPushButton] = []
        self.cause, self._advice = label("", "lead", wrap=True), label("", "muted", wrap=True)
        below = scrolled(column(self.cause, self._advice, self._buttons, None), "The question")
        self.setLayout(column(label("Your call", "title"), below, margin=2 * MARGIN))

    def ask(self, question: Question) -> None:
        """Show this question in place of the last one."""
        self.cause.setText(question.cause)
        self._advice.setText("Correct the log, or choose:" if question.proposals else "Correct the log.")
        empty(self._buttons)
        self.choices = [long_button(c.words, partial(self._answer, c), c.opening) for c in question.proposals]
        for choice in self.choices:
            self._buttons.addWidget(choice)
