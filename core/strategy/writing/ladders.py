"""Write a press-and-regress ladder: place bets, with something to do on each of a shooter's hits.

A hit is a win by any of the ladder's bets. The hits are counted afresh for each shooter. A step that is
named in the dealer's words does what the dealer does, so its unit is $5 made proper, and not a system's.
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

# The numbers that a ladder can place, each with the words for them in a system.
NUMBERS = {"Inside": "inside", "6 and 8": "place 6 and 8", "Outside": "outside", "Across": "across"}
HITS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


class Step(NamedTuple):
    """What to do on one hit, as an action of the language.

    In it, {bets} stands for all of the ladder's bets, {first} for its first bet, and {dollars} for an
    amount that the player gives.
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


class Ladder(NamedTuple):
    """A key of NUMBERS, the size of the first bet on each number, and what to do on each hit in turn.

    `later` is for every hit after those. The size counts a system's units, unless it is `in_dollars`. `win`
    and `loss` are the dollars ahead or behind at which to leave, and 0 means never.
    """

    numbers: str
    size: int
    hits: tuple[Hit, ...]
    later: Hit = Hit("Collect")
    win: int = 0
    loss: int = 0
    in_dollars: bool = False

    @property
    def hits_reached(self) -> tuple[Hit, ...]:
        """The hits that can come about, ending with `later` if it can."""
        hits = (*self.hits, self.later)
        return hits[: steps_reached([hit.step for hit in hits])]

    @property
    def source(self) -> str:
        """The ladder written out as the text of an ordinary `.craps` file."""
        bets = NUMBERS[self.numbers]
        size = size_in_name(self.size, in_dollars=self.in_dollars)
        name = name_with_limits(f"{self.numbers} ladder {size}", self.win, self.loss)
        first = amount_words("size", in_dollars=self.in_dollars, is_placed=True)
        limits, leaving = leaving_lines(self.win, self.loss)
        lines = [
            f'name "{name}"',
            size_parameter(self.size, "On each number", in_dollars=self.in_dollars),
            *limits,
            "remember hits = 0, reset each shooter",
            "",
            "before each roll if the point is on and hits is 0:",
            f"    bet {first} on {bets}",
            "",
            f"when {bets} wins:",
            "    set hits to hits + 1",
            *self._hit_lines(bets, first),
        ]
        if leaving:
            lines += ["", *leaving]
        return "\n".join([*lines, ""])

    def _hit_lines(self, bets: str, first: str) -> list[str]:
        """Return a line for each step that can come about. Collecting needs no action, so it is a comment."""
        lines = []
        for count, hit in enumerate(self.hits_reached, 1):
            is_later = count > len(self.hits)
            action = STEPS[hit.step].action.format(bets=bets, first=first, dollars=hit.dollars)
            if action:
                test = f"is at least {count}" if is_later else f"is {count}"
                lines.append(f"    if hits {test}: {action}")
            else:
                which = "every later" if is_later else f"the {HITS[count - 1].lower()}"
                lines.append(f"    # Collect {which} hit.")
        return lines
