"""A table on which the engine works out a system's fixed amounts. Money is cents, unless it says dollars."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from core.strategy.errors import ScriptError
from core.strategy.playing.betting import cut_to
from core.strategy.playing.context import Context
from core.strategy.playing.player import Player
from core.strategy.playing.scope import Scope, Value
from core.strategy.playing.staking import whole_cents
from core.strategy.playing.values import Values
from core.table import limits
from core.table.compiled_bets import OFF, compile_bets
from core.table.definition import Bet
from core.table.engine import Tables
from core.table.house_rules import HouseRules

ODDS = ("most_odds", "times_odds")
_OF_THE_PLAY = ("state", "entry", "stake_on", "count_of", "list_end", "length", "items")
_OF_THE_TABLE = ("minimum", "maximum", "bankroll")
_LANE = np.array([0])


class TrialTable:
    """One casino's table, with a system's parameters and unit. `bets` are those that the system can make."""

    def __init__(
        self, rules: HouseRules, bets: frozenset[str], settings: Mapping[str, float], bankroll: int, unit: int
    ) -> None:
        self.rules = rules
        self._settings = settings
        self._tables = Tables(compile_bets(rules, bets), 1, bankroll)
        self._player = Player(self._tables, 0, bankroll, unit)
        self.bets = self._tables.compiled.bets

    def has(self, bet: Bet) -> bool:
        """Return whether the system can ever have this bet."""
        return bet.name in self._tables.compiled.rows

    def bet_named(self, name: str) -> Bet:
        """Return the house's own bet of this name."""
        return self._tables.compiled.bets[self._tables.compiled.rows[name]]

    def context(self, names: Iterable[str] = ()) -> Context:
        """Return a context in which to compile one part of a rule, which may mention these names."""
        return Context(self.rules, dict(self._settings), local=list(names), in_amount=True)

    def is_fixed(self, node: Any, *, but_for_odds: bool = False) -> bool:
        """Return whether an amount or a condition is the same however the session goes."""
        for part in node.iter_subtrees():
            if part.data in _OF_THE_PLAY or (part.data in ODDS and not but_for_odds):
                return False
            if part.data == "word" and part.children[0] not in (*self._settings, *_OF_THE_TABLE):
                return False
        return True

    def compiled(self, amount: Any) -> Value:
        """Return the function that works out a fixed amount."""
        return Values(self.context()).amount(amount)

    def value(self, amount: Any, bet: Bet | None = None) -> float | None:
        """Return a fixed amount as the system counts it, on this bet. Return None if it is not fixed."""
        return self.worked_out(self.compiled(amount), bet) if self.is_fixed(amount) else None

    def holds(self, condition: Any) -> bool | None:
        """Return whether a fixed condition is true, or None if it is not fixed."""
        if not self.is_fixed(condition):
            return None
        truth = self.worked_out(Values(self.context()).test(condition), None)
        return None if truth is None else bool(truth)

    def worked_out(self, value: Value, bet: Bet | None, point: int = OFF, flat: int = 0) -> float | None:
        """Return what a function gives for a bet, or None if it fails, as on a division by zero.

        For odds, `point` and `flat` say what they stand behind.
        """
        rows = self._tables.compiled.rows
        self._tables.point[:] = point
        if bet and bet.backs and self.has(bet):
            self._tables.stakes[rows[bet.backs]] = flat
        scope = Scope(self._player, _LANE, row=rows.get(bet.name) if bet else None)
        try:
            return float(scope.spread(value(scope))[0])
        except ScriptError:
            return None

    def stake(self, dollars: Value, bet: Bet, point: int = OFF, flat: int = 0) -> tuple[int, int] | None:
        """Return the stake that an amount asks for, and the one that the house takes: 0 if it refuses."""
        asked = self.worked_out(dollars, bet, point, flat)
        if asked is None or asked < 0 or not self.has(bet):
            return None
        wanted = int(whole_cents(asked))
        row = self._tables.compiled.rows[bet.name]
        most = int(self._tables.most_odds(row, _LANE)[0]) if bet.backs else limits.maximum(self._tables)
        stake = wanted if wanted <= most else int(cut_to(most, self.bet_named(bet.name)))
        return wanted, stake if stake >= limits.minimum(self._tables, row) else 0
