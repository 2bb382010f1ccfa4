"""Give one casino to a data folder in which each mode kept its own rules, as up to release 1.2.0.

The older settings are read and left as they are.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from core.store import casino as stored
from core.store.home import Home, Unusable
from core.store.kinds.house_rules import NamedRules
from core.store.settings import Settings
from core.table.casino import FIRST_BANKROLL, FIRST_CASINO, Casino, buy_in_for
from core.table.house_rules import UNNAMED, HouseRules
from core.text.errors import InputError
from core.text.formatting import DOLLAR, listed, money
from core.text.parsing import parse_money

_DONE = "casinos_named"
_OLDER_BUY_IN = 1000 * DOLLAR
# Each form's key in the settings, and the name for its rules.
_FORMS = {
    "compare": "From Strategies",
    "plan": "From Plan",
    "search": "From the search",
    "trip": "From the trip",
    "replay": "From the replay",
}


class _Held(NamedTuple):
    """The terms that one mode held, and what to call its rules if they have no name."""

    name: str
    rules: HouseRules
    bankroll: int


def adopt_older_casinos(home: Home, settings: Settings) -> None:
    """Take the window's casino from the table, and save the other modes' rules by name. This acts once.

    A folder with no table takes it from the first form that was used.
    """
    if settings.get(_DONE, False):
        return
    try:
        held = [*_tables(home, settings), *_forms(settings)]
    except Unusable:  # the table says why when it opens, and the next start tries again
        return
    casinos = [_named(home, each) for each in held]
    all_saved = all(casino.name != UNNAMED for casino in casinos)
    if not settings.get(stored.KEY, {}):
        _share_systems(settings)
        casino, bankroll = (casinos[0], held[0].bankroll) if held else (FIRST_CASINO, FIRST_BANKROLL)
        stored.store_casino(settings, casino, buy_in_for(bankroll, casino.rules))
        if all_saved:
            _tell_what_changed(home, casinos, held)
    if all_saved:
        settings.set(_DONE, True)


def _tables(home: Home, settings: Settings) -> list[_Held]:
    """Return the terms of the table, and then of any that a second window kept."""

    def held_in(state: dict[str, Any]) -> _Held:
        # A game's own buy-in counts every time that the player bought more chips.
        first_buy_in = settings.get("buy_in", min(int(state["buy_in"]), _OLDER_BUY_IN))
        return _Held("My table", HouseRules(**state["rules"]), first_buy_in)

    others = [path.stem for path in home.folder.glob("table-*.json") if path.stem[len("table-") :].isdigit()]
    tables = [home.read(name, "table", held_in) for name in ("table", *sorted(others))]
    return [table for table in tables if table]


def _forms(settings: Settings) -> list[_Held]:
    """Return the terms of each form that was used."""
    held = []
    for key, name in _FORMS.items():
        given: dict[str, Any] = settings.get(f"{key}.rules", {})
        minimum = settings.get(f"{key}.minimum", "")
        if not (given or minimum):
            continue
        try:
            rules = HouseRules(**given)
        except (InputError, TypeError):  # the form, too, fell back on the usual rules
            rules = HouseRules()
        bankroll = FIRST_BANKROLL
        with suppress(InputError):
            rules = replace(rules, minimum=minimum)  # type: ignore[arg-type]  # HouseRules parses it
        with suppress(InputError):
            bankroll = parse_money(settings.get(f"{key}.bankroll", ""), "bankroll", 1)
        held.append(_Held(name, rules, bankroll))
    return held


def _named(home: Home, held: _Held) -> Casino:
    """Return the casino that has these rules, which is saved now if there is none. If that fails, say so."""
    named = NamedRules(home)
    if names := named.names_of(held.rules):
        return Casino(names[0], held.rules)
    numbered = (held.name if number == 1 else f"{held.name} {number}" for number in count(1))
    try:
        name = next(name for name in numbered if named.get(name) is None)
        named.save(name, held.rules)
    except InputError as error:
        home.tell_once(str(error))
        return Casino(UNNAMED, held.rules)
    return Casino(name, held.rules)


def _share_systems(settings: Settings) -> None:
    """Let the ticks and parameters of Strategies serve all, and fill their gaps from the other lists."""
    ticked: list[str] = settings.get("replay.systems", [])
    if ticked and not settings.get("compare.systems", []):
        settings.set("compare.systems", ticked)
    parameters: dict[str, str] = {}
    for key in ("replay", "trip", "compare"):
        parameters |= settings.get(f"{key}.parameters", {})
    if parameters:
        settings.set("compare.parameters", parameters)


def _tell_what_changed(home: Home, casinos: list[Casino], held: list[_Held]) -> None:
    """Name the terms that the window has taken, if any mode had others."""
    terms = [
        f"“{casino.name}” with {money(each.bankroll)}" for casino, each in zip(casinos, held, strict=True)
    ]
    distinct = list(dict.fromkeys(terms))
    if len(distinct) > 1:
        home.tell(
            f"Every mode now plays at one casino: {distinct[0]}. "
            f"You also had {listed(distinct[1:])}. Click the casino's name to choose another."
        )
