"""A casino is a set of house rules with a name."""

from dataclasses import dataclass

from core.table.house_rules import PRESETS, USUAL_TABLE, HouseRules
from core.text.formatting import DOLLAR

UNNAMED = "Unnamed casino"  # what rules are called until they are saved


@dataclass(frozen=True)
class Casino:
    """Where the window's table stands, and where its comparisons, plans and replays are played."""

    name: str
    rules: HouseRules


# What a new user starts with.
FIRST_CASINO = Casino(USUAL_TABLE, PRESETS[USUAL_TABLE])
FIRST_BANKROLL = 300 * DOLLAR
