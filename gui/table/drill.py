"""The drill "What does it pay?". Enter checks an answer, and Enter again goes on."""

from random import Random
from uuid import uuid4

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from core.practice.drill import Drill, Score, Verdict, total
from core.practice.drill_questions import topics_at, wording
from core.store.home import Home
from core.store.kinds.drill import Sitting, drill_sittings
from core.table.house_rules import HouseRules, described
from core.text.errors import InputError
from core.text.formatting import counted, money
from core.text.parsing import parse_money
from gui.felt.dice import DiceView
from gui.theme import theme
from gui.widgets.announce import announce
from gui.widgets.controls import button, combo, label, restyle
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import card, column, frame, row

_ALL = "All"  # the last row of the scores
_HINT = "Type the winnings, without the stake, and press Enter."


def _score_words(score: Score) -> str:
    return f"{score.right:,} of {score.asked:,}" if score.asked else "–"


class DrillDialog(Dialog):
    """Asks what a stake pays under the table's rules, shows the working, and keeps the scores."""

    def __init__(self, parent: QWidget, rules: HouseRules, home: Home) -> None:
        super().__init__(parent, "What does it pay?", 840, 410)
        self._sittings = drill_sittings(home)
        self._earlier = self._sittings.entries
        self._id = uuid4().hex
        self.drill = Drill(rules, Random(), self._earlier[0].missed if self._earlier else ())
        self._answered = False

        self.topic = combo("Ask about", [("Every bet", None), *((name, name) for name in topics_at(rules))])
        self.topic.currentIndexChanged.connect(self._ask_another)
        self.go_button = button("Check", self._go_on, "primary")
        self.go_button.setDefault(True)
        self.show_button = button("Show me", self._give_up)
        body = frame(row((self._question_card(), 1), self._score_card(), spacing=10))
        terms = label(described(rules), "muted", wrap=True)
        foot = (terms, 1), button("Close", self.accept)
        self.lay_out(body, *foot, beside_title=[label("Ask about", "muted"), self.topic])
        self._show_question()
        self._show_scores()
        self.answer.setFocus()

    def _question_card(self) -> QWidget:
        self.dice = DiceView(48)
        self.dice.setFixedSize(theme.px(112), theme.px(50))
        self.bet = label("", "figure", wrap=True)
        self.asked = label(wrap=True)
        self.answer = QLineEdit()
        self.answer.setAccessibleName("What it pays, in dollars")
        self.answer.setPlaceholderText("$")
        self.verdict = label("", "heading", wrap=True)
        self.working = label(wrap=True)
        question = row(self.dice, (frame(column(self.bet, self.asked, spacing=2)), 1), spacing=12)
        answering = row((self.answer, 1), self.go_button, self.show_button)
        return card(question, answering, self.verdict, self.working, None, spacing=8, margin=14)

    def _score_card(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(6)
        grid.addWidget(label("Right answers", "muted"), 0, 0)
        grid.addWidget(label("Now", "muted"), 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(label("All time", "muted"), 0, 2, Qt.AlignmentFlag.AlignRight)
        self.scores: dict[str, tuple[QLabel, QLabel]] = {}  # this sitting's and all sittings', by topic
        for line, topic in enumerate([*topics_at(self.drill.rules), _ALL], start=1):
            role = "strong" if topic == _ALL else ""
            now, ever = label("", role), label("", role)
            self.scores[topic] = now, ever
            grid.addWidget(label(topic, role), line, 0)
            grid.addWidget(now, line, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(ever, line, 2, Qt.AlignmentFlag.AlignRight)
        for at in (1, 2):
            grid.setColumnMinimumWidth(at, theme.px(56))
        self.to_come = label("", "muted")
        return card(frame(grid), None, self.to_come, margin=14)

    def _go_on(self) -> None:
        """Check the answer, or ask the next question if this one has been marked."""
        if self._answered:
            self._ask_another()
        else:
            self._check()
        self.answer.setFocus()

    def _ask_another(self) -> None:
        self.drill.ask(self.topic.currentData())
        self._show_question()

    def _check(self) -> None:
        if not self.answer.text().strip():
            announce(self, _HINT)
            return
        try:
            cents = parse_money(self.answer.text(), "answer")
        except InputError as error:
            self._say(str(error), "loss", _HINT)
            self.answer.selectAll()
            announce(self, str(error))
        else:
            self._show_verdict(self.drill.answer(cents), cents)

    def _give_up(self) -> None:
        self.answer.setFocus()
        self.answer.clear()
        self._show_verdict(self.drill.answer(None), None)

    def _set_answered(self, answered: bool) -> None:
        self._answered = answered
        self.answer.setReadOnly(answered)
        self.show_button.setEnabled(not answered)
        self.go_button.setText("Next" if answered else "Check")

    def _say(self, verdict: str, tone: str, below: str) -> None:
        self.verdict.setText(verdict)
        self.verdict.setVisible(bool(verdict))
        restyle(self.verdict, "tone", tone)
        self.working.setText(below)

    def _show_question(self) -> None:
        question = self.drill.question
        words = wording(self.drill.rules, question)
        self._set_answered(False)
        self.dice.show_roll(question.roll)
        self.bet.setText(words.bet)
        self.asked.setText(f"{words.roll} {words.asked}")
        self.answer.clear()
        spoken = f"{words.bet}. {self.asked.text()}"
        self.answer.setAccessibleDescription(spoken)
        self._say("", "", f"You missed this one before. {_HINT}" if question in self.drill.missed else _HINT)
        announce(self, spoken)

    def _show_verdict(self, verdict: Verdict, given: int | None) -> None:
        """Save the score, and show the right answer with its working."""
        self._sittings.add(Sitting(self._id, self.drill.scores, self.drill.missed))
        self._set_answered(True)
        pays = money(verdict.pays)
        steps = "\n".join(verdict.working)
        if verdict.right:
            self._say(f"Right: it pays {pays}.", "gain", steps)
        elif given is None:
            self._say(f"It pays {pays}. This one will come back.", "", steps)
        else:
            self._say(f"It pays {pays}, not {money(given)}. This one will come back.", "loss", steps)
        announce(self, f"{self.verdict.text()} {steps}")
        self._show_scores()

    def _show_scores(self) -> None:
        sittings = [self.drill.scores, *(sitting.scores for sitting in self._earlier)]
        for topic, (now, ever) in self.scores.items():
            scores = [_score_on(topic, sitting) for sitting in sittings]
            now.setText(_score_words(scores[0]))
            ever.setText(_score_words(total(scores)))
        waiting = len(self.drill.waiting())
        self.to_come.setText(f"{counted(waiting, 'question')} to come back to" if waiting else "")


def _score_on(topic: str, scores: dict[str, Score]) -> Score:
    """Return one sitting's score on a topic, or on all of them."""
    return total(scores.values()) if topic == _ALL else scores.get(topic, Score())
