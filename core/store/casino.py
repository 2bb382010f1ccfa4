"""The window's casino and bankroll, as the settings keep them."""

from dataclasses import asdict
from typing import Any

from core.store.settings import Settings
from core.table.casino import FIRST_BANKROLL, FIRST_CASINO, Casino
from core.table.house_rules import HouseRules
from core.text.errors import InputError

KEY = "casino"


def stored_casino(settings: Settings) -> tuple[Casino, int]:
    """Return the casino and the bankroll in cents, or a new user's if the settings have no sound ones."""
    stored: dict[str, Any] = settings.get(KEY, {})
    try:
        casino, bankroll = Casino(str(stored["name"]), HouseRules(**stored["rules"])), stored["bankroll"]
    except (InputError, KeyError, TypeError):
        return FIRST_CASINO, FIRST_BANKROLL
    return casino, bankroll if type(bankroll) is int and bankroll > 0 else FIRST_BANKROLL


def store_casino(settings: Settings, casino: Casino, bankroll: int) -> None:
    """Keep the casino and the bankroll, in cents, for the next start."""
    settings.set(KEY, {"name": casino.name, "rules": asdict(casino.rules), "bankroll": bankroll})
