"""Read the part of a call that names bets, such as 'hard 6 and 8' or 'across except the point'.

Nothing here looks at a table. `call_targets` finds the bets that a phrase means there.
"""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from core.game.dice import TOTALS
from core.game.rules import POINTS, points
from core.table.bets import ONE_ROLL_TOTALS
from core.table.calls.words import Words, number_of, words_of
from core.table.names import BET_NAMES, GROUPS, KIND_NAMES, bets_called, every_bet


class Crowd(Enum):
    """A word for bets that depends on what the player has on the table."""

    EVERYTHING = auto()
    ALL = auto()  # everything that stands, or the side bet of that name if a bet is being made
    MYSELF = auto()  # everything but the odds behind the line
    NUMBERS = auto()  # the place bets
    WINNERS = auto()
    ODDS = auto()
    LINE_ODDS = auto()


class OnNumber(NamedTuple):
    """A bet on a number, a group or the point. Without a `kind`, it is whichever stands there."""

    word: str
    kind: str = ""


# A tuple of texts holds the exact names of one bet, or of a set such as the hardways.
Target = Crowd | OnNumber | tuple[str, ...]


class Phrase(NamedTuple):
    """A phrase names some bets, and perhaps some to leave out."""

    targets: tuple[Target, ...]
    excepted: tuple[Target, ...] = ()

    @property
    def is_group(self) -> bool:
        """Whether one name in the phrase, such as 'inside', stands for several bets."""
        return any(map(_is_group, self.targets))

    @property
    def is_one_group(self) -> bool:
        """Whether the phrase is one fixed group, such as 'inside' or 'hi lo'."""
        return self.is_group and len(self.targets) == 1 and not isinstance(self.targets[0], Crowd)

    @property
    def is_numbers(self) -> bool:
        """Whether the phrase names only numbers, as 'across' does and 'hardways' does not."""
        return all(isinstance(target, OnNumber) for target in self.targets)

    @property
    def is_crowd(self) -> bool:
        """Whether the phrase is a word such as 'everything', which means the bets that it can."""
        return self.targets[0] in _CROWDS.values()


ODDS_ON = "odds on"  # the kind of the odds behind whichever flat bet is on a number
_EXCEPT = ("except", "but", "not", "without")
_SEPARATORS = (",", "and")
_LONGEST_NAME = 6  # words
_CROWDS = {
    **dict.fromkeys(("everything", "bets", "all bets", "it all"), Crowd.EVERYTHING),
    **dict.fromkeys(("place bets", "all place bets", "numbers", "all numbers"), Crowd.NUMBERS),
    "all": Crowd.ALL,
    "myself": Crowd.MYSELF,
    "it": Crowd.WINNERS,
}
_ODDS = {
    "odds": Crowd.ODDS,
    **dict.fromkeys(("behind line", "odds behind line", "odds on line", "line odds"), Crowd.LINE_ODDS),
}


def _is_group(target: Target) -> bool:
    if isinstance(target, OnNumber):
        return target.word in GROUPS
    return isinstance(target, Crowd) or len(target) > 1


@cache
def _names() -> dict[Words, Target]:
    """Return every fixed name that a call may use, by its words."""
    # The bets 'two' to 'twelve' are read as numbers. Which odds are behind the line depends on the table.
    names: dict[str, Target] = {said: bets_called(said) for said in BET_NAMES if not number_of(said)}
    return {words_of(said): target for said, target in (names | _ODDS).items()}


@cache
def _kinds() -> dict[Words, str]:
    """Return the kinds of bet that take a number, such as 'hard', by their words."""
    kinds = KIND_NAMES | dict.fromkeys(("odds on", "odds behind"), ODDS_ON)
    return {words_of(said): kind for said, kind in kinds.items()}


@lru_cache(4096)
def read_phrase(words: Words) -> Phrase | None:
    """Return the phrase that these words make, all of them, or None if they make none."""
    cut = next((at for at, word in enumerate(words) if word in _EXCEPT), len(words))
    crowd = _CROWDS.get(" ".join(words[:cut]))
    targets = (crowd,) if crowd else _read_list(words[:cut])
    if not targets:
        return None
    if cut == len(words):
        return Phrase(targets)
    rest = tuple("and" if word == "or" else word for word in words[cut + 1 :])  # 'not the 6 or the 8'
    excepted = _read_list(rest[1:] if rest[:1] in (("not",), ("for",)) else rest)
    return Phrase(targets, excepted) if excepted else None


def _read_list(words: Words) -> tuple[Target, ...]:
    """Read a list of bets, in which a kind carries on to later numbers. Return none if it is no list."""
    targets: list[Target] = []
    kind = ""
    for item in _items(words):
        found = _read_item(item, kind)
        if not found or (targets and not _can_follow(targets[-1], item, found)):
            return ()
        targets += found
        if isinstance(found[-1], OnNumber):
            kind = found[-1].kind or kind
    return tuple(targets)


def _can_follow(before: Target, item: Words, found: list[Target]) -> bool:
    """Say whether a later item of a list can only be more bets."""
    if len(found) > 1:
        return False  # the '10 4' of '5 yo, 10 4' may be a call of its own
    if isinstance(before, Crowd | OnNumber) or not isinstance(found[0], OnNumber) or not number_of(item[0]):
        return True
    return every_bet()[before[0]].number is None  # the 10 of 'easy 4 and 10' is no place bet


def _items(words: Words) -> list[Words]:
    """Split a list at its commas and its 'and's, but not inside the name 'c and e'."""
    items: list[Words] = [()]
    for previous, word in zip(("", *words), words, strict=False):
        if word not in _SEPARATORS or previous == "c":
            items[-1] += (word,)
        elif previous != ",":
            items.append(())
    return items


def _read_item(words: Words, kind: str) -> list[Target]:
    """Read one item of a list, which may start with 'all' or end with 'bet'."""
    says_all = len(words) > 1 and words[0] == "all" and words[1] != "bet"
    if says_all:
        words = words[1:]
    says_bets = words[-1:] == ("bets",)
    if len(words) > 1 and words[-1] in ("bet", "bets"):
        words = words[:-1]
    found = _read_name(words, kind)
    is_one_bet = len(found) == 1 and not _is_group(found[0])
    if is_one_bet and (says_all or (says_bets and not isinstance(found[0], OnNumber))):
        return []  # 'all the 6' and 'my come bets' mean more than the one bet of that name
    return found


def _read_name(words: Words, kind: str) -> list[Target]:
    """Read a name, or numbers with or without their kind."""
    if words in _names():
        return [_names()[words]]
    for length in range(_LONGEST_NAME, 0, -1):
        if words[:length] in _kinds():
            return _read_numbers(words[length:], _kinds()[words[:length]])
    is_one_roll_bet = len(words) == 1 and words[0] in ONE_ROLL_TOTALS.values()
    if is_one_roll_bet and f"{kind} {number_of(words[0])}" not in every_bet():
        kind = ""  # 'hard 6 and twelve' ends with the one-roll bet
    return _read_numbers(words, kind)


def _read_numbers(words: Words, kind: str) -> list[Target]:
    """Read a group, the point, one total, or a run of numbers such as '6 8'."""
    if len(words) == 1 and (words[0] in (*GROUPS, "point") or number_of(words[0]) in TOTALS):
        return [OnNumber(words[0], kind)]
    run = [word for word in words if word != "-"]
    if "-" in (*words[:1], *words[-1:]) or len(set(map(number_of, run))) < len(run):
        return []
    for word in run:
        # A spelt 'twelve' never joins a run, so '1 yo, 2 twelve' is two calls.
        allowed = points(crapless=True) if word.isdecimal() else POINTS
        if number_of(word) not in allowed:
            return []
        if kind not in ("", ODDS_ON) and f"{kind} {number_of(word)}" not in every_bet():
            return []
    return [OnNumber(word, kind) for word in run]
