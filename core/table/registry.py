"""The check that every bet passes on its way to the table: each of its names must mean only that bet."""

import re
from collections.abc import Iterable
from functools import cache

from core.table.definition import Bet
from resources import FOLDER


@cache
def language_words() -> frozenset[str]:
    """Return the words and phrases of the language of betting systems, which its grammar has in quotes."""
    grammar = (FOLDER / "language.lark").read_text("utf-8")
    without_comments = re.sub(r"//.*", "", grammar)
    return frozenset(re.findall(r'"([^"]+)"', without_comments))


def register(bets: Iterable[Bet]) -> dict[str, Bet]:
    """Return the bets by name, or raise ValueError if a name or a nickname is already in use.

    A system names a bet by its kind or by a nickname, so a bet called 'over' would hide the 'over' in
    'spread 22 over inside'. Such a clash is the programmer's mistake, so it is not an InputError.
    """
    by_name = {}
    taken: set[str] = set()
    for bet in bets:
        for word in (bet.kind, *bet.nicknames):
            if word in language_words():
                raise ValueError(
                    f"A bet cannot be called '{word}', which is a word of the language of betting systems."
                )
        for name in (bet.name, *bet.nicknames):
            if name in taken:
                raise ValueError(f"Two bets are called '{name}'.")
            taken.add(name)
        by_name[bet.name] = bet
    return by_name
