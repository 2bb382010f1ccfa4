"""What is known of one system, from its exact solution or its sampled sessions."""

from dataclasses import dataclass
from functools import cached_property

from core.comparison.figures import Figures, Sampled, Solved
from core.comparison.needs import Needs
from core.stats.estimates import Estimate
from core.strategy.system import System
from core.text.formatting import DOLLAR, json_dollars

MOST_HOURS = 24


@dataclass(frozen=True, eq=False)
class SystemResult:
    """One system's result, which has a sample, a solution or both.

    `figures` is in cents. The properties that are meant for scripts, such as `mean_net`, are in dollars.
    """

    system: System
    sample: Sampled | None = None
    solved: Solved | None = None

    @property
    def best(self) -> Sampled | Solved:
        """Return the exact solution if there is one, and otherwise the sample."""
        answer = self.solved or self.sample
        assert answer
        return answer

    @cached_property
    def figures(self) -> Figures:
        """Return every figure by its key, with money in cents. An exact figure replaces a sampled one."""
        figures: Figures = {}
        if self.sample:
            figures.update(self.sample.figures)
        if self.solved:
            figures.update(self.solved.figures)
        setup = self.best.setup
        if setup.goal:
            figures["p_goal"] = self.best.at_least(setup.goal - setup.bankroll)
        return figures

    @property
    def needs(self) -> Needs:
        """What it takes to make every bet in full. Only a sample knows."""
        return self.sample.needed if self.sample and self.sample.needed else Needs()

    def is_exact(self, key: str) -> bool:
        """Return whether the figure with this key comes from the exact solution."""
        return self.solved is not None and (key in self.solved.figures or key == "p_goal")

    def lasting_each_hour(self) -> list[Estimate]:
        """Return the chance of still playing after each whole hour of the session, up to a day."""
        setup = self.best.setup
        hours = min(setup.rolls // setup.pace, MOST_HOURS)
        return [self.best.lasting(hour * setup.pace) for hour in range(1, hours + 1)]

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def mean_net(self) -> float:
        """A session's mean net, in dollars."""
        return self.figures["mean_net"].value / DOLLAR

    @property
    def median_net(self) -> float:
        """A session's median net, in dollars."""
        return self.figures["median_net"].value / DOLLAR

    @property
    def p_ahead(self) -> float:
        """The chance of ending with more than the bankroll."""
        return self.figures["p_ahead"].value

    @property
    def p_bust(self) -> float:
        """The chance of going bust."""
        return self.figures["p_bust"].value

    @property
    def p_goal(self) -> float | None:
        """The chance of ending with at least the goal, or None if no goal was set."""
        return self.figures["p_goal"].value if "p_goal" in self.figures else None

    @property
    def left_out(self) -> float | None:
        """The chance that the solver dropped, or None if the system was not solved."""
        return self.solved.solution.left_out if self.solved else None

    @property
    def distribution(self) -> list[tuple[float, float]]:
        """Return each final net in dollars with its chance, in ascending order of net."""
        nets, chances = self.best.distribution
        return list(zip(map(json_dollars, nets.tolist()), chances.tolist(), strict=True))

    def __repr__(self) -> str:
        return f"SystemResult(name={self.name!r}, mean_net={self.mean_net:.2f}, p_bust={self.p_bust:.4f})"
