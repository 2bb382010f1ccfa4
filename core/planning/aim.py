"""A bankroll, a goal and a table: the problem that a plan answers, and the chips that it is solved in."""

from dataclasses import dataclass

from core.game.dice import FAIR, Dice, checked_dice
from core.sessions.setup import Setup, check_goal, setup_of
from core.table.bets import bets_of
from core.table.definition import spoken
from core.table.house_rules import HouseRules, departures, house_rules, summary
from core.table.names import not_offered, plain_name
from core.text.errors import InputError, quoted
from core.text.formatting import DOLLAR, dollars, money
from core.text.parsing import parse_dollars, parse_money

MOST_GOAL = 100_000
SIDES = {"either": ("pass", "dont pass"), "pass": ("pass",), "dont": ("dont pass",)}
_CHIPS = (1, 2, 5, 10, 20, 25, 50, 100)
_USUAL_LEVELS, _MOST_LEVELS = 1_000, 1_700  # amounts of money; time and memory go as their square


@dataclass(frozen=True)
class Aim:
    """Money is cents. `most` caps the line bet."""

    rules: HouseRules
    bankroll: int
    goal: int
    side: str = "either"
    most: int | None = None
    dice: Dice = FAIR

    @property
    def bets(self) -> list[str]:
        """The line bets that may be made."""
        return [name for name in SIDES[self.side] if name in bets_of(self.rules)]

    @property
    def largest_stake(self) -> int:
        """On the line."""
        return min(self.most or MOST_GOAL * DOLLAR, DOLLAR * self.rules.maximum)

    @property
    def bound(self) -> float | None:
        """The chance that no way of playing can beat. It holds only for fair dice."""
        return self.bankroll / self.goal if self.dice.fair else None

    @property
    def setup(self) -> Setup:
        """The same terms, for a system to play on."""
        return setup_of(self.rules, self.dice, bankroll=dollars(self.bankroll), goal=dollars(self.goal))

    def __str__(self) -> str:
        terms = [self.dice.warning, f"{money(self.bankroll)} to {money(self.goal)}", summary(self.rules)]
        terms += departures(self.rules)
        if self.side != "either":
            terms.append(f"{spoken(self.bets[0])} only")
        if self.most:
            terms.append(f"at most {money(self.most)} on the line")
        return ", ".join(filter(None, terms))

    def chip(self, multiple_of: int = 1) -> int:
        """The finest chip, in cents, in which this can be solved in time."""
        least, reach = DOLLAR * self.rules.minimum, min(self.bankroll, self.largest_stake)
        odd_ones = (self.rules.minimum, reach // DOLLAR // multiple_of * multiple_of)
        chips = [DOLLAR * chip for chip in (*_CHIPS, *odd_ones) if chip and chip % multiple_of == 0]
        chips = [chip for chip in chips if -(-least // chip) * chip <= reach]
        if fine := [chip for chip in chips if self.goal <= chip * _USUAL_LEVELS]:
            # A chip a little coarser is better than one that leaves some of the bankroll idle.
            return min(
                (c for c in fine if c <= 3 * min(fine)), key=lambda c: (self.bankroll % c // DOLLAR, c)
            )
        if not chips or self.goal > max(chips) * _MOST_LEVELS:
            raise InputError(
                f"The goal is too far for a first bet of at most {money(reach)}: it can be at most "
                f"{_MOST_LEVELS:,} times that. Lower the goal, or allow a larger bet."
            )
        return max(chips)


def parse_goal(value: object) -> int:
    """In cents."""
    return parse_money(value, "goal", 1, MOST_GOAL)


def parse_most(value: object) -> int | None:
    """In cents, or None for no cap."""
    if value is None or not str(value).strip():
        return None
    return parse_dollars(value, "largest line bet", 1)


def aim_of(rules: object, bankroll: object, goal: object, side: object, most: object, dice: object) -> Aim:
    """From values as a person typed them."""
    name = plain_name(str(side)).replace("dont pass", "dont")
    if name not in SIDES:
        raise InputError(f"The side must be pass, dont or either, not {quoted(side)}.")
    amounts = parse_money(bankroll, "bankroll"), parse_goal(goal)
    aim = Aim(house_rules(rules), *amounts, name, parse_most(most), checked_dice(dice))
    minimum = DOLLAR * aim.rules.minimum
    if aim.bankroll < minimum:
        raise InputError(
            f"A bankroll of {money(aim.bankroll)} is under the table minimum of {money(minimum)}."
        )
    if aim.most and aim.most < minimum:
        raise InputError(
            f"The largest line bet, {money(aim.most)}, is under the table minimum of {money(minimum)}."
        )
    if not aim.bets:
        raise InputError(not_offered("dont pass", aim.rules))
    check_goal(aim.bankroll, aim.goal)
    return aim
