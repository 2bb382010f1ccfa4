"""Read the part of a call that names bets, such as 'hard 6 and 8' or 'across except the point'.

Nothing here looks at a table. `call_targets` finds the bets that a phrase means there.
"""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from core.game.dice import TOTALS
from core.game.rules import POINTS, points
from core.table.call_words import Words, number_of, words_of
from core.table.names import BET_SETS, GROUPS, NICKNAMES, ONE_ROLL_TOTALS, every_bet, hops_of
from core.table.vocabulary import NUMBER_WORDS


class Crowd(Enum):
    """A crowd is a word for bets that depends on what the player has on the table."""

    EVERYTHING = auto()
    MYSELF = auto()  # everything but the odds behind the line
    NUMBERS = auto()  # the place bets
    WINNERS = auto()
    ODDS = auto()
    LINE_ODDS = auto()


class OnNumber(NamedTuple):
    """This is a bet on a number, a group or the point. Without a `kind`, it is whichever stands there."""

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
        """This is true if one name in the phrase, such as 'inside', stands for several bets."""
        return any(map(_is_group, self.targets))

    @property
    def is_numbers(self) -> bool:
        """This is true if the phrase names only numbers, as 'across' does and 'hardways' does not."""
        return all(isinstance(target, OnNumber) for target in self.targets)

    @property
    def is_crowd(self) -> bool:
        """This is true if the phrase is a word such as 'everything', which means the bets that it can."""
        return self.targets[0] in (Crowd.EVERYTHING, Crowd.MYSELF, Crowd.NUMBERS, Crowd.WINNERS)


ODDS_ON = "odds on"  # the kind of the odds behind whichever flat bet is on a number
_EXCEPT = ("except", "but", "not", "without")
_SEPARATORS = (",", "and", "or")
_LONGEST_NAME = 6  # words
_CROWDS = {
    **dict.fromkeys(("everything", "bets", "all bets", "it all"), Crowd.EVERYTHING),
    **dict.fromkeys(("place bets", "all place bets", "numbers", "all numbers"), Crowd.NUMBERS),
    "myself": Crowd.MYSELF,
    "it": Crowd.WINNERS,
}
_ODDS = {
    "odds": Crowd.ODDS,
    **dict.fromkeys(("behind line", "odds behind line", "odds on line", "line odds"), Crowd.LINE_ODDS),
}
_PLAYERS_NAMES = {"line": "pass", "crap check": "any craps", "craps check": "any craps"}


def _is_group(target: Target) -> bool:
    if isinstance(target, OnNumber):
        return target.word in GROUPS
    return isinstance(target, Crowd) or len(target) > 1


@cache
def _names() -> dict[Words, Target]:
    """Return every fixed name that a call may use, by its words."""
    single = {name: name for name, bet in every_bet().items() if bet.number is None}
    single |= NICKNAMES | _PLAYERS_NAMES
    for nickname, name in list(single.items()):
        if f"{name} odds" in every_bet() and nickname != "line":
            for joint in ("odds on", "odds behind", "behind"):
                single[f"{joint} {nickname}"] = f"{name} odds"
    for total, name in ONE_ROLL_TOTALS.items():
        del single[name]  # these are read as numbers
        for nickname in every_bet()[name].nicknames:
            single[f"horn high {nickname}"] = f"horn high {total}"
    names: dict[str, Target] = {said: (name,) for said, name in single.items()}
    names |= _ODDS
    for said, bets in BET_SETS.items():
        names[said] = bets
        names[said.replace("three way", "3 way").replace("hardways", "hard ways")] = bets
    for word, total in NUMBER_WORDS.items():
        if total in TOTALS:
            plural = "sixes" if word == "six" else f"{word}s"
            names[f"hop {plural}"] = names[f"hop {total}s"] = hops_of(total)
    return {words_of(said): target for said, target in names.items()}


@cache
def _kinds() -> dict[Words, str]:
    """Return the kinds of bet that take a number, such as 'hard', by their words."""
    kinds = {bet.kind: bet.kind for bet in every_bet().values() if isinstance(bet.number, int)}
    for kind in list(kinds):
        if f"{kind} odds" in kinds:
            kinds[f"odds on {kind}"] = kinds[f"odds behind {kind}"] = f"{kind} odds"
    kinds |= {"no": "lay", "against": "lay", "lay against": "lay"}
    kinds |= dict.fromkeys(("odds on", "odds behind"), ODDS_ON)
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
    rest = words[cut + 1 :]
    excepted = _read_list(rest[1:] if rest[:1] in (("not",), ("for",)) else rest)
    return Phrase(targets, excepted) if excepted else None


def _read_list(words: Words) -> tuple[Target, ...]:
    """Read a list of bets, in which a kind carries on to later numbers. Return none if it is no list."""
    targets: list[Target] = []
    kind = ""
    for item in _items(words):
        found = _read_item(item, kind)
        if not found:
            return ()
        targets += found
        if isinstance(found[-1], OnNumber):
            kind = found[-1].kind or kind
    return tuple(targets)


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
    """Read one item of a list: a name, a hop, or numbers with or without their kind."""
    if len(words) > 1 and words[-1] in ("bet", "bets"):
        words = words[:-1]
    if len(words) > 1 and words[0] == "all":
        words = words[1:]
    if words in _names():
        return [_names()[words]]
    if words[:1] == ("hop",):
        hops = _read_hop([word for word in words[1:] if word != "-"])
        return [hops] if hops else []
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
    if words[:1] == ("-",):
        return []
    for word in run:
        # A spelt 'twelve' never joins a run, so '1 yo, 2 twelve' is two calls.
        allowed = points(crapless=True) if word.isdecimal() else POINTS
        if number_of(word) not in allowed:
            return []
    return [OnNumber(word, kind) for word in run]


def _read_hop(words: list[str]) -> tuple[str, ...]:
    """Read what follows 'hop': two faces, a total, or a hard total."""
    if len(words) == 2 and words[0] == "hard":
        half, odd = divmod(number_of(words[1]) or 0, 2)
        faces = [] if odd else [half, half]
    elif len(words) == 1 and words[0].isdecimal() and len(words[0]) == 2 and words[0] != "10":
        faces = [int(digit) for digit in words[0]]
    elif len(words) == 1:
        return hops_of(number_of(words[0]) or 0)
    else:
        faces = [number_of(word) or 0 for word in words]
    name = "hop " + "-".join(map(str, sorted(faces)))
    return (name,) if name in every_bet() else ()
