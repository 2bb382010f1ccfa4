"""Turn a game at the casino table into plain data for table.json, and back.

The engine keeps its figures in arrays that have a column for each game played at once. A live game is
alone in them, so everything here is in column 0.
"""

import math
from typing import Any

from core.game.rules import points
from core.table.casino import Casino
from core.table.compiled_bets import CALLS, OFF
from core.table.house_rules import UNNAMED, HouseRules
from core.table.live.account import Account, BetTotal
from core.table.live.game import LiveGame
from core.table.record import standing_side_bets
from core.table.seat import Seat
from core.text.formatting import DOLLAR

_LARGEST_STAKE = 10**11  # cents


def state_of(game: LiveGame) -> dict[str, Any]:
    """Return all that it takes to carry on a game, apart from its history of rolls."""
    return {
        "rules": dict(vars(game.seat.rules)),
        **seat_state(game.seat),
        "last_bets": game.last_bets,
        "casino": game.casino_name,
        "account": account_state(game.account),
    }


def account_state(account: Account) -> dict[str, Any]:
    """Return a visit's account as plain data."""
    return {
        "seconds": account.seconds,
        "casinos": [{"name": each.name, "rules": dict(vars(each.rules))} for each in account.casinos],
        "loaded": list(account.loaded),
        "bets": {name: list(total) for name, total in account.bets.items()},
    }


def seat_state(seat: Seat) -> dict[str, Any]:
    """Return the money, the bets and the point of a seat, without its rules."""
    tables, view = seat.tables, seat.view
    return {
        "buy_in": tables.buy_in,
        "rail": view.rail,
        "point": view.point,
        "bets": view.stakes,
        "calls": {
            tables.compiled.bets[row].name: CALLS[call]
            for row, call in enumerate(tables.calls[:, 0].tolist())
            if call
        },
        "marks": _marks(seat),
        "new_shooter": bool(tables.new_shooter[0]),
        "after_seven": bool(tables.after_seven[0]),
        "shooters": int(tables.shooters[0]),
        "wagered": int(tables.wagered[0]),
        "luck": float(tables.luck[0]),
    }


def _marks(seat: Seat) -> dict[str, Any]:
    """Return the state of each side bet that has got anywhere: its marked numbers, or its count."""
    standing = standing_side_bets(seat.tables)
    return {name: state for name, machine, state in standing if state != machine.start}


def game_of(state: dict[str, Any]) -> LiveGame:
    """Rebuild the game that `state_of` described. A state that play cannot reach raises an error."""
    seat = seat_of(HouseRules(**state["rules"]), state)
    game = LiveGame(seat, str(state.get("casino", UNNAMED)))
    game.last_bets = {
        seat.definition(name).name: whole_number(cents, DOLLAR) for name, cents in state["last_bets"].items()
    }
    if "account" in state:  # releases up to 1.2.0 kept none
        game.account = account_of(state["account"])
    return game


def account_of(state: dict[str, Any]) -> Account:
    """Rebuild the account that `account_state` described."""
    _require(0 <= state["seconds"] < math.inf)
    return Account(
        state["seconds"],
        tuple(Casino(str(each["name"]), HouseRules(**each["rules"])) for each in state["casinos"]),
        tuple(map(str, state["loaded"])),
        {str(name): bet_total(total) for name, total in state["bets"].items()},
    )


def bet_total(stored: list[Any]) -> BetTotal:
    """Rebuild a total from its three numbers."""
    wagered, net, expected = stored
    _require(type(net) is int and math.isfinite(expected))
    return BetTotal(whole_number(wagered), net, expected)


def seat_of(rules: HouseRules, state: dict[str, Any]) -> Seat:
    """Rebuild the seat that `seat_state` described."""
    seat = Seat(rules, whole_number(state["buy_in"]))
    _restore_figures(seat, state)
    _restore_bets(seat, state["bets"])
    for name, on in state["calls"].items():
        _require(on in CALLS)
        seat.call(name, on)
    _restore_marks(seat, state["marks"])
    return seat


def whole_number(value: object, step: int = 1, most: int = 2**60) -> int:
    """Return a stored value if it is a multiple of `step` from 0 to `most`, and raise an error if not."""
    if type(value) is not int or not 0 <= value <= most or value % step:
        raise ValueError("not a whole amount")
    return value


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("not a state that play can reach")


def _restore_figures(seat: Seat, state: dict[str, Any]) -> None:
    """Put back the point, the money and what is known of the shooter."""
    _require(state["point"] in (None, *points(crapless=seat.rules.crapless)))
    _require(math.isfinite(state["luck"]))
    _require(isinstance(state["new_shooter"], bool) and isinstance(state["after_seven"], bool))
    tables = seat.tables
    tables.point[0] = state["point"] or OFF
    tables.luck[0] = state["luck"]
    tables.rail[0] = whole_number(state["rail"])
    tables.shooters[0] = whole_number(state["shooters"])
    tables.wagered[0] = whole_number(state["wagered"])
    tables.new_shooter[0] = state["new_shooter"]
    tables.after_seven[0] = state["after_seven"]


def _restore_bets(seat: Seat, stakes: dict[str, int]) -> None:
    """Put back each stake. Odds are refused without the flat bet that they back."""
    for name, cents in stakes.items():
        seat.tables.stakes[seat.row(name), 0] = whole_number(cents, DOLLAR, _LARGEST_STAKE)
        flat_bet = seat.definition(name).backs
        _require(not flat_bet or flat_bet in stakes)


def _restore_marks(seat: Seat, marks: dict[str, list[int] | int]) -> None:
    """Put each side bet back in its state. A state that the bet does not have raises an error."""
    sides = seat.tables.compiled.sides
    side_bet_rows = [side.row for side in sides]
    for name, saved in marks.items():
        _require(seat.stake(name))
        at = side_bet_rows.index(seat.row(name))
        state = tuple(sorted(set(saved))) if isinstance(saved, list) else whole_number(saved)
        seat.tables.side_states[at, 0] = sides[at].enumerated.states.index(state)
