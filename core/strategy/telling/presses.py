"""The actions that raise or lower bets that stand, in words."""

from collections.abc import Callable
from typing import Any

from lark import Tree

from core.strategy.playing.sizing import (
    is_total,
    least_proper_stake,
    rounded,
)
from core.strategy.playing.staking import whole_cents
from core.strategy.reading.ambiguity import is_the_minimum, shares_a_total
from core.strategy.telling.bet_names import (
    Chosen,
    grouped,
    named,
    said,
)
from core.strategy.telling.stakes import SHARED, Stakes
from core.table.definition import Bet
from core.text.formatting import money


class Presses(Stakes):
    """The wording of presses, parlays and regressions. Each method is named for a node of the grammar."""

    def _standing(self, bets: Any) -> list[Chosen]:
        """Return the bets that an action raises or lowers. A bare number means whichever stands on it."""
        if bets.data != "bare_numbers":
            return self.chosen(bets.children)
        phrases = [
            Tree("target", [kind, number], bets.meta)
            for kind in ("place", "buy", "lay")
            for number in bets.children
        ]
        choices = self.chosen(phrases)
        return [choice for choice in choices if any(map(self.table.has, choice.bets))] or choices[:1]

    def _for_each_bet(self, choices: list[Chosen], words_for: Callable[[Bet], str], otherwise: str) -> str:
        """Word an amount for bets that stand: '$18', or '$15 on the 5 or 9, and $18 on the 6 or 8'."""
        groups = grouped((bet for each in choices for bet in each.bets if self.table.has(bet)), words_for)
        if len(groups) <= 1:
            return next(iter(groups), otherwise)
        return ", and ".join(f"{words} on {named(alike, 'or')}" for words, alike in groups.items())

    def _press(self, bets: Any, amount: Any, rounding: Any, sharing: Any) -> str:
        choices = self.chosen(bets.children) if bets else self.decided
        which = said(choices) if bets else "that bet"
        if amount is None:
            return f"double {which}"
        in_general = self.formula(amount, rounding, None)
        if bets and is_total(sharing):
            return f"press {which} by {in_general} {SHARED}"

        def more(bet: Bet) -> str:
            if self.table.is_fixed(amount) and not bet.backs:
                dollars = self.table.worked_out(rounded(self.table.compiled(amount), rounding), bet)
                if dollars is not None:
                    return money(int(whole_cents(dollars)))
            return self.formula(amount, rounding, bet)

        each = (
            "each of "
            if bets and sum(len(choice.bets) for choice in choices if not choice.picked) > 1
            else ""
        )
        return f"press {each}{which} by {self._for_each_bet(choices, more, in_general)}"

    def _paid_press(self, bets: Any, verb: str, share: str, way: str) -> str:
        """Word a press of the bet that has just won, which is paid for by its win."""
        choices = self._standing(bets) if bets else self.decided
        is_rounded = any(bet.proper_units for choice in choices for bet in choice.bets)
        rounding = f", rounded {way} to a proper bet" if is_rounded else ""
        only = f" if it is {said(choices, 'or')}" if bets else ""
        return f"{verb} that bet{only} (add {share} it paid{rounding})"

    def _power_press(self, bets: Any) -> str:
        return self._paid_press(bets, "power press", "all that", "up")

    def _half_press(self, bets: Any) -> str:
        return self._paid_press(bets, "half press", "half of what", "down")

    def _parlay(self, bets: Any) -> str:
        if bets and bets.data != "bare_numbers":
            choices = self.chosen(bets.children)
            if not any(bet.name in self._awaited() for choice in choices for bet in choice.bets):
                return f"parlay that bet and what it paid onto {said(choices)}, rounded down to a proper bet"
        return self._paid_press(bets, "parlay", "all that", "down")

    def _regress(self, bets: Any, amount: Any, rounding: Any, sharing: Any) -> str:
        is_shared = shares_a_total(Tree("regress", [bets, amount, rounding, sharing]))
        return self._lowered(bets, amount, rounding, is_shared=is_shared)

    def _regress_to(self, amount: Any, rounding: Any, sharing: Any, bets: Any) -> str:
        is_shared = shares_a_total(Tree("regress_to", [amount, rounding, sharing, bets]))
        return self._lowered(bets, amount, rounding, is_shared=is_shared)

    def _lowered(self, bets: Any, amount: Any, rounding: Any, *, is_shared: bool) -> str:
        if bets:
            choices = self._standing(bets)
        else:
            choices = [
                Chosen([b for b in self.table.bets if b.kind == kind], kind) for kind in ("place", "buy")
            ]
            choices = [choice for choice in choices if choice.bets] or choices
        opening = f"bring {said(choices)} down to"
        if amount is None or is_the_minimum(amount):
            least = self._for_each_bet(choices, lambda bet: self._taken(least_proper_stake, bet), "")
            return f"{opening} {least or 'the minimum'}"
        in_general = self.formula(amount, rounding, None)
        if is_shared:
            return f"{opening} {in_general} {SHARED}"

        def lowered(bet: Bet) -> str:
            if (
                self.fixed_stake(amount, rounding, bet) == 0
                and self.table.value(amount, bet)
                and not bet.backs
            ):
                return f"{self.formula(amount, rounding, bet)} (under the minimum, so it stays as it is)"
            return self._stake(amount, rounding, bet)

        return f"{opening} {self._for_each_bet(choices, lowered, in_general)}"
