"""The scores of the payout drill, and the questions that it has still to come back to."""

from typing import NamedTuple

from core.game.dice import ROLLS
from core.practice.drill import Score
from core.practice.drill_questions import Question
from core.store.database.file import Entries
from core.store.home import Home
from core.store.recent import Change, Recent, Record

_ROLL_NAMED = {str(roll): roll for roll in ROLLS}


class Sitting(NamedTuple):
    """A sitting is one use of the drill: its score on each topic, and the misses that it left open."""

    id: str
    scores: dict[str, Score]
    missed: list[Question]


def _record(sitting: Sitting) -> Record:
    return {
        "id": sitting.id,
        "scores": {topic: score._asdict() for topic, score in sitting.scores.items()},
        "missed": [
            {"bet": each.bet, "stake_cents": each.stake, "point": each.point, "roll": str(each.roll)}
            for each in sitting.missed
        ],
    }


def _score(record: Record) -> Score:
    score = Score(int(record["right"]), int(record["asked"]))
    if not 0 <= score.right <= score.asked:
        raise ValueError("A score cannot have more right answers than questions.")
    return score


def _question(record: Record) -> Question:
    roll = _ROLL_NAMED[record["roll"]]
    return Question(str(record["bet"]), int(record["stake_cents"]), int(record["point"]), roll)


def _sitting(record: Record) -> Sitting:
    scores = {topic: _score(score) for topic, score in dict(record["scores"]).items()}
    return Sitting(str(record["id"]), scores, [_question(each) for each in record["missed"]])


class _Sittings(Recent[Sitting]):
    """A sitting takes over the misses of the one before. If it could not read them, they are added to it."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, "drills", _record, _sitting, identity=lambda record: record["id"])

    def _apply(self, stored: Entries, key: str, change: Change) -> None:
        sitting = self._entry_of(change.text)
        if sitting is not None and self._failure is not None:
            earlier = (self._entry_of(stored.get(other)) for other in stored.keys() if other != key)  # noqa: SIM118
            if before := next(earlier, None):
                missed = [*sitting.missed, *(each for each in before.missed if each not in sitting.missed)]
                change = change._replace(text=self._stored_form(sitting._replace(missed=missed))[1])
        super()._apply(stored, key, change)


def drill_sittings(home: Home) -> Recent[Sitting]:
    """Return the list of sittings. Adding one again replaces it, so it can be saved after every answer."""
    return _Sittings(home)
