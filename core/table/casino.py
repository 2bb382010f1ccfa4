"""A casino is a set of house rules with a name."""

from dataclasses import dataclass

from core.table.house_rules import PRESETS, UNNAMED, USUAL_TABLE, HouseRules
from core.text.errors import InputError
from core.text.formatting import DOLLAR, money


@dataclass(frozen=True)
class Casino:
    """Where the window's table stands, and where its comparisons, plans and replays are played."""

    name: str
    rules: HouseRules

    @property
    def title(self) -> str:
        """Its name, or if it has none what it is, as '$50 table'."""
        return f"${self.rules.minimum:,} table" if self.name == UNNAMED else self.name

    @property
    def spoken(self) -> str:
        """What a sentence calls it: its name, or 'a $50 table'."""
        if self.name != UNNAMED:
            return self.name
        said_first = f"{self.rules.minimum:,}".split(",")[0]
        article = "an" if said_first.startswith("8") or said_first in ("11", "18") else "a"
        return f"{article} {self.title}"


def check_bankroll(bankroll: int, rules: HouseRules) -> None:
    """Refuse a bankroll, in cents, that cannot make the smallest bet."""
    minimum = DOLLAR * rules.minimum
    if bankroll < minimum:
        raise InputError(f"A bankroll of {money(bankroll)} is under the table minimum of {money(minimum)}.")


def buy_in_for(bankroll: int, rules: HouseRules) -> int:
    """Return what a player with this bankroll buys in for, which is never less than the table minimum."""
    return max(bankroll, rules.minimum * DOLLAR)


# What a new user starts with.
FIRST_CASINO = Casino(USUAL_TABLE, PRESETS[USUAL_TABLE])
FIRST_BANKROLL = 300 * DOLLAR
