"""Systems written from three parts: a base bet, a progression and a rule for leaving."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.strategy.playing.program import LONGEST_TITLE
from core.strategy.system import System, system_of
from core.table.house_rules import HouseRules
from core.text.formatting import DOLLAR, money


class Base(NamedTuple):
    """The bets that a recipe makes, as lines of the language of systems.

    In `bets`, {amount} stands for the size of a bet, and {rounding} for how odds are rounded. `wins` and
    `loses` are the triggers that move a progression.
    """

    bets: tuple[str, ...]
    wins: str
    loses: str
    is_placed: bool = False


def _line(bet: str, *more: str) -> Base:
    """Make a base that bets this line bet on every come-out, followed by any further rules."""
    first = f"before each roll if the point is off: bet {{amount}} on {bet}"
    return Base((first, *more), f"when {bet} wins", f"when {bet} loses")


def _odds(bet: str, multiple: str) -> Base:
    """Make a base that backs a line bet with odds, such as "2x" or "max"."""
    odds = "max odds" if multiple == "max" else f"{multiple} odds{{rounding}}"
    return _line(bet, f"before each roll if the point is on: bet {odds} on {bet}")


def _placed(numbers: str) -> Base:
    """Make a base that keeps these numbers placed while a point is on."""
    bets = f"before each roll if the point is on: bet {{amount}} on {numbers}"
    return Base((bets,), f"when {numbers} wins", "after a seven-out", is_placed=True)


BASES = {
    "Pass": _line("pass"),
    "Pass, 1x odds": _odds("pass", "1x"),
    "Pass, 2x odds": _odds("pass", "2x"),
    "Pass, full odds": _odds("pass", "max"),
    "Don't pass": _line("don't pass"),
    "Don't, 1x odds": _odds("don't pass", "1x"),
    "Don't, full odds": _odds("don't pass", "max"),
    "Pass and 2 come": _line(
        "pass",
        "before each roll if the point is on and the count of come bets is under 2: bet {amount} on come",
    ),
    "Place 6 and 8": _placed("place 6 and 8"),
    "Inside": _placed("inside"),
    "Across": _placed("across"),
    "Field": Base(
        ("before each roll: bet {amount} on the field",), "when the field wins", "when the field loses"
    ),
}
# A progression remembers one number, its level. Each entry holds three expressions: the level after a win,
# the level after a loss, and what the first bet is multiplied by at that level.
PROGRESSIONS = {
    "flat": ("", "", ""),
    "Martingale": ("1", "min(level * 2, 1024)", "level"),
    "Paroli": ("if level is 4 then 1 else level * 2", "1", "level"),
    "D'Alembert": ("max(1, level - 1)", "level + 1", "level"),
    "1-3-2-6": ("level mod 4 + 1", "1", "step level of (1, 3, 2, 6)"),
}


def dealer_rounds_odds(rules: HouseRules) -> bool:
    """Return whether the dealer's '1x odds' at this table are those that a system calls 'rounded down'.

    They are not where payouts go to the cent, or where a bet under $5 would be left with no odds on the 6.
    """
    return rules.rounding == "dollar" and rules.minimum >= 5


def size_in_name(size: int, *, in_dollars: bool) -> str:
    """Return the size of a first bet as a system's name gives it: in dollars, or as a multiple."""
    return money(DOLLAR * size) if in_dollars else f"×{size}"


def size_parameter(size: int, what: str, *, in_dollars: bool) -> str:
    """Return the line that declares the size of a first bet, which is described as `what`."""
    return f'parameter size = {size} "{what}, {"$" if in_dollars else "in units"}"'


def amount_words(count: str, *, in_dollars: bool, is_placed: bool) -> str:
    """Return the amount for each bet of an action. On a place bet, dollars go up to a proper stake."""
    if not in_dollars:
        return f"{count} units"
    return f"{count} rounded up each" if is_placed else count


def name_with_limits(name: str, win: int, loss: int) -> str:
    """Add the dollars ahead or behind at which a system leaves to its name, within a name's length."""
    limits = []
    if win:
        limits.append(money(DOLLAR * win, sign=True))
    if loss:
        limits.append(money(-DOLLAR * loss, sign=True))
    if limits:
        name += f", to {'/'.join(limits)}"
    return name[: LONGEST_TITLE["name"]]


def leaving_lines(win: int, loss: int) -> tuple[list[str], list[str]]:
    """Return the parameters and the rules for leaving this many dollars ahead or behind. 0 means never."""
    parameters = []
    rules = []
    if win:
        parameters.append(f'parameter ahead = {win} "Leave this far ahead, $"')
        rules.append("after each roll if net is at least ahead: leave")
    if loss:
        parameters.append(f'parameter behind = {loss} "Leave this far behind, $"')
        rules.append("after each roll if net is at most -behind: leave")
    return parameters, rules


class Recipe(NamedTuple):
    """The parts of a system: a key of BASES, a key of PROGRESSIONS, and the size of its first bet.

    The size counts a system's units, unless it is `in_dollars`. For `rounds_odds`, see `dealer_rounds_odds`.
    `win` and `loss` are the dollars ahead or behind at which to leave, and 0 means never.
    """

    base: str
    progression: str
    size: int = 1
    win: int = 0
    loss: int = 0
    in_dollars: bool = False
    rounds_odds: bool = True

    @property
    def name(self) -> str:
        """A name that lists the recipe's parts, cut to the length that a system's name may have."""
        size = size_in_name(self.size, in_dollars=self.in_dollars)
        return name_with_limits(f"{self.base}, {self.progression} {size}", self.win, self.loss)

    @property
    def description(self) -> str:
        """The bets and the progression, in sentences."""
        if self.progression == "flat":
            return f"{self.base}. The bet stays the same after a win or a loss."
        return f"{self.base}. The bet follows the {self.progression} progression."

    @property
    def source(self) -> str:
        """The recipe written out as the text of an ordinary `.craps` file."""
        return self.written_with(BASES[self.base], PROGRESSIONS[self.progression])

    def written_with(self, base: Base, progression: Sequence[str], parameters: Iterable[str] = ()) -> str:
        """Write the recipe with this base and progression, and declare any parameters that they read."""
        won, lost, level = progression
        lines = [
            f'name "{self.name}"',
            size_parameter(self.size, "The first bet", in_dollars=self.in_dollars),
            *(f"parameter {name} = 0" for name in parameters),
        ]
        limits, rules = leaving_lines(self.win, self.loss)
        lines += limits
        if level:
            lines.append("remember level = 1")
            rules += [f"{base.wins}: set level to {won}", f"{base.loses}: set level to {lost}"]
        count = f"size * {level}" if level else "size"
        amount = amount_words(count, in_dollars=self.in_dollars, is_placed=base.is_placed)
        rounding = " rounded down" if self.rounds_odds else ""
        rules += [bet.format(amount=amount, rounding=rounding) for bet in base.bets]
        return "\n".join([*lines, "", *rules, ""])

    @property
    def system(self) -> System:
        """The recipe as a system that is ready to play."""
        return system_of(self.source, self.name)
