"""A quiz that outlasts a restart. It is kept as the tables that the player rolled at, and marked again.

Those go in table.json, so that the quiz and the game are always saved together. The system, which may be a
plan of many moves, is stored once in the database.
"""

from dataclasses import replace
from typing import Any

from core.game.dice import ROLLS
from core.planning.playing.system import PlanSystem
from core.planning.playing.under_way import under_way
from core.practice.quiz import Quiz
from core.store.home import Home
from core.store.kinds.comparisons import stored_system, system_record
from core.store.recent import Recent
from core.store.table_state import seat_of, seat_state, whole_number
from core.strategy.system import System
from core.table.house_rules import HouseRules
from core.table.record import RollRecord
from core.table.seat import Seat

_ROLL_NAMED = {str(roll): roll for roll in ROLLS}


class KeptQuiz(Quiz):
    """A quiz with the `log` of its rolls and changes of casino. `key` finds its system among those stored."""

    def __init__(self, system: System, seat: Seat, key: str) -> None:
        super().__init__(system, seat)
        self.key = key
        self.rules = seat.rules
        self.start = seat_state(seat)
        self.log: list[dict[str, Any]] = []

    def mark_and_log(self, before: Seat, record: RollRecord, seat: Seat) -> None:
        """Mark a roll as `mark` does, and note the table that stood `before` it."""
        self.mark(before.view, record, seat)
        self.log.append(seat_state(before) | {"dice": str(record.dice)})

    def move_to(self, system: System, seat: Seat) -> None:
        super().move_to(system, seat)
        self.log.append(seat_state(seat) | {"rules": dict(vars(seat.rules))})

    @property
    def has_just_moved(self) -> bool:
        """Whether the casino has changed since the last roll."""
        return bool(self.log) and "rules" in self.log[-1]

    def undo(self) -> bool:
        if not super().undo():
            return False
        self.log.pop()
        return True

    def state(self) -> dict[str, Any]:
        """Return what `Quizzes.resume` needs."""
        return {
            "system": self.key,
            "rolls_gone": self.system.rolls_gone if isinstance(self.system, PlanSystem) else 0,
            "rules": dict(vars(self.rules)),
            "start": self.start,
            "rolls": list(self.log),
        }


class Quizzes:
    """Begins quizzes, and takes them up again."""

    def __init__(self, home: Home) -> None:
        self._systems = Recent(home, "quizzed systems", system_record, stored_system)

    def begin(self, system: System, seat: Seat) -> KeptQuiz:
        """Start a quiz from the table as it stands."""
        quiz = KeptQuiz(system, seat, self._systems.key_of(system))
        self._systems.add(system)
        return quiz

    def resume(self, state: dict[str, Any]) -> KeptQuiz:
        """Return a quiz as it was left. A damaged one raises one of `BAD_CONTENT`."""
        system = self._systems.get(state["system"])
        if system is None:
            raise LookupError("The quiz's system is not stored.")
        if isinstance(system, PlanSystem):
            system = replace(system, rolls_gone=whole_number(state["rolls_gone"]))
        rules = HouseRules(**state["rules"])
        quiz = KeptQuiz(system, seat_of(rules, state["start"]), state["system"])
        for entry in state["rolls"]:
            if "rules" in entry:
                rules = HouseRules(**entry["rules"])
                quiz.move_to(under_way(system, quiz.rolls), seat_of(rules, entry))
            else:
                before = seat_of(rules, entry)
                seat = before.copy()
                quiz.mark_and_log(before, seat.roll(_ROLL_NAMED[entry["dice"]]), seat)
        return quiz
