"""Turn a rule's actions into functions over lanes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from core.formatting import DOLLAR
from core.strategy.betting import make_stake
from core.strategy.context import Context
from core.strategy.errors import Node, fault
from core.strategy.player import Move
from core.strategy.scope import TOLERANCE, Action, Scope, Value
from core.strategy.targets import Target, numbers_of, odds_on, targets_of
from core.strategy.values import Values, bounded, stake_for
from core.table import limits
from core.table.compiled_bets import CALLS
from core.table.definition import depends_on_faces, spoken, title
from core.table.names import not_offered

_CALLS = {"on": True, "off": False, "as usual": None}


def _chosen(targets: list[Target], scope: Scope) -> Iterator[tuple[Target, int, Scope]]:
    """Each bet that is meant, with the lanes where it is."""
    for target in targets:
        for row, meant in target.rows(scope):
            if within := scope.where(meant):
                yield target, row, within


def _note(scope: Scope, node: Node, words: str) -> None:
    if scope.player.moves is not None:
        scope.player.moves.append(Move(node.meta.line, words))


class Actions:
    """One method for each kind of action in the grammar."""

    def __init__(self, context: Context) -> None:
        self._context, self.values = context, Values(context)

    def compile(self, node: Any) -> Action:
        self._context.count(node, int(node.data != "actions"))
        action: Action = getattr(self, f"_{node.data}")(node, *node.children)
        return action

    def noting(self, node: Node, action: Action) -> Action:
        """The action, noting that its line has fired."""
        line, fired = node.meta.line, self._context.fired
        self._context.conditions.add(line)

        def noted(scope: Scope) -> None:
            fired.add(line)
            action(scope)

        return noted

    def targets(self, bets: Any) -> list[Target]:
        return targets_of(bets.children, self._context, self.values.amount)

    def _actions(self, _: Node, *parts: Node) -> Action:
        actions = [self.compile(part) for part in parts]

        def in_turn(scope: Scope) -> None:
            for action in actions:
                if staying := still_playing(scope):
                    action(staying)

        return in_turn

    def _guarded(self, node: Node, condition: Node, body: Node) -> Action:
        test, action = self.values.test(condition), self.noting(node, self.compile(body))

        def guarded(scope: Scope) -> None:
            if within := scope.where(test(scope)):
                action(within)

        return guarded

    def _loop(self, _: Node, name: Any, among: Node, body: Node) -> Action:
        self._context.check_new(name)
        numbers, key = numbers_of(among, self.values.amount), str(name)
        with self._context.repeated(len(numbers.among), key):
            action = self.compile(body)

        def loop(scope: Scope) -> None:
            for number in [np.copy(value(scope)) for value in numbers.among]:
                if within := scope.naming(key, number).where(np.logical_not(numbers.excludes(number, scope))):
                    action(within)

        return loop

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
        if faced := next(filter(depends_on_faces, offered), None):
            context.faces = f"bets on {faced.name}"
        return replace(target, bets=offered)

    def _staking(self, node: Node, targets: list[Target], dollars: Value) -> Action:
        def stake(scope: Scope) -> None:
            tables = scope.player.tables
            for target, row, chosen in _chosen(targets, scope):
                within: Scope | None = chosen
                if flat := tables.compiled.bets[row].backs if target.whole_kind else None:
                    within = chosen.where(chosen.read(tables.stakes[tables.compiled.rows[flat]]) != 0)
                if within:
                    amount = np.asarray(
                        dollars(Scope(scope.player, within.lanes, within.names, row)) + TOLERANCE
                    )
                    if amount.min() < 0:
                        raise fault(node, "This asks for a stake below zero. Guard it with max(…, 0).")
                    cents = within.spread(amount.astype(np.int64) * DOLLAR)
                    make_stake(scope.player, row, within.lanes, cents, node.meta.line)
            for target in targets:
                _count_missing(target, scope, node)

        return stake

    def _bet(self, node: Node, amount: Node, bets: Node) -> Action:
        odds = any(part.data in ("most_odds", "times_odds") for part in amount.iter_subtrees())
        targets = [self._makeable(target, odds=odds) for target in self.targets(bets)]
        self._context.in_amount = True
        with self._context.repeated(sum(len(target.bets) for target in targets)):
            dollars = self.values.amount(amount)
        self._context.in_amount = False
        return self._staking(node, targets, dollars)

    def _lay_to_win(self, node: Node, amount: Node, bets: Node) -> Action:
        targets = [self._makeable(t, odds=bool(odds_on(t).bets)) for t in self.targets(bets)]
        if not all(bet.lays for target in targets for bet in target.bets):
            raise fault(bets, "'lay to win' is for don't pass, don't come, lay and place to lose bets.")
        with self._context.repeated(sum(len(target.bets) for target in targets)):
            win = self.values.amount(amount)

        def enough(scope: Scope) -> Any:
            return np.ceil(bounded(win(scope) * stake_for(scope, to_win=True), node) - TOLERANCE)

        return self._staking(node, targets, enough)

    def _take_down(self, node: Node, bets: Node) -> Action:
        targets = self.targets(bets)

        def take_down(scope: Scope) -> None:
            for target, row, within in _chosen(targets, scope):
                lanes = within.lanes
                # A contract is worth a word only where the system named it.
                if target.whole_kind and (floor := limits.contract(scope.player.tables, row, lanes)):
                    lanes = lanes[floor.cents == 0]
                make_stake(scope.player, row, lanes, np.zeros(len(lanes), np.int64), node.meta.line)

        return take_down

    def _call(self, node: Node, bets: Node, how: Any) -> Action:
        targets, call = [], CALLS.index(_CALLS[how.children[0]])
        for target in self.targets(bets):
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
                    _note(scope, node, f"Called {spoken(tables.compiled.bets[row].name)} {how.children[0]}")

        return make_call

    def _set(self, node: Node, name: Any, which: Node | None, amount: Node) -> Action:
        variable, index = self.values.variable(name, which)
        value = self.values.amount(amount)

        def assign(scope: Scope) -> None:
            slot, new = variable.slot + (index(scope) if index else 0), value(scope)
            variables = scope.player.variables
            if scope.player.moves is not None and (variables[slot, scope.lanes] != new).any():
                at = f" at {index(scope)[0]}" if index else ""
                _note(scope, node, f"Set {name}{at} to {scope.spread(new)[0]:,.10g}")
            variables[slot, scope.lanes] = new

        return assign

    def _leave(self, node: Node) -> Action:
        def leave(scope: Scope) -> None:
            scope.player.leaving[scope.lanes] = True
            _note(scope, node, "Left the table")

        return leave


def still_playing(scope: Scope) -> Scope | None:
    leaving = scope.player.leaving
    return scope.where(~scope.read(leaving)) if leaving.any() else scope


def _count_missing(target: Target, scope: Scope, node: Node) -> None:
    """A number worked out in play may have no such bet, as 'place point' has none on a come-out."""
    for value in target.numbers.among if target.numbers else ():
        number = value(scope)
        if missing := scope.where(~np.isin(number, [bet.number or 0 for bet in target.bets])):
            scope.player.skips[missing.lanes] += 1
            _note(
                scope,
                node,
                f"Skipped {spoken(target.bets[0].kind)} {scope.spread(number)[0]:g}. There is no such bet.",
            )
