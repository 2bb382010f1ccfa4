"""Write a press-and-regress ladder: place bets, with something to do on each of a shooter's hits.

A line bet and its odds may go with it. A hit is a win by any of the place bets.
The hits are counted afresh for each shooter. A step that is named in the dealer's words does what the dealer
does, so its unit is $5 made proper, and not a system's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.strategy.writing.recipes import (
    amount_words,
    leaving_lines,
    name_with_limits,
    size_in_name,
    size_parameter,
)
from core.table.definition import spoken
from core.text.formatting import DOLLAR, listed, money

# The numbers that a ladder can place, each with the words for them in a system.
NUMBERS = {"Inside": "inside", "6 and 8": "place 6 and 8", "Outside": "outside", "Across": "across"}
OWN_STAKES = "Number by number"  # in place of a key of NUMBERS
LINES = {"Pass": "pass", "Don't pass": "dont pass"}
# The odds behind a line bet, each as an amount of the language.
ODDS = {
    "No odds": "",
    "1x odds": "1x odds{rounding}",
    "2x odds": "2x odds{rounding}",
    "3x odds": "3x odds{rounding}",
    "Full odds": "max odds",
    "Odds of…": "${dollars}",
}
HITS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


class Step(NamedTuple):
    """What to do on one hit, as an action of the language.

    In it, {bets} stands for all of the ladder's bets, {first} for its first bet, and {dollars} for an
    amount that the player gives. An action with {first} is written once for each size of first bet.
    """

    action: str
    is_last: bool = False  # the count of hits never goes past it

    @property
    def takes_dollars(self) -> bool:
        """Whether the player must give an amount."""
        return "{dollars}" in self.action


STEPS = {
    "Collect": Step(""),
    "Press it one unit": Step("press by $5 rounded up"),
    "Press all one unit": Step("press {bets} by $5 rounded up each"),
    "Press it by…": Step("press by ${dollars} rounded up"),
    "Press all by…": Step("press {bets} by ${dollars} rounded up each"),
    "Double it": Step("press"),
    "Half press it": Step("half press"),
    "Parlay it": Step("parlay"),
    "Power press it": Step("power press"),
    "Regress to the minimum": Step("regress {bets} to the minimum"),
    "Regress to the first bet": Step("regress {bets} to {first}"),
    "Regress each to…": Step("regress {bets} to ${dollars} rounded up each"),
    "Start again": Step("set hits to 0", is_last=True),
    "Take all down": Step("take down {bets}", is_last=True),
}


class Hit(NamedTuple):
    """The key of STEPS that is chosen for a hit, with its dollars if it takes any."""

    step: str
    dollars: int = 0


def steps_reached(steps: Sequence[str]) -> int:
    """Return how many of these keys of STEPS can come about. None does after a last step."""
    for count, step in enumerate(steps, 1):
        if STEPS[step].is_last:
            return count
    return len(steps)


class LineBet(NamedTuple):
    """A key of LINES, the size of that bet, and a key of ODDS with its dollars if it takes any.

    The size counts a system's units, unless it is `in_dollars`. For `rounds_odds`, see `dealer_rounds_odds`.
    """

    bet: str
    size: int
    in_dollars: bool = False
    odds: str = "No odds"
    odds_dollars: int = 0
    rounds_odds: bool = True

    @property
    def name(self) -> str:
        """The bet's part of a system's name."""
        name = f"{self.bet} {size_in_name(self.size, in_dollars=self.in_dollars)}"
        return f"{name} with odds" if ODDS[self.odds] else name

    @property
    def amount(self) -> str:
        """The size of the bet, in dollars or units."""
        return f"${self.size}" if self.in_dollars else f"{self.size} unit{'s' if self.size > 1 else ''}"

    @property
    def description(self) -> str:
        """The bet and its odds, as a sentence."""
        odds = self.odds.lower().replace("…", f" {money(DOLLAR * self.odds_dollars)}")
        return f"{self.amount} on {self.bet.lower()}, with {odds}."

    @property
    def lines(self) -> list[str]:
        """The rules that make the bet and its odds."""
        bet = spoken(LINES[self.bet])
        lines = [f"before each roll if the point is off: bet {self.amount} on {bet}"]
        rounding = " rounded down" if self.rounds_odds else ""
        if odds := ODDS[self.odds].format(rounding=rounding, dollars=self.odds_dollars):
            behind = f"{bet} odds" if odds.startswith("$") else bet
            lines.append(f"before each roll if the point is on: bet {odds} on {behind}")
        return lines


def _place(numbers: Sequence[int]) -> str:
    return f"place {listed(numbers)}"


class Ladder(NamedTuple):
    """A key of NUMBERS, the size of the first bet on each number, and what to do on each hit in turn.

    `later` is for every hit after those. The size counts a system's units, unless it is `in_dollars`. `win`
    and `loss` are the dollars ahead or behind at which to leave, and 0 means never. If `numbers` is
    OWN_STAKES, the first bets are `own_stakes`, and there may be none.
    """

    numbers: str
    size: int
    hits: tuple[Hit, ...]
    later: Hit = Hit("Collect")
    win: int = 0
    loss: int = 0
    in_dollars: bool = False
    line: LineBet | None = None
    own_stakes: tuple[tuple[int, int], ...] = ()  # each number with its dollars, proper or not
    more: tuple[str, ...] = ()  # further lines of the language

    @property
    def hits_reached(self) -> tuple[Hit, ...]:
        """The hits that can come about, ending with `later` if it can."""
        hits = (*self.hits, self.later)
        return hits[: steps_reached([hit.step for hit in hits])]

    @property
    def only_collects(self) -> bool:
        """Whether the place bets never change."""
        return not any(STEPS[hit.step].action for hit in self.hits_reached)

    @property
    def name(self) -> str:
        """A name that lists the parts, cut to the length that a system's name may have."""
        parts = [self.line.name] if self.line else []
        if self.numbers != OWN_STAKES:
            parts.append(f"{self.numbers} ladder {size_in_name(self.size, in_dollars=self.in_dollars)}")
        elif self.own_stakes:
            parts.append(f"{money(DOLLAR * sum(dollars for _, dollars in self.own_stakes))} placed")
        if any(not line.startswith("#") for line in self.more):
            parts.append("other bets" if parts else "My bets")
        return name_with_limits(", ".join(parts), self.win, self.loss)

    @property
    def description(self) -> str:
        """The line bet, the place bets and their hits, in sentences. It omits what a parameter can change."""
        sentences = [self.line.description] if self.line else []
        if self.numbers != OWN_STAKES:
            sentences.append(f"Place bets: {self.numbers.lower()}.")
        elif self.own_stakes:
            stakes = listed(
                f"{money(DOLLAR * dollars)} on the {number}" for number, dollars in self.own_stakes
            )
            sentences.append(f"Place bets: {stakes}.")
        else:
            return " ".join(sentences)
        if self.only_collects:
            sentences.append("Every hit is collected.")
        else:
            steps = (hit.step.lower().replace("…", f" ${hit.dollars}") for hit in self.hits_reached)
            sentences.append(f"Hit by hit: {', '.join(steps)}.")
        return " ".join(sentences)

    @property
    def source(self) -> str:
        """The ladder written out as the text of an ordinary `.craps` file."""
        limits, leaving = leaving_lines(self.win, self.loss)
        heading = [f'name "{self.name}"']
        if self.numbers != OWN_STAKES:
            heading.append(size_parameter(self.size, "On each number", in_dollars=self.in_dollars))
        heading += limits
        if self._first_bets() and not self.only_collects:
            heading.append("remember hits = 0, reset each shooter")
        paragraphs = [heading, self.line.lines if self.line else [], self._place_lines(), self.more, leaving]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"

    def _first_bets(self) -> dict[str, str]:
        """Return the words for the place bets that start alike, each with the words for their amount."""
        if self.numbers != OWN_STAKES:
            return {NUMBERS[self.numbers]: amount_words("size", in_dollars=self.in_dollars, is_placed=True)}
        by_size: dict[int, list[int]] = {}
        for number, dollars in self.own_stakes:
            by_size.setdefault(dollars, []).append(number)
        return {
            _place(numbers): f"${dollars} each" if len(numbers) > 1 else f"${dollars}"
            for dollars, numbers in by_size.items()
        }

    def _place_lines(self) -> list[str]:
        """Return the rule that makes the place bets, and the one that counts their hits if any is needed."""
        first_bets = [f"    bet {first} on {bets}" for bets, first in self._first_bets().items()]
        if not first_bets:
            return []
        if self.only_collects:
            return ["before each roll if the point is on:", *first_bets]
        bets = NUMBERS.get(self.numbers) or _place([number for number, _ in self.own_stakes])
        return [
            "before each roll if the point is on and hits is 0:",
            *first_bets,
            "",
            f"when {bets} wins:",
            "    set hits to hits + 1",
            *self._hit_lines(bets),
        ]

    def _action(self, hit: Hit, bets: str) -> str:
        """Return what is done on this hit, in the language."""
        action = STEPS[hit.step].action
        if "{first}" not in action:
            return action.format(bets=bets, dollars=hit.dollars)
        return "; ".join(action.format(bets=some, first=first) for some, first in self._first_bets().items())

    def _hit_lines(self, bets: str) -> list[str]:
        """Return a line for each step that can come about. Collecting needs no action, so it is a comment."""
        lines = []
        for count, hit in enumerate(self.hits_reached, 1):
            is_later = count > len(self.hits)
            if action := self._action(hit, bets):
                test = f"is at least {count}" if is_later else f"is {count}"
                lines.append(f"    if hits {test}: {action}")
            else:
                which = "every later" if is_later else f"the {HITS[count - 1].lower()}"
                lines.append(f"    # Collect {which} hit.")
        return lines
