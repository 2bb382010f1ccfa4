"""Write out a check of the dice, in words and as JSON. A hand is one shooter's rolls, up to the seven-out."""

import math
import textwrap
from functools import cache
from typing import Any

import numpy as np

from core.analysis import charts
from core.game.dice import FAIR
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
from core.text.formatting import columns, counted, listed, one_in, percent

FIGURES = ("Rolls per seven", "Rolls per shooter", "Points made", "Longest hand")
# A mean length is the sum of the chances of reaching each length. Those past 300 are too small to count.
_MEAN_HAND = sum(map(chance_of_hand, range(1, 300)))
_CLEARLY_UNFAIR = 0.001  # a p-value
_RARE = 0.02  # a smaller chance is written as '1 in …'
_SKIPS_LISTED = 20
_GROUPS_NAMED = 3
_GROUPS_LISTED = 200
_SKIP_WIDTH = 70
_PAGE_WIDTH = 90


def _how_often(p: float, floor: float = 0) -> str:
    """Put a chance in words. `floor` is the smallest chance that the test can measure."""
    if p <= floor:
        return f"fewer than 1 time in {1 / floor:,.0f}"
    if p > 0.99:
        return "nearly every time"
    return f"{percent(p, 0)} of the time" if p >= _RARE else f"{one_in(p)} times"


def _farthest(check: Check) -> str:
    """Return a sentence on the total or face that is farthest from fair."""
    kind, bar = check.farthest()
    expected = float(bar.exact * bar.trials)
    way = "more" if bar.hits > expected else "fewer"
    return (
        f"The {kind} {bar.label} is the farthest off: it came {counted(bar.hits, 'time')}, "
        f"{percent(abs(bar.hits / expected - 1), 0)} {way} than the {expected:,.1f} expected."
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


def _sevens_words(rolls_per_seven: Estimate) -> tuple[str, str]:
    """Put a number of rolls per seven in words, and then its interval."""
    value, low, high = rolls_per_seven
    if not math.isfinite(value):
        return "no sevens", f"{low:,.2f} or more"
    return f"{value:,.2f}", f"{low:,.2f} to {high:,.2f}"


def _sevens_figure(check: Check) -> tuple[str, str, str]:
    value, interval = _sevens_words(check.rolls_per_seven)
    return value, f"Fair dice: {1 / FAIR.chance(7)}", f"95%: {interval}"


def running_count(check: Check) -> str:
    """Return the count of rolls and the rolls per seven, on one line."""
    value, interval = _sevens_words(check.rolls_per_seven)
    if not check.totals[7]:
        return f"{counted(check.rolls, 'roll')}, {value}"
    return f"{counted(check.rolls, 'roll')}, {value} per seven ({interval})"


def group_headings(kind: str) -> tuple[str, ...]:
    """Return the headings for `group_row`. The `kind` of group is 'label' or 'page'."""
    return kind.capitalize(), "Rolls", "Sevens", "Per seven", "95% interval", "Beats luck"


def group_row(group: Group) -> tuple[str, ...]:
    """Return the figures of one label or page."""
    beats = "yes" if group.beats_chance else "no"
    return group.name, f"{group.rolls:,}", f"{group.sevens:,}", *_sevens_words(group.rolls_per_seven), beats


def group_rows(groups: list[Group], kind: str) -> list[tuple[str, ...]]:
    """Return the headings and the first groups' figures, for a printout."""
    headings = group_headings(kind)
    rows = [headings, *map(group_row, groups[:_GROUPS_LISTED])]
    if len(groups) > _GROUPS_LISTED:
        blanks = [""] * (len(headings) - 1)
        rows.append((f"and {len(groups) - _GROUPS_LISTED:,} more", *blanks))
    return rows


def group_verdict(groups: list[Group], kind: str) -> str:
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


def _hands_figure(check: Check) -> tuple[str, str, str]:
    fair = f"Fair dice: {_MEAN_HAND:.1f}"
    if not check.hands:
        return "no seven-out", fair, ""
    mean = Moments.of(np.repeat(list(check.hands), list(check.hands.values()))).mean
    if len(check.hands) == 1:
        return f"{mean.value:.1f}", fair, "Too few to say more"
    # No hand is shorter than two rolls: one to set a point, and the seven-out.
    return f"{mean.value:.1f}", fair, f"95%: {max(2, mean.low):.1f} to {mean.high:.1f}"


def _points_figure(check: Check) -> tuple[str, str, str]:
    fair = f"Fair dice: {percent(POINT_MADE, 1)}"
    points = check.points_made + check.seven_outs
    if not points:
        return "none decided", fair, ""
    share = wilson(check.points_made, points)
    interval = f"95%: {percent(share.low, 1)} to {percent(share.high, 1)}"
    return f"{check.points_made:,} of {points:,}", fair, interval


def _longest_hand_figure(check: Check) -> tuple[str, str, str]:
    chance = check.chance_of_longest
    rarity = percent(chance, 0) if chance >= _RARE else one_in(chance)
    return (
        counted(check.longest_hand, "roll"),
        f"Among {counted(check.shooters, 'shooter')}",
        f"Chance: {rarity}",
    )


def figures(check: Check) -> list[tuple[str, str, str, str]]:
    """Return the four figures, each with its name, value, what fair dice give, and interval or rarity."""
    texts = [_sevens_figure(check)]
    for figure in (_hands_figure, _points_figure, _longest_hand_figure):
        texts.append(figure(check) if check.log.ordered else ("not known", "A tally has no order", ""))
    return [(name, *text) for name, text in zip(FIGURES, texts, strict=True)]


@cache
def skill_words() -> str:
    """Say how long a log must be to show that a shooter is good enough to break even."""
    rules = HouseRules()
    even = break_even(rules, bets_of(rules)["pass"])
    assert even
    return (
        f"The pass line breaks even at a 7 once in {even:.2f} rolls. Counting only sevens, it takes about "
        f"{rolls_to_show(even):,} rolls to show that much skill."
    )


def _counts(title: str, bars: list[Bar]) -> str:
    """Lay out the counts that were seen above those that fair dice would give."""
    rows = [
        (title, *(bar.label for bar in bars)),
        ("Seen", *(f"{bar.hits:,}" for bar in bars)),
        ("Fair", *(f"{float(bar.exact * bar.trials):,.1f}" for bar in bars)),
    ]
    return columns(rows)


def understood(log: Log) -> str:
    """Say what was read from a log, and list the first lines that were skipped."""
    lines = [str(log)]
    listed_skips = log.skipped[:_SKIPS_LISTED]
    for line, reason, text in listed_skips:
        lines.append(f"  line {line}: {reason}: {text[:_SKIP_WIDTH]}")
    if log.skips > len(listed_skips):
        lines.append("  and more")
    return "\n".join(lines)


def as_text(check: Check) -> str:
    """Return the whole check, as the command prints it."""
    headline, reason = verdict(check)
    grids = {"Total": charts.totals(check.totals), "Face": check.face_bars(), "Hand": check.hand_bars()}
    counts = [_counts(title, bars) for title, bars in grids.items() if bars]
    by_label = []
    if check.labels:
        by_label.append(textwrap.fill(group_verdict(check.labels, "label"), _PAGE_WIDTH))
        by_label.append(columns(group_rows(check.labels, "label")))
    return "\n\n".join(
        [
            understood(check.log),
            textwrap.fill(f"{headline}. {reason}", _PAGE_WIDTH),
            columns(figures(check), 4),
            *counts,
            *by_label,
            textwrap.fill(skill_words(), _PAGE_WIDTH),
        ]
    )


def reading_json(log: Log) -> dict[str, Any]:
    """Return the JSON keys that say how a log was read."""
    return {
        "source": log.source,
        "ordered": log.ordered,
        "left_out": log.left_out,
        "skipped_count": log.skips,
        "skipped": [line._asdict() for line in log.skipped],
    }


def _sevens_json(rolls_per_seven: Estimate) -> dict[str, Any]:
    value, low, high = (number if math.isfinite(number) else None for number in rolls_per_seven)
    return {"rolls_per_seven": value, "rolls_per_seven_interval": [low, high]}


def _group_json(group: Group) -> dict[str, Any]:
    return {
        "name": group.name,
        "rolls": group.rolls,
        "sevens": group.sevens,
        **_sevens_json(group.rolls_per_seven),
        "p_adjusted": group.p,
        "beats_chance": group.beats_chance,
    }


def as_json(check: Check) -> dict[str, Any]:
    """Return the check as data for JSON. For a tally, whatever needs the order of the rolls is null."""
    groups = {}
    if check.labels:
        groups["labels"] = [_group_json(group) for group in check.labels]
    if check.pages:
        groups["pages"] = [_group_json(group) for group in check.pages]
    in_order = {
        "shooters": check.shooters,
        "hands": {str(rolls): count for rolls, count in check.hands.items()},
        "points_made": check.points_made,
        "longest_hand": check.longest_hand,
        "p_longest_hand": check.chance_of_longest,
    }
    return {
        "rolls": check.rolls,
        "totals": {str(total): count for total, count in check.totals.items()},
        "faces": check.faces and {str(face): count for face, count in check.faces.items()},
        **reading_json(check.log),
        "verdict": ". ".join(verdict(check)),
        "p_value": check.p,
        "p_totals": check.totals_test.p,
        "p_faces": check.faces_test.p if check.faces_test else None,
        "rolls_needed": check.rolls_needed,
        **_sevens_json(check.rolls_per_seven),
        **(in_order if check.log.ordered else dict.fromkeys(in_order)),
        **groups,
    }
