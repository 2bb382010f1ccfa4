"""What a session needs of the program that makes its bets."""

from abc import ABC, abstractmethod

from core.stats.arrays import Array
from core.strategy.playing.refusals import Refusal, one_for_each_line
from core.strategy.playing.scope import Scope
from core.table.engine import Settled


class Playable(ABC):
    """A program that sessions can play. A written system is one kind, and a plan is the other.

    A session calls `start` once, and then `before_roll` and `after_roll` around every roll. Each call plays
    many sessions at once: those in the scope that it is given.
    """

    bets: frozenset[str]  # the names of the bets that it can make
    slots: int  # how many numbers it keeps for each session
    faces: str  # why it needs to see both dice, as in 'bets on hard 4'; empty if the total is enough
    remembered: frozenset[str]  # the quantities that it reads, such as 'net', which a session must keep

    def __init__(self) -> None:
        self.refused: set[Refusal] = set()  # all that the house has not allowed so far, in any session

    @abstractmethod
    def start(self, scope: Scope) -> None:
        """Give the sessions' variables their first values."""

    @abstractmethod
    def before_roll(self, scope: Scope) -> None:
        """Make the bets for the next roll, or leave the table."""

    @abstractmethod
    def after_roll(self, scope: Scope, settled: Settled, playing: Array) -> None:
        """Answer a roll that has been settled. `playing` is true for each session that goes on."""

    @abstractmethod
    def idle_lines(self) -> frozenset[int]:
        """Return the lines whose trigger or condition has not fired in any session so far."""

    def refusals(self) -> tuple[str, ...]:
        """Return a sentence for each line that the house has refused. Lack of money is not a refusal."""
        return tuple(str(refusal) for refusal in one_for_each_line(self.refused))
