"""Amounts in words: dollars where they are fixed, and otherwise how they are worked out."""

from abc import ABC, abstractmethod
from typing import Any

from lark import Tree

from core.strategy.playing.makeable import makeable
from core.strategy.playing.quantities import DECIDED
from core.strategy.playing.targets import Target, odds_on, targets_of
from core.strategy.reading.lexer import LOST, STAKED, WON
from core.strategy.telling.bet_names import Chosen, said
from core.strategy.telling.notes import Notes, sign_of
from core.strategy.telling.trial_table import TrialTable
from core.table.definition import Bet, spoken
from core.table.names import GROUPS
from core.text.formatting import DOLLAR, listed, money

_QUANTITIES = {
    "point": "the point",
    "rail": "the money in your rail",
    "net": "your profit so far",
    "rolls": "the number of rolls so far",
    "shooters": "the number of shooters so far",
    "total": "the last roll",
    "die1": "the first die",
    "die2": "the second die",
    "number": "that number",
    "stake": "that bet",
    "payout": "what it paid",
    WON: "what you have won on this shooter",
    LOST: "what you have lost on this shooter",
    STAKED: "what you have bet on this shooter",
}
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_NEEDS_BRACKETS = ("sum", "choice", "least", "most", "step", "negative")
_UNIT: Any = Tree("unit", [])


def figure(value: float, *, is_money: bool) -> str:
    """Write a number of the language, as dollars if it is money."""
    return money(round(value * DOLLAR)) if is_money else f"{value:,.10g}".replace("-", "−")


def _factors(node: Any) -> list[Any]:
    """Return the amounts that a node multiplies together."""
    if node.data == "units":
        return [*_factors(node.children[0]), _UNIT]
    if node.data == "product" and all(sign_of(sign) == "*" for sign in node.children[1::2]):
        return [factor for part in node.children[::2] for factor in _factors(part)]
    return [node]


class Amounts(ABC):
    """The wording of amounts, and of the bets that they mention.

    `amount` calls the method named for a node of the grammar, with whether it is money, the bet that it is
    for, and the node's children.
    """

    def __init__(self, table: TrialTable, notes: Notes) -> None:
        self.table = table
        self.notes = notes
        self.has_named_a_kind = False  # such as 'your come bets', which could be taken for another system's
        self.loops: dict[str, list[float] | None] = {}  # the numbers of each loop in hand, if they are fixed

    @abstractmethod
    def condition(self, node: Any) -> str:
        """Word a condition, to follow 'if'."""

    def amount(self, node: Any, *, is_money: bool = False, bet: Bet | None = None) -> str:
        """Word an amount. `is_money` says that its place in the rule makes it dollars."""
        is_money = is_money or self.notes.is_money(node)
        if (value := self.table.value(node, bet)) is not None:
            return figure(value, is_money=is_money)
        if node.data == "units" or len(_factors(node)) > 1:
            return self._multiplied(is_money, bet, _factors(node))
        words: str = getattr(self, f"_{node.data}")(is_money, bet, *node.children)
        return words

    def _part(self, node: Any, is_money: bool, bet: Bet | None, *, tight: bool = False) -> str:
        """Word an amount within another, in brackets if it would run into it. A divisor is `tight`."""
        words = self.amount(node, is_money=is_money, bet=bet)
        is_compound = node.data in _NEEDS_BRACKETS or (tight and node.data in ("product", "units"))
        return f"({words})" if is_compound and self.table.value(node, bet) is None else words

    def _multiplied(self, is_money: bool, bet: Bet | None, factors: list[Any]) -> str:
        """Word a product, with its fixed factors made one: '$15 times the level'."""
        times = 1.0
        varying = []
        for factor in factors:
            if (value := self.table.value(factor, bet)) is None:
                varying.append(factor)
            else:
                times *= value
        words = " times ".join(self._part(factor, False, bet, tight=True) for factor in varying)
        if is_money and not any(map(self.notes.is_money, varying)):
            return f"{figure(times, is_money=True)} times {words}"
        return {1: words, 2: f"twice {words}", 0.5: f"half of {words}"}.get(
            times, f"{times:,.10g} times {words}"
        )

    def _product(self, _: bool, bet: Bet | None, first: Any, *rest: Any) -> str:
        words = self._part(first, False, bet)
        for sign, term in zip(map(sign_of, rest[::2]), rest[1::2], strict=True):
            other = self._part(term, False, bet, tight=True)
            if sign == "mod":
                words = f"(what is left when {words} is divided by {other})"
            else:
                words = f"{words} {_SIGNS[sign]} {other}"
        return words

    def _sum(self, is_money: bool, bet: Bet | None, first: Any, *rest: Any) -> str:
        words = [self._part(first, is_money, bet)]
        for sign, term in zip(rest[::2], rest[1::2], strict=True):
            words += [_SIGNS[sign_of(sign)], self._part(term, is_money, bet)]
        return " ".join(words)

    def _negative(self, is_money: bool, bet: Bet | None, _sign: str, operand: Any) -> str:
        return f"minus {self._part(operand, is_money, bet)}"

    def _word(self, _: bool, _bet: Bet | None, name: str) -> str:
        if name in self.notes.starts:
            return self.notes.called(str(name))
        if name in self.notes.loop_names:
            return "that number" if len(self.loops) <= 1 else f"the number {name}"
        return _QUANTITIES[name]

    def _entry(self, _: bool, _bet: Bet | None, name: str, which: Any) -> str:
        return self.variable(name, which)

    def variable(self, name: str, which: Any) -> str:
        """Name a variable, with the number that it is kept for if there is one."""
        called = self.notes.called(str(name))
        return f"{called} on {self.numbers_said(which)}" if which else called

    def _list_end(self, _: bool, _bet: Bet | None, end: Any, name: str) -> str:
        return f"the {end.children[0].split()[0]} number on {self.notes.called(str(name))}"

    def _length(self, _: bool, _bet: Bet | None, name: str) -> str:
        return f"the length of {self.notes.called(str(name))}"

    def _items(self, _: bool, _bet: Bet | None, items: Any = None) -> str:
        return ", ".join(self.amount(item) for item in items.children) if items else "empty"

    def _most_odds(self, _: bool, _bet: Bet | None) -> str:
        return "full odds"

    def _times_odds(self, _: bool, bet: Bet | None, count: Any) -> str:
        times = self._part(count, False, bet)
        if bet and bet.lays:
            return "odds to win as much as the bet" if times == "1" else f"odds to win {times} times the bet"
        return f"{times}x odds" if self.table.is_fixed(count) else f"odds of {times} times the bet"

    def _stake_on(self, _: bool, _bet: Bet | None, phrase: Any) -> str:
        return f"what is on {said(self.chosen([phrase]))}"

    def _count_of(self, _: bool, _bet: Bet | None, phrase: Any) -> str:
        return f"the number of {self.counted_bets(phrase)}"

    def counted_bets(self, phrase: Any) -> str:
        """Name bets that are counted, as in 'come bets'."""
        (choice,) = self.chosen([phrase])
        if choice.kind == "everything":
            return "bets"
        if choice.kind or (len(choice.bets) == 1 and choice.bets[0].number is None):
            return f"{spoken(choice.kind or choice.bets[0].kind)} bets"
        return f"bets on {said([choice])}"

    def _least(self, is_money: bool, bet: Bet | None, items: Any) -> str:
        return self._extreme(is_money, bet, items.children, "smaller", "at most")

    def _most(self, is_money: bool, bet: Bet | None, items: Any) -> str:
        return self._extreme(is_money, bet, items.children, "larger", "at least")

    def _extreme(self, is_money: bool, bet: Bet | None, items: list[Any], which: str, bound: str) -> str:
        varying, limit, *more = sorted(items, key=self.table.is_fixed)
        if self.table.is_fixed(limit) and not more:
            words = self.amount(varying, is_money=is_money, bet=bet)
            return f"{words}, but {bound} {self._part(limit, is_money, bet)}"
        return f"the {which} of {listed(self._part(item, is_money, bet) for item in items)}"

    def _step(self, is_money: bool, bet: Bet | None, position: Any, rungs: Any) -> str:
        amounts = listed((self._part(rung, is_money, bet) for rung in rungs.children), "or")
        return f"{amounts}, {self.climbing(position, len(rungs.children))}"

    def climbing(self, position: Any, rungs: int) -> str:
        """Say what picks the rung of a ladder: 'as the level goes from 1 to 4 or more'."""
        first = 1.0
        if position.data == "sum" and len(position.children) == 3 and position.children[1] == "+":
            added = self.table.value(position.children[2])
            if added is not None:
                position, first = position.children[0], 1 - added
        return f"as {self._part(position, False, None)} goes from {first:g} to {first + rungs - 1:g} or more"

    def _choice(self, is_money: bool, bet: Bet | None, condition: Any, then: Any, otherwise: Any) -> str:
        first, second = self._part(then, is_money, bet), self.amount(otherwise, is_money=is_money, bet=bet)
        return f"{first} if {self.condition(condition)}, or else {second}"

    def members(self, node: Any) -> list[Any]:
        """Return an amount for each number of a group, of a list, or of a single amount."""
        if node.data == "group":
            return [Tree("number", [str(number)]) for number in GROUPS[node.children[0]]]
        return list(node.children) if node.data == "list" else [node]

    def fixed_numbers(self, node: Any) -> list[float] | None:
        """Return the numbers of a group, a list or an amount, or None if the play picks any of them."""
        values = [self.table.value(member) for member in self.members(node)]
        return None if None in values else [value for value in values if value is not None]

    def numbers_said(self, node: Any, joint: str = "or", article: str = "the ") -> str:
        """Name numbers of the layout, as in 'the 6 or 8' and 'the point'."""
        if node.data == "numbers":
            among, but = node.children
            exception = f" (but not {self.numbers_said(but)})" if but else ""
            return self.numbers_said(among, joint, article) + exception
        words = listed((self.amount(member) for member in self.members(node)), joint)
        return article + words if words[0].isdigit() else words

    def chosen(self, phrases: list[Any], *, making: str = "") -> list[Chosen]:
        """Return what each phrase of a list of bets can mean.

        `making` is 'bets' if the bets are to be made, 'odds' if their odds are, or 'lays' for 'lay to win'.
        """
        context = self.table.context([*self.notes.starts, *self.notes.loop_names, *DECIDED])
        exceptions = [phrase.children[0] for phrase in phrases if phrase and phrase.data == "exception"]
        choices = []
        for target in targets_of(phrases, context, lambda _: lambda _: 0):  # the numbers are only worded
            if making:
                odds = making == "odds" or (making == "lays" and bool(odds_on(target).bets))
                choices.append(self._chosen(makeable(target, context, odds=odds), exceptions))
            else:
                self.has_named_a_kind |= target.whole_kind
                choices.append(self._chosen(target, exceptions))
        return choices

    def _chosen(self, target: Target, exceptions: list[Any]) -> Chosen:
        bets, picked = target.bets, ""
        which: Any = target.node.children[-1] if target.node.data != "everything" else None
        if which and which.data == "numbers":
            which, but = which.children
            exceptions = [*exceptions, but] if but else exceptions
        if which:
            numbers = self.fixed_numbers(which)
            if numbers is None:
                picked = self.numbers_said(which, "and")
                numbers = self.loops.get(which.children[0]) if which.data == "word" else None
            bets = [bet for bet in bets if numbers is None or bet.number in numbers]
        kind = ""
        if target.whole_kind:
            kind = "everything" if target.node.data == "everything" else target.bets[0].kind
        left_out = []
        for exception in exceptions:
            numbers = self.fixed_numbers(exception)
            bets = [bet for bet in bets if bet.number not in (numbers or ())]
            if (numbers is None or kind or picked) and any(isinstance(bet.number, int) for bet in bets):
                left_out.append(self.numbers_said(exception))
        return Chosen(bets, kind, picked, " or ".join(left_out), target.shares_an_amount)
