"""What a system's variables stand for: money, a count of hits, a list or a plain number."""

from typing import Any

from core.strategy.reading.lexer import SHOOTER_TOTALS

_MONEY_WORDS = ("rail", "net", "bankroll", "minimum", "maximum", "stake", "payout", *SHOOTER_TOTALS)


def is_word(node: Any, name: str) -> bool:
    """Return whether a node is just this name."""
    return bool(node.data == "word" and node.children[0] == name)


def sign_of(sign: Any) -> str:
    """Return the sign between two parts of a sum or a product."""
    return str(sign if isinstance(sign, str) else sign.children[0])


def _is_number(node: Any, number: int) -> bool:
    return bool(node.data == "number" and float(node.children[0]) == number)


def _adds_one(action: Any) -> bool:
    """Return whether an action is 'set x to x + 1'."""
    if action.data != "set" or action.children[2].data != "sum":
        return False
    name, _, amount = action.children
    first, sign, second, *more = amount.children
    return is_word(first, name) and sign == "+" and _is_number(second, 1) and not more


class Notes:
    """The variables of one system, from its `remember` lines and its rules, each a trigger with a body.

    `whole` has every line of the text, which may hold other systems too.

    `hits` names the variable that counts one rule's wins from zero, if there is one. `counting` is the action
    that adds to it, and `hit_trigger` is that rule's trigger.
    """

    def __init__(self, declarations: list[Any], rules: list[tuple[Any, Any]], whole: list[Any]) -> None:
        actions = [node for line in whole for node in line.iter_subtrees()]
        self.starts = {str(n.children[0]): n.children[1] for n in actions if n.data == "remember"}
        self.lists = [name for name, start in self.starts.items() if start.data == "items"]
        self._own = {str(line.children[0]) for line in declarations}
        self.loop_names = {str(node.children[0]) for node in actions if node.data == "loop"}
        self._money: set[str] = set()
        self._find_money(actions)
        self.hits, self.counting, self.hit_trigger = self._find_hits(rules, actions)

    def _find_money(self, actions: list[Any]) -> None:
        """Note the variables that are staked as they stand, or that are given an amount of money."""
        given = list(self.starts.items())
        for node in actions:
            if node.data == "set":
                given.append((str(node.children[0]), node.children[2]))
            elif node.data == "bet" and node.children[0].data in ("word", "entry"):
                self._money |= {str(node.children[0].children[0])} & set(self.starts)
        while more := {name for name, amount in given if self.is_money(amount)} - self._money:
            self._money |= more

    def _find_hits(self, rules: list[tuple[Any, Any]], actions: list[Any]) -> tuple[str, Any, Any]:
        for trigger, body in rules:
            if trigger.data != "when" or trigger.children[1].children[0] != "wins":
                continue
            first = body
            while first.data == "actions":
                first = first.children[0]
            if not _adds_one(first):
                continue
            name = str(first.children[0])
            others = [n for n in actions if n.data == "set" and n.children[0] == name and n is not first]
            values = [self.starts[name], *(node.children[2] for node in others)]
            if name in self._own - self._money and all(_is_number(value, 0) for value in values):
                return name, first, trigger
        return "", None, None

    def holds_money(self, name: str) -> bool:
        """Return whether a variable is an amount of money."""
        return name in self._money

    def is_money(self, amount: Any) -> bool:
        """Return whether an amount is money by its own parts. A bare number never is."""
        kind, parts = amount.data, amount.children
        if kind in ("word", "entry"):
            return parts[0] in self._money or (parts[0] in _MONEY_WORDS and parts[0] not in self.starts)
        if kind == "product":
            divisors = [
                part for sign, part in zip(parts[1::2], parts[2::2], strict=True) if sign_of(sign) == "/"
            ]
            return any(map(self.is_money, parts[::2])) and not any(map(self.is_money, divisors))
        if kind in ("least", "most", "step"):
            return any(map(self.is_money, parts[-1].children))
        if kind == "sum":
            return any(map(self.is_money, parts[::2]))
        if kind in ("negative", "choice"):
            return any(map(self.is_money, parts[1:]))
        return kind in ("unit", "units", "stake_on", "most_odds", "times_odds")

    def called(self, name: str) -> str:
        """Return what a player would call a variable, as in 'the wager' or 'the count of hits'."""
        words = name.replace("_", " ").strip() or name
        if name == self.hits:
            return "the count of hits"
        if name in self.lists:
            return "the list" if len(self.lists) == 1 else f"the {words} list"
        is_plural = words.endswith("s") and not words.endswith(("ss", "us"))
        return f"the count of {words}" if is_plural and name not in self._money else f"the {words}"
