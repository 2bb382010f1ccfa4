"""Conditions in words, and the occasions that they make: 'with a point on', 'after the second hit'."""

from typing import Any

from core.strategy.telling.amounts import Amounts, figure
from core.strategy.telling.bet_names import said
from core.strategy.telling.notes import is_word, sign_of
from core.text.formatting import counted, listed

_COMPARISONS = {"is": "is", "is not": "is not", "<": "is under", "<=": "is at most", ">": "is over"}
_COMPARISONS |= {">=": "is at least"}
_AMOUNTS = {"is": "exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}
_STATES = {
    "point is on": "a point is on",
    "point is off": "it is the come-out",
    "roll is hard": "the last roll was a pair",
    "roll is easy": "the last roll was not a pair",
}
_OCCASIONS = {"point is on": "with a point on", "point is off": "on the come-out"}
_OPPOSITES = {"point is on": "point is off", "point is off": "point is on"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def _sign(comparison: Any) -> str:
    sign = str(comparison.children[0])
    return "is" if sign == "=" else sign


def _ahead_or_behind(sign: str, dollars: float) -> str:
    """Word a comparison of the net, or return nothing if a player has no short way to say it."""
    side = "ahead" if sign in (">", ">=") else "behind"
    if sign in ("is", "is not") or (dollars < 0 if side == "ahead" else dollars > 0):
        return ""
    amount = figure(abs(dollars), is_money=True)
    if sign in (">=", "<="):
        return f"you are {amount} or more {side}" if dollars else f"you are even or {side}"
    return f"you are more than {amount} {side}" if dollars else f"you are {side}"


class Conditions(Amounts):
    """The wording of conditions."""

    on_a_hit = False  # the rule in hand is the one that counts hits
    hits_are_counted = True  # or else the rule in hand may run before this roll's hit is counted

    def occasions(self, condition: Any) -> list[str]:
        """Word a condition as phrases that can open a sentence."""
        phrases, clauses = [], []
        parts = condition.children if condition.data == "both" else [condition]
        for part in parts:
            if phrase := self._occasion(part):
                phrases.append(phrase)
            else:
                clauses.append(part)
        if len(clauses) == 1:
            return [*phrases, f"if {self.condition(clauses[0])}"]
        return [*phrases, f"if {self._joined(clauses, 'and')}"] if clauses else phrases

    def other_occasion(self, condition: Any) -> str:
        """Word the occasion of a condition's 'otherwise', so that it can be read without the condition."""
        if condition.data == "state" and condition.children[0] in _OPPOSITES:
            return _OCCASIONS[_OPPOSITES[condition.children[0]]]
        return f"unless {self.condition(condition)}"

    def _occasion(self, node: Any) -> str:
        if node.data == "state":
            return _OCCASIONS.get(node.children[0], "")
        if not (
            node.data == "compare" and is_word(node.children[0], self.notes.hits) and self.hits_are_counted
        ):
            return ""
        count, sign = self.table.value(node.children[2]), _sign(node.children[1])
        if count is None or not count.is_integer() or sign == "is not":
            return ""
        if sign == "is" and count == 0:
            return "before the first hit"
        nth = int(count) + (sign in (">", "<="))
        if not 1 <= nth <= len(_ORDINALS):
            return ""
        hit = f"the {_ORDINALS[nth - 1]} hit"
        if sign == "is":
            return f"after {hit}" if self.on_a_hit else f"after exactly {counted(nth, 'hit')}"
        if sign in ("<", "<="):
            return f"on a hit before the {_ORDINALS[nth - 1]}" if self.on_a_hit else f"before {hit}"
        return f"after each hit from the {_ORDINALS[nth - 1]} on" if self.on_a_hit else f"from {hit} on"

    def condition(self, node: Any) -> str:
        """Word a condition, to follow 'if'."""
        parts = node.children
        if node.data == "state":
            return _STATES[parts[0]]
        if node.data in ("both", "either"):
            return self._joined(parts, "and" if node.data == "both" else "or")
        if node.data == "opposite":
            return f"it is not so that ({self.condition(parts[0])})"
        if node.data == "among":
            verb = "is" if parts[1].children[0] == "in" else "is not"
            return f"{self.amount(parts[0])} {verb} {self.numbers_said(parts[2], article='')}"
        return self._comparison(parts[0], _sign(parts[1]), parts[2])

    def _joined(self, parts: list[Any], joint: str) -> str:
        """Join conditions. One that is itself joined goes in brackets."""
        clauses = []
        for part in parts:
            words = self.condition(part)
            clauses.append(f"({words})" if part.data in ("both", "either") else words)
        has_a_list = any(part.data == "among" for part in parts[:-1])
        return f"{',' if has_a_list else ''} {joint} ".join(clauses)

    def _comparison(self, left: Any, sign: str, right: Any) -> str:
        value = self.table.value(right)
        if value is not None and (words := self._as_players_say(left, sign, value)):
            return words
        is_money = self.notes.is_money(left) or self.notes.is_money(right)
        first, second = self.amount(left, is_money=is_money), self.amount(right, is_money=is_money)
        return f"{first} {_COMPARISONS[sign]} {second}"

    def _as_players_say(self, left: Any, sign: str, value: float) -> str:
        """Word a comparison with a fixed number in the short way, or return nothing if there is none."""
        parts = left.children
        if is_word(left, "net"):
            return _ahead_or_behind(sign, value)
        if left.data == "stake_on" and value == 0 and sign in ("is", "is not", ">"):
            bets = said(self.chosen(parts), "or")
            return f"you have {'nothing' if sign == 'is' else 'money'} on {bets}"
        if left.data == "length" and sign == "is":
            called = self.notes.called(str(parts[0]))
            return f"{called} has {counted(int(value), 'number')}" if value >= 1 else f"{called} is empty"
        counts = parts[::2] if left.data == "sum" and set(parts[1::2]) == {"+"} else [left]
        if sign in _AMOUNTS and all(count.data == "count_of" for count in counts):
            kinds = listed(self.counted_bets(count.children[0]) for count in counts)
            return f"you have {_AMOUNTS[sign]} {value:g} {kinds}{' in all' if len(counts) > 1 else ''}"
        is_remainder = left.data == "product" and len(parts) == 3 and sign_of(parts[1]) == "mod"
        if is_remainder and sign == "is" and value == 0:
            divisor = self.amount(parts[2])
            return f"{self.amount(parts[0])} is {'even' if divisor == '2' else f'a multiple of {divisor}'}"
        return ""
