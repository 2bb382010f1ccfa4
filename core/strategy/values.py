"""Turn amounts and conditions into functions over lanes."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from core.game.dice import TOTALS
from core.stats.arrays import Array
from core.strategy import lists
from core.strategy.context import Context, Variable
from core.strategy.errors import LARGEST, LONGEST_LIST, Node, fault
from core.strategy.lexer import SHOOTER_TOTALS
from core.strategy.quantities import DECIDED, FACES, HARD, QUANTITIES, last_roll
from core.strategy.scope import TOLERANCE, Scope, Value, equal, varies
from core.strategy.targets import numbers_of, targets_of
from core.table.compiled_bets import OFF
from core.table.definition import proper_step
from core.text.errors import did_you_mean, quoted
from core.text.formatting import DOLLAR

_TESTS = {"either", "both", "opposite", "compare", "among", "state"}
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "is": equal,
    "=": equal,
    "is not": lambda a, b: abs(a - b) >= TOLERANCE,
    "<": lambda a, b: a < b - TOLERANCE,
    "<=": lambda a, b: a <= b + TOLERANCE,
    ">": lambda a, b: a > b + TOLERANCE,
    ">=": lambda a, b: a >= b - TOLERANCE,
}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: a * (b * 1.0),  # as floats, which cannot wrap
    "/": operator.truediv,
    "mod": lambda a, b: a - b * np.floor(a / b + TOLERANCE / abs(b)),
}


def bounded(value: Any, node: Node) -> Any:
    """The value, or an error at the node if it is too large."""
    if np.count_nonzero(abs(value) > LARGEST):
        raise fault(node, f"Overflow: a number here went past {LARGEST:,.0f}.")
    return value


def _split(scope: Scope, test: Any, then: Value, otherwise: Value, kind: type) -> Any:
    """Each branch sees only its own lanes, so a guard such as 'if x is not 0' really guards."""
    if not varies(test):
        return then(scope) if test else otherwise(scope)
    result: Array = np.empty(len(test), kind)
    for picked, branch in ((test.nonzero()[0], then), ((~test).nonzero()[0], otherwise)):
        if picked.size:
            result[picked] = branch(scope.at(picked))
    return result


class Values:
    """One method for each kind of node in the grammar's `value`."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def amount(self, node: Any) -> Value:
        """Check a node that must be a number."""
        if node.data in _TESTS:
            raise fault(node, "Expected an amount here, not a condition.")
        return self._compile(node)

    def test(self, node: Any) -> Value:
        """Check a node that must be a condition."""
        if node.data not in _TESTS:
            raise fault(node, "Expected a condition here, such as 'point is on' or 'net > 0'.")
        return self._compile(node)

    def _compile(self, node: Node) -> Value:
        self._context.count(node)
        value: Value = getattr(self, f"_{node.data}")(node, *node.children)
        return value

    def list_named(self, name: Any) -> Variable:
        """A remembered list."""
        variable = self._context.variables.get(name)
        if not (variable and variable.is_list):
            raise fault(
                name, f"{quoted(name)} is not a list. Make one with: remember {name[:30]} = list of (1, 2)"
            )
        return variable

    def items(self, node: Any) -> Value:
        """What a list starts as, or is set to."""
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
        """A remembered variable, and which of its numbers is meant."""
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
        self._context.used.add(name)
        (slot, *_kind), index = self.variable(name, which)
        if index is None:
            return lambda scope: scope.read(scope.player.variables[slot])
        return lambda scope: scope.player.variables[slot + index(scope), scope.lanes]

    def _unit(self, _: Node) -> Value:
        def unit(scope: Scope) -> float:
            cents = scope.player.unit
            if scope.row is not None and (bet := scope.player.tables.compiled.bets[scope.row]).proper_units:
                cents += -cents % proper_step(bet)
            return cents / DOLLAR

        return unit

    def _units(self, node: Node, count: Node) -> Value:
        many, unit = self.amount(count), self._unit(node)
        return lambda scope: bounded(many(scope) * unit(scope), node)

    def _only_in_a_bet(self, node: Node) -> None:
        if not self._context.in_amount:
            raise fault(node, "Odds can stand only in the amount of a bet: bet max odds on pass")

    def _most_odds(self, node: Node) -> Value:
        self._only_in_a_bet(node)

        def most_odds(scope: Scope) -> Any:
            tables, row = scope.player.tables, scope.row or 0
            return tables.paid_in_full(row, scope.lanes, tables.most_odds(row, scope.lanes)) / DOLLAR

        return most_odds

    def _times_odds(self, node: Node, count: Node) -> Value:
        self._only_in_a_bet(node)
        multiple = self.amount(count)

        def odds(scope: Scope) -> Any:
            tables, row = scope.player.tables, scope.row or 0
            bet = tables.compiled.bets[row]
            flat = scope.read(tables.stakes[tables.compiled.rows[bet.backs or ""]])
            return bounded(flat * (multiple(scope) / DOLLAR) * stake_for(scope, to_win=bet.lays), node)

        return odds

    def _stake_on(self, node: Node, target: Node, counting: bool = False) -> Value:
        (bets,) = targets_of([target], self._context, self.amount)

        def summed(scope: Scope) -> Any:
            found: Any = 0
            for row, meant in bets.rows(scope):
                stakes = scope.read(scope.player.tables.stakes[row])
                if meant is not True:
                    stakes = stakes * meant
                found = found + (stakes != 0 if counting else stakes)
            return found if counting else found / DOLLAR

        return summed

    def _count_of(self, node: Node, target: Node) -> Value:
        return self._stake_on(node, target, counting=True)

    def _negative(self, _: Node, _sign: str, operand: Node) -> Value:
        value = self.amount(operand)
        return lambda scope: -value(scope)

    def _sum(self, node: Node, first: Node, *rest: Any) -> Value:
        start = self.amount(first)
        signs = [str(sign if isinstance(sign, str) else sign.children[0]) for sign in rest[::2]]
        terms = [(sign, self.amount(term), term) for sign, term in zip(signs, rest[1::2], strict=True)]

        def result(scope: Scope) -> Any:
            value = start(scope)
            for sign, term, at in terms:
                other = term(scope)
                if sign in ("/", "mod") and np.count_nonzero(equal(other, 0)):
                    raise fault(at, "Division by zero.")
                value = bounded(_ARITHMETIC[sign](value, other), node)
            return value

        return result

    _product = _sum

    def _extreme(self, node: Node, items: Any, pick: Callable[[Any, Any], Any]) -> Value:
        if len(items.children) < 2:
            raise fault(node, "min and max need two or more amounts, with commas between them.")
        values = [self.amount(item) for item in items.children]
        return lambda scope: reduce(pick, [value(scope) for value in values])

    def _least(self, node: Node, items: Node) -> Value:
        return self._extreme(node, items, np.minimum)

    def _most(self, node: Node, items: Node) -> Value:
        return self._extreme(node, items, np.maximum)

    def _step(self, _: Node, number: Node, ladder: Any) -> Value:
        position, rungs = self.amount(number), [self.amount(rung) for rung in ladder.children]

        def step(scope: Scope) -> Any:
            at = np.clip(scope.spread(position(scope)) + TOLERANCE, 1, len(rungs)).astype(np.intp) - 1
            values = [rung(scope) for rung in rungs]
            if not any(isinstance(value, np.ndarray) for value in values):
                return np.array(values, float).take(at)
            return np.array([scope.spread(value) for value in values], float)[at, np.arange(len(at))]

        return step

    def _choice(self, _: Node, condition: Node, then: Node, otherwise: Node) -> Value:
        test, yes, no = self.test(condition), self.amount(then), self.amount(otherwise)
        return lambda scope: _split(scope, test(scope), yes, no, float)

    def _both(self, _: Node, *parts: Node, settles: bool = False) -> Value:
        first, *rest = [self.test(part) for part in parts]

        def result(scope: Scope) -> Any:
            truth = np.array(scope.spread(first(scope)))
            for test in rest:
                if (still_open := (truth != settles).nonzero()[0]).size:
                    truth[still_open] = test(scope.at(still_open))
            return truth

        return result

    def _either(self, node: Node, *parts: Node) -> Value:
        return self._both(node, *parts, settles=True)

    def _opposite(self, _: Node, part: Node) -> Value:
        test = self.test(part)
        return lambda scope: np.logical_not(test(scope))

    def _compare(self, _: Node, left: Node, sign: Any, right: Node) -> Value:
        a, holds, b = self.amount(left), _COMPARISONS[sign.children[0]], self.amount(right)
        return lambda scope: holds(a(scope), b(scope))

    def _among(self, node: Node, left: Node, sign: Any, right: Node) -> Value:
        value, numbers, wanted = self.amount(left), numbers_of(right, self.amount), sign.children[0] == "in"
        return lambda scope: numbers.holds(value(scope), scope) == wanted

    def _state(self, _: Node, phrase: str) -> Value:
        if phrase == "point is on":
            return lambda scope: scope.read(scope.player.tables.point) != OFF
        if phrase == "point is off":
            return lambda scope: scope.read(scope.player.tables.point) == OFF
        self._context.reads("total")
        self._context.faces = "asks whether a roll is hard"
        return last_roll(HARD if phrase == "roll is hard" else ~HARD)


def stake_for(scope: Scope, *, to_win: bool) -> Any:
    """The stake that wins a dollar on the bet in hand, or else one dollar; none while it cannot win."""
    tables, row = scope.player.tables, scope.row or 0
    pays = tables.compiled.pays[row]
    by_point = np.divide(1, pays, out=np.zeros_like(pays), where=pays > 0) if to_win else pays > 0
    return (
        by_point.take(scope.read(tables.point)) if tables.compiled.bets[row].follows_point else by_point[OFF]
    )
