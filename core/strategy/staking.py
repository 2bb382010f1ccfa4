"""The actions that change bets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from core.strategy.ambiguity import is_odds
from core.strategy.betting import make_stake
from core.strategy.context import Context
from core.strategy.errors import Node, fault
from core.strategy.player import Move
from core.strategy.refusals import Refusal, no_such_bet
from core.strategy.scope import TOLERANCE, Action, Scope, Value, varies
from core.strategy.sizing import divided, is_total, is_up, rounded, shared
from core.strategy.targets import Target, odds_on, targets_of
from core.strategy.values import Values, bounded, stake_for
from core.table import limits
from core.table.compiled_bets import CALLS
from core.table.definition import depends_on_faces, spoken, title
from core.table.edges import as_made
from core.table.names import not_offered
from core.text.formatting import DOLLAR

_CALLS = {"on": True, "off": False, "as usual": None}


def _chosen(targets: list[Target], scope: Scope) -> Iterator[tuple[Target, int, Scope]]:
    """Each bet that is meant, with the lanes where it is."""
    for target in targets:
        for row, meant in target.rows(scope):
            if within := scope.where(meant):
                yield target, row, within


def note(scope: Scope, node: Node, words: str, refusal: Refusal | None = None) -> None:
    """Tell whoever is watching what a line did."""
    if scope.player.moves is not None:
        scope.player.moves.append(Move(node.meta.line, words, refusal))


def _count_missing(target: Target, scope: Scope, node: Node, refused: set[Refusal]) -> None:
    """A number worked out in play may have no such bet, as 'place point' has none on a come-out."""
    for value in target.numbers.among if target.numbers else ():
        number = value(scope)
        if missing := scope.where(~np.isin(number, [bet.number or 0 for bet in target.bets])):
            scope.player.skips[missing.lanes] += 1
            kind = target.bets[0].kind
            refusal = no_such_bet(node.meta.line, kind)
            refused.add(refusal)
            words = f"Skipped {spoken(kind)} {scope.spread(number)[0]:g}. There is no such bet."
            note(scope, node, words, refusal)


class Staking:
    """One method for each such action in the grammar."""

    def __init__(self, context: Context) -> None:
        self._context, self.values = context, Values(context)

    def targets(self, bets: Any) -> list[Target]:
        """The bets that a phrase names."""
        return targets_of(bets.children, self._context, self.values.amount)

    def _own_targets(self, bets: Any) -> list[Target]:
        """The bets that a phrase names for changing, which never takes in another system's."""
        return [replace(target, own_only=True) for target in self.targets(bets)]

    def _makeable(self, target: Target, *, odds: bool) -> Target:
        context, bets = self._context, target.bets
        if target.node.data == "everything":
            raise fault(target.node, "Name the bets to make, such as 'pass' or 'inside'.")
        if odds:
            if not (bets := odds_on(target).bets):
                raise fault(
                    target.node, "Odds go only behind a pass, don't pass, come, don't come or put bet."
                )
        elif target.whole_kind and not bets[0].backs:
            if bets[0].number is not None:
                raise fault(target.node, f"Say which number, as in '{spoken(bets[len(bets) // 4].name)}'.")
            target, bets = replace(target, whole_kind=False), bets[:1]
        offered = [bet for bet in bets if bet.name in context.bets]
        if context.rules and (not offered or (len(offered) < len(bets) and not target.whole_kind)):
            missing = next((bet for bet in bets if bet not in offered), None)
            raise fault(
                target.node,
                not_offered(missing.name, context.rules) if missing else "This table has no such bet.",
            )
        context.made |= {bet.name for bet in offered}
        if context.own is not None:
            context.own.update(bet.name for bet in offered)
        if faced := next(filter(depends_on_faces, offered), None):
            context.faces = f"bets on {faced.name}"
        return replace(target, bets=offered, own=None)

    def _staking(self, node: Node, targets: list[Target], dollars: Value) -> Action:
        def stake(scope: Scope) -> None:
            tables = scope.player.tables
            for target, row, chosen in _chosen(targets, scope):
                within: Scope | None = chosen
                if flat := tables.compiled.bets[row].backs if target.whole_kind else None:
                    within = chosen.where(chosen.read(tables.stakes[tables.compiled.rows[flat]]) != 0)
                if within:
                    self._make(
                        node, within, row, dollars(Scope(scope.player, within.lanes, within.names, row))
                    )
            for target in targets:
                _count_missing(target, scope, node, self._context.refused)

        return stake

    def _bet(self, node: Node, amount: Node, rounding: Any, each: Node | None, bets: Node) -> Action:
        targets = [self._makeable(target, odds=is_odds(amount)) for target in self.targets(bets)]
        dollars = self._in_bet(amount, sum(len(target.bets) for target in targets))
        dollars = rounded(dollars, rounding)
        if each or not any(target.shares_an_amount for target in targets):
            return self._staking(node, targets, dollars)
        parts = [
            self._staking(node, [t], shared(dollars, [t]) if t.shares_an_amount else dollars) for t in targets
        ]

        def in_turn(scope: Scope) -> None:
            for part in parts:
                part(scope)

        return in_turn

    def _lay_to_win(self, node: Node, amount: Node, rounding: Any, sharing: Any, bets: Node) -> Action:
        targets = [self._makeable(t, odds=bool(odds_on(t).bets)) for t in self.targets(bets)]
        if not all(bet.lays for target in targets for bet in target.bets):
            raise fault(bets, "'lay to win' is for don't pass, don't come, lay and place to lose bets.")
        with self._context.repeated(sum(len(target.bets) for target in targets)):
            win = self.values.amount(amount)
        if is_total(sharing):
            win = divided(win, targets)

        def enough(scope: Scope) -> Any:
            return np.ceil(bounded(win(scope) * stake_for(scope, to_win=True), node) - TOLERANCE)

        return self._staking(node, targets, rounded(enough, rounding))

    def _take_down(self, node: Node, bets: Node) -> Action:
        targets = self._own_targets(bets)

        def take_down(scope: Scope) -> None:
            for target, row, within in _chosen(targets, scope):
                lanes = within.lanes
                # A contract is worth a word only where the system named it.
                if target.whole_kind and (floor := limits.contract(scope.player.tables, row, lanes)):
                    lanes = lanes[floor.cents == 0]
                self._make(node, replace(within, lanes=lanes), row, 0)

        return take_down

    def _call(self, node: Node, bets: Node, how: Any) -> Action:
        targets, call = [], CALLS.index(_CALLS[how.children[0]])
        for target in self._own_targets(bets):
            targets.append(replace(target, bets=[bet for bet in target.bets if bet.can_be_called]))
            if target.bets and not targets[-1].bets:
                raise fault(
                    target.node, f"{title(target.bets[0].kind)} always works: it cannot be called on or off."
                )

        def make_call(scope: Scope) -> None:
            tables = scope.player.tables
            for _, row, within in _chosen(targets, scope):
                if news := within.where(
                    (within.read(tables.stakes[row]) != 0) & (within.read(tables.calls[row]) != call)
                ):
                    tables.calls[row, news.lanes] = call
                    note(scope, node, f"Called {spoken(tables.compiled.bets[row].name)} {how.children[0]}")

        return make_call

    def _in_bet(self, amount: Node, times: int) -> Value:
        self._context.in_amount = True
        with self._context.repeated(times):
            dollars = self.values.amount(amount)
        self._context.in_amount = False
        return dollars

    def _spread(self, node: Node, amount: Node, rounding: Any, bets: Node) -> Action:
        targets = [self._makeable(target, odds=False) for target in self.targets(bets)]
        with self._context.repeated(sum(len(target.bets) for target in targets) ** 2):
            total = self.values.amount(amount)
        return self._staking(node, targets, shared(total, targets, up=is_up(rounding)))

    def _press(
        self, node: Node, bets: Node | None, amount: Node | None, rounding: Any, sharing: Any
    ) -> Action:
        targets = self._own_targets(bets) if bets else []
        more: Value | None = None
        if amount:
            more = self._in_bet(amount, sum(len(target.bets) for target in targets))
            if targets and is_total(sharing):
                more = shared(more, targets, up=is_up(rounding), standing=True)
            more = rounded(more, rounding)
        if bets is None:
            return self._on_decided_bet(
                node, "press", lambda s: s.names["stake"] + (more(s) if more else s.names["stake"])
            )

        def press(scope: Scope) -> None:
            for _, row, meant in _chosen(targets, scope):
                stakes = scope.player.tables.stakes[row]
                if within := meant.where(meant.read(stakes) != 0):
                    now = within.read(stakes) / DOLLAR
                    self._make(node, within, row, now + (more(replace(within, row=row)) if more else now))

        return press

    def _parlay(self, node: Node, bets: Node | None) -> Action:
        def stake_and_payout(scope: Scope) -> Any:
            return scope.names["stake"] + scope.names["payout"]

        action = self._on_decided_bet(node, "parlay", stake_and_payout)
        if bets is None:
            return action
        return self._staking(
            node, [self._makeable(t, odds=False) for t in self.targets(bets)], stake_and_payout
        )

    def _on_decided_bet(self, node: Node, verb: str, dollars: Value) -> Action:
        if not self._context.decided:
            raise fault(node, f"This '{verb}' needs a bet that has just won: put it in a 'when … wins' rule.")

        def stake(scope: Scope) -> None:
            compiled = scope.player.tables.compiled
            row = compiled.rows[as_made(compiled.rules, compiled.bets[scope.names["its row"]]).name]
            self._make(node, scope, row, dollars(replace(scope, row=row)))

        return stake

    def _make(self, node: Node, scope: Scope, row: int, dollars: Any) -> None:
        amount = np.asarray(dollars + TOLERANCE)
        if np.count_nonzero(amount < 0):
            raise fault(node, "This asks for a stake below zero. Guard it with max(…, 0).")
        cents = scope.spread(amount.astype(np.int64) * DOLLAR)
        refused, fixed = self._context.refused, not varies(amount)
        make_stake(scope.player, row, scope.lanes, cents, node.meta.line, refused, fixed=fixed)
