"""Compile the dealer's words for moving a bet up or down: 'power press', 'half press', 'parlay', 'regress'.

A scope is the sessions that have reached an action, a row is a bet's index in the table's arrays, and a
target is the bets that one phrase names.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from lark import Tree

from core.stats.arrays import Array
from core.strategy.errors import Node, fault
from core.strategy.playing.scope import Action, Scope, Value
from core.strategy.playing.sizing import is_up, least_proper_stake, rounded, shared
from core.strategy.playing.staking import Staking, chosen_bets, count_bets, needs_a_winner
from core.strategy.playing.targets import Target
from core.strategy.reading.ambiguity import is_the_minimum, shares_a_total
from core.table import pressing
from core.table.definition import share_of
from core.text.formatting import DOLLAR

_ON_A_NUMBER = ("place", "buy", "lay")  # the kinds that a bare number can mean, as in 'regress the 6'
_REGRESSED = ("place", "buy")  # the kinds that 'regress' lowers when it names no bet

_PaidPress = Callable[[Array, Array, int], Array]  # a function of `pressing`


def _cents(dollars: Array) -> Array:
    cents: Array = np.rint(dollars * DOLLAR).astype(np.int64)
    return cents


def _with_payout(new_stake: _PaidPress) -> Value:
    """Return a function that gives the bet in hand its stake after a press paid for by the decided bet."""

    def dollars(scope: Scope) -> Any:
        stake, payout = _cents(scope.names["stake"]), _cents(scope.names["payout"])
        step = share_of(scope.player.tables.compiled.bets[scope.row or 0])
        return np.maximum(new_stake(stake, payout, step), stake) / DOLLAR

    return dollars


class Presses(Staking):
    """The part of the compiler of actions that raises a bet out of its winnings, or lowers it."""

    def _named_targets(self, bets: Any) -> list[Target]:
        """Return the targets of a list of bets. A bare number means whichever bet stands on it."""
        if bets.data != "bare_numbers":
            return self._own_targets(bets)
        phrases = []
        for number in bets.children:
            phrases += [Tree("target", [kind, number], bets.meta) for kind in _ON_A_NUMBER]
        return self._own_targets(Tree("bets", phrases, bets.meta))

    def _power_press(self, node: Node, bets: Node | None) -> Action:
        return self._press_the_winner(node, bets, "power press", pressing.power_press)

    def _half_press(self, node: Node, bets: Node | None) -> Action:
        return self._press_the_winner(node, bets, "half press", pressing.half_press)

    def _parlay(self, node: Node, bets: Node | None) -> Action:
        """Compile 'parlay'. Bets that the rule does not wait for are staked with the decided bet's money."""
        self._require_decided_bet(node, "parlay")
        if bets is None:
            return self._on_decided_bet(node, "parlay", _with_payout(pressing.parlay))
        if bets.data == "bare_numbers" or self._can_have_won(self._named_targets(bets)):
            return self._press_the_winner(node, bets, "parlay", pressing.parlay)
        return self._staking(node, self._makeable_targets(bets), _with_payout(pressing.parlay))

    def _can_have_won(self, targets: list[Target]) -> bool:
        """Return whether the rule being checked waits for one of these bets to win."""
        return any(bet.name in self._context.winners for target in targets for bet in target.bets)

    def _press_the_winner(self, node: Node, bets: Node | None, verb: str, new_stake: _PaidPress) -> Action:
        """Compile a press of the bet that has just won. If bets are named, it must be one of them."""
        if not self._context.winners:
            raise needs_a_winner(node, verb)
        press = self._on_decided_bet(node, verb, _with_payout(new_stake))
        if bets is None:
            return press
        targets = self._named_targets(bets)
        if not self._can_have_won(targets):
            raise fault(bets, f"'{verb}' raises the bet that has just won, and this rule is for another bet.")

        def press_if_named(scope: Scope) -> None:
            for _, row, within in chosen_bets(targets, scope):
                if row == scope.names["its row"]:
                    press(within)

        return press_if_named

    def _regress(
        self, node: Node, bets: Node | None, amount: Node | None, rounding: Any, sharing: Any
    ) -> Action:
        """Compile 'regress bets to amount', which lowers bets that stand, and never raises or makes one."""
        if bets is None:
            every_kind: list[Any] = [Tree("target", [kind, None], node.meta) for kind in _REGRESSED]
            bets = Tree("bets", every_kind, node.meta)
        targets = self._named_targets(bets)
        dollars: Value = least_proper_stake
        if amount and not is_the_minimum(amount):
            dollars = self._bet_amount(amount, count_bets(targets))
            if shares_a_total(node):
                dollars = shared(dollars, targets, up=is_up(rounding), standing=True)
            dollars = rounded(dollars, rounding)

        def regress(scope: Scope) -> None:
            stakes = scope.player.tables.stakes
            for _, row, meant in chosen_bets(targets, scope):
                if within := meant.where(meant.read(stakes[row]) != 0):
                    now = within.read(stakes[row]) / DOLLAR
                    self._make(node, within, row, np.minimum(now, dollars(replace(within, row=row))))

        return regress

    def _regress_to(self, node: Node, amount: Node, rounding: Any, sharing: Any, bets: Node) -> Action:
        """Compile 'regress to 66 inside', which is the order in which a player says it."""
        return self._regress(node, bets, amount, rounding, sharing)
