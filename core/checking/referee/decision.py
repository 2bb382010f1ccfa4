"""What the referee decides of a printout."""

from dataclasses import dataclass
from typing import NamedTuple

from core.checking.referee.key import Entry
from core.checking.rulings import Ruling
from core.game.game_rules import GameRules


class Finding(NamedTuple):
    """Something that is wrong or in doubt. A doubt's words say what would settle it."""

    ruling: Ruling
    words: str
    line: int | None = None
    shape: str | None = None  # whose meaning is in doubt


class Throw(NamedTuple):
    """A roll as a program printed it, which need not be one that dice can show."""

    total: int
    faces: tuple[int, ...]  # none if only the total was printed


@dataclass(frozen=True)
class Decision:
    """The ruling on a printout, with all that it rests on. `report.report_of` gives its `Report`."""

    game: GameRules
    ruling: Ruling
    games: int  # that were played by the rules, before any line that breaks them
    games_played: int  # all that the program finished, rightly or not
    headline: str
    feedback: str  # for the student: what is wrong, what would settle a doubt, or that all is well
    reasons: list[str]  # the feedback in full, and whatever else was found
    line: int | None  # the first that is wrong, counted from 1
    doubted_line: int | None  # that an unsure ruling asks about
    rolls: list[Throw]
    dice_fit: bool
    unreached: list[str]  # the rules that were never put to the test
    key: list[Entry]  # in the order of the shapes' first lines
    texts: list[str]  # the lines of the printout, without their colours
