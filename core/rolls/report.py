"""The report of a check of the dice. A hand is one shooter's rolls, up to the seven-out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from core.analysis import charts
from core.game.dice import FAIR
from core.report.data import as_json
from core.report.kinds import CHANCE, COUNT, MEAN_COUNT, RARITY, Count
from core.report.parts import Column, Figure, Grid, Report, Row, Terms, is_known
from core.rolls.check import POINT_MADE, Check, chance_of_hand
from core.rolls.fairness import BIASED_SEVENS, LEVEL, SMALLEST_P, rolls_to_show
from core.rolls.labels import Group
from core.rolls.log import Log
from core.stats.estimates import Bar, Estimate, wilson
from core.stats.summaries import Moments
from core.table.bets import bets_of
from core.table.break_even import break_even
from core.table.house_rules import HouseRules
from core.text.errors import quoted
from core.text.formatting import counted, listed, percent

_PER_SEVEN = Count(places=2)
_FAIR_PER_SEVEN = float(1 / FAIR.chance(7))
# A mean length is the sum of the chances of reaching each length. Those past 300 are too small to count.
_MEAN_HAND = sum(map(chance_of_hand, range(1, 300)))
_CLEARLY_UNFAIR = 0.001  # a p-value
_SKIPS_LISTED = 20
_SKIP_WIDTH = 70
_GROUPS_NAMED = 3
_GROUPS_LISTED = 200


def reading_terms(log: Log, name: str = "") -> Terms:
    """Say what was read from the log of this name, and list the first lines that were skipped."""
    lines = [f"{name}: {log}" if name else str(log)]
    for line, reason, text in log.skipped[:_SKIPS_LISTED]:
        lines.append(f"  line {line}: {reason}: {text[:_SKIP_WIDTH]}")
    if log.skips > _SKIPS_LISTED:
        lines.append("  and more")
    return Terms(
        "\n".join(lines),
        {"source": log.source, "ordered": log.ordered, "left_out": log.left_out, "skipped_count": log.skips},
    )


def skipped_grid(log: Log) -> Grid:
    """Return the skipped lines for CSV and JSON. People find them in `reading_terms`."""
    columns = Column("line", "Line", COUNT), Column("reason", "Reason"), Column("text", "Text")
    return Grid("skipped", columns, log.skipped, shown=False)


def _how_often(p: float, floor: float = 0) -> str:
    """Put a chance in words. `floor` is the smallest chance that the test can measure."""
    if p <= floor:
        return f"fewer than 1 time in {1 / floor:,.0f}"
    if p > 0.99:
        return "nearly every time"
    return f"{RARITY.write(p)} {'times' if p < RARITY.rare_below else 'of the time'}"


def _farthest(check: Check) -> str:
    """Return a sentence on the total or face that is farthest from fair."""
    kind, bar = check.farthest()
    expected = float(bar.exact * bar.trials)
    way = "more" if bar.hits > expected else "fewer"
    return (
        f"The {kind} {bar.label} is the farthest off: it came {counted(bar.hits, 'time')}, "
        f"{percent(abs(bar.hits / expected - 1), 0)} {way} than the {MEAN_COUNT.write(expected)} expected."
    )


def verdict(check: Check) -> tuple[str, str]:
    """Return a headline on whether the rolls look fair, and the reason for it."""
    luck = f"Fair dice stray at least this far {_how_often(check.p, check.tests * SMALLEST_P)}."
    bias = f"a seven once in {1 / BIASED_SEVENS:g} rolls instead of once in {1 / FAIR.chance(7)}"
    if check.p < _CLEARLY_UNFAIR:
        return (
            "These rolls do not look fair",
            f"{_farthest(check)} {luck} Check first that every roll was written down.",
        )
    if check.p <= LEVEL:
        more = f"Test a fresh log, ideally of {check.rolls_needed:,} rolls, before you blame the dice."
        return "Unusual, but it may be luck", f"{_farthest(check)} {luck} {more}"
    if check.rolls < check.rolls_needed:
        so_far = counted(check.rolls, "roll")
        needed = f"It takes about {check.rolls_needed:,} rolls to catch {bias}, and this log has {so_far}."
        return "Too few rolls to tell", f"Nothing here is out of the ordinary. {luck} {needed}"
    return "These rolls look fair", f"{luck} The log is long enough to catch {bias} at least 4 times in 5."


def _sevens_figure(rolls_per_seven: Estimate) -> Figure:
    value, *interval = rolls_per_seven
    return Figure(
        "rolls_per_seven",
        "Rolls per seven",
        _PER_SEVEN,
        value,
        interval,
        expected=_FAIR_PER_SEVEN,
        unknown="no sevens",
        leads=True,
    )


def running_count(check: Check) -> str:
    """Return the count of rolls and the rolls per seven, on one line."""
    sevens = _sevens_figure(check.rolls_per_seven)
    words = f"{counted(check.rolls, 'roll')}, {sevens.words}"
    return f"{words} per seven ({sevens.certainty})" if check.totals[7] else words


def _group_verdict(groups: Sequence[Group], kind: str) -> str:
    """Say which labels or pages, if any, have fewer sevens than luck explains."""
    allowing = f", allowing for {counted(len(groups), kind)}" if len(groups) > 1 else ""
    better = sorted((group for group in groups if group.beats_chance), key=lambda group: group.p)
    if not better:
        return f"No {kind} has fewer sevens than luck explains{allowing}."
    names = [quoted(group.name) for group in better[:_GROUPS_NAMED]]
    if len(better) > _GROUPS_NAMED:
        names.append(f"{len(better) - _GROUPS_NAMED:,} more")
    return (
        f"{listed(names)} had fewer sevens than luck easily explains{allowing}. Fair dice give such a "
        f"finding in at most 1 log in {1 / LEVEL:g}, so confirm it with fresh throws."
    )


def _group_row(group: Group) -> Row:
    sevens = _sevens_figure(group.rolls_per_seven)
    return group.name, group.rolls, group.sevens, sevens, group.p, group.beats_chance


def groups_grid(groups: Sequence[Group], kind: str) -> Grid:
    """Return a row for each group, under their verdict. The `kind` of group is 'label' or 'page'."""
    columns = (
        Column("name", kind.capitalize()),
        Column("rolls", "Rolls", COUNT),
        Column("sevens", "Sevens", COUNT),
        Column("rolls_per_seven", "Per seven (95%)"),
        Column("p_adjusted", "Chance by luck", RARITY, shown=False),
        Column("beats_chance", "Beats luck"),
    )
    return Grid(
        f"{kind}s",
        columns,
        partial(map, _group_row, groups),
        caption=_group_verdict(groups, kind),
        most_shown=_GROUPS_LISTED,
        in_json=False,  # `_groups_json` adds a key to each row
    )


def _hands_figure(check: Check) -> Figure:
    figure = Figure(
        "rolls_per_shooter", "Rolls per shooter", MEAN_COUNT, None, expected=_MEAN_HAND, leads=True
    )
    if not check.hands:
        return replace(figure, unknown="no seven-out")
    mean = Moments.of(np.repeat(list(check.hands), list(check.hands.values()))).mean
    # No hand is shorter than two rolls: one to set a point, and the seven-out.
    interval = (max(2, mean.low), mean.high) if len(check.hands) > 1 else (2, math.inf)
    return replace(figure, value=mean.value, interval=interval)


def _points_figure(check: Check) -> Figure:
    figure = Figure("p_point_made", "Points made", CHANCE, None, expected=float(POINT_MADE), leads=True)
    points = check.points_made + check.seven_outs
    if not points:
        return replace(figure, unknown="none decided")
    share, *interval = wilson(check.points_made, points)
    return replace(figure, value=share, interval=interval, note=f"{check.points_made:,} of {points:,}")


def _hand_figures(check: Check) -> list[Figure]:
    """Return the figures that need the order of the rolls, which are unknown for a tally."""
    rarity = f"Among {counted(check.shooters, 'shooter')}\nChance: {RARITY.write(check.chance_of_longest)}"
    figures = [
        _hands_figure(check),
        _points_figure(check),
        Figure(
            "longest_hand", "Longest hand", Count(noun="roll"), check.longest_hand, note=rarity, leads=True
        ),
        Figure("p_longest_hand", "Chance of so long a hand", RARITY, check.chance_of_longest, shown=False),
        Figure("shooters", "Shooters", COUNT, check.shooters, shown=False),
        Figure("points_made", "Points made", COUNT, check.points_made, shown=False),
    ]
    if check.log.ordered:
        return figures
    return [
        replace(figure, value=None, expected=None, unknown="not known", note="A tally has no order")
        for figure in figures
    ]


def _test_figures(check: Check) -> list[Figure]:
    """Return the figures behind the verdict, which people find in its sentences."""
    p_faces = check.faces_test.p if check.faces_test else None
    return [
        Figure("rolls", "Rolls", COUNT, check.rolls, shown=False),
        Figure("p_value", "P-value", RARITY, check.p, shown=False),
        Figure("p_totals", "P-value of the totals", RARITY, check.totals_test.p, shown=False),
        Figure("p_faces", "P-value of the faces", RARITY, p_faces, shown=False),
        Figure("rolls_needed", "Rolls needed", COUNT, check.rolls_needed, shown=False),
    ]


@cache
def _skill_words() -> str:
    """Say how long a log must be to show that a shooter is good enough to break even."""
    rules = HouseRules()
    even = break_even(rules, bets_of(rules)["pass"])
    assert even
    return (
        f"The pass line breaks even at a 7 once in {_PER_SEVEN.write(even)} rolls. Counting only sevens, "
        f"it takes about {rolls_to_show(even):,} rolls to show that much skill."
    )


def _counts_grid(key: str, heading: str, bars: Sequence[Bar]) -> Grid:
    """Return the counts that were seen beside those that fair dice would give."""
    columns = Column("item", heading), Column("value", "Seen", COUNT), Column("exact", "Expected", MEAN_COUNT)
    rows = [(bar.label, bar.hits, float(bar.exact * bar.trials)) for bar in bars]
    return Grid(key, columns, rows, in_json=False)


def _groups_json(grid: Grid) -> list[dict[str, Any]]:
    rows = as_json(Report("", grids=[replace(grid, in_json=True)]))[grid.key]
    return [row | {"rolls_per_seven_interval": row["intervals"]["rolls_per_seven"]} for row in rows]


def report_of(check: Check, name: str = "") -> Report:
    """Return all that a check says of the log of this name."""
    headline, reason = verdict(check)
    kinds = {"label": check.labels, "page": check.pages}
    by_group = [groups_grid(groups, kind) for kind, groups in kinds.items() if groups]

    def more_json() -> dict[str, object]:
        return {
            "verdict": f"{headline}. {reason}",
            "totals": check.totals,
            "faces": check.faces,
            "hands": check.hands if check.log.ordered else None,
            "rolls_per_seven_interval": [end if is_known(end) else None for end in check.rolls_per_seven[1:]],
            **{grid.key: _groups_json(grid) for grid in by_group},
        }

    return Report(
        "a check of real rolls",
        reading_terms(check.log, name),
        sentences=[f"{headline}.", reason],
        figures=[_sevens_figure(check.rolls_per_seven), *_hand_figures(check), *_test_figures(check)],
        grids=[
            _counts_grid("totals", "Total", charts.totals(check.totals)),
            _counts_grid("faces", "Face", check.face_bars()),
            _counts_grid("hands", "Rolls in a hand", check.hand_bars()),
            *by_group,
            skipped_grid(check.log),
        ],
        notes=[_skill_words()],
        more_json=more_json,
    )
