"""Offer calls to the player: those of the buttons, and ways to finish what is being typed."""

import re

from core.game.rules import POINTS
from core.stats.arithmetic import divide_up
from core.table.bets import bets_of
from core.table.calls.stakes import total_step
from core.table.definition import spoken
from core.table.names import BET_SETS, GROUPS, NICKNAMES
from core.table.seat import Seat
from core.text.formatting import DOLLAR


def group_call(seat: Seat, group: str, chip: int) -> str:
    """Return a call such as '22 inside', with about this chip on each number and at least the minimum."""
    names = [f"place {number}" for number in GROUPS[group]]
    units = divide_up(max(chip, seat.minimum(names[0])), 5 * DOLLAR)
    return f"{units * total_step(seat, names) // DOLLAR} {group}"


def means_roll(typed: str) -> bool:
    """Say whether a line asks for the dice, and is no call to the dealer: it is empty, or it says 'roll'."""
    return typed.strip().rstrip(".!").lower() in ("", "roll")


def completions(seat: Seat, typed: str) -> list[str]:
    """Return whole calls that begin as this text does."""
    standing = [name.replace("place ", "the ") for name in seat.view.stakes]
    if amount := re.match(r"\$?\d[\d,]* ", typed):
        bets = [spoken(name) for name, bet in bets_of(seat.rules).items() if not bet.starts_as]
        phrases = [*GROUPS, *(f"{group} except the point" for group in GROUPS), *bets, *NICKNAMES, *BET_SETS]
        phrases += ["each on the 6 and 8", "total on the 6 and 8"]
        phrases += ["on the line", "behind the line", *(f"on the {n}" for n in POINTS)]
        calls = [amount[0] + phrase for phrase in phrases]
    else:
        calls = [group_call(seat, group, 0) for group in GROUPS]
        calls += [
            f"{verb} {spoken(name)}" for verb in ("press", "take down") for name in (*standing, "everything")
        ]
        calls += [f"{spoken(name)} {how}" for name in ("everything", *standing) for how in ("off", "on")]
        calls += ["roll", "max odds", "same bet", "bets on", "bets off"]
        calls += ["double odds", "full odds", "take me down", "turn me off", "turn me on"]
        calls += ["regress to the minimum", "power press", "half press", "parlay"]
    start = typed.lower().replace("'", "")
    return [call for call in calls if call.lower().replace("'", "").startswith(start) and call != typed][:30]
