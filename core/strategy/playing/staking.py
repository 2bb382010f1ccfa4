"""Turn the actions that change bets into functions that act on many sessions at once.

A lane is one of those sessions, a scope is the lanes that have reached an action, and a row is a bet's index
in the table's arrays. A target is the bets that one phrase names. Amounts are dollars until `_make`.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from core.strategy.errors import Node, ScriptError, fault
from core.strategy.playing.betting import make_stake
from core.strategy.playing.context import Context
from core.strategy.playing.makeable import makeable
from core.strategy.playing.player import Deed, Move, place_of
from core.strategy.playing.refusals import Refusal, no_such_bet
from core.strategy.playing.scope import TOLERANCE, Action, Scope, Value, varies
from core.strategy.playing.sizing import divided, enough_to_win, is_total, is_up, rounded, shared
from core.strategy.playing.targets import Target, odds_on, targets_of
from core.strategy.playing.values import Values
from core.strategy.reading.ambiguity import is_odds
from core.table import limits
from core.table.compiled_bets import CALLS
from core.table.definition import spoken, title
from core.table.edges import as_made
from core.text.formatting import DOLLAR

_CALLS = {"on": True, "off": False, "as usual": None}


def chosen_bets(targets: list[Target], scope: Scope) -> Iterator[tuple[Target, int, Scope]]:
    """Yield each bet that is meant in any lane: its target, its row, and the scope of those lanes."""
    for target in targets:
        for row, meant in target.rows(scope):
            if within := scope.where(meant):
                yield target, row, within


def count_bets(targets: list[Target]) -> int:
    """Return how many bets the targets can mean."""
    return sum(len(target.bets) for target in targets)


def whole_cents(dollars: Any) -> Any:
    """Return the cents that an amount stakes, which is rounded down to the dollar."""
    return np.floor(dollars + TOLERANCE).astype(np.int64) * DOLLAR


def note(scope: Scope, move: Move) -> None:
    """Record what a rule did, if the session is being watched."""
    if scope.player.moves is not None:
        scope.player.moves.append(move)


def _count_missing(target: Target, scope: Scope, node: Node, refused: set[Refusal]) -> None:
    """Count a skip where a number worked out in play has no such bet, as 'place the point' on a come-out."""
    if target.numbers is None:
        return
    for value in target.numbers.among:
        number = value(scope)
        if missing := scope.where(~np.isin(number, [bet.number or 0 for bet in target.bets])):
            scope.player.skips[missing.lanes] += 1
            kind = target.bets[0].kind
            refusal = no_such_bet(node.meta.line, kind)
            refused.add(refusal)
            words = f"Skipped {spoken(kind)} {scope.spread(number)[0]:g}. There is no such bet."
            note(scope, Move(place_of(node), Deed.STAKE, words=words, refusal=refusal))


def needs_a_winner(node: Node, verb: str) -> ScriptError:
    """Return the error for a press that has no payout to press with."""
    return fault(node, f"This '{verb}' needs a bet that has just won: put it in a 'when … wins' rule.")


class Staking:
    """The compiler of the actions that change bets.

    `Actions.compile` calls the method named for a node of the grammar, with the node and its children. The
    method checks them now, and returns the function to run in play.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self.values = Values(context)

    def targets(self, bets: Any) -> list[Target]:
        """Return a target for each phrase in a list of bets."""
        return targets_of(bets.children, self._context, self.values.amount)

    def _own_targets(self, bets: Any) -> list[Target]:
        """Return targets for changing bets that stand. These never take in another system's bets."""
        return [replace(target, own_only=True) for target in self.targets(bets)]

    def _makeable_targets(self, bets: Node, *, odds: bool = False) -> list[Target]:
        """Return targets for making these bets, or with `odds` for making the odds behind them."""
        return [makeable(target, self._context, odds=odds) for target in self.targets(bets)]

    def _staking(self, node: Node, targets: list[Target], dollars: Value) -> Action:
        """Return an action that sets the stake on every bet of the targets to the amount."""

        def stake(scope: Scope) -> None:
            tables = scope.player.tables
            for target, row, chosen in chosen_bets(targets, scope):
                within: Scope | None = chosen
                flat_bet = tables.compiled.bets[row].backs
                if flat_bet and target.whole_kind:  # 'odds on come' means behind the come bets that stand
                    within = chosen.where(chosen.read(tables.stakes[tables.compiled.rows[flat_bet]]) != 0)
                if within:
                    amount = dollars(Scope(scope.player, within.lanes, within.names, row))
                    self._make(node, within, row, amount)
            for target in targets:
                _count_missing(target, scope, node, self._context.refused)

        return stake

    def _bet(self, node: Node, amount: Node, rounding: Any, each: Node | None, bets: Node) -> Action:
        """Compile 'bet amount on bets'. A named set shares the amount, unless the action says 'each'."""
        targets = self._makeable_targets(bets, odds=is_odds(amount))
        dollars = rounded(self._bet_amount(amount, count_bets(targets)), rounding)
        if each or not any(target.shares_an_amount for target in targets):
            return self._staking(node, targets, dollars)
        parts = []
        for target in targets:
            stake = shared(dollars, [target]) if target.shares_an_amount else dollars
            parts.append(self._staking(node, [target], stake))

        def in_turn(scope: Scope) -> None:
            for part in parts:
                part(scope)

        return in_turn

    def _lay_to_win(self, node: Node, amount: Node, rounding: Any, sharing: Any, bets: Node) -> Action:
        """Compile 'lay to win amount on bets'. On a bet that takes odds, it is the odds that are laid."""
        targets = [
            makeable(target, self._context, odds=bool(odds_on(target).bets)) for target in self.targets(bets)
        ]
        if not all(bet.lays for target in targets for bet in target.bets):
            raise fault(bets, "'lay to win' is for don't pass, don't come, lay and place to lose bets.")
        with self._context.repeated(count_bets(targets)):
            win = self.values.amount(amount)
        if is_total(sharing):
            win = divided(win, targets)
        return self._staking(node, targets, rounded(enough_to_win(win, node), rounding))

    def _take_down(self, node: Node, bets: Node) -> Action:
        targets = self._own_targets(bets)

        def take_down(scope: Scope) -> None:
            for target, row, within in chosen_bets(targets, scope):
                lanes = within.lanes
                # A contract bet cannot come down. That is reported only if the system named that very bet.
                if target.whole_kind and (floor := limits.contract(scope.player.tables, row, lanes)):
                    lanes = lanes[floor.cents == 0]
                self._make(node, replace(within, lanes=lanes), row, 0)

        return take_down

    def _call(self, node: Node, bets: Node, how: Any) -> Action:
        """Compile 'call bets on', 'off' or 'as usual', which says whether the bets that stand are working."""
        call = CALLS.index(_CALLS[how.children[0]])
        targets = []
        for target in self._own_targets(bets):
            can_be_called = [bet for bet in target.bets if bet.can_be_called]
            if target.bets and not can_be_called:
                kind = title(target.bets[0].kind)
                raise fault(target.node, f"{kind} always works: it cannot be called on or off.")
            targets.append(replace(target, bets=can_be_called))

        def make_call(scope: Scope) -> None:
            tables = scope.player.tables
            for _, row, within in chosen_bets(targets, scope):
                has_stake = within.read(tables.stakes[row]) != 0
                is_a_change = within.read(tables.calls[row]) != call
                if changed := within.where(has_stake & is_a_change):
                    tables.calls[row, changed.lanes] = call
                    name = tables.compiled.bets[row].name
                    note(scope, Move(place_of(node), Deed.CALL, name, words=str(how.children[0])))

        return make_call

    def _bet_amount(self, amount: Node, times: int) -> Value:
        """Compile an amount that is worked out for each of `times` bets, and so may speak of odds."""
        self._context.in_amount = True
        with self._context.repeated(times):
            dollars = self.values.amount(amount)
        self._context.in_amount = False
        return dollars

    def _spread(self, node: Node, amount: Node, rounding: Any, bets: Node) -> Action:
        """Compile 'spread amount over bets'."""
        targets = self._makeable_targets(bets)
        # Working out one bet's share goes through all the bets, so the work is the square of their number.
        with self._context.repeated(count_bets(targets) ** 2):
            total = self.values.amount(amount)
        return self._staking(node, targets, shared(total, targets, up=is_up(rounding)))

    def _press(
        self, node: Node, bets: Node | None, amount: Node | None, rounding: Any, sharing: Any
    ) -> Action:
        """Compile 'press', which adds an amount to bets that stand, or with no amount doubles them.

        With no bet named, it acts on the one that has just been decided.
        """
        targets = self._own_targets(bets) if bets else []
        more: Value | None = None
        if amount:
            more = self._bet_amount(amount, count_bets(targets))
            if targets and is_total(sharing):
                more = shared(more, targets, up=is_up(rounding), standing=True)
            more = rounded(more, rounding)

        def pressed(stake: Any, scope: Scope) -> Any:
            return stake + more(scope) if more else 2 * stake

        if bets is None:
            return self._on_decided_bet(node, "press", lambda scope: pressed(scope.names["stake"], scope))

        def press(scope: Scope) -> None:
            for _, row, meant in chosen_bets(targets, scope):
                stakes = scope.player.tables.stakes[row]
                if within := meant.where(meant.read(stakes) != 0):
                    now = within.read(stakes) / DOLLAR
                    self._make(node, within, row, pressed(now, replace(within, row=row)))

        return press

    def _require_decided_bet(self, node: Node, verb: str) -> None:
        if not self._context.decided:
            raise needs_a_winner(node, verb)

    def _on_decided_bet(self, node: Node, verb: str, dollars: Value) -> Action:
        """Return an action that stakes the bet just decided. A come bet that had travelled starts anew."""
        self._require_decided_bet(node, verb)

        def stake(scope: Scope) -> None:
            compiled = scope.player.tables.compiled
            decided = compiled.bets[scope.names["its row"]]
            row = compiled.rows[as_made(compiled.rules, decided).name]
            self._make(node, scope, row, dollars(replace(scope, row=row)))

        return stake

    def _make(self, node: Node, scope: Scope, row: int, dollars: Any) -> None:
        """Set the stake on one bet in the scope's lanes, rounding the amount down to the dollar."""
        amount = np.asarray(dollars + TOLERANCE)
        if np.count_nonzero(amount < 0):
            raise fault(node, "This asks for a stake below zero. Guard it with max(…, 0).")
        cents = scope.spread(whole_cents(dollars))
        refused = self._context.refused
        make_stake(scope.player, row, scope.lanes, cents, place_of(node), refused, fixed=not varies(amount))
