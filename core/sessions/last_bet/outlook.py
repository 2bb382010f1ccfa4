"""Work out what a system's amounts and conditions can come to later, for as long as it has no bet.

With an empty table the money stands still, the counts of rolls and shooters only rise, and the dice can do
anything. So each amount has a span, from its least possible value to its greatest, and each condition can
hold, can fail, or both. Each array has a lane, which is one index, for each session.
"""

import math
from functools import reduce
from typing import Any

import numpy as np

from core.sessions.last_bet import spans
from core.sessions.last_bet.spans import ANY_NUMBER, IN_DOUBT, Span, Truth, exactly
from core.strategy.playing.context import Context, Variable
from core.strategy.playing.quantities import QUANTITIES
from core.strategy.playing.scope import Scope
from core.table.compiled_bets import POINT_SLOTS
from core.text.formatting import DOLLAR

_MONEY = ("net", "rail")
_FIXED = ("bankroll", "minimum", "maximum")
_RISING = ("rolls", "shooters")


class Outlook:
    """An outlook bounds the future of some sessions whose tables are empty.

    Amounts are in dollars, as in the language. A list is treated as a variable whose value is its length.
    """

    def __init__(self, context: Context, scope: Scope) -> None:
        self._context, self._scope = context, scope
        self._variables: dict[str, Span] = {}
        self.unit = exactly(scope.player.unit / DOLLAR)
        self.asking = np.ones(len(scope.lanes), bool)  # the lanes for which the answer matters
        self.may_divide_by_zero = np.zeros(len(scope.lanes), bool)
        self.has_grown = False  # whether any variable's span has widened since this was last cleared

    def allow(self, name: str, value: Span, *, without_bound: bool) -> None:
        """Widen a variable's span to take in this value too.

        With `without_bound`, a side that has to widen goes straight to infinity, so that a counter does not
        keep the proof going for ever.
        """
        before = self.variable(name)
        falls = self.asking & (value.low < before.low)
        rises = self.asking & (value.high > before.high)
        if falls.any() or rises.any():
            low, high = ANY_NUMBER if without_bound else value
            self._variables[name] = Span(np.where(falls, low, before.low), np.where(rises, high, before.high))
            self.has_grown = True

    def variable(self, name: str) -> Span:
        """Return the span of all the values that a variable has been allowed so far."""
        if name not in self._variables:
            self._variables[name] = self._as_it_stands(self._context.variables[name])
        return self._variables[name]

    def _as_it_stands(self, variable: Variable) -> Span:
        """Return a variable's present value, or the span of its values if it has one for each number."""
        slots = self._scope.player.variables[variable.slot :]
        if not variable.per_number:
            return exactly(slots[0].take(self._scope.lanes))
        values = slots[:POINT_SLOTS].take(self._scope.lanes, axis=1)
        return Span(values.min(axis=0), values.max(axis=0))

    def amount(self, node: Any) -> Span:
        """Return the span of a parsed amount. Any kind that is not handled here can be any number."""
        parts = node.children
        match node.data:
            case "number":
                return exactly(float(parts[0]))
            case "word" | "entry" | "length":
                return self._named(str(parts[0]))
            case "items":
                return exactly(len(parts[0].children) if parts else 0)
            case "unit":
                return self.unit
            case "units":
                return spans.calculated(self.amount(parts[0]), "*", self.unit)
            case "stake_on" | "count_of":
                return exactly(0)
            case "negative":
                return spans.calculated(exactly(0), "-", self.amount(parts[1]))
            case "sum" | "product":
                return self._in_turn(*parts)
            case "least" | "most":
                pick = np.minimum if node.data == "least" else np.maximum
                lows, highs = zip(*map(self.amount, parts[0].children), strict=True)
                return Span(reduce(pick, lows), reduce(pick, highs))
            case "step":
                return spans.covering(map(self.amount, parts[1].children))
            case "choice":
                return self._choice(*parts)
        return ANY_NUMBER

    def _in_turn(self, first: Any, *rest: Any) -> Span:
        """Return the span of a chain such as `a + b - c`. `rest` alternates signs and terms."""
        result = self.amount(first)
        for sign, term in zip(rest[::2], rest[1::2], strict=True):
            word = sign if isinstance(sign, str) else sign.children[0]
            other = self.amount(term)
            if word in ("/", "mod"):
                self.may_divide_by_zero |= self.asking & other.may_be_zero
            result = spans.calculated(result, str(word), other)
        return result

    def _choice(self, condition: Any, then: Any, otherwise: Any) -> Span:
        """Return the span of 'if … then … else …', which covers each branch that can be taken."""
        truth = self.truth(condition)
        yes, no = self.amount(then), self.amount(otherwise)
        if_it_holds = spans.chosen(truth.can_fail, spans.covering([yes, no]), yes)
        return spans.chosen(truth.can_hold, if_it_holds, no)

    def _named(self, name: str) -> Span:
        """Return the span of a variable, a parameter or one of the language's own quantities."""
        context, scope = self._context, self._scope
        if name in context.variables:
            return self.variable(name)
        if name in context.parameters:
            value = context.parameters[name]
            if isinstance(value, np.ndarray):
                value = value.take(scope.read(scope.player.ids))
            return exactly(value)
        if name in context.shooter_slots:
            # With no bets, a shooter's total can only go back to zero.
            return Span(0, scope.read(scope.player.variables[context.shooter_slots[name]]))
        if name in _MONEY:
            return exactly(self._money(name))
        if name in _FIXED:
            return exactly(QUANTITIES[name](scope))
        if name in _RISING:
            return Span(QUANTITIES[name](scope), math.inf)
        return ANY_NUMBER

    def _money(self, name: str) -> Any:
        """Return the net or the rail in dollars, for only those sessions whose answer matters.

        Once the money has been read, the state table cannot reuse this roll's result for other amounts of
        money. So the other sessions get 0.
        """
        dollars = np.zeros(len(self.asking))
        dollars[self.asking] = QUANTITIES[name](self._scope.at(self.asking.nonzero()[0]))
        return dollars

    def truth(self, node: Any) -> Truth:
        """Return whether a parsed condition can hold on some later roll, and whether it can fail."""
        parts = node.children
        match node.data:
            case "compare":
                left, sign, right = parts
                return spans.compared(self.amount(left), str(sign.children[0]), self.amount(right))
            case "opposite":
                return self.truth(parts[0]).opposite
            case "both":
                return _all_of([self.truth(part) for part in parts])
            case "either":
                return _all_of([self.truth(part).opposite for part in parts]).opposite
            case "among":
                return self._among(*parts)
        return IN_DOUBT

    def _among(self, left: Any, sign: Any, numbers: Any) -> Truth:
        """Return the truth of a test such as `x in (4, 10)`, or of its opposite."""
        among, exception = numbers.children
        if among.data != "list" or exception:
            return IN_DOUBT
        value = self.amount(left)
        is_none = _all_of([spans.compared(value, "is not", self.amount(each)) for each in among.children])
        return is_none.opposite if sign.children[0] == "in" else is_none


def _all_of(truths: list[Truth]) -> Truth:
    """Join conditions with 'and': the whole can hold only if each can, and can fail if any can."""
    can_hold, can_fail = zip(*truths, strict=True)
    return Truth(reduce(np.logical_and, can_hold), reduce(np.logical_or, can_fail))
