"""The names that a player gives to bets: 'the 6 and 8', 'the field', 'your come bets'."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from core.table.definition import Bet, spoken
from core.text.formatting import listed

Item = TypeVar("Item")

_VERBS = ("place", "buy", "lay")  # the kinds of bet that a player makes by saying their name


def named(bets: Sequence[Bet], joint: str = "and") -> str:
    """Name some bets. A number alone is a place bet."""
    names = []
    for kind, alike in groupby(bets, lambda bet: bet.kind):
        numbers = [bet.number for bet in alike]
        if None in numbers:
            names.append("the field" if kind == "field" else spoken(kind))
        elif kind == "place":
            names.append(f"the {listed(numbers, joint)}")
        elif kind in _VERBS:
            noun = "bets" if len(numbers) > 1 and joint == "and" else "bet"
            side = "against" if kind == "lay" else "on"
            names.append(f"the {kind} {noun} {side} the {listed(numbers, joint)}")
        else:
            names.append(f"the {spoken(kind)} {listed(numbers, joint)}")
    return listed(names, joint) if names else "no bet"


def verb_for(bet: Bet) -> str:
    """Return the word with which a player makes a bet."""
    return bet.kind if bet.kind in _VERBS else "bet"


def after_verb(bets: Sequence[Bet], joint: str = "and") -> str:
    """Name bets that have one verb, which has told their kind already: the 'the 5' of 'buy the 5'."""
    if verb_for(bets[0]) == "bet":
        return named(bets, joint)
    return f"the {listed((bet.number for bet in bets), joint)}"


def staked(verb: str, amount: str, names: str) -> str:
    """Return what follows the verb: '$18 on the 6', 'the 5 for $20' or '$40 against the 10'."""
    if verb == "buy":
        return f"{names} for {amount}"
    return f"{amount} {'against' if verb == 'lay' else 'on'} {names}"


def grouped(items: Iterable[Item], words_for: Callable[[Item], str]) -> dict[str, list[Item]]:
    """Gather the bets or numbers for which the words are the same, under those words."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(words_for(item), []).append(item)
    return groups


class Chosen(NamedTuple):
    """The bets that one phrase of a rule can mean."""

    bets: list[Bet]
    kind: str = ""  # if it means every bet of a kind, such as 'come'
    picked: str = ""  # if the play picks the number, such as 'the point'
    exception: str = ""  # numbers that the play leaves out
    is_a_set: bool = False  # its bets share an amount

    def said(self, joint: str) -> str:
        """Name the bets: all of them with the joint 'and', or any one with 'or'."""
        if self.picked:
            kind = self.bets[0].kind if self.bets else "place"
            return self.picked if kind == "place" else f"the {spoken(kind)} bet on {self.picked}"
        if self.kind == "everything":
            return "all your bets" if joint == "and" else "any bet"
        if self.kind:
            return f"your {spoken(self.kind)} bets" if joint == "and" else f"any {spoken(self.kind)} bet"
        return named(self.bets, joint)


def but_not(choices: Sequence[Chosen]) -> str:
    """Return the words that leave numbers out, such as ' (but not the point)', or nothing."""
    exceptions = dict.fromkeys(choice.exception for choice in choices if choice.exception)
    return f" (but not {listed(exceptions, 'or')})" if exceptions else ""


def said(choices: Sequence[Chosen], joint: str = "and") -> str:
    """Name the bets of several phrases."""
    if len({choice.exception for choice in choices}) > 1:
        return listed((choice.said(joint) + but_not([choice]) for choice in choices), joint)
    if any(choice.kind or choice.picked for choice in choices):
        return listed((choice.said(joint) for choice in choices), joint) + but_not(choices)
    return named([bet for choice in choices for bet in choice.bets], joint) + but_not(choices)
