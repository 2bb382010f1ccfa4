"""The payout drill asks what bets pay, keeps the score, and comes back to what was missed."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from core.practice.drill_questions import Question, new_question, paid, topic_of, topics_at, working
from core.table.house_rules import HouseRules

QUESTIONS_BETWEEN = 2  # a miss and its return, so that the answer is worked out and not just repeated


class Score(NamedTuple):
    """A score counts the right answers and the questions asked."""

    right: int = 0
    asked: int = 0


def total(scores: Iterable[Score]) -> Score:
    """Add scores up."""
    listed = list(scores)
    return Score(sum(score.right for score in listed), sum(score.asked for score in listed))


class Verdict(NamedTuple):
    """A verdict says whether an answer was right, what the bet pays in cents, and how that is worked out."""

    right: bool
    pays: int
    working: list[str]


class Drill:
    """One sitting of the drill at one table.

    `missed` holds the questions that have not yet been answered rightly, oldest first. One that was missed
    under other house rules waits there until a table can ask it.
    """

    def __init__(self, rules: HouseRules, random: Random, missed: Iterable[Question] = ()) -> None:
        self.rules = rules
        self._random = random
        self.missed = list(missed)
        self.scores: dict[str, Score] = {}  # by topic
        self._answered: list[Question] = []
        self.ask()

    def waiting(self, topic: str | None = None) -> list[Question]:
        """List the missed questions that this table can ask, on one topic or on any."""
        topics = [topic] if topic else topics_at(self.rules)
        return [question for question in self.missed if self._can_ask(question, topics)]

    def _can_ask(self, question: Question, topics: list[str]) -> bool:
        return topic_of(self.rules, question) in topics and paid(self.rules, question) is not None

    def ask(self, topic: str | None = None) -> None:
        """Set the next `question`, on one topic or on any. A miss that is due comes before a new one."""
        topics = [topic] if topic else topics_at(self.rules)
        too_fresh = self._answered[-QUESTIONS_BETWEEN:]
        for question in self.missed:
            if question not in too_fresh and self._can_ask(question, topics):
                self.question = question
                return
        self.question = new_question(self.rules, self._random.choice(topics), self._random)

    def answer(self, cents: int | None) -> Verdict:
        """Mark an answer to the question. None means that the player gave up, which counts as a miss."""
        question = self.question
        pays = paid(self.rules, question)
        topic = topic_of(self.rules, question)
        assert pays is not None and topic
        right = cents == pays
        self.scores[topic] = total([self.scores.get(topic, Score()), Score(int(right), 1)])
        self._answered.append(question)
        if question in self.missed:
            self.missed.remove(question)
        if not right:
            self.missed.append(question)
        return Verdict(right, pays, working(self.rules, question, pays))
