"""What the best play says of itself, whether it is for a goal or for an evening."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from core.planning.aim import Aim
from core.planning.best.step import PlanStep
from core.planning.figures import expected_loss, ranking
from core.report.data import as_json
from core.report.kinds import CHANCE, MEAN_COUNT, MONEY, TIME
from core.report.parts import Figure, Grid, Report
from core.table.definition import spoken
from core.text.formatting import DOLLAR

_NEXT_TO_NONE = 0.0005  # a chance that rounds to nothing at one decimal


class BestPlay(ABC):
    """The base of `Plan` and `Evening`.

    Scripts may rely on `chance`, `bound`, `mean_rolls`, `expected_loss` and `as_json()`, which give money in
    dollars. `every_move_tried` is False for a play chosen from a selection of moves, which is not proven
    best.
    """

    title = "Best line play"  # beside other systems

    aim: Aim
    chip: int  # cents
    mean_rolls: float
    every_move_tried: bool

    if TYPE_CHECKING:  # each is a field of one kind of play, and a property of the other

        @property
        def chance(self) -> float: ...

        @property
        def loss_cents(self) -> float: ...

    @property
    @abstractmethod
    def first(self) -> PlanStep:
        """The step with which the player starts."""

    @property
    @abstractmethod
    def wish(self) -> str:
        """What the player wants, in words that follow "the chance"."""

    @property
    @abstractmethod
    def notes(self) -> list[str]:
        """What qualifies the headline."""

    @abstractmethod
    def _moves(self) -> Grid:
        """Return the bets, for a spreadsheet."""

    @abstractmethod
    def _moves_json(self) -> dict[str, Any]:
        """Return the bets, for a program."""

    @property
    def bound(self) -> float | None:
        """A chance that no play can beat, or None if the dice are loaded or a bet favours the player."""
        return self.aim.bound

    @property
    def expected_loss(self) -> float:
        """The dollars that the play loses on average."""
        return self.loss_cents / DOLLAR

    @property
    def headline(self) -> str:
        """The answer, as a sentence."""
        play = "the best line play" if self.every_move_tried else "the best line play found"
        if not self.aim.dice.fair:
            play = f"loaded dice and {play}"
        return f"With {play}, the chance {self.wish} is {CHANCE.write(self.chance)}."

    def _limits(self, why_the_house_wins: str) -> str:
        """Say what no play can do, or why that cannot be said."""
        if not self.aim.dice.fair:
            return f"It is for {self.aim.dice.title}, and says nothing of a real table."
        if self.bound is None:
            bet = spoken(self.aim.bets_with_an_edge[0])
            return f"At this table a bet on {bet} favours the player, so other play may do better."
        house = f"It does not beat the house: {why_the_house_wins}."
        if self.bound == 1:
            return house
        bound = "your money over your goal"
        if _NEXT_TO_NONE <= self.bound < 1 - _NEXT_TO_NONE:
            bound = f"{CHANCE.write(self.bound)}, {bound}"
        return f"No play of any kind can do better than {bound}. {house}"

    def _length_figures(self, *, leads: bool) -> list[Figure]:
        hours = self.mean_rolls / self.aim.pace
        return [
            Figure("mean_rolls", "Average rolls", MEAN_COUNT, self.mean_rolls, exact=True, leads=leads),
            Figure("mean_hours", "Average time", TIME, hours, exact=True, leads=leads),
        ]

    @abstractmethod
    def _own_figures(self) -> list[Figure]:
        """Return the figures that stand between the chance and the expected loss."""

    def report(self, cost_of_cap: str = "", familiar: Mapping[str, float] | None = None) -> Report:
        """Return the play's report.

        `cost_of_cap` says what the limit on the line bet costs. `familiar` gives the chances of other systems
        by name, and the play is ranked among them.
        """
        dice = "fair" if self.aim.dice.fair else "loaded"
        systems = [] if familiar is None else [ranking({self.title: self.chance, **familiar})]
        return Report(
            "a plan",
            self.aim.as_terms(),
            sentences=[self.headline, f"The first game: {self.first}"],
            figures=[
                Figure("chance", f"Exact chance, {dice} dice", CHANCE, self.chance, exact=True, leads=True),
                *self._own_figures(),
                expected_loss(self.loss_cents),
                Figure("bound", "No play beats", CHANCE, self.bound, exact=True, shown=False),
                Figure("chip", "Solved in steps of", MONEY, self.chip, shown=False),
            ],
            grids=[*systems, self._moves()],
            notes=[*self.notes, cost_of_cap],
            more_json=self._moves_json,
        )

    def as_json(self) -> dict[str, Any]:
        """Return what `craps plan --json` prints."""
        return as_json(self.report())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.aim}: chance={self.chance:.6f})"
