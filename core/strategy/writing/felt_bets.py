"""Write the bets on a felt as a system: a ladder for those that its form holds, plain lines for the rest.

Stakes are cents, by the name of the bet.
"""

from collections.abc import Mapping
from typing import NamedTuple

from core.game.dice import ROLLS
from core.game.rules import points
from core.strategy.writing.ladders import LINES, OWN_STAKES, Hit, Ladder, LineBet
from core.table.bets import bets_of
from core.table.definition import Bet, When, spoken, stakes_in_words
from core.table.house_rules import HouseRules
from core.table.names import not_offered
from core.table.seat import Seat
from core.text.formatting import DOLLAR, listed
from core.text.parsing import MAX_DOLLARS

_POINT_ON = "before each roll if the point is on"
# When a bet is made, by the moments at which it is closed.
_OPEN = {
    When.POINT_ON: "before each roll if the point is off",
    When.COME_OUT: _POINT_ON,
    When.NOT_NEW_SHOOTER: "before each roll if new_shooter is 1",
    When.NOT_AFTER_SEVEN: "before each roll if rolls is 0 or total is 7",
}
_NEW_SHOOTER = ("remember new_shooter = 1, reset each shooter", "after each roll: set new_shooter to 0")
_BOXES = ("come", "dont come")


class FeltBets(NamedTuple):
    """A ladder that makes a felt's stakes, with sentences on the bets that are outside its form."""

    ladder: Ladder
    also: str  # the bets that became plain lines
    left_out: tuple[str, ...]


def from_the_felt(
    stakes: Mapping[str, int], rules: HouseRules, calls: Mapping[str, bool] | None = None
) -> FeltBets:
    """Return the ladder that makes these stakes at a table with these rules, and collects every hit.

    `calls` has the bets that were called on (True) or off (False). A felt does not show for how long a call
    was meant, so each is said to be left out.
    """
    rest = {}
    left_out = []
    for name, cents in stakes.items():
        if cents and (reason := _why_not(name, cents, rules)):
            left_out.append(f"Left out: {stakes_in_words({name: cents})}. {reason}")
        elif cents:
            rest[name] = cents
    left_out += _calls_left_out({name: on for name, on in (calls or {}).items() if name in rest})
    line = _take_line_bet(rest, rules)
    placed = tuple(
        (number, rest.pop(f"place {number}") // DOLLAR)
        for number in points(crapless=rules.crapless)
        if f"place {number}" in rest
    )
    also = f"Also from the felt: {stakes_in_words(rest)}." if rest else ""
    if any(bets_of(rules)[name].starts_as for name in rest):
        also += " The dice choose the numbers of come and don't come bets."
    more = (*_plain_lines(rest, rules), *(f"# {sentence}" for sentence in left_out))
    ladder = Ladder(OWN_STAKES, 0, (Hit("Collect"),), line=line, own_stakes=placed, more=more)
    return FeltBets(ladder, also, tuple(left_out))


def _calls_left_out(calls: Mapping[str, bool]) -> list[str]:
    if not calls:
        return []
    said = listed(f"{spoken(name)} {'on' if on else 'off'}" for name, on in calls.items())
    return [f"Left out: calling {said}. The system's bets are on or off by the house's custom."]


def _why_not(name: str, cents: int, rules: HouseRules) -> str:
    """Say why no system can make this stake under these rules, or return nothing if one can."""
    if name not in bets_of(rules):
        return not_offered(name, rules)
    return "A system bets whole dollars." if cents % DOLLAR else ""


def _take_line_bet(stakes: dict[str, int], rules: HouseRules) -> LineBet | None:
    """Remove the pass bet, or else the don't pass bet, from the stakes with its odds, and return it."""
    for label, name in LINES.items():
        if name in stakes:
            flat, odds = stakes.pop(name), stakes.pop(f"{name} odds", 0)
            line = LineBet(label, flat // DOLLAR, in_dollars=True)
            if not odds:
                return line
            if _are_full_odds(name, flat, odds, rules):
                return line._replace(odds="Full odds")
            return line._replace(odds="Odds of…", odds_dollars=odds // DOLLAR)
    return None


def _are_full_odds(name: str, flat: int, odds: int, rules: HouseRules) -> bool:
    """Return whether these odds behind a line bet are the full odds, whatever the point was.

    $75 behind $15 at 3-4-5x must be. $45 need not be: the point may have been 6.
    """
    full_odds = set()
    for point in points(crapless=rules.crapless):
        seat = Seat(rules, DOLLAR * MAX_DOLLARS)
        if seat.refusal(name, flat):
            return False
        seat.bet(name, flat)
        seat.roll(next(roll for roll in ROLLS if roll.total == point))
        if not seat.refusal(f"{name} odds", odds):
            full_odds.add(seat.max_odds(f"{name} odds"))
    return full_odds == {odds}


def _plain_lines(stakes: Mapping[str, int], rules: HouseRules) -> list[str]:
    """Return the rules that make these stakes, each flat bet before its odds."""
    bets = {bet: stakes[name] // DOLLAR for name, bet in bets_of(rules).items() if name in stakes}
    lines = []
    for box in _BOXES:
        flat = {bet: bets.pop(bet) for bet in list(bets) if bet.kind == box}
        odds = {bet: bets.pop(bet) for bet in list(bets) if bet.kind == f"{box} odds"}
        if flat:
            lines += [_come_line(box, flat), *_come_odds_lines(box, flat, odds)]
    lines += [f"{_trigger(bet)}: bet ${dollars} on {spoken(bet.name)}" for bet, dollars in bets.items()]
    if any(_trigger(bet) == _OPEN[When.NOT_NEW_SHOOTER] for bet in bets):
        lines += _NEW_SHOOTER
    return lines


def _trigger(bet: Bet) -> str:
    """Return the moments to make a bet: whenever the house takes it and it would be working."""
    if bet.closed:
        return _OPEN[bet.closed.when]
    return "before each roll" if bet.works_on_come_out else _POINT_ON


def _come_line(box: str, flat: Mapping[Bet, int]) -> str:
    """Return the rule that keeps this many come or don't come bets. The dice choose their numbers."""
    count = f"count of {spoken(box)} bets"
    sizes = [flat[bet] for bet in sorted(flat, key=lambda bet: bet.number is None)]
    amount = f"${sizes[0]}"
    if len(set(sizes)) > 1:
        amount = f"step 1 + {count} of ({', '.join(map(str, sizes))})"
    return f"{_POINT_ON} and the {count} is under {len(sizes)}: bet {amount} on {spoken(box)}"


def _come_odds_lines(box: str, flat: Mapping[Bet, int], odds: Mapping[Bet, int]) -> list[str]:
    """Return one rule for the odds if every bet on a number has the same, and else one for each number."""
    on_numbers = [bet for bet in flat if bet.number]
    if len(odds) == len(on_numbers) and len(sizes := set(odds.values())) == 1:
        return [f"before each roll: bet ${sizes.pop()} on {spoken(box)} odds"]
    return [
        f"before each roll if the stake on {spoken(bet.backs or box)} is over 0: "
        f"bet ${dollars} on {spoken(bet.name)}"
        for bet, dollars in odds.items()
    ]
