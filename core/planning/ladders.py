"""Write a press-and-regress ladder: place bets, with something to do on each of a shooter's hits.

A hit is a win by any of the ladder's bets. The hits are counted afresh for each shooter.
"""

from typing import NamedTuple

from core.planning.recipes import leaving_lines, name_with_limits

# The numbers that a ladder can place, each with the words for them in a system.
NUMBERS = {"Inside": "inside", "6 and 8": "place 6 and 8", "Outside": "outside", "Across": "across"}
HITS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


class Step(NamedTuple):
    """A step is what to do on one hit. In its action, {bets} stands for all of the ladder's bets."""

    action: str
    is_last: bool = False  # the count of hits never goes past it


STEPS = {
    "Collect": Step(""),
    "Press it one unit": Step("press by 1 unit"),
    "Press all one unit": Step("press {bets} by 1 unit"),
    "Double it": Step("press"),
    "Half press it": Step("half press"),
    "Power press it": Step("power press"),
    "Regress to one unit": Step("regress {bets} to 1 unit"),
    "Regress to the first bet": Step("regress {bets} to size units"),
    "Start again": Step("set hits to 0", is_last=True),
    "Take all down": Step("take down {bets}", is_last=True),
}


class Ladder(NamedTuple):
    """A ladder has a key of NUMBERS, the units on each number, and a key of STEPS for each hit in turn.

    `later` is the step for every hit after those. `win` and `loss` are the dollars ahead or behind at which
    to leave, and 0 means never.
    """

    numbers: str
    size: int
    steps: tuple[str, ...]
    later: str = "Collect"
    win: int = 0
    loss: int = 0

    @property
    def steps_reached(self) -> int:
        """This is how many steps can come about, counting `later`. None does after a last step."""
        for count, step in enumerate(self.steps, 1):
            if STEPS[step].is_last:
                return count
        return len(self.steps) + 1

    @property
    def source(self) -> str:
        """This is the ladder written out as the text of an ordinary `.craps` file."""
        bets = NUMBERS[self.numbers]
        name = name_with_limits(f"{self.numbers} ladder ×{self.size}", self.win, self.loss)
        limits, leaving = leaving_lines(self.win, self.loss)
        lines = [
            f'name "{name}"',
            f'parameter size = {self.size} "Units on each number"',
            *limits,
            "remember hits = 0, reset each shooter",
            "",
            "before each roll if the point is on and hits is 0:",
            f"    bet size units on {bets}",
            "",
            f"when {bets} wins:",
            "    set hits to hits + 1",
            *self._hit_lines(bets),
        ]
        if leaving:
            lines += ["", *leaving]
        return "\n".join([*lines, ""])

    def _hit_lines(self, bets: str) -> list[str]:
        """Return a line for each step that can come about. Collecting needs no action, so it is a comment."""
        lines = []
        for hit, step in enumerate((*self.steps, self.later)[: self.steps_reached], 1):
            is_later = hit > len(self.steps)
            action = STEPS[step].action.format(bets=bets)
            if action:
                test = f"is at least {hit}" if is_later else f"is {hit}"
                lines.append(f"    if hits {test}: {action}")
            else:
                which = "every later" if is_later else f"the {HITS[hit - 1].lower()}"
                lines.append(f"    # Collect {which} hit.")
        return lines
