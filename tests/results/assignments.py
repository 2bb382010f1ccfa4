"""The assignment and its answer key."""

from core import GameRules
from core.checking.assignment import answer_key, assignment

RESULTS = {
    "an assignment": lambda: assignment(GameRules()),
    "an assignment's key": lambda: answer_key(GameRules(sides=8)),
}
