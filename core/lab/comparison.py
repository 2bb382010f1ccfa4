"""What a comparison found, for each system and between them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.estimates import Estimate, wilson
from core.lab.batch import Totals
from core.lab.setup import Setup
from core.lab.summaries import Moments, Spread
from core.strategy.system import System
from core.table.lookup import Array


@dataclass(frozen=True, eq=False)
class Standing:
    """One system's sessions."""

    system: System
    totals: Totals = field(repr=False)
    bands: Array = field(repr=False)
    needed: Spread | None = field(repr=False)

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def sessions(self) -> int:
        return self.totals.net.count

    @property
    def mean_net(self) -> float:
        return self.totals.net.average / 100

    @property
    def median_net(self) -> float:
        return self.totals.nets.percentile(0.5).value / 100

    @property
    def p_ahead(self) -> float:
        return self.ahead.value

    @property
    def p_bust(self) -> float:
        return self.bust.value

    @property
    def ahead(self) -> Estimate:
        return wilson(self.sessions - self.totals.nets.count_up_to(0), self.sessions)

    @property
    def bust(self) -> Estimate:
        return wilson(self.totals.busts.count, self.sessions)

    def landmarks(self) -> dict[str, int]:
        """The numbers of the sessions most worth watching."""
        nets = self.totals.nets
        return {
            "Worst": nets.session(1),
            "Median": nets.session(nets.rank_of(0.5)),
            "Best": nets.session(nets.count),
        }

    def __repr__(self) -> str:
        return f"Standing(name={self.name!r}, mean_net={self.mean_net:.2f}, p_bust={self.p_bust:.4f})"


class Difference(NamedTuple):
    """The first system's net less the second's, on the same dice."""

    first: int
    second: int
    gap: Moments

    @property
    def tie(self) -> bool:
        _, low, high = self.gap.mean
        return low <= 0 <= high


@dataclass(frozen=True)
class Comparison:
    """The sessions played so far. One that ends short of those asked for was stopped."""

    setup: Setup
    strategies: tuple[Standing, ...] = ()
    differences: tuple[Difference, ...] = field(default=(), repr=False)
    done: float = field(default=0, repr=False)

    @property
    def sessions(self) -> int:
        return self.strategies[0].sessions if self.strategies else 0

    @property
    def seed(self) -> int:
        return self.setup.seed

    @property
    def stopped(self) -> bool:
        return self.sessions < self.setup.sessions

    def as_json(self) -> dict[str, Any]:
        from core.lab.report import as_json

        return as_json(self)
