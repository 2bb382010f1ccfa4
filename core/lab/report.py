"""A comparison in words, as JSON and as spreadsheet rows."""

import math
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

from core.estimates import Estimate, wilson
from core.lab.comparison import Comparison, Difference, Standing
from core.text import chance_words, columns, counted, money

_UNKNOWN = Estimate(math.inf, -math.inf, math.inf)


class Style(NamedTuple):
    words: Callable[[float], str]
    scale: float = 1  # to the unit of the exports


_SHARE = Style(chance_words)
_NET = Style(lambda cents: money(cents, sign=True), 100)
_MEAN_NET = Style(lambda cents: money(cents, sign=True, places=2), 100)
_MONEY = Style(money, 100)
_MEAN = Style(lambda cents: money(cents, places=2), 100)
_COUNT = Style(lambda count: f"{max(count, 0):,.2f}")


class Measure(NamedTuple):
    key: str
    label: str
    style: Style
    of: Callable[[Standing], Estimate]

    def value(self, standing: Standing) -> str:
        value = self.of(standing).value
        return self.style.words(value) if math.isfinite(value) else "not known"

    def interval(self, standing: Standing) -> str:
        return _interval(self.of(standing), self.style)

    def numbers(self, standing: Standing) -> list[float | None]:
        return _numbers(self.of(standing), self.style)


def _interval(estimate: Estimate, style: Style) -> str:
    _, low, high = estimate
    if math.isfinite(low) and math.isfinite(high):
        return f"{style.words(low)} to {style.words(high)}"
    return "too few sessions" if math.isfinite(estimate.value) else "it has no bound here"


def _numbers(estimate: Estimate, style: Style) -> list[float | None]:
    return [number / style.scale if math.isfinite(number) else None for number in estimate]


def _needed(share: float) -> Callable[[Standing], Estimate]:
    return lambda standing: standing.needed.percentile(share) if standing.needed else _UNKNOWN


MEASURES = (
    Measure("p_ahead", "Ends ahead", _SHARE, lambda s: s.ahead),
    Measure("p_bust", "Goes bust", _SHARE, lambda s: s.bust),
    Measure("median_net", "Median result", _NET, lambda s: s.totals.nets.percentile(0.5)),
    Measure("mean_net", "Mean result", _MEAN_NET, lambda s: s.totals.net.mean),
    Measure("p5_net", "Bad night (5th percentile)", _NET, lambda s: s.totals.nets.percentile(0.05)),
    Measure("p25_net", "25th percentile", _NET, lambda s: s.totals.nets.percentile(0.25)),
    Measure("p75_net", "75th percentile", _NET, lambda s: s.totals.nets.percentile(0.75)),
    Measure("p95_net", "Good night (95th percentile)", _NET, lambda s: s.totals.nets.percentile(0.95)),
    Measure(
        "median_drawdown", "Deepest drawdown, median", _MONEY, lambda s: s.totals.drawdowns.percentile(0.5)
    ),
    Measure(
        "p95_drawdown", "Deepest drawdown, 1 in 20", _MONEY, lambda s: s.totals.drawdowns.percentile(0.95)
    ),
    Measure("mean_rolls", "Rolls survived, mean", _COUNT, lambda s: s.totals.rolls.mean),
    Measure("mean_total_bet", "Total bet, mean", _MEAN, lambda s: s.totals.wagered.mean),
    Measure("expected_loss", "Expected loss on those bets", _MEAN, lambda s: s.totals.expected_loss.mean),
    Measure(
        "p_cut_or_skipped",
        "Had a stake cut or skipped",
        _SHARE,
        lambda s: wilson(s.totals.limited, s.sessions),
    ),
    Measure("mean_cuts", "Stakes cut, per session", _COUNT, lambda s: s.totals.cuts.mean),
    Measure("mean_skips", "Stakes skipped, per session", _COUNT, lambda s: s.totals.skips.mean),
    Measure("bankroll_95", "Bankroll to last 95 in 100", _MONEY, _needed(0.95)),
    Measure("bankroll_99", "Bankroll to last 99 in 100", _MONEY, _needed(0.99)),
)


def heading(comparison: Comparison) -> str:
    played = counted(comparison.sessions, "session")
    if comparison.stopped:
        return f"Stopped after {comparison.sessions:,} of {counted(comparison.setup.sessions, 'session')}"
    return played


def caption(comparison: Comparison) -> str:
    """All that it takes to run the comparison again."""
    systems = [standing.system for standing in comparison.strategies]
    changed = [
        f"{s.name}: {p.name} {s.values[p.name]:g}"
        for s in systems
        for p in s.parameters
        if s.settings[p.name] != p.default
    ]
    return "; ".join([f"{heading(comparison)}: {comparison.setup}", *changed])


def _times(share: float) -> str:
    if share in (0, 1):
        return "in every session" if share else "in none"
    if not 0.01 <= share <= 0.99:
        return f"in {chance_words(share)} of sessions"
    return f"about {counted(round(100 * share), 'time')} in 100"


def sentence(standing: Standing) -> str:
    totals = standing.totals
    if not totals.wagered.average:
        return "It had no bet decided, so it neither won nor lost."
    cost = totals.expected_loss.average
    if round(cost) > 0:
        price = f"in the long run its bets cost {money(cost, places=2)} a session"
    elif round(cost) == 0:
        price = "in the long run its bets gain nothing"
    else:
        price = "any long-run gain comes from a pay table that no casino offers, not from the system"
    luck = " Its mean here is above zero only by luck." if totals.net.average > 0 and round(cost) >= 0 else ""
    return f"It ends ahead {_times(standing.p_ahead)} and goes bust {_times(standing.p_bust)}; {price}.{luck}"


def difference_cells(comparison: Comparison, difference: Difference) -> tuple[str, str, str, str]:
    """The pair, the mean gap with its interval, and what that comes to."""
    first, second = (comparison.strategies[at].name for at in difference[:2])
    gap = difference.gap.mean
    verdict = "A tie" if difference.tie else f"{first if gap.value > 0 else second} loses less"
    return f"{first} against {second}", verdict, _MEAN_NET.words(gap.value), _interval(gap, _MEAN_NET)


DIFFERENCE_HEADERS = ("On the same dice", "Verdict", "Mean gap", "95% interval")


def as_text(comparison: Comparison) -> str:
    parts = [caption(comparison)]
    for standing in comparison.strategies:
        rows = [(f"  {m.label}", m.value(standing), m.interval(standing)) for m in MEASURES]
        words = textwrap.fill(sentence(standing), 90, initial_indent="  ", subsequent_indent="  ")
        parts.append(f"{standing.name}\n{words}\n{columns([('', '', '95% interval'), *rows])}")
    if comparison.differences:
        gaps = [difference_cells(comparison, difference) for difference in comparison.differences]
        parts.append(columns([DIFFERENCE_HEADERS, *gaps], left=2))
    return "\n\n".join(parts)


def _standing_json(standing: Standing) -> dict[str, Any]:
    numbers = {measure.key: measure.numbers(standing) for measure in MEASURES}
    return {
        "name": standing.name,
        "id": standing.system.id,
        "parameters": standing.system.settings,
        **{key: value for key, (value, *_) in numbers.items()},
        "intervals": {key: interval for key, (_, *interval) in numbers.items()},
        "summary": sentence(standing),
    }


def as_json(comparison: Comparison) -> dict[str, Any]:
    differences = []
    for difference in comparison.differences:
        value, *interval = _numbers(difference.gap.mean, _MEAN_NET)
        first, second = (comparison.strategies[at].name for at in difference[:2])
        differences.append(
            {"first": first, "second": second, "mean": value, "interval": interval, "tie": difference.tie}
        )
    return {
        "strategies": [_standing_json(standing) for standing in comparison.strategies],
        "differences": differences,
        "sessions": comparison.sessions,
        "stopped": comparison.stopped,
        **comparison.setup.as_json(),
    }


def as_rows(comparison: Comparison) -> list[list[object]]:
    settings = comparison.setup.as_json()
    settings |= settings.pop("rules") | {"sessions": comparison.sessions, "stopped": comparison.stopped}
    rows: list[list[object]] = [["system", "measure", "value", "low_95", "high_95"]]
    rows += [["settings", name, value] for name, value in settings.items()]
    for standing in comparison.strategies:
        rows.append([standing.name, "description", standing.system.description])
        rows += [
            [standing.name, f"parameter {name}", value] for name, value in standing.system.settings.items()
        ]
        rows += [[standing.name, measure.key, *measure.numbers(standing)] for measure in MEASURES]
    for difference in comparison.differences:
        pair, verdict, *_ = difference_cells(comparison, difference)
        rows += [[pair, "mean_gap", *_numbers(difference.gap.mean, _MEAN_NET)], [pair, "verdict", verdict]]
    return rows
