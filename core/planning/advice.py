"""A plan as a player gets it: the rule to follow first, and the best play beside it as the most possible."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.planning.best.plan import Plan
from core.planning.figures import expected_loss, short_of_certain
from core.planning.nights import Nights, nights_of
from core.report.data import as_json, as_rows
from core.report.kinds import CHANCE, MEAN_COUNT
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.sessions.setup import time_at_table
from core.text.export import csv_bytes

_MANY_MOVES = 25_000
_WHOSE = (
    "Keys that begin with rule are the rule's. All else is the best play's, whose every move is in the CSV."
)


def _credited(figure: Figure, whose: str) -> Figure:
    """Return the figure with a label that says which way of playing it belongs to."""
    return replace(figure, label=f"{whose}: {figure.label[0].lower()}{figure.label[1:]}", leads=False)


@dataclass(frozen=True)
class Advice:
    """All that the window says of a plan.

    `cost_of_cap` is a sentence on what the player's limit on the line bet costs, or is empty. `familiar`
    has the chances of the familiar systems that have been solved, by name.
    """

    plan: Plan
    cost_of_cap: str = ""
    familiar: Mapping[str, float] = field(default_factory=dict)

    @property
    def headline(self) -> str:
        """The answer, as one sentence."""
        rule = "this rule" if self.plan.aim.dice.fair else "loaded dice and this rule"
        return f"With {rule}, the chance {self.plan.wish} is {CHANCE.write(self.plan.rule.chance)}."

    @property
    def nights(self) -> tuple[Nights, Nights]:
        """The nights when the rule succeeds, and those when it fails."""
        return nights_of(self.plan.rule.play)

    @property
    def price(self) -> str:
        """A sentence on what the rule costs, and for a goal how long it takes."""
        aim, play = self.plan.aim, self.plan.rule.play
        verb = "gain" if round(play.loss_cents) < 0 else "lose"
        cost = f"Over all nights you {verb} {expected_loss(play.loss_cents).words} on average"
        if aim.rolls:
            return f"{cost}."
        return f"{cost}, in about {time_at_table(play.mean_rolls, aim.pace)}."

    @property
    def best_heading(self) -> str:
        """The best play's chance, under its title."""
        return f"The {self.plan.name}: {CHANCE.write(self.plan.best.chance)}"

    @property
    def beside_best(self) -> str:
        """A sentence on what the best play adds to the rule."""
        most = "the most that line bets can give" if self.plan.every_move_tried else "the most that was found"
        if CHANCE.write(self.plan.best.chance) == CHANCE.write(self.plan.rule.chance):
            return f"That is {most}, and the rule is as good to the nearest 0.1%."
        return f"That is {most}, but it is too hard to remember."

    @property
    def systems(self) -> Grid:
        """The rule, the best play and the familiar systems, by their chances."""
        best = self.plan.name.capitalize()
        familiar = {name: short_of_certain(chance) for name, chance in self.familiar.items()}
        chances = {best: self.plan.best.chance, "This rule": self.plan.rule.chance, **familiar}
        columns = [Column("system", "Same goal"), Column("chance", "Chance", CHANCE)]
        return Grid("systems", columns, sorted(chances.items(), key=lambda pair: -pair[1]))

    @property
    def has_many_moves(self) -> bool:
        """Whether listing every move of the best play takes long enough to notice."""
        return self.plan.best.moves.stakes.size > _MANY_MOVES

    def as_csv(self) -> bytes:
        """Return the report as a CSV file, with every move of the best play."""
        return csv_bytes(as_rows(self.report()))

    def _rule_figures(self) -> list[Figure]:
        play = self.plan.rule.play
        good, bad = self.nights
        others = [
            Figure("p_bust", "Ends bust", CHANCE, play.p_bust, exact=True),
            Figure("mean_rolls", "Average rolls", MEAN_COUNT, play.mean_rolls, exact=True, shown=False),
            expected_loss(play.loss_cents),
        ]
        return [
            *good.figures("rule"),
            *bad.figures("rule"),
            *(replace(_credited(figure, "The rule"), key=f"rule_{figure.key}") for figure in others),
        ]

    def report(self) -> Report:
        """Return the report to export. The keys of the plan's own report stay the best play's."""
        plan, rule = self.plan, self.plan.rule
        best = plan.report(self.cost_of_cap)
        lines = rule.numbered_lines
        in_csv = Grid("rule", [Column("line", "")], [[line] for line in lines], shown=False, in_json=False)
        return Report(
            best.title,
            Terms(best.terms.words, {**best.terms.values, "whose": _WHOSE}),
            sentences=[
                self.headline,
                "\n".join(lines),
                "\n".join(rule.examples),
                f"{rule.largest} {rule.fine_print}",
            ],
            figures=[*self._rule_figures(), *(_credited(each, "The best play") for each in best.figures)],
            grids=[in_csv, self.systems, *best.grids],
            notes=[f"{self.best_heading}. {plan.proven} {self.cost_of_cap}".strip()],
            more_json=lambda: {**best.more_json(), "rule": as_json(rule.report(plan.best.chance))},
        )
