"""Turn amounts and conditions into functions that work them out for many sessions at once.

Each function takes a `Scope` of sessions, or lanes. It returns one value for them all, or an array with an
entry for each. Money is dollars here, as systems write it.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from core.game.dice import TOTALS
from core.stats.arrays import Array
from core.strategy.errors import LONGEST_LIST, NoCondition, Node, fault
from core.strategy.playing import bet_amounts, lists
from core.strategy.playing.arithmetic import ARITHMETIC, COMPARISONS, bounded, choose
from core.strategy.playing.context import Context, Variable
from core.strategy.playing.quantities import DECIDED, FACES, HARD, QUANTITIES, last_roll
from core.strategy.playing.scope import TOLERANCE, Scope, Value, equal
from core.strategy.playing.targets import numbers_of, targets_of
from core.strategy.reading.lexer import SHOOTER_TOTALS
from core.strategy.reading.right_lines import HAPPENINGS
from core.table.compiled_bets import OFF
from core.text.errors import did_you_mean, quoted

_TESTS = {"either", "both", "opposite", "compare", "among", "state"}


class Values:
    """The compiler of amounts and conditions.

    `_compile` calls the method named for a node of the grammar (resources/language.lark), with the node and
    its children: `_sum` for a sum, and so on. The method checks them now, and returns the function to run in
    play.
    """

    def __init__(self, context: Context) -> None:
        self._context = context

    def amount(self, node: Any) -> Value:
        """Compile a node that must be a number."""
        if node.data in _TESTS:
            raise fault(node, "Expected an amount here, not a condition.")
        return self._compile(node)

    def test(self, node: Any) -> Value:
        """Compile a node that must be a condition."""
        if node.data not in _TESTS:
            raise NoCondition(node)
        return self._compile(node)

    def _compile(self, node: Node) -> Value:
        self._context.count(node)
        value: Value = getattr(self, f"_{node.data}")(node, *node.children)
        return value

    def list_named(self, name: Any) -> Variable:
        """Return the remembered list with this name, or refuse the name."""
        variable = self._context.variables.get(name)
        if not (variable and variable.is_list):
            raise fault(
                name, f"{quoted(name)} is not a list. Make one with: remember {name[:30]} = list of (1, 2)"
            )
        return variable

    def items(self, node: Any) -> Value:
        """Compile 'list of (…)' or 'empty list'."""
        items = node.children[0].children if node.children else []
        if len(items) > LONGEST_LIST:
            raise fault(node, f"A list has at most {LONGEST_LIST} numbers.")
        return lists.contents([self.amount(item) for item in items])

    def _list_end(self, _: Node, end: Any, name: Any) -> Value:
        self._context.used.add(name)
        return lists.end_of(self.list_named(name), first=end.children[0] == "first of")

    def _length(self, _: Node, name: Any) -> Value:
        self._context.used.add(name)
        return lists.length_of(self.list_named(name))

    def variable(self, name: Any, which: Any) -> tuple[Variable, Value | None]:
        """Return the variable with this name, and a function that gives the offset from its first slot.

        `which` is the 6 of 'heat at 6'. Only a variable kept for each number has one; for others the function
        is None.
        """
        variable = self._context.variables.get(name)
        if variable is None:
            if name in self._context.names:
                raise fault(name, f"{quoted(name)} is not a variable. Make one with 'remember'.")
            hint = did_you_mean(name, self._context.names) or f" Declare it first: remember {name[:30]} = 0"
            raise fault(name, f"Nothing is called {quoted(name)}.{hint}")
        if variable.is_list:
            raise fault(name, f"{quoted(name)} is a list. Say which part, as in 'first of {name[:30]}'.")
        if variable.per_number != (which is not None):
            if variable.per_number:
                raise fault(name, f"{quoted(name)} is kept for each number. Say which: {name[:30]} at 6")
            raise fault(name, f"{quoted(name)} is not kept for each number.")
        if which is None:
            return variable, None
        number = self.amount(which)

        def index(scope: Scope) -> Array:
            numbers = scope.spread(number(scope))
            if not np.isin(numbers, (OFF, *TOTALS)).all():
                raise fault(
                    which, f"{quoted(name)} is kept for the numbers 2 to 12, and this is none of them."
                )
            return numbers.astype(np.intp)

        return variable, index

    def _number(self, _: Node, digits: str) -> Value:
        number = float(digits)
        return lambda _: number

    def _word(self, node: Node, name: Any) -> Value:
        """Compile a name: a shooter's total, a local name, a parameter, a quantity or a variable."""
        context, key = self._context, str(name)
        context.used.add(key)
        if key in SHOOTER_TOTALS:
            if key not in context.shooter_slots:
                context.shooter_slots[key] = context.allot(1).start
            return lambda scope: scope.read(scope.player.variables[context.shooter_slots[key]])
        if key in context.local:
            return lambda scope: scope.names[key]
        if key in DECIDED:
            raise fault(name, f"'its {key}' means something only in a 'when … wins' or 'when … loses' rule.")
        if key in context.parameters:
            value = context.parameters[key]
            if isinstance(value, np.ndarray):
                return lambda scope: value.take(scope.read(scope.player.ids))
            return self._number(node, str(value))
        if key in QUANTITIES:
            context.reads(key)
        if key in FACES:
            context.faces = f"reads {key}"
        return QUANTITIES.get(key) or self._entry(node, name, None)

    def _entry(self, _: Node, name: Any, which: Any) -> Value:
        """Compile the reading of a variable, such as 'hits' or 'heat at 6'."""
        self._context.used.add(name)
        variable, index = self.variable(name, which)
        slot = variable.slot
        if index is None:
            return lambda scope: scope.read(scope.player.variables[slot])
        return lambda scope: scope.player.variables[slot + index(scope), scope.lanes]

    def _unit(self, _: Node) -> Value:
        return bet_amounts.unit

    def _units(self, node: Node, count: Node) -> Value:
        many = self.amount(count)
        return lambda scope: bounded(many(scope) * bet_amounts.unit(scope), node)

    def _only_in_a_bet(self, node: Node) -> None:
        if not self._context.in_amount:
            raise fault(node, "Odds can stand only in the amount of a bet: bet max odds on pass")

    def _most_odds(self, node: Node) -> Value:
        self._only_in_a_bet(node)
        return bet_amounts.most_odds

    def _times_odds(self, node: Node, count: Node) -> Value:
        self._only_in_a_bet(node)
        multiple = self.amount(count)
        return lambda scope: bounded(bet_amounts.times_odds(multiple(scope), scope), node)

    def _stake_on(self, _: Node, phrase: Node) -> Value:
        (target,) = targets_of([phrase], self._context, self.amount)
        return partial(bet_amounts.stake_on, target)

    def _count_of(self, _: Node, phrase: Node) -> Value:
        (target,) = targets_of([phrase], self._context, self.amount)
        return partial(bet_amounts.count_of, target)

    def _negative(self, _: Node, _sign: str, operand: Node) -> Value:
        value = self.amount(operand)
        return lambda scope: -value(scope)

    def _sum(self, node: Node, first: Node, *rest: Any) -> Value:
        """Compile a sum or a product, from left to right. `rest` is a sign, an amount, a sign, and so on."""
        start = self.amount(first)
        signs = [str(sign if isinstance(sign, str) else sign.children[0]) for sign in rest[::2]]
        terms = [(sign, self.amount(term), term) for sign, term in zip(signs, rest[1::2], strict=True)]

        def result(scope: Scope) -> Any:
            value = start(scope)
            for sign, term, at in terms:
                other = term(scope)
                if sign in ("/", "mod") and np.count_nonzero(equal(other, 0)):
                    raise fault(at, "Division by zero.")
                value = bounded(ARITHMETIC[sign](value, other), node)
            return value

        return result

    _product = _sum

    def _extreme(self, node: Node, items: Any, pick: Callable[[Any, Any], Any]) -> Value:
        """Compile 'min' or 'max'. `pick` chooses between two amounts."""
        if len(items.children) < 2:
            raise fault(node, "min and max need two or more amounts, with commas between them.")
        values = [self.amount(item) for item in items.children]
        return lambda scope: reduce(pick, [value(scope) for value in values])

    def _least(self, node: Node, items: Node) -> Value:
        return self._extreme(node, items, np.minimum)

    def _most(self, node: Node, items: Node) -> Value:
        return self._extreme(node, items, np.maximum)

    def _step(self, _: Node, number: Node, ladder: Any) -> Value:
        """Compile 'step n of (…)', which counts from 1 and stays within the list."""
        position, rungs = self.amount(number), [self.amount(rung) for rung in ladder.children]

        def step(scope: Scope) -> Any:
            at = np.clip(scope.spread(position(scope)) + TOLERANCE, 1, len(rungs)).astype(np.intp) - 1
            values = [rung(scope) for rung in rungs]
            if not any(isinstance(value, np.ndarray) for value in values):
                return np.array(values, float).take(at)
            return np.array([scope.spread(value) for value in values], float)[at, np.arange(len(at))]

        return step

    def _choice(self, _: Node, condition: Node, then: Node, otherwise: Node) -> Value:
        """Compile an amount that depends on a condition."""
        test = self.test(condition)
        if_true = self.amount(then)
        if_false = self.amount(otherwise)
        return lambda scope: choose(scope, test(scope), if_true, if_false)

    def _until_settled(self, parts: Sequence[Node], *, settled_by: bool) -> Value:
        """Compile conditions that are tried in turn, in each lane, until one comes out as `settled_by`."""
        first, *rest = [self.test(part) for part in parts]

        def result(scope: Scope) -> Any:
            truth = np.array(scope.spread(first(scope)))
            for test in rest:
                still_open = (truth != settled_by).nonzero()[0]
                if still_open.size:
                    truth[still_open] = test(scope.at(still_open))
            return truth

        return result

    def _both(self, _: Node, *parts: Node) -> Value:
        return self._until_settled(parts, settled_by=False)

    def _either(self, _: Node, *parts: Node) -> Value:
        return self._until_settled(parts, settled_by=True)

    def _opposite(self, _: Node, part: Node) -> Value:
        test = self.test(part)
        return lambda scope: np.logical_not(test(scope))

    def _compare(self, node: Node, left: Node, sign: Any, right: Node) -> Value:
        if right.data == "word" and right.children[0] in HAPPENINGS.difference(
            self._context.names, self._context.local
        ):
            raise NoCondition(node)  # as in '7 is rolled'
        first, second = self.amount(left), self.amount(right)
        holds = COMPARISONS[sign.children[0]]
        return lambda scope: holds(first(scope), second(scope))

    def _among(self, _: Node, left: Node, sign: Any, right: Node) -> Value:
        """Compile 'is in' or 'is not in'."""
        value = self.amount(left)
        numbers = numbers_of(right, self.amount)
        wanted = sign.children[0] == "in"
        return lambda scope: numbers.holds(value(scope), scope) == wanted

    def _state(self, _: Node, phrase: str) -> Value:
        """Compile a test of whether the point is on or off, or whether the last roll was hard or easy."""
        if phrase == "point is on":
            return lambda scope: scope.read(scope.player.tables.point) != OFF
        if phrase == "point is off":
            return lambda scope: scope.read(scope.player.tables.point) == OFF
        self._context.reads("total")
        self._context.faces = "asks whether a roll is hard"
        return last_roll(HARD if phrase == "roll is hard" else ~HARD)
