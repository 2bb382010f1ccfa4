"""Turn a rule's actions into functions that act on many sessions at once.

Each function takes a `Scope`: the sessions, or lanes, that have reached the action.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from core.strategy.errors import LONGEST_LIST, Node
from core.strategy.playing import lists
from core.strategy.playing.context import Variable
from core.strategy.playing.player import Deed, Move, place_of
from core.strategy.playing.presses import Presses
from core.strategy.playing.scope import Action, Scope
from core.strategy.playing.staking import note
from core.strategy.playing.targets import numbers_of


class Actions(Presses):
    """The compiler of actions. It inherits those that change bets from `Presses` and `Staking`.

    `compile` calls the method named for a node of the grammar (resources/language.lark), with the node and
    its children: `_set` for 'set', and so on. The method checks them now, and returns the function to run in
    play.
    """

    def compile(self, node: Any) -> Action:
        """Check an action, and return the function that performs it."""
        if node.data != "actions":  # a list of actions is no work in itself
            self._context.count(node)
        action: Action = getattr(self, f"_{node.data}")(node, *node.children)
        return action

    def noting(self, node: Node, action: Action) -> Action:
        """Wrap an action so that running it records its line as fired. The editor warns of lines that never
        do.
        """
        line, fired = node.meta.line, self._context.fired
        self._context.conditions.add(line)

        def noted(scope: Scope) -> None:
            fired.add(line)
            action(scope)

        return noted

    def _actions(self, _: Node, *parts: Node) -> Action:
        """Compile actions that run one after another, except in sessions that have left the table."""
        actions = [self.compile(part) for part in parts]

        def in_turn(scope: Scope) -> None:
            for action in actions:
                if staying := still_playing(scope):
                    action(staying)

        return in_turn

    def _guarded(self, node: Node, condition: Node, body: Node, otherwise: Node | None = None) -> Action:
        """Compile 'if condition: body', with its 'otherwise' if it has one."""
        test = self.values.test(condition)
        action = self.noting(node, self.compile(body))
        instead = self.noting(otherwise, self.compile(otherwise)) if otherwise else None

        def guarded(scope: Scope) -> None:
            holds = test(scope)
            rest = scope.where(np.logical_not(holds)) if instead else None
            if within := scope.where(holds):
                action(within)
            if instead and rest:
                instead(rest)

        return guarded

    def _loop(self, _: Node, name: Any, among: Node, body: Node) -> Action:
        """Compile 'for each name in numbers: body'."""
        self._context.check_new(name)
        numbers, key = numbers_of(among, self.values.amount), str(name)
        with self._context.repeated(len(numbers.among), key):
            action = self.compile(body)

        def loop(scope: Scope) -> None:
            # The numbers are copied first, since the body may change the variables that they come from.
            for number in [np.copy(value(scope)) for value in numbers.among]:
                is_wanted = np.logical_not(numbers.excludes(number, scope))
                if within := scope.naming(key, number).where(is_wanted):
                    action(within)

        return loop

    def _set(self, node: Node, name: Any, which: Node | None, amount: Node) -> Action:
        """Compile 'set name to amount'. `which` is the 6 of 'set heat at 6 to 0'."""
        if amount.data == "items":
            return self._set_list(node, name, amount)
        variable, index = self.values.variable(name, which)
        used = set(self._context.used)
        value = self.values.amount(amount)
        if name not in used:
            self._context.used.discard(name)  # 'set x to x + 1' does not count as a use of x

        def assign(scope: Scope) -> None:
            slot = variable.slot + index(scope) if index else variable.slot
            new = value(scope)
            variables = scope.player.variables
            if scope.player.moves is not None and (variables[slot, scope.lanes] != new).any():
                number = int(index(scope)[0]) if index else None
                values = (float(scope.spread(new)[0]),)
                note(scope, Move(place_of(node), Deed.NOTE, str(name), values=values, number=number))
            if index:
                variables[slot, scope.lanes] = new
            else:
                variables[slot][scope.lanes] = new  # twice as fast

        return assign

    def _on_list(self, node: Node, name: Any, change: Callable[[Variable, Scope], None]) -> Action:
        """Return an action that makes a change to the named list, and notes what the list then holds."""
        variable = self.values.list_named(name)

        def act(scope: Scope) -> None:
            change(variable, scope)
            if scope.player.moves is not None:
                note(scope, Move(place_of(node), Deed.NOTE, str(name), values=lists.held(variable, scope)))

        return act

    def _set_list(self, node: Node, name: Any, items: Node) -> Action:
        contents = self.values.items(items)

        def assign(variable: Variable, scope: Scope) -> None:
            slots = slice(variable.slot, variable.slot + 1 + LONGEST_LIST)
            scope.player.variables[slots, scope.lanes] = contents(scope)

        return self._on_list(node, name, assign)

    def _add(self, node: Node, amount: Node, name: Any) -> Action:
        value = self.values.amount(amount)
        return self._on_list(
            node, name, lambda variable, scope: lists.append(variable, scope, value(scope), node)
        )

    def _remove(self, node: Node, end: Any, name: Any) -> Action:
        return self._on_list(node, name, partial(lists.remove, first=end.children[0] == "first of"))

    def _leave(self, node: Node) -> Action:
        def leave(scope: Scope) -> None:
            scope.player.leaving[scope.lanes] = True
            note(scope, Move(place_of(node), Deed.LEAVE))

        return leave


def still_playing(scope: Scope) -> Scope | None:
    """Narrow a scope to the sessions in which no rule has said 'leave'. Return None if all have left."""
    leaving = scope.player.leaving
    return scope.where(~scope.read(leaving)) if np.count_nonzero(leaving) else scope
