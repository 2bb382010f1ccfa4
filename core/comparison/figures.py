"""Read a system's figures off its sampled sessions, or off its exact solution. Money is in cents.

`Sampled` and `Solved` answer the same questions, so most callers need not know which they have.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.comparison.batch import Totals
from core.comparison.needs import Needs
from core.sessions.exact.solver import Solution
from core.sessions.setup import Setup
from core.stats.arrays import Array
from core.stats.estimates import Estimate, wilson
from core.stats.summaries import Spread, rank_of

Figures = dict[str, Estimate]  # by their keys in JSON
UNKNOWN = Estimate(math.inf, -math.inf, math.inf)
_PERCENTILES = {"median_net": 0.5, "p5_net": 0.05, "p25_net": 0.25, "p75_net": 0.75, "p95_net": 0.95}
_SIDES = {"p_behind": -1, "p_even": 0, "p_ahead_not_bust": 1}  # the sign of the net
_ROUNDING = 1e-12  # a sum of chances may fall this far short of its true value
_MOST_TIMES_THE_MEAN = 100  # how large a session that the solver left out is assumed to be, at most


def _not_negative(estimate: Estimate) -> Estimate:
    """Cut the interval off at zero, for a figure that cannot be negative."""
    return estimate._replace(low=max(0.0, estimate.low))


@dataclass(frozen=True, eq=False)
class Sampled:
    """A system's figures as estimated from the sessions played, with 95% intervals."""

    setup: Setup
    totals: Totals
    bands: Array  # of the net, by percentile and checkpoint
    needed: Needs | None
    idle_lines: frozenset[int]
    refusals: tuple[str, ...] = ()

    @property
    def sessions(self) -> int:
        """The number of sessions that were played."""
        return self.totals.net.count

    @property
    def distribution(self) -> tuple[Array, Array]:
        """Return the final nets in ascending order, and the share of sessions that had each."""
        return self.totals.nets.values, self.totals.nets.counts / self.sessions

    @property
    def bust_distribution(self) -> tuple[Array, Array]:
        """Return the part of `distribution` that went bust. Its shares add up to `p_bust`."""
        return self.totals.bust_nets.values, self.totals.bust_nets.counts / self.sessions

    def at_least(self, net: float) -> Estimate:
        """Return the chance of ending with this net or a better one."""
        return wilson(self.sessions - self.totals.nets.count_up_to(math.ceil(net) - 1), self.sessions)

    def lasting(self, rolls: int) -> Estimate:
        """Return the chance of still playing after this many rolls, neither bust nor gone."""
        return wilson(self.sessions - self.totals.departures.count_up_to(rolls), self.sessions)

    def _not_bust(self, side: int) -> Estimate:
        """Return the chance of ending with a net of this sign, without going bust."""

        def sessions_in(nets: Spread) -> int:
            return int(nets.counts[np.sign(nets.values) == side].sum())

        return wilson(sessions_in(self.totals.nets) - sessions_in(self.totals.bust_nets), self.sessions)

    def landmarks(self) -> dict[str, int]:
        """Return the numbers of the worst, the median and the best session, for the user to watch."""
        nets = self.totals.nets
        ranks = {"Worst": 1, "Median": rank_of(0.5, nets.count), "Best": nets.count}
        return {name: nets.session(rank) for name, rank in ranks.items()}

    def _rolls_to_bust(self) -> Spread:
        """Return how long the money lasted, counting infinity for a session that never went bust."""
        busts = self.totals.busts
        never_bust = self.sessions - busts.count
        return Spread(np.append(busts.values, math.inf), np.append(busts.counts, never_bust), busts.first)

    @cached_property
    def figures(self) -> Figures:
        """Return every figure by its key, except the chance of a goal, which `at_least` gives."""
        totals, setup = self.totals, self.setup
        bankrolls = self.needed.bankrolls if self.needed else None
        loss = totals.edge.top.cautious_mean(0)
        wagered = totals.edge.bottom
        rolls = totals.cost.bottom
        return {
            "p_ahead": self.at_least(1),
            "p_bust": wilson(totals.busts.count, self.sessions),
            **{key: self._not_bust(side) for key, side in _SIDES.items()},
            "p_bets_no_more": wilson(totals.bets_no_more, self.sessions),
            **{key: totals.nets.percentile(share) for key, share in _PERCENTILES.items()},
            # The expected loss estimates the same mean, and is far less at the mercy of one rare night.
            "mean_net": totals.net.mean.covering(loss.negated),
            "expected_loss": loss,
            "cost_per_hour": totals.cost.estimate.scaled(setup.pace),
            "house_edge": totals.edge.estimate,
            "mean_on_felt": _not_negative(totals.on_felt.estimate),
            "mean_total_bet": _not_negative(wagered.cautious_mean(0)),
            "mean_rolls": _not_negative(rolls.cautious_mean(0)),
            "median_rolls_to_bust": self._rolls_to_bust().percentile(0.5),
            "median_drawdown": totals.drawdowns.percentile(0.5),
            "p95_drawdown": totals.drawdowns.percentile(0.95),
            "p_cut_or_skipped": wilson(totals.limited, self.sessions),
            "mean_cuts": _not_negative(totals.cuts.cautious_mean(rolls.most)),
            "mean_skips": _not_negative(totals.skips.cautious_mean(rolls.most)),
            "bankroll_95": bankrolls.percentile(0.95) if bankrolls else UNKNOWN,
            "bankroll_99": bankrolls.percentile(0.99) if bankrolls else UNKNOWN,
        }


@dataclass(frozen=True, eq=False)
class Solved:
    """A system's exact figures.

    The solver drops states that are very unlikely. Each figure's interval shows how far the chance that was
    left out could move it.
    """

    setup: Setup
    solution: Solution

    @property
    def idle_lines(self) -> frozenset[int]:
        """The line numbers of the rules that never fire."""
        return self.solution.idle_lines

    @property
    def refusals(self) -> tuple[str, ...]:
        """Return a sentence for each line that asks for what the house does not allow."""
        return self.solution.refusals

    @property
    def distribution(self) -> tuple[Array, Array]:
        """Return the final nets in ascending order, and the chance of each."""
        return self.solution.nets, self.solution.chances

    @property
    def bust_distribution(self) -> tuple[Array, Array]:
        """Return the part of `distribution` that went bust. Its chances add up to `p_bust`."""
        solution = self.solution
        possible = solution.bust_chances > 0
        return solution.nets[possible], solution.bust_chances[possible]

    def _chance(self, counted: float) -> Estimate:
        """Give a chance its interval: it may be too low by as much as the solver left out."""
        counted = min(1.0, float(counted))
        return Estimate(counted, counted, min(1.0, counted + self.solution.left_out))

    def at_least(self, net: float) -> Estimate:
        """Return the chance of ending with this net or a better one."""
        return self._chance(self.solution.chances[self.solution.nets >= net].sum())

    def lasting(self, rolls: int) -> Estimate:
        """Return the chance of still playing after this many rolls, neither bust nor gone."""
        return self._chance(self.solution.departures[: rolls + 1].sum()).complement

    def _not_bust(self, side: int) -> Estimate:
        """Return the chance of ending with a net of this sign, without going bust."""
        solution = self.solution
        chances = solution.chances - solution.bust_chances
        # Where every session is bust, the subtraction leaves only rounding.
        is_possible = chances > _ROUNDING * solution.chances
        return self._chance(chances[is_possible & (np.sign(solution.nets) == side)].sum())

    def _percentile(self, values: Array, chances: Array, share: float) -> Estimate:
        """Return the first value at which the chances add up to `share`, or infinity if they never do."""
        needed = share - _ROUNDING
        places = chances.cumsum().searchsorted([needed, needed - self.solution.left_out])
        value, low = np.append(values, math.inf).take(places).tolist()
        return Estimate(value, low, value)

    def _mean(self, value: float, farthest: float = 0) -> Estimate:
        """Give a mean its interval, assuming that no session left out went beyond `farthest`."""
        reach = self.solution.left_out * (farthest or _MOST_TIMES_THE_MEAN * abs(value))
        return Estimate(value, value - reach, value + reach)

    @cached_property
    def figures(self) -> Figures:
        """Return the solver's figures by their keys.

        The drawdown and the like depend on a session's whole path, so only a sample has them. The chance of
        a goal comes from `at_least`.
        """
        solution, means = self.solution, self.solution.means
        farthest = float(np.abs(solution.nets).max())
        loss = -means["gain"]

        def ratio(top: float, bottom: float) -> Estimate:
            return self._mean(top / bottom if bottom else 0.0)

        return {
            "p_ahead": self.at_least(1),
            "p_bust": self._chance(solution.bust_chances.sum()),
            **{key: self._not_bust(side) for key, side in _SIDES.items()},
            "p_bets_no_more": self._chance(solution.bets_no_more),
            **{key: self._percentile(*self.distribution, share) for key, share in _PERCENTILES.items()},
            "mean_net": self._mean(-loss, farthest),
            "expected_loss": self._mean(loss, farthest),
            "cost_per_hour": ratio(loss * self.setup.pace, means["rolls"]),
            "house_edge": ratio(loss, means["wagered"]),
            "mean_on_felt": ratio(means["on_felt"], means["rolls"]),
            "mean_total_bet": self._mean(means["wagered"]),
            "mean_rolls": self._mean(means["rolls"]),
            "median_rolls_to_bust": self._percentile(np.arange(len(solution.busts)), solution.busts, 0.5),
            "mean_cuts": self._mean(means["cuts"]),
            "mean_skips": self._mean(means["skips"]),
        }
