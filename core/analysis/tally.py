"""The counts from some games."""

from collections import Counter
from dataclasses import dataclass, field

from core.game.game_rules import Event

Decision = tuple[Event, int | None]  # how a game ended, and on which point


@dataclass(frozen=True)
class Tally:
    """The counts of each total rolled, each length of game, each way of ending, and the wins of each length.

    Tallies add up with +, in any order.
    """

    totals: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    decisions: Counter[Decision] = field(default_factory=Counter)
    wins_by_length: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.totals + other.totals,
            self.lengths + other.lengths,
            self.decisions + other.decisions,
            self.wins_by_length + other.wins_by_length,
        )

    @property
    def games(self) -> int:
        """The number of games that were finished."""
        return self.lengths.total()

    @property
    def wins(self) -> int:
        """The number of games won."""
        return sum(count for (event, _), count in self.decisions.items() if event.wins)
