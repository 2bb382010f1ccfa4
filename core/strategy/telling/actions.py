"""Each action of a rule in words, as an order to the player."""

from typing import Any

from core.strategy.telling.bet_names import said
from core.strategy.telling.notes import is_word
from core.strategy.telling.presses import Presses

_CALLS = {"on": "turn {} on", "off": "turn {} off", "as usual": "let {} work as usual"}


class Actions(Presses):
    """The wording of actions. `action` calls the method named for a node, with the node's children."""

    def action(self, node: Any) -> str:
        """Word one action that holds no others."""
        words: str = getattr(self, f"_{node.data}")(*node.children)
        return words

    def _take_down(self, bets: Any) -> str:
        return f"take down {said(self.chosen(bets.children))}"

    def _call(self, bets: Any, how: Any) -> str:
        return _CALLS[how.children[0]].format(said(self.chosen(bets.children)))

    def _leave(self) -> str:
        return "leave the table"

    def _add(self, amount: Any, name: str) -> str:
        return f"write {self.amount(amount)} at the end of {self.notes.called(str(name))}"

    def _remove(self, end: Any, name: str) -> str:
        return f"cross off {self._list_end(False, None, end, name)}"

    def _set(self, name: str, which: Any, amount: Any) -> str:
        variable, is_money = self.variable(name, which), self.notes.holds_money(name)
        if name == self.notes.hits:
            return "start counting hits again" if amount.data == "number" else "count a hit"
        if amount.data == "items":
            return (
                f"start {variable} again as {self.amount(amount)}" if amount.children else f"clear {variable}"
            )
        return (
            self._change(name, which, amount) or f"set {variable} to {self.amount(amount, is_money=is_money)}"
        )

    def _change(self, name: str, which: Any, amount: Any) -> str:
        """Word a change to a variable's own value, such as 'add 1 to the level', or return nothing."""
        variable, is_money = self.variable(name, which), self.notes.holds_money(name)
        if amount.data in ("least", "most") and len(amount.children[0].children) == 2:
            changed, limit = sorted(amount.children[0].children, key=self.table.is_fixed)
            if self.table.is_fixed(limit) and (change := self._change(name, which, changed)):
                bound = "above" if amount.data == "least" else "below"
                return f"{change}, but never go {bound} {self.amount(limit, is_money=is_money)}"
        if amount.data not in ("sum", "product") or len(amount.children) != 3:
            return ""
        first, sign, second = amount.children
        if not (is_word(first, name) or (first.data == "entry" and first.children == [name, which])):
            return ""
        if amount.data == "product":
            return f"double {variable}" if sign.children[0] == "*" and self.table.value(second) == 2 else ""
        other = (
            "the amount of that bet" if is_word(second, "stake") else self.amount(second, is_money=is_money)
        )
        return f"add {other} to {variable}" if sign == "+" else f"take {other} off {variable}"
