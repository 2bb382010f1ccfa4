"""The actions that make bets, in words. A fixed stake is given as the house would take it."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from lark import Tree

from core.game.rules import points
from core.strategy.playing.scope import Value
from core.strategy.playing.sizing import (
    enough_to_win,
    is_total,
    is_up,
    rounded,
    shared,
)
from core.strategy.playing.targets import Target
from core.strategy.reading.ambiguity import is_odds
from core.strategy.telling.bet_names import (
    Chosen,
    after_verb,
    but_not,
    grouped,
    named,
    said,
    staked,
    verb_for,
)
from core.strategy.telling.conditions import Conditions
from core.table.definition import Bet, proper_step, spoken
from core.table.house_rules import odds_offered
from core.text.formatting import DOLLAR, listed, money

SHARED = "in all, shared as a dealer would"
_TOO_LITTLE = " (under the minimum, so skip it)"


def _rounding(rounding: Any, bet: Bet | None) -> str:
    """Word the rounding of an amount that is not fixed, to follow that amount."""
    if rounding is None:
        return ""
    way = "up" if is_up(rounding) else "down"
    if bet is None or bet.backs:
        return f" (rounded {way} to be paid in full)"
    step = proper_step(bet)
    return f" (rounded {way} to {'the dollar' if step == DOLLAR else f'a multiple of {money(step)}'})"


def _at_rung(amount: Any, at: int) -> Any:
    """Return a copy of an amount in which its only 'step' stands on this rung."""
    amount = deepcopy(amount)
    (step,) = amount.find_data("step")
    step.children[0] = Tree("number", [str(at)])
    return amount


def _by_number(cents_on: dict[int, int]) -> str:
    """Word odds for each number: '$45 on the 4 or 10 and $60 on the 5 or 9'."""
    numbers = grouped(cents_on, lambda number: money(cents_on[number]))
    return listed(f"{stake} on the {listed(alike, 'or')}" for stake, alike in numbers.items())


def _is_too_little(words: str) -> bool:
    """Return whether these words are one amount that the house refuses, and not a ladder with such a rung."""
    return words.endswith(_TOO_LITTLE) and words.count("$") == 1


def _skipped(words: str, names: str) -> str:
    return f"skip {names}, since {words.removesuffix(_TOO_LITTLE)} is under the minimum"


def _on_a_picked_number(choices: list[Chosen], groups: dict[str, list[Bet]]) -> str:
    """Word the making of a bet whose number the play picks. `groups` has the bets by their amounts."""
    words, (first, *_) = next(iter(groups.items()))
    verb = verb_for(first)
    names = said(choices) if verb == "bet" else choices[0].picked + but_not(choices)
    if len(groups) > 1:
        stakes = (f"{words} on {after_verb(alike, 'or')}" for words, alike in groups.items())
        return f"{verb} {names}: {', and '.join(stakes)}"
    return _skipped(words, said(choices)) if _is_too_little(words) else f"{verb} {staked(verb, words, names)}"


class Stakes(Conditions):
    """The wording of the actions that make bets. Each method is named for a node of the grammar.

    `flats` has the stakes that the rules put on each bet, with None for one that is not fixed. Odds are given
    in dollars behind a bet that has only one.
    """

    flats: dict[str, set[int | None]]
    decided: list[Chosen]  # the bets that the rule in hand waits for

    def _awaited(self) -> set[str]:
        return {bet.name for choice in self.decided for bet in choice.bets}

    def fixed_stake(self, amount: Any, rounding: Any, bet: Bet) -> int | None:
        """Return the cents that an amount stakes on a bet, or None if that depends on the play."""
        if not self.table.is_fixed(amount):
            return None
        stake = self.table.stake(rounded(self.table.compiled(amount), rounding), bet)
        return stake[1] if stake else None

    def formula(self, amount: Any, rounding: Any, bet: Bet | None) -> str:
        """Say how an amount of money is worked out."""
        words = self.amount(amount, is_money=True, bet=bet)
        if rounding is None and any(sign.children[0] == "/" for sign in amount.find_data("times")):
            return f"{words} (in whole dollars)"
        return words + _rounding(rounding, bet)

    def _taken(self, dollars: Value, bet: Bet) -> str:
        """Word a fixed stake as the house takes it. Return nothing if it cannot be worked out."""
        stake = self.table.stake(dollars, bet)
        if stake is None:
            return ""
        wanted, taken = stake
        if wanted and not taken:
            return money(wanted) + _TOO_LITTLE
        return money(taken) if taken else "nothing"

    def _stake(self, amount: Any, rounding: Any, bet: Bet) -> str:
        is_known = self.table.is_fixed(amount) and not bet.backs
        taken = self._taken(rounded(self.table.compiled(amount), rounding), bet) if is_known else ""
        return taken or self.formula(amount, rounding, bet)

    def _on_each(self, choices: list[Chosen], words_for: Callable[[Bet], str]) -> str:
        """Word the making of bets: 'place $15 each on the 5 and 9, and $18 each on the 6 and 8'."""
        differ = len({(choice.picked, choice.exception) for choice in choices}) > 1
        if len(choices) > 1 and (differ or choices[0].picked):
            return " and ".join(self._on_each([choice], words_for) for choice in choices)
        bets = [bet for choice in choices for bet in choice.bets]
        if not bets:
            return "make no bet"
        groups = grouped(bets, words_for)
        if choices[0].picked:
            return _on_a_picked_number(choices, groups)
        skipped = {words: alike for words, alike in groups.items() if _is_too_little(words)}
        made = [bet for bet in bets if words_for(bet) not in skipped]
        parts = [self._made(verb, alike, words_for) for verb, alike in grouped(made, verb_for).items()]
        parts = [part + but_not(choices) for part in parts]
        return ", and ".join(parts + [_skipped(words, named(alike)) for words, alike in skipped.items()])

    def _made(self, verb: str, bets: list[Bet], words_for: Callable[[Bet], str]) -> str:
        """Word the making of bets that have one verb."""
        stakes = [
            staked(verb, f"{words} each" if len(alike) > 1 else words, after_verb(alike))
            for words, alike in grouped(bets, words_for).items()
        ]
        if verb == "place" and {bet.name for bet in bets} <= self._awaited():
            verb = "go to"  # they stand already, and this is no addition
        return f"{verb} {', and '.join(stakes)}"

    def _bet(self, amount: Any, rounding: Any, each: Any, bets: Any) -> str:
        choices = self.chosen(bets.children, making="odds" if is_odds(amount) else "bets")
        odds = [choice for choice in choices if any(bet.backs for bet in choice.bets)]
        sets = [choice for choice in choices if choice.is_a_set and not each]
        plain = [choice for choice in choices if choice not in (*odds, *sets)]
        parts = [self._plain_bets(amount, rounding, plain)] if plain else []
        parts += [self._shared(amount, rounding, [choice], rounds_first=True) for choice in sets]
        if odds:
            is_fixed = self.table.is_fixed(amount, but_for_odds=True)
            dollars = rounded(self.table.compiled(amount), rounding) if is_fixed else None
            suffix = "" if is_odds(amount) else " in odds"

            def how(bet: Bet) -> str:
                return self.amount(amount, is_money=True, bet=bet) + suffix + _rounding(rounding, bet)

            parts.append(self._odds(odds, how, dollars, is_full=amount.data == "most_odds"))
        return " and ".join(parts)

    def _plain_bets(self, amount: Any, rounding: Any, choices: list[Chosen]) -> str:
        """Word bets that are not odds. A ladder of fixed amounts is given rung by rung."""
        steps = list(amount.find_data("step"))
        if len(steps) != 1 or self.table.is_fixed(amount) or not self.table.is_fixed(_at_rung(amount, 1)):
            return self._on_each(choices, lambda bet: self._stake(amount, rounding, bet))
        position, rungs = steps[0].children
        amounts = [_at_rung(amount, at + 1) for at in range(len(rungs.children))]

        def ladder(bet: Bet) -> str:
            return listed((self._stake(rung, rounding, bet) for rung in amounts), "or")

        return f"{self._on_each(choices, ladder)}, {self.climbing(position, len(amounts))}"

    def _spread(self, amount: Any, rounding: Any, bets: Any) -> str:
        return self._shared(amount, rounding, self.chosen(bets.children, making="bets"), rounds_first=False)

    def _shared(self, amount: Any, rounding: Any, choices: list[Chosen], *, rounds_first: bool) -> str:
        """Word a total that is split among bets. A named set `rounds_first`, before it is split."""
        bets = [bet for choice in choices for bet in choice.bets]
        varies = any(choice.picked or choice.exception for choice in choices) or any(b.backs for b in bets)
        if self.table.is_fixed(amount) and not varies:
            total, targets = self.table.compiled(amount), [Target(amount, bets)]
            if rounds_first:
                part = shared(rounded(total, rounding), targets)
            else:
                part = shared(total, targets, up=is_up(rounding))
            if all(self._taken(part, bet) for bet in bets):
                return self._on_each(choices, lambda bet: self._taken(part, bet))
        return f"bet {self.formula(amount, rounding, None)} {SHARED}, on {said(choices)}"

    def _lay_to_win(self, amount: Any, rounding: Any, sharing: Any, bets: Any) -> str:
        choices = self.chosen(bets.children, making="lays")
        if is_total(sharing):
            return f"lay enough to win {self.formula(amount, rounding, None)} in all on {said(choices)}"
        dollars = None
        if self.table.is_fixed(amount):
            dollars = rounded(enough_to_win(self.table.compiled(amount), amount), rounding)

        def how(bet: Bet) -> str:
            win = self.amount(amount, is_money=True, bet=bet)
            return f"{'odds' if bet.backs else 'enough'} to win {win}{_rounding(rounding, bet)}"

        odds = [choice for choice in choices if any(bet.backs for bet in choice.bets)]
        parts = [self._odds(odds, how, dollars, is_full=False)] if odds else []
        if lays := [choice for choice in choices if choice not in odds]:
            parts.append(self._on_each(lays, lambda bet: (dollars and self._taken(dollars, bet)) or how(bet)))
        return " and ".join(parts)

    def _odds(
        self, choices: list[Chosen], how: Callable[[Bet], str], dollars: Value | None, *, is_full: bool
    ) -> str:
        """Word odds: how they are worked out, and what that comes to behind a flat bet that never changes."""
        if not self.table.rules.odds:
            return "add no odds, since this table takes none"
        flats_by_words: dict[tuple[str, str], list[str]] = {}
        for choice in filter(lambda choice: choice.bets, choices):
            first = choice.bets[0]
            flat = spoken(first.kind.removesuffix(" odds"))
            if choice.kind:
                flat = f"each {flat} bet"
            elif first.number:
                flat += f" {choice.picked or listed(bet.number for bet in choice.bets)}"
            amount, stakes = self._odds_amount(choice.bets, how(first), dollars, is_full=is_full)
            words = f"{'lay' if first.lays else 'take'} {amount}"
            flats_by_words.setdefault((words, stakes), []).append(flat + but_not([choice]))
        parts = [f"{words} on {listed(flats)}{stakes}" for (words, stakes), flats in flats_by_words.items()]
        return "; and ".join(parts) or "add no odds"

    def _odds_amount(
        self, bets: list[Bet], how: str, dollars: Value | None, *, is_full: bool
    ) -> tuple[str, str]:
        """Return the words for some odds that go before the flat bet's name, and those that go after it."""
        worked_out = self._odds_in_cents(bets, dollars) if dollars else None
        if worked_out is None:
            return how, f", {'at' if is_full else 'within'} this table's {odds_offered(self.table.rules)}"
        flat, cents_on, is_cut = worked_out
        if len(set(cents_on.values())) > 1:
            limit = ", or the most allowed" if is_cut else ""
            return how, f"{limit}: behind {money(flat)}, that is {_by_number(cents_on)}"
        amount = f"{money(max(cents_on.values()))} in odds"
        if is_cut:
            return amount, " (the most allowed)"
        return amount, "" if how.startswith("$") else f" ({how})"

    def _odds_in_cents(self, bets: list[Bet], dollars: Value) -> tuple[int, dict[int, int], bool] | None:
        """Return the flat bet, the odds on each number, and whether the house cut any.

        Return None if the flat bet is not always the same.
        """
        flats: set[int | None] = set()
        for bet in bets:
            behind = self.table.bet_named(bet.backs or "")
            flats |= self.flats.get(behind.starts_as or behind.name, {None})
        flat = flats.pop()
        if flats or not flat:
            return None
        cents_on, is_cut = {}, False
        for bet in bets:
            for number in (
                [bet.number] if isinstance(bet.number, int) else points(crapless=self.table.rules.crapless)
            ):
                if (stake := self.table.stake(dollars, bet, number, flat)) is None:
                    return None
                cents_on[number] = stake[1]
                is_cut |= stake[1] < stake[0]
        return flat, cents_on, is_cut
