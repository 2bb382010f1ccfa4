"""A check of the dice in words and as JSON."""

import math
import textwrap
from functools import cache
from typing import Any

import numpy as np

from core.analysis import charts
from core.game.dice import FAIR
from core.rolls.check import POINT_MADE, Check, chance_of_hand
from core.rolls.fairness import BIASED_SEVENS, LEVEL, SMALLEST_P, rolls_to_show
from core.rolls.log import Log
from core.stats.estimates import Bar, wilson
from core.stats.summaries import Moments
from core.table.bets import bets_of
from core.table.break_even import break_even
from core.table.house_rules import HouseRules
from core.text.formatting import columns, counted, one_in, percent

FIGURES = ("Rolls per seven", "Rolls per shooter", "Points made", "Longest hand")
_MEAN_HAND = sum(map(chance_of_hand, range(1, 300)))


def _how_often(p: float, floor: float = 0) -> str:
    if p <= floor:
        return f"fewer than 1 time in {1 / floor:,.0f}"
    if p > 0.99:
        return "nearly every time"
    return f"{percent(p, 0)} of the time" if p >= 0.02 else f"{one_in(p)} times"


def _farthest(check: Check) -> str:
    kind, bar = check.farthest()
    expected = float(bar.exact * bar.trials)
    way = "more" if bar.hits > expected else "fewer"
    return (
        f"The {kind} {bar.label} is the farthest off: it came {counted(bar.hits, 'time')}, "
        f"{percent(abs(bar.hits / expected - 1), 0)} {way} than the {expected:,.1f} expected."
    )


def verdict(check: Check) -> tuple[str, str]:
    """A headline, and the reason for it."""
    luck = f"Fair dice stray at least this far {_how_often(check.p, check.tests * SMALLEST_P)}."
    bias = f"a seven once in {1 / BIASED_SEVENS:g} rolls instead of once in {1 / FAIR.chance(7)}"
    if check.p < 0.001:
        return (
            "These rolls do not look fair",
            f"{_farthest(check)} {luck} Check first that every roll was written down.",
        )
    if check.p <= LEVEL:
        more = f"Test a fresh log, ideally of {check.rolls_needed:,} rolls, before you blame the dice."
        return "Unusual, but it may be luck", f"{_farthest(check)} {luck} {more}"
    if check.rolls < check.rolls_needed:
        needed = (
            f"It takes about {check.rolls_needed:,} rolls to catch {bias}, and this log has {check.rolls:,}."
        )
        return "Too few rolls to tell", f"Nothing here is out of the ordinary. {luck} {needed}"
    return "These rolls look fair", f"{luck} The log is long enough to catch {bias} at least 4 times in 5."


def figures(check: Check) -> list[tuple[str, str, str, str]]:
    """Each figure's name, its value, what fair dice give, and its interval or rarity."""
    value, low, high = check.rolls_per_seven
    sevens = ("no sevens", f"95%: {low:,.2f} or more")
    if math.isfinite(value):
        sevens = (f"{value:,.2f}", f"95%: {low:,.2f} to {high:,.2f}")
    hands = ("no seven-out", "")
    if check.hands:
        mean = Moments.of(np.repeat(list(check.hands), list(check.hands.values()))).mean
        spread = (
            f"95%: {max(2, mean.low):.1f} to {mean.high:.1f}"
            if len(check.hands) > 1
            else "Too few to say more"
        )
        hands = (f"{mean.value:.1f}", spread)
    made = ("none decided", "")
    if points := check.points_made + check.seven_outs:
        share = wilson(check.points_made, points)
        made = (
            f"{check.points_made:,} of {points:,}",
            f"95%: {percent(share.low, 1)} to {percent(share.high, 1)}",
        )
    rarity = check.chance_of_longest
    cells = (
        (sevens[0], f"Fair dice: {1 / FAIR.chance(7)}", sevens[1]),
        (hands[0], f"Fair dice: {_MEAN_HAND:.1f}", hands[1]),
        (made[0], f"Fair dice: {percent(POINT_MADE, 1)}", made[1]),
        (
            counted(check.longest_hand, "roll"),
            f"Among {counted(check.shooters, 'shooter')}",
            f"Chance: {percent(rarity, 0) if rarity >= 0.02 else one_in(rarity)}",
        ),
    )
    found = [(name, *texts) for name, texts in zip(FIGURES, cells, strict=True)]
    if check.log.ordered:
        return found
    return [
        found[0],
        *((name, "not known", "A tally has no order", "") for name in FIGURES[1:]),
    ]


@cache
def skill_words() -> str:
    """How long a log must be to show a shooter who is good enough to matter."""
    rules = HouseRules()
    even = break_even(rules, bets_of(rules)["pass"])
    assert even
    return (
        f"The pass line breaks even at a 7 once in {even:.2f} rolls. Counting only sevens, it takes about "
        f"{rolls_to_show(even):,} rolls to show that much skill."
    )


def _counts(title: str, bars: list[Bar]) -> str:
    rows = [
        (title, *(bar.label for bar in bars)),
        ("Seen", *(f"{bar.hits:,}" for bar in bars)),
        ("Fair", *(f"{float(bar.exact * bar.trials):,.1f}" for bar in bars)),
    ]
    return columns(rows)


def understood(log: Log) -> str:
    """What was read, and the first lines skipped."""
    skips = [f"  line {line}: {reason}: {text[:70]}" for line, reason, text in log.skipped[:20]]
    return "\n".join([str(log), *skips, *["  and more"] * (log.skips > len(skips))])


def as_text(check: Check) -> str:
    """As the command prints it."""
    headline, reason = verdict(check)
    tables = {"Total": charts.totals(check.totals), "Face": check.face_bars(), "Hand": check.hand_bars()}
    counts = [_counts(title, bars) for title, bars in tables.items() if bars]
    return "\n\n".join(
        [
            understood(check.log),
            textwrap.fill(f"{headline}. {reason}", 90),
            columns(figures(check), 4),
            *counts,
            textwrap.fill(skill_words(), 90),
        ]
    )


def reading_json(log: Log) -> dict[str, Any]:
    """The keys that say how a log was read."""
    return {
        "source": log.source,
        "ordered": log.ordered,
        "left_out": log.left_out,
        "skipped_count": log.skips,
        "skipped": [line._asdict() for line in log.skipped],
    }


def as_json(check: Check) -> dict[str, Any]:
    """What needs the rolls' order is null for a tally."""
    sevens = [number if math.isfinite(number) else None for number in check.rolls_per_seven]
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
        "rolls_per_seven": sevens[0],
        "rolls_per_seven_interval": sevens[1:],
        **(in_order if check.log.ordered else dict.fromkeys(in_order)),
    }
