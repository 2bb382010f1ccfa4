"""Numbers as people read them."""

import math
import re
import shlex
import sys
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

MINUS = "−"
DOLLAR = 100  # cents


def dollars(cents: int) -> Decimal:
    """Exactly, for scripts."""
    return Decimal(cents).scaleb(-2)


def json_dollars(cents: int) -> int | float:
    """A whole number where it can be."""
    return cents // 100 if cents % 100 == 0 else cents / 100


def money(cents: float | Fraction, *, sign: bool = False, places: int | None = None) -> str:
    """$1,234 or $5.83. `places` fixes the decimals; `sign` marks gains with a plus."""
    if places is None:
        places = 0 if round(cents) % 100 == 0 else 2
    digits = f"{abs(float(cents)) / 100:,.{places}f}"
    if not digits.strip("0.,"):
        return f"${digits}"
    return f"{MINUS if cents < 0 else '+' if sign else ''}${digits}"


def percent(share: float | Fraction, places: int = 2) -> str:
    """With a real minus sign."""
    return f"{float(share) * 100:.{places}f}%".replace("-", MINUS)


def chance_words(share: float, places: int = 1) -> str:
    """A percentage that never rounds a rare event to never, or a near certainty to always."""
    rarity = min(share, 1 - share)
    if 0 < rarity < 1e-11:
        return "under 0.000000001%" if share < 0.5 else "over 99.999999999%"
    return percent(share, max(places, -math.floor(math.log10(rarity)) - 2) if rarity > 0 else places)


def counted(count: int, noun: str) -> str:
    """'1 roll', or '2,000 rolls'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """'a, b and c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def duration(seconds: float) -> str:
    if seconds < 90:
        return counted(max(1, round(seconds)), "second")
    if seconds < 5400:
        return counted(round(seconds / 60), "minute")
    return f"{seconds / 3600:,.1f} hours"


def one_in(chance: float) -> str:
    """A small chance as '1 in 250'."""
    if chance < 1e-12:
        return "less than 1 in a trillion"
    return f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"


def columns(rows: Iterable[Iterable[str]], left: int = 1) -> str:
    """Rows as an aligned text table: the first `left` columns to the left, the rest to the right."""
    from tabulate import tabulate  # the window never waits for it

    cells = [list(row) for row in rows]
    sides = ["left" if at < left else "right" for at in range(len(cells[0]))]
    return tabulate(cells, tablefmt="plain", colalign=sides, disable_numparse=True)


def shell_word(text: str) -> str:
    """Text quoted as this system's shell wants it, for a flag that a message suggests."""
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.-]+", text) else '"' + text.replace('"', '""') + '"'
    return shlex.quote(text)


def time_left(done: float, seconds: float) -> str:
    """From the share of a run that is done and the time that it took."""
    if done <= 0 or seconds < 0.7:
        return "Working out the time left"
    return f"About {duration(seconds * (1 - done) / done)} left"
