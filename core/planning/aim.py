"""The problem that a plan answers: a bankroll, a goal, the house rules and perhaps a length of time."""

from dataclasses import asdict, dataclass

from core.game.dice import FAIR, Dice, checked_dice
from core.planning.playing.evening_setup import EveningSetup
from core.report.parts import Terms
from core.sessions.setup import PACE, PARSERS, Setup, check_goal, setup_of, time_at_table
from core.table.bets import bets_of
from core.table.casino import check_bankroll
from core.table.definition import spoken
from core.table.house_rules import HouseRules, described, house_rules
from core.table.names import not_offered, plain_name
from core.table.odds_sheet import odds_sheet
from core.text.errors import InputError, quoted
from core.text.formatting import DOLLAR, counted, dollars, json_dollars, money
from core.text.parsing import parse_dollars, parse_money

MOST_GOAL = 100_000
MOST_HOURS = 12
MOST_EVENING_ROLLS = 1_800  # twelve hours at a fast table
SIDES = {"either": ("pass", "dont pass"), "pass": ("pass",), "dont": ("dont pass",)}


@dataclass(frozen=True)
class Aim:
    """What a player wants: to turn `bankroll` into `goal`, under these house rules.

    Money is in cents. `side` is a key of SIDES, and says which line bets may be made. `most` caps the line
    bet. With `rolls`, the aim is an evening: to have a line bet on every game that starts within that many
    rolls, and to end with at least the goal.
    """

    rules: HouseRules
    bankroll: int
    goal: int
    side: str = "either"
    most: int | None = None
    dice: Dice = FAIR
    rolls: int | None = None
    pace: int = PACE  # rolls an hour
    casino: str = ""  # the name of the rules, which only the window gives

    @property
    def only_to_last(self) -> bool:
        """Whether the aim is an evening with no goal but to last, and not end bust."""
        return self.rolls is not None and self.goal == DOLLAR * self.rules.minimum

    @property
    def length(self) -> str:
        """The length of the evening in words, such as "3 hours". It is empty if there is none."""
        return time_at_table(self.rolls, self.pace) if self.rolls else ""

    @property
    def bets(self) -> list[str]:
        """The line bets that may be made."""
        return [name for name in SIDES[self.side] if name in bets_of(self.rules)]

    @property
    def largest_stake(self) -> int:
        """The largest line bet that both the player's cap and the table maximum allow, in cents."""
        return min(self.most or MOST_GOAL * DOLLAR, DOLLAR * self.rules.maximum)

    @property
    def bets_with_an_edge(self) -> list[str]:
        """The bets at this table that favour the player when the dice are fair."""
        return [odds.bet for odds in odds_sheet(self.rules) if odds.edge < 0]

    @property
    def bound(self) -> float | None:
        """The chance that no way of playing can beat, or None if the player may have an edge."""
        if not self.dice.fair or self.bets_with_an_edge:
            return None
        return min(1.0, self.bankroll / self.goal)

    @property
    def setup(self) -> Setup:
        """The terms of a session in which a betting system plays for the same goal, or the same time."""
        ending = {"rolls": self.rolls, "pace": self.pace} if self.rolls else {"goal": dollars(self.goal)}
        return setup_of(self.rules, self.dice, casino=self.casino, bankroll=dollars(self.bankroll), **ending)

    @property
    def judged_setup(self) -> Setup:
        """The same terms for a comparison, where an evening's goal is judged when the time is up."""
        return EveningSetup(**vars(self.setup), final_goal=self.goal) if self.rolls else self.setup

    def __str__(self) -> str:
        wish = f"{money(self.bankroll)} to {money(self.goal)}"
        if self.only_to_last:
            wish = money(self.bankroll)
        if self.rolls:
            wish += f" over {self.length} ({counted(self.rolls, 'roll')})"
        terms = [self.dice.warning, wish, described(self.rules, self.casino)]
        if self.side != "either":
            terms.append(f"{spoken(self.bets[0])} only")
        if self.most:
            terms.append(f"at most {money(self.most)} on the line")
        return ", ".join(filter(None, terms))

    def as_terms(self) -> Terms:
        """Return the terms of a report."""
        values = {
            "bankroll": json_dollars(self.bankroll),
            "goal": json_dollars(self.goal),
            **({"rolls": self.rolls, "pace": self.pace} if self.rolls else {}),
            "side": self.side,
            "most": self.most and json_dollars(self.most),
            **({"casino": self.casino} if self.casino else {}),
            "rules": asdict(self.rules),
            **self.dice.as_term,
        }
        return Terms(f"Fair dice, {self}" if self.dice.fair else str(self), values)


def _is_blank(value: object) -> bool:
    return value is None or not str(value).strip()


def parse_goal(value: object) -> int:
    """Read a goal typed in dollars, and return it in cents."""
    return parse_money(value, "goal", 1, MOST_GOAL)


def parse_most(value: object) -> int | None:
    """Read a cap on the line bet, typed in dollars. Return it in cents, or None if it is blank."""
    if _is_blank(value):
        return None
    return parse_dollars(value, "largest line bet", 1)


def parse_length(rolls: object = None, hours: object = None, pace: object = None) -> int | None:
    """Read an evening's length, typed in rolls or in hours. Return it in rolls, or None if both are blank."""
    if _is_blank(rolls) and _is_blank(hours):
        return None
    if (PARSERS["hours"](hours) or 0) > MOST_HOURS:
        raise InputError(f"An evening can be planned for at most {MOST_HOURS} hours, not {quoted(hours)}.")
    session = setup_of(None, bankroll=1, rolls=rolls, hours=hours, pace=pace)
    most = min(MOST_HOURS * session.pace, MOST_EVENING_ROLLS)
    if session.rolls > most:
        raise InputError(
            f"An evening can be planned for at most {most:,} rolls, which is "
            f"{time_at_table(most, session.pace)} at this pace, not {session.rolls:,}."
        )
    return session.rolls


def aim_of(
    rules: object,
    bankroll: object,
    goal: object,
    side: object,
    most: object,
    dice: object,
    *,
    rolls: object = None,
    hours: object = None,
    pace: object = None,
    casino: str = "",
) -> Aim:
    """Make an Aim from values as a person typed them, or raise an InputError that says what is wrong.

    With a length in `rolls` or `hours`, the goal may be at or under the bankroll, or blank: only to last.
    """
    name = plain_name(str(side)).replace("dont pass", "dont")
    if name not in SIDES:
        raise InputError(f"The side must be pass, dont or either, not {quoted(side)}.")
    house = house_rules(rules)
    minimum = DOLLAR * house.minimum
    length = parse_length(rolls, hours, pace)
    aim = Aim(
        rules=house,
        bankroll=parse_money(bankroll, "bankroll"),
        goal=minimum if length and _is_blank(goal) else parse_goal(goal),
        side=name,
        most=parse_most(most),
        dice=checked_dice(dice),
        rolls=length,
        pace=PARSERS["pace"](pace),
        casino=casino,
    )
    check_bankroll(aim.bankroll, house)
    if aim.most and aim.most < minimum:
        raise InputError(
            f"The largest line bet, {money(aim.most)}, is under the table minimum of {money(minimum)}."
        )
    if not aim.bets:
        raise InputError(not_offered("dont pass", aim.rules))
    if not length:
        check_goal(aim.bankroll, aim.goal)
    elif aim.bankroll > MOST_GOAL * DOLLAR:
        raise InputError(
            f"An evening can be planned for a bankroll of at most {money(MOST_GOAL * DOLLAR)}, "
            f"not {money(aim.bankroll)}."
        )
    return aim
