"""Solve a trip from its solved session, by adding one visit at a time to the chances of the net.

Money is counted in steps, where a step is the largest amount that divides every result of a session. Adding
a visit is then a convolution, which is done with the fast Fourier transform.
"""

import math
from typing import NamedTuple

import numpy as np

from core.comparison.batch import BANDS
from core.comparison.figures import Solved
from core.planning.trip.outcome import SURE_ENOUGH, TripOutcome
from core.stats.arrays import Array
from core.stats.estimates import Estimate
from core.work.jobs import Job, part_of

_TAIL = 1e-13  # the chance that is cut from each end after a visit
_NOISE = 1e-16  # the transform leaves chances up to this size on nets that cannot happen
_ROUNDING = 1e-11  # a sum of chances may fall this far short of its true value
_MOST_STEPS = 8_000_000  # between the lowest net and the highest; more would take too much memory
_DEVIATIONS = 15  # the width, in standard deviations, that holds all but the tails of a long trip


class _Chances(NamedTuple):
    """The chances of consecutive nets, counted in steps, from `lowest` upward."""

    lowest: int
    chances: Array

    def split(self, net: int) -> "tuple[_Chances, _Chances]":
        """Return the part below this net, and the part at or above it."""
        at = min(max(net - self.lowest, 0), len(self.chances))
        return _Chances(self.lowest, self.chances[:at]), _Chances(self.lowest + at, self.chances[at:])

    def plus(self, other: "_Chances") -> "_Chances":
        """Return the two sets of chances added together, net by net."""
        parts = [part for part in (self, other) if len(part.chances)]
        if not parts:
            return self
        lowest = min(part.lowest for part in parts)
        end = max(part.lowest + len(part.chances) for part in parts)
        total = np.zeros(end - lowest)
        for part in parts:
            start = part.lowest - lowest
            total[start : start + len(part.chances)] += part.chances
        return _Chances(lowest, total)

    def trimmed(self) -> "_Chances":
        """Return the chances without the far tails, which would only slow the work."""
        running = self.chances.cumsum()
        start, end = running.searchsorted([_TAIL, running[-1] - _TAIL]).tolist()
        return _Chances(self.lowest + start, self.chances[start : end + 1])

    def percentiles(self, shares: Array) -> Array:
        """Return the first net at which the chances add up to each share."""
        places = self.chances.cumsum().searchsorted(shares - _ROUNDING)
        nets: Array = self.lowest + np.minimum(places, len(self.chances) - 1)
        return nets


class _Visit:
    """A visit adds one session's result to a net. It keeps its transform for as long as the size fits."""

    def __init__(self, session: _Chances) -> None:
        self._session = session
        self._size = 0
        self._transform: Array = np.zeros(0)

    def after(self, before: _Chances) -> _Chances:
        """Return the chances of the net after one more visit."""
        if not len(before.chances):
            return before
        length = len(before.chances) + len(self._session.chances) - 1
        size = _fast_size(length)
        if size != self._size:
            self._size = size
            self._transform = np.fft.rfft(self._session.chances, size)
        transform = np.fft.rfft(before.chances, size)
        transform *= self._transform
        chances = np.fft.irfft(transform, size)[:length]
        return _Chances(before.lowest + self._session.lowest, chances).trimmed()


def _fast_size(length: int) -> int:
    """Return a size of at least this length that has only small factors, since those transform fastest."""
    power_of_two = 1 << max(0, length.bit_length() - 4)
    return next(power_of_two * n for n in (8, 9, 10, 12, 15, 16) if power_of_two * n >= length)


def _step(nets: Array) -> int:
    """Return the largest number of cents that divides every net."""
    return int(np.gcd.reduce(nets)) or 1


def fits_in_memory(session: Solved, visits: int) -> bool:
    """Return whether the nets of this trip are few enough to keep a chance for each."""
    nets, chances = session.distribution
    deviation = math.sqrt(chances @ np.square(nets - chances @ nets))
    span = int(nets[-1] - nets[0])
    width = min(span * visits, 2 * span + _DEVIATIONS * deviation * math.sqrt(visits))
    return width / _step(nets) <= _MOST_STEPS


def _play_visits(session: _Chances, least: int, visits: int) -> Job[tuple[_Chances, list[float], Array]]:
    """Return the final nets, the chance of making each visit, and the percentiles after each.

    A visit is made only with a net of at least `least` steps.
    """
    visit = _Visit(session)
    shares = np.array(BANDS) / 100
    playing = everyone = _Chances(0, np.ones(1))
    gone_home = _Chances(0, np.zeros(0))
    made = []
    bands = [everyone.percentiles(shares)]
    for number in range(visits):
        short, playing = playing.split(least)
        gone_home = gone_home.plus(short)
        made.append(1 - float(gone_home.chances.sum()))
        playing = visit.after(playing)
        everyone = gone_home.plus(playing)
        bands.append(everyone.percentiles(shares))
        yield number / visits
    return everyone, made, np.transpose(bands)


def _lowest_net(session: _Chances, visits: int) -> Job[_Chances]:
    """Return the chances of the lowest net, counting the start, over this many visits that are all made.

    The lowest net of a trip is its first visit plus the lowest net of the rest, or 0 if that is lower.
    """
    visit = _Visit(session)
    lowest = _Chances(0, np.ones(1))
    for number in range(visits):
        behind, ahead = visit.after(lowest).split(0)
        lowest = behind.plus(_Chances(0, ahead.chances.sum(keepdims=True)))
        yield number / visits
    return lowest


def _reserve_needed(lowest: _Chances, doubt: float) -> Estimate:
    """Return the steps beyond the buy-in that cover the lowest net often enough, given this much doubt."""
    losses = _Chances(1 - lowest.lowest - len(lowest.chances), lowest.chances[::-1])
    shares = SURE_ENOUGH + np.array([0, -doubt, doubt])
    return Estimate(*losses.percentiles(shares).tolist())


def solve_trip(session: Solved, purse: int, visits: int) -> Job[TripOutcome]:
    """Work out the figures of a trip that starts with this purse, in cents."""
    nets, chances = session.distribution
    step = _step(nets)
    buy_in = session.setup.bankroll
    one_visit = _Chances(int(nets[0]) // step, np.bincount((nets - nets[0]) // step, chances / chances.sum()))
    one_visit = one_visit.trimmed()
    least = -((purse - buy_in) // step)
    final, made, bands = yield from part_of(_play_visits(one_visit, least, visits), 0, 2)
    # What the last visit loses cannot prevent a visit.
    lowest = yield from part_of(_lowest_net(one_visit, visits - 1), 1, 2)

    doubt = session.solution.left_out * visits

    def chance(value: float) -> Estimate:
        value = min(1.0, max(0.0, value))
        return Estimate(value, max(0.0, value - doubt), min(1.0, value + doubt))

    possible = np.flatnonzero(final.chances > _NOISE)
    final_nets = (final.lowest + possible) * step
    final_chances = final.chances[possible]
    mean_visits = sum(made)
    return TripOutcome(
        p_ahead=chance(float(final_chances[final_nets > 0].sum())),
        p_all_visits=chance(made[-1]),
        # Whether a visit is made is settled before its dice are thrown, so each costs the same on average.
        mean_net=session.figures["mean_net"].scaled(mean_visits),
        mean_visits=chance(mean_visits / visits).scaled(visits),
        cost_per_hour=session.figures["cost_per_hour"],
        purse_needed=_reserve_needed(lowest, doubt).scaled(step, buy_in),
        nets=final_nets,
        chances=final_chances,
        bands=bands * step,
    )
