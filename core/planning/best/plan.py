"""The answer to an aim: the best play found, and what it says of itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from core.planning.aim import Aim
from core.planning.figures import expected_loss
from core.planning.line_play.play import Play, follow
from core.planning.nights import nights_of
from core.planning.pocket_rule.rule import PocketRule
from core.report.data import as_json
from core.report.kinds import CHANCE, COUNT, MEAN_COUNT, MONEY, TIME
from core.report.parts import Column, Figure, Grid, Report, Row
from core.sessions.setup import time_at_table
from core.table.definition import spoken
from core.text.formatting import DOLLAR, json_dollars, money
from core.work.jobs import Job

_NEXT_TO_NONE = 0.0005  # a chance that rounds to nothing at one decimal


@dataclass(frozen=True, repr=False, eq=False)
class Plan:
    """The best line play for a goal or an evening, and a rule that comes close to it.

    Scripts may rely on `chance`, `bound`, `p_bust`, `mean_rolls`, `expected_loss` and `as_json()`, which are
    the best play's and give money in dollars. Unless `every_move_tried`, that play is not proven best.
    """

    aim: Aim
    best: Play
    rule: PocketRule
    every_move_tried: bool

    @property
    def name(self) -> str:
        """What the best play is called after "the", which says whether it is proven best."""
        return "best line play" if self.every_move_tried else "best line play found"

    @property
    def chance(self) -> float:
        """The chance of meeting the aim, from 0 to 1."""
        return self.best.chance

    @property
    def bound(self) -> float | None:
        """A chance that no play can beat, or None if the dice are loaded or a bet favours the player."""
        return self.aim.bound

    @property
    def p_bust(self) -> float:
        """The chance of ending with less than the table minimum."""
        return self.best.p_bust

    @property
    def mean_rolls(self) -> float:
        """The rolls that the play takes on average, with the last game played out."""
        return self.best.mean_rolls

    @property
    def expected_loss(self) -> float:
        """The dollars that the play loses on average."""
        return self.best.loss_cents / DOLLAR

    def from_here(self, cents: int, rolls_left: int | None = None) -> Job[Play]:
        """Take up the best play with this money, which must be enough to bet, and this much of an evening."""
        rolls_played = self.aim.rolls - rolls_left if self.aim.rolls and rolls_left else 0
        moves = self.best.moves.after(rolls_played)
        return follow(replace(self.aim, bankroll=cents, rolls=moves.rolls), moves)

    @property
    def wish(self) -> str:
        """What the player wants, in words that follow "the chance"."""
        aim = self.aim
        if not aim.rolls:
            return f"of turning {money(aim.bankroll)} into {money(aim.goal)}"
        lasts = f"that {money(aim.bankroll)} lasts {aim.length}"
        return lasts if aim.only_to_last else f"{lasts} and you leave with at least {money(aim.goal)}"

    @property
    def lasts(self) -> str:
        """The play's average length in words, as rolls and as time at the table."""
        time = time_at_table(self.mean_rolls, self.aim.pace)
        return f"{MEAN_COUNT.write(self.mean_rolls)} rolls, about {time}"

    @property
    def headline(self) -> str:
        """The answer, as a sentence."""
        play = f"the {self.name}"
        if not self.aim.dice.fair:
            play = f"loaded dice and {play}"
        return f"With {play}, the chance {self.wish} is {CHANCE.write(self.chance)}."

    @property
    def proven(self) -> str:
        """A few sentences that say in what sense the play is the best, and claim no more."""
        play = "the best play" if self.every_move_tried else "the best of a wide choice of plays"
        chip = self.best.moves.chip
        in_chips = "whole dollars" if chip == DOLLAR else f"{money(chip)} chips"
        return f"This is {play} with one line bet and its odds at a time, in {in_chips}. {self._limits()}"

    def _limits(self) -> str:
        """Say what no play can do, or why that cannot be said."""
        if not self.aim.dice.fair:
            return f"It is for {self.aim.dice.title}, and says nothing of a real table."
        if self.bound is None:
            bet = spoken(self.aim.bets_with_an_edge[0])
            return f"At this table a bet on {bet} favours the player, so other play may do better."
        house = "It does not beat the house: the good nights are paid for by the bad ones."
        if self.bound == 1:
            return house
        bound = "your money over your goal"
        if _NEXT_TO_NONE <= self.bound < 1 - _NEXT_TO_NONE:
            bound = f"{CHANCE.write(self.bound)}, {bound}"
        return f"No play of any kind can do better than {bound}. {house}"

    def _bust_and_length(self) -> list[Figure]:
        hours = self.mean_rolls / self.aim.pace
        lengths = [
            Figure("mean_rolls", "Average rolls", MEAN_COUNT, self.mean_rolls, exact=True),
            Figure("mean_hours", "Average time", TIME, hours, exact=True),
        ]
        if not self.aim.rolls:
            return [replace(each, leads=True) for each in lengths]
        bust = Figure("p_bust", "Ends bust", CHANCE, self.p_bust, exact=True, leads=True)
        # A session's length, and so a trip's, leaves out the rolls that finish the last game.
        return [bust, *(replace(each, label=f"{each.label}, last game played out") for each in lengths)]

    def _rows(self) -> Iterator[Row]:
        """Yield every move. Each holds from its own money, and an evening's from its time, until the next."""
        moves = self.best.moves
        for period, rolls_played in enumerate(moves.periods.tolist()):
            time = [moves.rolls - rolls_played] if moves.rolls else []
            for move in moves.changes(period):
                yield *time, *move.row

    def _moves(self) -> Grid:
        time = [Column("rolls_left", "Rolls left", COUNT)] if self.aim.rolls else []
        return Grid("plan", [*time, *self.best.first.columns], self._rows, shown=False, in_json=False)

    def _moves_json(self) -> dict[str, Any]:
        if self.aim.rolls:
            return {"first_move": self.best.first.as_json()}
        moves = self.best.moves.at_each_level()
        return {"plan": [{"money": json_dollars(move.money), **move.as_json()} for move in moves]}

    def report(self, cost_of_cap: str = "") -> Report:
        """Return the best play's report. `cost_of_cap` says what the limit on the line bet costs."""
        _, failing_nights = nights_of(self.best)
        dice = "fair" if self.aim.dice.fair else "loaded"
        return Report(
            "a plan",
            self.aim.as_terms(),
            sentences=[self.headline, f"The first game: {self.best.first}"],
            figures=[
                Figure("chance", f"Exact chance, {dice} dice", CHANCE, self.chance, exact=True, leads=True),
                *self._bust_and_length(),
                expected_loss(self.best.loss_cents),
                Figure("bound", "No play beats", CHANCE, self.bound, exact=True, shown=False),
                Figure("chip", "Solved in steps of", MONEY, self.best.moves.chip, shown=False),
            ],
            grids=[self._moves()],
            notes=[str(failing_nights), self.proven, cost_of_cap],
            more_json=self._moves_json,
        )

    def as_json(self) -> dict[str, Any]:
        """Return what `craps plan --json` prints."""
        return as_json(self.report())

    def __repr__(self) -> str:
        return f"Plan({self.aim}: chance={self.chance:.6f})"
