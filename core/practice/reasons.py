"""Keep track of the move of a system that is behind each of its bets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from core.strategy.playing.player import Deed, Move
from core.strategy.telling.moves import Teller
from core.table.record import RollRecord, View


def travelled(record: RollRecord) -> dict[str, str]:
    """Return the new name of each bet that this roll moved to a number, under its old name."""
    moved = [result.bet for result in record.results if result.result == "moved"]
    return {bet: f"{bet} {record.total}" for bet in moved}


@dataclass(frozen=True)
class Reasons:
    """The moves that explain a system's table as it stands.

    `behind` has, for each bet, the move that last set it, after those of the same roll that gave its amount.
    """

    teller: Teller
    behind: Mapping[str, tuple[Move, ...]] = field(default_factory=dict)
    plan: Move | None = None  # a plan's bets for the whole game
    leaving: Move | None = None

    def after_roll(self, record: RollRecord, left: View) -> "Reasons":
        """Forget the bets that are not among those `left` after a roll. One that travels keeps its moves."""
        new_names = travelled(record)
        behind = {bet: moves for bet, moves in self.behind.items() if bet not in new_names}
        for old, new in new_names.items():
            if old in self.behind:
                behind[new] = self.behind[old]
        return replace(self, behind={bet: moves for bet, moves in behind.items() if bet in left.stakes})

    def after_moves(self, moves: Iterable[Move]) -> "Reasons":
        """Add the moves that the system made between two rolls."""
        behind, plan, leaving = dict(self.behind), self.plan, self.leaving
        noted: dict[str, Move] = {}
        for move in moves:
            if move.deed is Deed.LEAVE:
                leaving = move
            elif move.deed is Deed.PLAN:
                plan = move
            elif move.deed is Deed.NOTE:
                noted[move.name] = move
            elif move.name:
                variables = self.teller.variables_behind(move)
                behind[move.name] = (*(noted[name] for name in noted if name in variables), move)
        return Reasons(self.teller, behind, plan, leaving)

    def words(self, *moves: Move) -> str:
        """Explain moves in dollars and bets. A change to a variable is explained by its rule."""
        sentences = []
        for move in moves:
            for words, why in self.teller.tell([move]):
                sentences += [why or words] if move.deed is Deed.NOTE else [words, why]
        return ("\n" if self.plan else " ").join(filter(None, sentences))
