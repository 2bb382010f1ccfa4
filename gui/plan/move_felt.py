"""One game's bets, on a piece of the felt."""

from core.planning.line_play.move import Move
from core.table.house_rules import HouseRules
from core.table.record import View
from gui.felt import places
from gui.felt.felt import Felt


class MoveFelt(Felt):
    """The line bets and their odds, to look at and not to play."""

    def __init__(self) -> None:
        super().__init__(playable=False, layout=places.LINE)

    def show_move(self, rules: HouseRules, move: Move | None, point: int | None = None) -> None:
        """Show the move's line bet, and with a point its odds too. With no move, the felt is bare."""
        stakes = {move.bet: move.stake} if move else {}
        if move and point:
            stakes[f"{move.bet} odds"] = move.odds[point]
        self.set_rules(rules)
        self.present(View(point, stakes, frozenset(), {}, 0, 0, 0))
