"""One game's betting: in words, as a row of a grid, and in JSON."""

from collections import defaultdict
from typing import Any, NamedTuple

from core.report.kinds import MONEY
from core.report.parts import Column, Row
from core.table.definition import spoken, title
from core.text.formatting import json_dollars, listed, money


def odds_verb(bet: str) -> str:
    """Return what a player does with the odds on this line bet."""
    return "take" if bet == "pass" else "lay"


def by_points(cents_on: dict[int, int]) -> list[tuple[str, str]]:
    """Write each amount but 0 beside the points that share it, as in ("4 or 10", "$30")."""
    points_of = defaultdict(list)
    for point, cents in sorted(cents_on.items()):
        points_of[cents].append(point)
    return [(listed(points, "or"), money(cents)) for cents, points in points_of.items() if cents]


class Move(NamedTuple):
    """What to bet with this many cents at a come-out."""

    money: int
    bet: str
    stake: int
    odds: dict[int, int]  # by the point

    @property
    def bet_words(self) -> str:
        """A sentence on the line bet."""
        return f"With {money(self.money)}, bet {money(self.stake)} on {spoken(self.bet)}."

    @property
    def odds_words(self) -> str:
        """A sentence on the odds, such as "On 4 or 10, take $30 odds; on 5 or 9, $40."."""
        if not any(self.odds.values()):
            return "Add no odds."
        (points, first), *others = by_points(self.odds)
        if not others and all(self.odds.values()):
            points = "any point"
        opening = f"On {points}, {odds_verb(self.bet)} {first} odds"
        return "; ".join([opening, *(f"on {on}, {odds}" for on, odds in others)]) + "."

    def __str__(self) -> str:
        return f"{self.bet_words} {self.odds_words}"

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
