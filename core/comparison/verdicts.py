"""Which of two systems loses less, and how a report says so."""

from collections.abc import Sequence
from typing import NamedTuple

from core.report.data import as_json
from core.report.kinds import MEAN_MONEY, MEAN_NET, Kind
from core.report.parts import Column, Figure, Grid, Report, Row
from core.stats.estimates import Estimate

_SMALLEST_GAP = 0.5  # cents: anything less would be shown as $0.00
ABOUT_GAPS = (
    "The gap is between what the bets cost on average, with the luck taken out. "
    "One that is within the noise is a tie. A system can cost less only because it goes bust sooner and so "
    "bets less: see its cost an hour."
)
_COLUMNS = (
    Column("pair", "Which costs less?"),
    Column("verdict", "Verdict"),
    Column("gap", "Gap a session"),
    Column("expected_gap", "", shown=False),
    Column("mean_gap", "", shown=False),
)


class Verdict(NamedTuple):
    """Two systems, and the first one's mean net less the second's, in cents.

    `gap` has the luck taken out, and `mean_gap` is as it came out.
    """

    first: str
    second: str
    gap: Estimate
    mean_gap: Estimate
    exact: bool

    @property
    def loses_less(self) -> str | None:
        """The name of the system that loses less, or None for a tie."""
        if self.gap.holds_zero or abs(self.gap.value) < _SMALLEST_GAP:
            return None
        return self.first if self.gap.value > 0 else self.second


def _figure(key: str, gap: Estimate, kind: Kind = MEAN_NET, *, exact: bool = False) -> Figure:
    return Figure(key, "", kind, gap.value, (gap.low, gap.high), exact=exact)


def _row(verdict: Verdict, *, sampled: bool) -> Row:
    size = verdict.gap if verdict.gap.value >= 0 else verdict.gap.negated
    return (
        f"{verdict.first} against {verdict.second}",
        f"{verdict.loses_less} loses less" if verdict.loses_less else "A tie",
        _figure("gap", size, MEAN_MONEY, exact=verdict.exact),
        _figure("expected_gap", verdict.gap, exact=verdict.exact),
        _figure("mean_gap", verdict.mean_gap, exact=not sampled),
    )


def verdict_grid(verdicts: Sequence[Verdict], *, sampled: bool) -> Grid:
    """Return a row for each pair. If sessions were `sampled`, the mean gap is theirs."""
    rows = [_row(verdict, sampled=sampled) for verdict in verdicts]
    return Grid("differences", _COLUMNS, rows, in_json=False)


def verdict_json(verdict: Verdict) -> dict[str, object]:
    """Return a pair's entry under the key `differences`."""
    gaps = as_json(Report("", figures=[_figure("mean", verdict.mean_gap), _figure("gap", verdict.gap)]))
    return {
        "first": verdict.first,
        "second": verdict.second,
        "mean": gaps["mean"],
        "interval": gaps["intervals"]["mean"],
        "tie": verdict.mean_gap.holds_zero,
        "expected_gap": gaps["gap"],
        "expected_gap_interval": gaps["intervals"]["gap"],
        "loses_less": verdict.loses_less,
    }
