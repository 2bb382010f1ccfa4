"""One game's betting: in words, as a row of a grid, and in JSON."""

from collections import defaultdict
from typing import Any, NamedTuple

from core.report.kinds import MONEY
from core.report.parts import Column, Row
from core.table.definition import spoken, title
from core.text.formatting import json_dollars, money


class Move(NamedTuple):
    """What to bet with this many cents at a come-out."""

    money: int
    bet: str
    stake: int
    odds: dict[int, int]  # by the point

    @property
    def odds_words(self) -> str:
        """The odds in words, with points that take the same amount together: "$30 on 4/10, $40 on 5/9"."""
        if not any(self.odds.values()):
            return "none"
        points_of = defaultdict(list)
        for point, cents in self.odds.items():
            points_of[cents].append(str(point))
        if len(points_of) == 1:
            (cents,) = points_of
            return money(cents)
        return ", ".join(f"{money(cents)} on {'/'.join(points)}" for cents, points in points_of.items())

    def __str__(self) -> str:
        bet = f"With {money(self.money)}, bet {money(self.stake)} on {spoken(self.bet)}"
        if not any(self.odds.values()):
            return f"{bet}, with no odds."
        return f"{bet}. On a point, {'take' if self.bet == 'pass' else 'lay'} odds of {self.odds_words}."

    @property
    def columns(self) -> list[Column]:
        """The columns of a grid of moves like this one."""
        return [
            Column("money", "With", MONEY),
            Column("bet", "Bet"),
            Column("stake", "Stake", MONEY),
            *(Column(f"odds_{point}", f"Odds, {point}", MONEY) for point in self.odds),
        ]

    @property
    def row(self) -> Row:
        """The cells that go under `columns`."""
        return self.money, title(self.bet), self.stake, *self.odds.values()

    def as_json(self) -> dict[str, Any]:
        """Return the bet and its odds, in dollars."""
        odds = {str(point): json_dollars(cents) for point, cents in self.odds.items()}
        return {"bet": self.bet, "stake": json_dollars(self.stake), "odds": odds}
