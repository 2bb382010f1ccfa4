"""Find a bet by its name or nickname, however people write it."""

import re
import unicodedata
from functools import cache

from core.game.dice import ROLLS
from core.game.rules import POINTS
from core.table.bets import bets_of
from core.table.definition import Bet, spoken, title
from core.table.house_rules import HouseRules
from core.table.side_bets import SIDE_BETS
from core.text.errors import InputError, did_you_mean, quoted


class IllegalBet(InputError):
    """The table refuses a bet. The message gives the reason, and nothing has changed."""


@cache
def every_bet() -> dict[str, Bet]:
    """Return the bets that any table takes, crapless or not, by name."""
    usual = HouseRules(side_bets=tuple(SIDE_BETS))
    return bets_of(usual) | bets_of(HouseRules(crapless=True))


NICKNAMES = {nickname: bet.name for bet in every_bet().values() for nickname in bet.nicknames}


def hops_of(total: int) -> tuple[str, ...]:
    """Return the hop bets on every pair of faces that makes this total."""
    return tuple(f"hop {roll}" for roll in ROLLS if roll.total == total and roll.die1 <= roll.die2)


ONE_ROLL_TOTALS = {2: "two", 3: "three", 11: "eleven", 12: "twelve"}  # the bet that is named for each
GROUPS = {"inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "across": POINTS}  # of place bets, unless named
# Names for several bets at once. An amount before one is shared among them.
BET_SETS = {
    "hi lo": ("two", "twelve"),
    "high low": ("two", "twelve"),
    "hi lo yo": ("two", "eleven", "twelve"),
    "three way craps": ("two", "three", "twelve"),
    "hardways": tuple(name for name, bet in every_bet().items() if bet.kind == "hard"),
    "hop sevens": hops_of(7),
    "hop hardways": tuple(f"hop {roll}" for roll in ROLLS if roll.hard and roll.total in POINTS),
}


def plain_letters(text: str) -> str:
    """Return text in lower case, without apostrophes, and with & spelt out."""
    return unicodedata.normalize("NFKC", re.sub("['’‘ʼ`´]", "", text)).lower().replace("&", " and ")


def plain_name(text: str) -> str:
    """Turn a typed name or nickname into the name that is looked up: 'Hop 4-3' becomes 'hop 3-4'."""
    name = plain_letters(text[:100])
    name = " ".join(re.findall(r"[^\W\d_]+|\d+|[^\w\s–−-]", name))
    if hop := re.fullmatch(r"hop (\d) ?(\d)", name):
        return f"hop {min(hop.groups())}-{max(hop.groups())}"
    return NICKNAMES.get(name, name)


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
    raise IllegalBet(f"There is no bet called {quoted(text)}.{did_you_mean(name, bets)}")
