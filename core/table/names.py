"""The one list of names for bets, which dealer calls, systems and scripts all read."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import product

from core.game.dice import ROLLS, TOTALS
from core.game.rules import POINTS
from core.table.bets import ONE_ROLL_TOTALS, bets_of
from core.table.definition import Bet, spoken, title
from core.table.house_rules import HouseRules
from core.table.side_bets.definitions import SIDE_BETS
from core.table.vocabulary import NUMBER_WORDS
from core.text.errors import InputError, quoted
from core.text.formatting import listed


class IllegalBet(InputError):
    """The table refuses a bet. The message gives the reason, and nothing has changed."""


@cache
def every_bet() -> dict[str, Bet]:
    """Return the bets that any table takes, crapless or not, by name."""
    usual = HouseRules(side_bets=tuple(SIDE_BETS))
    return bets_of(usual) | bets_of(HouseRules(crapless=True))


NICKNAMES = {nickname: bet.name for bet in every_bet().values() for nickname in bet.nicknames}


def _hops(total: int, *, easy: bool = False) -> tuple[str, ...]:
    """Return the hop bets on every two faces that make this total, or with `easy` on those that differ."""
    rolls = [roll for roll in ROLLS if roll.total == total and roll.die1 <= roll.die2]
    return tuple(f"hop {roll}" for roll in rolls if not (easy and roll.hard))


def _plural(word: str) -> str:
    return "sixes" if word == "six" else f"{word}s"


_WORDS = {number: word for word, number in NUMBER_WORDS.items()}
_HARD_TOTALS = (4, 6, 8, 10)
GROUPS = {"inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "across": POINTS}  # of place bets, unless named
# Names for several bets at once. An amount before one is shared among them.
BET_SETS = {
    "hi lo": ("two", "twelve"),
    "high low": ("two", "twelve"),
    "hi lo yo": ("two", "eleven", "twelve"),
    "three way craps": ("two", "three", "twelve"),
    "hardways": tuple(name for name, bet in every_bet().items() if bet.kind == "hard"),
    **{f"hop {_plural(_WORDS[total])}": _hops(total) for total in TOTALS if len(_hops(total)) > 1},
    **{f"hop easy {total}": _hops(total, easy=True) for total in (6, 8)},
    "hop hardways": tuple(f"hop {roll}" for roll in ROLLS if roll.hard and roll.total in POINTS),
}


def _names_of_hops() -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield each way to name a hop by its faces or by its total, with the bets that it means."""
    for roll in ROLLS:
        bets = (f"hop {min(roll)}-{max(roll)}",)
        yield f"hop {roll.die1}-{roll.die2}", bets
        for first, second in product(*((str(face), _WORDS[face]) for face in roll)):
            yield f"hop {first} {second}", bets
        if 10 * roll.die1 + roll.die2 not in TOTALS:
            yield f"hop {roll.die1}{roll.die2}", bets
    for total in TOTALS:
        word = _WORDS[total]
        for said in (word, _plural(word), f"{total}s"):
            yield f"hop {said}", _hops(total)
        if total <= 10:  # 'hop 11' and 'hop 12' could as well be two faces
            yield f"hop {total}", _hops(total)
        for said in (word, str(total)):
            if total % 2 == 0:
                yield f"hop hard {said}", (f"hop {total // 2}-{total // 2}",)
            if total in _HARD_TOTALS:
                yield f"easy {said}", _hops(total, easy=True)
                yield f"hop easy {said}", _hops(total, easy=True)


def _bet_names() -> dict[str, str]:
    names = {name: name for name, bet in every_bet().items() if bet.number is None}
    names |= NICKNAMES
    names |= {"line": "pass", "line odds": "pass odds", "acey deucey": "three"}
    names |= {"crap check": "any craps", "craps check": "any craps"}
    for said, name in list(names.items()):
        if f"{name} odds" in every_bet():
            names |= {f"{joint} {said}": f"{name} odds" for joint in ("odds on", "odds behind", "behind")}
        for total, one_roll_bet in ONE_ROLL_TOTALS.items():
            if name == one_roll_bet and said != name:
                names[f"horn high {said}"] = f"horn high {total}"
    for name in BET_SETS:
        names[name] = name
        names[name.replace("three way", "3 way").replace("hardways", "hard ways")] = name
    sets = {bets: name for name, bets in BET_SETS.items()}
    return names | {said: sets.get(bets, bets[0]) for said, bets in _names_of_hops()}


def _kind_names() -> dict[str, str]:
    kinds = {bet.kind: bet.kind for bet in every_bet().values() if isinstance(bet.number, int)}
    for kind in list(kinds):
        if f"{kind} odds" in kinds:
            kinds[f"odds on {kind}"] = kinds[f"odds behind {kind}"] = f"{kind} odds"
    return kinds | {"no": "lay", "against": "lay", "lay against": "lay"}


# Every name that is complete as it stands, with the bet or the entry of BET_SETS that it means.
BET_NAMES = _bet_names()
# Every name that a number follows, such as 'hard' or 'no', with the kind of bet that it means.
KIND_NAMES = _kind_names()
_WHOLE_NAMES = frozenset({*BET_NAMES, *GROUPS, "everything"})
_LONGEST_NAME = max(len(name.split()) for name in BET_NAMES)  # words


def bets_called(name: str) -> tuple[str, ...]:
    """Return the bets that an entry of BET_NAMES means."""
    meant = BET_NAMES[name]
    return BET_SETS.get(meant, (meant,))


def spelling_hint(words: Sequence[str]) -> str:
    """Return " Did you mean 'field'?" if these words are a bet's name but for a slip of spelling.

    A number, or a word that is right in some other name, is never changed: that would offer another bet.
    """
    if len(words) > _LONGEST_NAME:
        return ""
    known = {word for name in (*_WHOLE_NAMES, *KIND_NAMES, *NUMBER_WORDS) for word in name.split()}
    spellings = [
        [word] if word in known or not word.isalpha() else get_close_matches(word[:60], known, cutoff=0.8)
        for word in words
    ]
    names = [name for mended in product(*spellings) if _is_a_name(name := " ".join(mended))]
    if len(names) != 1 or names[0] == " ".join(words):
        return ""
    return f" Did you mean '{spoken(names[0])}'?"


def _is_a_name(text: str) -> bool:
    kind, _, number = text.rpartition(" ")
    is_numbered = kind in KIND_NAMES and (number.isdecimal() or number in NUMBER_WORDS)
    return text in _WHOLE_NAMES or text in KIND_NAMES or is_numbered


def plain_letters(text: str) -> str:
    """Return text in lower case, without apostrophes, and with & spelt out."""
    return unicodedata.normalize("NFKC", re.sub("['’‘ʼ`´]", "", text)).lower().replace("&", " and ")


def plain_name(text: str) -> str:
    """Turn a typed name or nickname into the name that is looked up: 'Hop 4-3' becomes 'hop 3-4'."""
    words = re.findall(r"\d+s\b|[^\W\d_]+|\d+|[^\w\s–−-]", plain_letters(text[:100]))
    # 'Ride the line' keeps its 'the', and 'hop the easy 10' does not.
    for said in (" ".join(words).removeprefix("the "), " ".join(word for word in words if word != "the")):
        kind, _, number = said.rpartition(" ")
        if said in BET_NAMES:
            return BET_NAMES[said]
        if kind in KIND_NAMES:
            return f"{KIND_NAMES[kind]} {NUMBER_WORDS.get(number, number)}"
    return " ".join(words)


def not_offered(name: str, rules: HouseRules) -> str:
    """Say why this table lacks a bet that other tables have."""
    if name not in bets_of(HouseRules()) | bets_of(HouseRules(crapless=True)) or name in SIDE_BETS:
        return (
            f"This table does not offer the {spoken(name)} bet. The house rules say which side bets it has."
        )
    if rules.crapless:
        return f"Crapless craps has no {spoken(name)} bet."
    return f"{title(name)} is a bet only in crapless craps."


def find_bet(text: object, rules: HouseRules) -> Bet:
    """Return the bet with this name or nickname, or raise IllegalBet if this table has none."""
    bets = bets_of(rules)
    name = text if isinstance(text, str) and text in bets else plain_name(str(text))
    if name in bets:
        return bets[name]
    if name in every_bet():
        raise IllegalBet(not_offered(name, rules))
    if name in BET_SETS:
        raise IllegalBet(f"{quoted(text)} is several bets: {listed(BET_SETS[name])}. Name one at a time.")
    raise IllegalBet(f"There is no bet called {quoted(text)}.{spelling_hint(name.split())}")
